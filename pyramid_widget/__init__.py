"""Play, learn and teach Pyramid Solitaire in Jupyter."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .cards import Card
from .deals import Deal
from .errors import AmbiguousMoveError, IllegalMoveError, PyramidError, UnreadableMoveError
from .game import Game
from .moves import Move
from .position import Position, Status
from .rules import Rules

if TYPE_CHECKING:
    from . import lessons, strategies
    from .coach import assess, hint, review
    from .lab import compare, simulate
    from .lessons import Lesson, puzzle
    from .solver import solve, winnable_deal
    from .widget import Pyramid, Tutorial

__all__ = [
    "AmbiguousMoveError",
    "Card",
    "Deal",
    "Game",
    "IllegalMoveError",
    "Lesson",
    "Move",
    "Position",
    "Pyramid",
    "PyramidError",
    "Rules",
    "Status",
    "Tutorial",
    "UnreadableMoveError",
    "assess",
    "compare",
    "hint",
    "lessons",
    "puzzle",
    "review",
    "simulate",
    "solve",
    "strategies",
    "winnable_deal",
]

# Loaded on first use, so that a script pays only for what it needs.
_HOMES = {
    "Pyramid": "widget",
    "Tutorial": "widget",
    "solve": "solver",
    "winnable_deal": "solver",
    "hint": "coach",
    "assess": "coach",
    "review": "coach",
    "simulate": "lab",
    "compare": "lab",
    "Lesson": "lessons",
    "puzzle": "lessons",
}


def __getattr__(name: str) -> Any:
    if name in ("lessons", "strategies"):
        return import_module(f".{name}", __name__)
    if name in _HOMES:
        return getattr(import_module(f".{_HOMES[name]}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
