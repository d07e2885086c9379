"""The static site. `building` makes it; `bridge`, `visit` and `address` run on its pages, in Pyodide."""
