"""The course, puzzles, and lessons of your own. `Tutorial` shows any of them."""

from .built_in import names
from .catalogue import course, get
from .lesson import Lesson, LessonWarning
from .puzzles.puzzle import Puzzle, puzzle
from .step import Step
from .step_status import State

__all__ = ["Lesson", "LessonWarning", "Puzzle", "State", "Step", "course", "get", "names", "puzzle"]
