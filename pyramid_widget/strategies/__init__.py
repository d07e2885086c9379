"""Strategies: functions from what a player can know to a legal move.

There is one for each playing tip and each common mistake, and `combine` makes more of them.

>>> combine(scarce, reveal, kings).without(kings).tips
(<Tip scarce: Protect scarce partners>, <Tip reveal: Uncover the most>)
"""

from ..analysis.view import View
from ..engine.moves import Move
from .combining import Strategy, combine
from .playing import StrategyError, next_move

#: Takes a random removal when there is one, and draws otherwise.
random = combine()

kings = combine("kings")
pyramid_king = combine("pyramid-king")
bottom_row = combine("bottom-row")
reveal = combine("reveal")
blockers = combine("blockers")
look_first = combine("look-first")
stock = combine("stock")
scarce = combine("scarce")

random_pairing = combine("random-pairing")
drawing_early = combine("drawing-early")
overlooking_kings = combine("overlooking-kings")
ignoring_structure = combine("ignoring-structure")

#: The best combination of tips found, on medium and on hard.
best_tips = combine(scarce, kings, reveal, blockers, name="best-tips")


def coach(view: View) -> Move:
    """The move that the coach's hint would give."""
    from ..coach import best_move

    return best_move(view)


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
