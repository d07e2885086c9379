"""The course, puzzles, and lessons of your own. `Tutorial` shows any of them."""

from .built_in import names
from .catalogue import course, get
from .lesson import Lesson, LessonWarning
from .puzzles import Puzzle, puzzle
from .stage import State
from .step import Step

__all__ = ["Lesson", "LessonWarning", "Puzzle", "State", "Step", "course", "get", "names", "puzzle"]
