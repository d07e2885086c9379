"""Strategies: functions from what a player can know to a legal move.

There is one for each playing tip and each common mistake, and `combine` makes more of them.

>>> combine(scarce, reveal, kings).without(kings).tips
(<Tip scarce: Protect scarce partners>, <Tip reveal: Uncover the most>)
"""

from ..analysis.view import View
from .built_in import (
    best_tips,
    blockers,
    bottom_row,
    coach,
    drawing_early,
    ignoring_structure,
    kings,
    look_first,
    overlooking_kings,
    pyramid_king,
    random,
    random_pairing,
    reveal,
    scarce,
    stock,
)
from .combination import combine
from .functions import Strategy
from .referee import StrategyError, next_move

__all__ = [
    "Strategy",
    "StrategyError",
    "View",
    "best_tips",
    "blockers",
    "bottom_row",
    "coach",
    "combine",
    "drawing_early",
    "ignoring_structure",
    "kings",
    "look_first",
    "next_move",
    "overlooking_kings",
    "pyramid_king",
    "random",
    "random_pairing",
    "reveal",
    "scarce",
    "stock",
]
