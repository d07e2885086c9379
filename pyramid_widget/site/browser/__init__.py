"""What runs in the visitor's browser. It imports nothing of the builder."""
