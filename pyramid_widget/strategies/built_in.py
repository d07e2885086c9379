"""The strategies that come with the package."""

from ..analysis.view import View
from ..engine.moves import Move
from .combining import Combination, Strategy, combine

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


BUILT_IN: dict[str, Strategy] = {
    **{found.name: found for found in list(globals().values()) if isinstance(found, Combination)},
    "coach": coach,
}
