"""Play, learn and teach Pyramid Solitaire in Jupyter."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import lessons, strategies
    from .cards import Card
    from .coach import assess, hint, review
    from .deals import Deal
    from .errors import AmbiguousMoveError, IllegalMoveError, PyramidError, UnreadableMoveError
    from .game import Game
    from .lab import compare, simulate
    from .lessons import Lesson, puzzle
    from .moves import Move
    from .position import Position, Status
    from .rules import Rules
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
    "cards": ["Card"],
    "coach": ["assess", "hint", "review"],
    "deals": ["Deal"],
    "errors": ["AmbiguousMoveError", "IllegalMoveError", "PyramidError", "UnreadableMoveError"],
    "game": ["Game"],
    "lab": ["compare", "simulate"],
    "lessons": ["Lesson", "puzzle"],
    "moves": ["Move"],
    "position": ["Position", "Status"],
    "rules": ["Rules"],
    "solver": ["solve", "winnable_deal"],
    "widget": ["Pyramid", "Tutorial"],
}


def __getattr__(name: str) -> Any:
    if name in ("lessons", "strategies"):
        return import_module(f".{name}", __name__)
    for home, names in _HOMES.items():
        if name in names:
            found = globals()[name] = getattr(import_module(f".{home}", __name__), name)
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
