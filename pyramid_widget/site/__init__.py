"""The static site: `builder` makes it, and `browser` runs on its pages, in Pyodide."""
