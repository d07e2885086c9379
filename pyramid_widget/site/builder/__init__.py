"""What builds the site. `building` has the order of the work."""
