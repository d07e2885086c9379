"""What people type or save: cards, positions, deals, tables of deals, and files."""

from ..engine.cards import Typed, read_word, split_words
from .cards import give_suits, read_places, read_rows, texts

__all__ = ["Typed", "give_suits", "read_places", "read_rows", "read_word", "split_words", "texts"]
