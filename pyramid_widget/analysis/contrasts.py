"""What sets one move apart from another: what it gains, and what a tip says."""

from collections.abc import Sequence

from ..engine.moves import DRAW, Move
from ..engine.position import Position, Status
from .facts.moves import Gains, Preferred
from .tips import TIPS
from .view import View

#: The tips whose score is a number that can be read off the table.
MEASURING_TIPS = ("reveal", "blockers", "bottom-row")


def gains(position: Position, move: Move) -> Gains:
    """Return what a move does to the table: whether it wins, and which cards it uncovers or buries."""
    piles_taken_from = [pile for pile in position.piles if len(pile) > 1 and pile[-1] in move.cards]
    return Gains(
        move,
        wins=position.after(move).status is Status.WON,
        uncovers=View(position).uncovers(move),
        brings_back=piles_taken_from[0][-2] if piles_taken_from else None,
        buries=position.waste_top if move is DRAW and len(position.piles) == 1 else None,
    )


def preferred(
    view: View, move: Move, rivals: Sequence[Move], tips: Sequence[str] = MEASURING_TIPS
) -> Preferred | None:
    """Return the fact that a tip scores the move above all its rivals: the first such tip, or None."""
    for name in tips:
        tip = TIPS[name]
        if tip.score and rivals and _tip_applies(name, view):
            rival = tip.prefers(view, rivals)[0]
            if tip.score(view, move) > tip.score(view, rival):
                return Preferred(name, move, rival)
    return None


def _tip_applies(name: str, view: View) -> bool:
    """Return whether a tip makes sense under these rules. With half cover, no card blocks another."""
    return name != "blockers" or view.rules.cover != "half"
