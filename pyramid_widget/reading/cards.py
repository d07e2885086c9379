# TEMP
from ..engine.notation.cards import give_suits, read_places, split_moves, texts

__all__ = ["give_suits", "read_places", "split_moves", "texts"]
