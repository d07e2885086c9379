"""The course, puzzles, and lessons of your own. `Tutorial` shows any of them."""

from .catalogue import get, names
from .lesson import Lesson
from .player import Player, State
from .puzzles import Puzzle, puzzle
from .step import Step

__all__ = ["Lesson", "Player", "Puzzle", "State", "Step", "get", "names", "puzzle"]
