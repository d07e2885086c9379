"""The move that lost a game: what would have kept the win, and whether the player could have known."""

from collections.abc import Iterator
from typing import NamedTuple

from ..analysis.contrasts import contrast, making_way, within_pyramid
from ..analysis.facts import Cards, Fact, KeepsTheWin, Line, Method, NoBetter, TakenFirst, Unlucky
from ..engine.moves import DRAW, Move
from ..engine.position import Position
from ..solver import solve
from .guesses import by_rank, shuffles, turns_up_a_card
from .in_hand import order_in_hand
from .judge import Judge, judge_of
from .reasons import tip_against, why_it_lost

#: By estimates, a move is a mistake only if it has no more than this share of a better move's merit.
_CLEARLY_WORSE = 0.75
#: A gap of no more than this many sampled wins may be chance.
_NOISE = 2
#: The orders to try for one in which an unlucky move wins, and the positions to look at in each.
_ORDERS, _ORDER_BUDGET = 20, 3000


class Turn(NamedTuple):
    bad_luck: bool
    #: It ends with the better move. Any before that only make way for it.
    better: Line
    tip: str | None
    facts: tuple[Fact, ...]


def weigh_turn(position: Position, played: Move, budget: int) -> Turn:
    """`position` can be won, and cannot after `played`."""
    judge = judge_of(position)
    others = [move for move in judge.moves if move is not played]
    others.sort(key=lambda move: (move is not judge.best, -judge.odds(move).merit))
    lines = _wins(position, others, budget)
    first = next(lines, None) or solve(position, budget=budget).moves
    proved = judge.sure(played) == 0 or not position.unseen or judge.odds(played).method is Method.UNDECIDED
    mistake = proved or clearly_worse(judge, played, first[0])
    line, count = _real_choice(position, played, first)
    if count > 1:  # a choice that can be made at once is easier to find on the table
        for other in lines:
            sound = proved or not mistake or clearly_worse(judge, played, other[0])
            if sound and (other[0].cards or other[0] is DRAW) and not _puts_off(position, played, other[0]):
                line, count = other, 1
                break
    why = *why_it_lost(position, played, line), KeepsTheWin(line[:count])
    if not mistake:
        luck = Unlucky(played, _winning_order(position, played), played is judge.best)
        return Turn(True, line[:count], None, (luck, *why[1:]))
    odds = () if proved else (NoBetter(played, judge.odds(played), judge.odds(first[0])),)
    return Turn(False, line[:count], tip_against(judge, played, line[count - 1]), (*why, *odds))


def _wins(position: Position, moves: list[Move], budget: int) -> Iterator[Line]:
    for move in moves:
        if solution := solve(position.after(move), budget=budget):
            yield move, *solution.moves


def _puts_off(position: Position, played: Move, move: Move) -> bool:
    """Whether the same choice is still to be made after a move."""
    return (move.kind == "king" or within_pyramid(position, move)) and played in position.after(
        move
    ).legal_moves


def _real_choice(position: Position, played: Move, line: Line) -> tuple[Line, int]:
    """The same win with the move that decides against `played` brought forward, and the moves up to it."""
    if not played.cards:
        found = contrast(position, played, line)
        return found.line if isinstance(found, TakenFirst) else line, 1
    at, here = 0, position
    while _puts_off(here, played, line[at]):
        at, here = at + 1, here.after(line[at])
    sooner = making_way(position, line, at)
    return sooner, sooner.index(line[at]) + 1


def clearly_worse(judge: Judge, played: Move, better: Move) -> bool:
    if played is judge.best:
        return False
    low, high = judge.odds(played), judge.odds(better)
    if low.method is high.method is Method.EXACT:
        return low.merit < high.merit
    if low.method is Method.SAMPLES and (high.merit - low.merit) * low.trials <= _NOISE:
        return False
    return low.merit <= high.merit * _CLEARLY_WORSE


def _winning_order(position: Position, played: Move) -> Cards | None:
    """An order of the unseen cards in which the move keeps the win, if one is found."""
    unseen = sorted(position.unseen)
    orders = [tuple(unseen[place] for place in order) for order in shuffles(len(unseen), _ORDERS)]
    if position.rules.passes == 1:  # few orders win there, so the cards are put where they are wanted
        orders = [*_orders_in_hand(position.as_seen(), played), *orders]
    wins = (o for o in orders if solve(position.with_unseen(o).after(played), budget=_ORDER_BUDGET))
    return next(wins, None)


def _orders_in_hand(position: Position, played: Move) -> Iterator[Cards]:
    for _, guess in by_rank(position, 0) if turns_up_a_card(position, played) else [(1, position)]:
        after = guess.after(played)
        order, rest = list(guess.unseen[: len(guess.unseen) - len(after.unseen)]), list(after.unseen)
        for rank in order_in_hand(after) or ():
            if card := next((card for card in rest if card.rank == rank), None):
                order.append(card)
                rest.remove(card)
        yield *order, *rest
