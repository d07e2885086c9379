"""Quick games by rule of thumb, in many orders of the stock. They never look ahead, so they are fair."""

from collections.abc import Iterable, Iterator
from math import fsum

from ..analysis.facts import Method, Odds
from ..engine.moves import DRAW, Move
from ..engine.position import Position
from .guesses import shuffles
from .stages import stage_after

_GAMES = 1000
#: The grade is the pace to this power, so that the games that come near to a win count for most.
_STEEPNESS = 4


def quick_odds(position: Position, move: Move) -> Odds:
    """For the only pass. Nearly all games are lost, so each is graded by the pace of the stage it reaches."""
    paces = list(quick_games(position, move, shuffles(len(position.unseen), _GAMES)))
    grade = fsum(pace**_STEEPNESS for pace in paces) / _GAMES
    return Odds(Method.QUICK_GAMES, paces.count(1) / _GAMES, grade, _GAMES)


def quick_games(position: Position, move: Move, orders: Iterable[bytes]) -> Iterator[float]:
    """Make a move in the first pass and play on. For each order, the pace at the end: 1 for a win."""
    start, top = stage_after(position, move), position.stock_top
    if start is None:
        yield from (0 for _ in orders)
        return
    pile = [0, *(card.rank for card in position.waste if card not in move.cards)]  # 0 matches nothing
    known = bytes([top.rank] if top and top not in move.cards else [])
    if move is DRAW:
        pile, known = [*pile, *known], b""
    if move is not DRAW or position.rules.open_stock:
        while (after := start[pile[-1]]) is not None:
            start = after
            pile.pop()
    ranks, passes = bytes(card.rank for card in position.unseen).ljust(256), position.rules.passes or 1
    for order in orders:
        stage, waste, stock, left = start, pile.copy(), known + order.translate(ranks), passes
        while True:
            for rank in stock:
                if (after := stage[rank]) is None:
                    waste.append(rank)
                    continue
                stage = after
                while (after := stage[waste[-1]]) is not None:
                    stage = after
                    waste.pop()
            if not (left := left - 1) or stage.pace == 1:
                break
            stock, waste = bytes(waste[1:]), [0]
        yield stage.pace
