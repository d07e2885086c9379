"""Functions from values to a `Panel`."""
