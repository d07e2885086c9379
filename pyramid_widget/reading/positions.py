# TEMP
from ..engine.notation.positions import piles_text

__all__ = ["piles_text"]
