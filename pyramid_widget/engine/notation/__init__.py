"""Cards, positions and deals as text, in the ways that people type them."""
