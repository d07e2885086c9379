"""Puzzles: making them, and where a player stands with them."""
