"""Why the one winning move of a position is right, in facts that tell it from the moves that lose."""

from typing import NamedTuple

from ..analysis.contrasts import MEASURING_TIPS, preferred
from ..analysis.facts import KeepsTheWin
from ..analysis.view import View
from ..coach.reasons import why_it_lost
from ..drawing.explanation import Explanation, explain
from ..engine.moves import Move
from ..engine.position import Position


class OnlyMove(NamedTuple):
    #: Sets the answer against its closest rival.
    praise: Explanation
    #: Why each other move loses, the closest rival first.
    faults: dict[Move, Explanation]


def why_only(position: Position, line: tuple[Move, ...], tip: str | None = None) -> OnlyMove:
    """`line` wins, and starts with the only move that does. `tip` is named only if it finds that move."""
    answer = line[0]
    rivals = [move for move in position.legal_moves if move is not answer]
    # The real choice is another use of the same card, or of the same ranks.
    ranks = {card.rank for card in answer.cards}
    rivals.sort(
        key=lambda m: (not set(m.cards) & set(answer.cards), ranks.isdisjoint(c.rank for c in m.cards))
    )
    faults = {move: explain(*why_it_lost(position, move, line)) for move in rivals}
    removals = [move for move in rivals if move.cards]
    by_tip = preferred(View(position), answer, removals, [name for name in MEASURING_TIPS if name == tip])
    praise = explain(KeepsTheWin((answer,)), *filter(None, [by_tip]), *faults[rivals[0]].facts)
    return OnlyMove(praise, faults)
