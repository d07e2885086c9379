"""Quick games to the end of the only pass, in many orders of the stock.

Nearly all of them are lost, so each is graded by the pace of the stage that it reaches.
"""

from math import fsum
from typing import NamedTuple

from ..engine.moves import DRAW, Move
from ..engine.position import Position
from .guesses import shuffles
from .stages import stage_after

_PLAYOUTS = 1000
#: The grade is the pace to this power, so that the games that come near to a win count for most.
_STEEPNESS = 4


class Playouts(NamedTuple):
    wins: int
    games: int
    grade: float


def quick_games(position: Position, move: Move) -> Playouts:
    """Make a move, and play on by rule of thumb. Every move gets the same orders."""
    open_stock, top = position.rules.open_stock, position.stock_top
    start = stage_after(position, move)
    if start is None:
        return Playouts(0, _PLAYOUTS, 0)
    pile = [0, *(card.rank for card in position.waste if card not in move.cards)]  # 0 matches nothing
    known = bytes([top.rank] if top and top not in move.cards else [])
    if move is DRAW:
        pile, known = [*pile, *known], b""
    if move is not DRAW or open_stock:
        while (after := start[pile[-1]]) is not None:
            start = after
            pile.pop()
    ranks = bytes(card.rank for card in position.unseen).ljust(256)
    paces = []
    for order in shuffles(len(position.unseen), _PLAYOUTS):
        stage, waste = start, pile.copy()
        for rank in known + order.translate(ranks):
            if (after := stage[rank]) is None:
                waste.append(rank)
                continue
            stage = after
            while (after := stage[waste[-1]]) is not None:
                stage = after
                waste.pop()
        paces.append(stage.pace)
    return Playouts(paces.count(1), _PLAYOUTS, fsum(pace**_STEEPNESS for pace in paces) / _PLAYOUTS)
