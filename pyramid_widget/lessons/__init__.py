"""The course, puzzles, and lessons of your own. `Tutorial` shows any of them."""

from .catalogue import course, get, names
from .lesson import Lesson, LessonWarning
from .player import Player, State
from .puzzles import Puzzle, puzzle
from .step import Step

__all__ = ["Lesson", "LessonWarning", "Player", "Puzzle", "State", "Step", "course", "get", "names", "puzzle"]
