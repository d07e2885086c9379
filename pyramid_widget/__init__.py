"""Play, learn and teach Pyramid Solitaire in Jupyter."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import lessons, strategies
    from .analysis.view import View
    from .coach import assess, hint, partner_table, review, tip_table
    from .engine.cards import Card
    from .engine.challenge import Challenge
    from .engine.deals import Deal
    from .engine.errors import AmbiguousMoveError, IllegalMoveError, PyramidError, UnreadableMoveError
    from .engine.game import Game
    from .engine.moves import Move
    from .engine.position import Position, Status
    from .engine.rules import Rules
    from .lab import compare, simulate
    from .lessons import Lesson, puzzle
    from .lessons.checking import check
    from .lessons.worksheet import worksheet
    from .profile.profile import Profile
    from .reports.gradebook import gradebook
    from .reports.reviews import review_all
    from .reports.turning_points import turning_points
    from .solver import best_score, grade, solve, winnable_deal
    from .translations.choice import set_language
    from .widget import Pyramid, Tutorial
    from .widget.side_by_side import side_by_side

__version__ = "0.4.0"

__all__ = [
    "AmbiguousMoveError",
    "Card",
    "Challenge",
    "Deal",
    "Game",
    "IllegalMoveError",
    "Lesson",
    "Move",
    "Position",
    "Profile",
    "Pyramid",
    "PyramidError",
    "Rules",
    "Status",
    "Tutorial",
    "UnreadableMoveError",
    "View",
    "assess",
    "best_score",
    "check",
    "compare",
    "grade",
    "gradebook",
    "hint",
    "lessons",
    "partner_table",
    "puzzle",
    "review",
    "review_all",
    "set_language",
    "side_by_side",
    "simulate",
    "solve",
    "strategies",
    "tip_table",
    "turning_points",
    "winnable_deal",
    "worksheet",
]

# Loaded on first use, so that a script pays only for what it needs.
_HOMES = {
    "analysis.view": ["View"],
    "coach": ["assess", "hint", "partner_table", "review", "tip_table"],
    "engine.cards": ["Card"],
    "engine.challenge": ["Challenge"],
    "engine.deals": ["Deal"],
    "engine.errors": ["AmbiguousMoveError", "IllegalMoveError", "PyramidError", "UnreadableMoveError"],
    "engine.game": ["Game"],
    "engine.moves": ["Move"],
    "engine.position": ["Position", "Status"],
    "engine.rules": ["Rules"],
    "engine.shape": ["Shape"],  # only for the pickles below
    "lab": ["compare", "simulate"],
    "translations.choice": ["set_language"],
    "lessons": ["Lesson", "puzzle"],
    "lessons.checking": ["check"],
    "lessons.worksheet": ["worksheet"],
    "reports.gradebook": ["gradebook"],
    "profile.profile": ["Profile"],
    "reports.reviews": ["review_all"],
    "reports.turning_points": ["turning_points"],
    "solver": ["best_score", "grade", "solve", "winnable_deal"],
    "widget": ["Pyramid", "Tutorial"],
    "widget.side_by_side": ["side_by_side"],
}

# A game that the first release pickled names its classes by these modules, and finds them all here.
for _module in ("cards", "deals", "game", "moves", "position", "rules", "shape"):
    sys.modules[f"{__name__}.{_module}"] = sys.modules[__name__]


def __getattr__(name: str) -> Any:
    if name in ("lessons", "strategies"):
        return import_module(f".{name}", __name__)
    for home, names in _HOMES.items():
        if name in names:
            value = getattr(import_module(f".{home}", __name__), name)
            globals()[name] = value
            return value
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
