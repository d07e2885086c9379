"""The languages that a user can choose, and the files that they come from."""
