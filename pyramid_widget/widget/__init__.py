"""The widgets. Python holds the game; the browser draws it and sends back what the player did."""

from .board import Pyramid
from .tutorial import Tutorial

__all__ = ["Pyramid", "Tutorial"]
