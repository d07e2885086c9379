"""What people type or save: cards, positions, deals, tables of deals, and files."""

from .cards import give_suits, read_places, read_rows

__all__ = ["give_suits", "read_places", "read_rows"]
