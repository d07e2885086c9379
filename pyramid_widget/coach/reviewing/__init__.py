"""Reviewing a game: its graded decisions, where it was lost, and the pictures of both."""
