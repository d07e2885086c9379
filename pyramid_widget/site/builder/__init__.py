"""What builds the site. `build` has the order of the work."""
