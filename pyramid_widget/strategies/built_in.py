"""The strategies that come with the package."""

from ..analysis.view import View
from ..coach import best_move
from ..engine.moves import Move
from .combination import combine
from .functions import Strategy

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
    """Return the move that the coach's hint would give."""
    return best_move(view)


_COMBINATIONS = (
    random,
    kings,
    pyramid_king,
    bottom_row,
    reveal,
    blockers,
    look_first,
    stock,
    scarce,
    random_pairing,
    drawing_early,
    overlooking_kings,
    ignoring_structure,
    best_tips,
)
#: Every strategy above, by the name that `simulate` and `compare` accept.
BUILT_IN: dict[str, Strategy] = {strategy.name: strategy for strategy in _COMBINATIONS}
BUILT_IN["coach"] = coach
