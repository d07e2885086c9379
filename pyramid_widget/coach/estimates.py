"""Chances from guesses at the order of the unseen cards. Every move gets the same guesses.

The guesses depend on which cards are unseen, never on their true order.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import fsum, sqrt
from random import Random

from ..analysis.facts import Method, Odds
from ..engine.cards import KING
from ..engine.moves import DRAW, Move
from ..engine.position import Position
from ..solver import solve
from ..solver.search import uncollected
from .stages import Stage, has_stages, stage_after

#: How a move fared in each guess: 1 for a win. A quick game that is lost counts by how far it got.
Results = list[float]

#: An estimate must be so much higher to overrule the tips; a grade of quick games, so many times higher.
_MARGIN, _EDGE = 0.02, 1.1
_QUICK_GAMES = 1000
#: The grade is the pace to this power, so that the games that come near to a win count for most.
_STEEPNESS = 4
#: A race's guesses, and the positions that a search of one may look at. A win that is not found is a loss.
_FEWEST, _MOST, _BUDGET = 64, 400, 3000
#: The positions that all the searches of one race may look at. This bounds the time of a hint.
_RACE_BUDGET = 22_000
#: A lead is settled once it is so many standard errors from the margin. `_DOUBT` is added to its variance.
_ERRORS, _DOUBT = 1.5, 0.5
#: The guesses and the budget where there are no stages to share, and the solver must start afresh on each.
_SOLVER_SAMPLES, _SOLVER_BUDGET = 10, 1000

_KING = bytes([KING])


@cache
def shuffles(size: int) -> tuple[bytes, ...]:
    """Orders of `size` things: the same ones in every Python, since only `random()` is used."""
    chance = Random(size).random
    return tuple(bytes(sorted(range(size), key=lambda _: chance())) for _ in range(_QUICK_GAMES))


def guess(position: Position, number: int) -> Position:
    unseen = position.unseen
    return position.with_unseen([unseen[at] for at in shuffles(len(unseen))[number]])


@uncollected()
def trials(position: Position, moves: Sequence[Move]) -> dict[Move, Results]:
    """How these moves fare. The first is the one to beat."""
    if not has_stages(position.rules):
        return {move: _solved_guesses(position, move) for move in moves}
    if is_raced(position):
        return _race(position, moves)
    orders = shuffles(len(position.unseen))
    return {move: [pace**_STEEPNESS for pace in _quick_games(position, move, orders)] for move in moves}


def odds_of(position: Position, results: Results) -> Odds:
    count = len(results)
    return Odds(_method(position), results.count(1) / count, fsum(results) / count, count)


def is_clear_gain(position: Position, results: Results, over: Results) -> bool:
    """Whether one move did better than another by enough to leave the natural move for it."""
    if _method(position) is Method.QUICK_GAMES:
        return fsum(results) > _EDGE * fsum(over)
    gaps = _gaps(results, over)
    return sum(gaps) >= max(2, _MARGIN * len(gaps))  # one guess may be chance


def can_be_beaten(position: Position, results: Results) -> bool:
    return is_clear_gain(position, [1] * len(results), results)


def _passes(position: Position) -> int | None:
    """The rules' passes, less those that were over before a followed game's player joined it."""
    passes = position.rules.passes
    return passes - position.pass_number + 1 if passes and position.unseen else passes


def is_raced(position: Position) -> bool:
    """Whether the moves are tried together, each for as long as it is close to the first."""
    return has_stages(position.rules) and _passes(position) != 1


def _method(position: Position) -> Method:
    """With one pass, to solve a guess face up flatters it. Quick games never look ahead."""
    return Method.QUICK_GAMES if has_stages(position.rules) and _passes(position) == 1 else Method.SAMPLES


def _gaps(results: Results, over: Results) -> Results:
    return [high - low for high, low in zip(results, over, strict=False)]


def _solved_guesses(position: Position, move: Move) -> Results:
    worlds = (guess(position, number) for number in range(_SOLVER_SAMPLES))
    return [bool(solve(world.after(move), budget=_SOLVER_BUDGET)) for world in worlds]


def _race(position: Position, moves: Sequence[Move]) -> dict[Move, Results]:
    """Guesses go on while it is open whether a rival beats the first move by the margin."""
    search = _FaceUp()
    runs = {move: _face_up_games(position, move, search) for move in moves}
    results: dict[Move, Results] = {move: [] for move in moves}
    first, *rivals = moves
    for count in range(1, _MOST + 1):
        search.lost_from.clear()
        for move in (first, *rivals):
            results[move].append(next(runs[move]))
        if search.looked_at >= _RACE_BUDGET:
            break
        if count >= _FEWEST and count % 16 == 0:
            leads = {move: _lead(results[move], results[first]) for move in rivals}
            rivals = [move for move in rivals if leads[move] > -_ERRORS]
            if not rivals or (len(rivals) == 1 and leads[rivals[0]] > _ERRORS):
                break
    search.lost_from.clear()
    return results


def _lead(results: Results, over: Results) -> float:
    """By how many standard errors a move's gain is past the margin."""
    gaps = _gaps(results, over)
    return (sum(gaps) - _MARGIN * len(gaps)) / sqrt(_DOUBT + sum(gap * gap for gap in gaps))


def _quick_games(position: Position, move: Move, orders: Iterable[bytes]) -> Iterator[float]:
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
    ranks, passes = bytes(card.rank for card in position.unseen).ljust(256), _passes(position) or 1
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


def _face_up_games(position: Position, move: Move, search: "_FaceUp") -> Iterator[float]:
    """Whether the move wins in each guess. A quick game that wins spares the search."""
    unseen, stage = position.unseen, stage_after(position, move)
    orders, redeals = shuffles(len(unseen)), (_passes(position) or 1) - 1
    seen = [card for card in position.waste + position.stock if card not in unseen and card not in move.cards]
    known, ranks = bytes(card.rank for card in seen), bytes(card.rank for card in unseen).ljust(256)
    turned = sum(card not in move.cards for card in position.waste) + (move is DRAW)
    for order, pace in zip(orders, _quick_games(position, move, orders), strict=True):
        if pace == 1 or stage is None:
            yield pace
        else:
            talon = known + order.translate(ranks)
            waste = turned - talon.count(KING, 0, turned)  # a King goes as soon as it shows
            yield search.wins(stage, talon.replace(_KING, b""), waste, redeals)


class _OutOfPositions(Exception):
    """The search of one guess must stop."""


class _FaceUp:
    """Depth first, for a talon that is the waste from its bottom and then the stock from its top.

    It never pairs an open stock's card with the waste's, so there it misses a few wins.
    """

    def __init__(self) -> None:
        self.looked_at = 0
        #: The earliest time from which a stage and a talon are lost. The moves of one guess share it.
        self.lost_from: dict[tuple[Stage, bytes], int] = {}

    def wins(self, stage: Stage, talon: bytes, turned: int, redeals: int) -> bool:
        lost_from, left = self.lost_from, _BUDGET

        def search(stage: Stage, talon: bytes, turned: int, redeals: int) -> bool:
            nonlocal left
            # What is lost at one time is lost later, since drawing leads from the one to the other.
            key, clock = (stage, talon), turned - 32 * redeals
            if lost_from.get(key, 32) <= clock:
                return False
            if stage.pace == 1:
                return True
            if not (left := left - 1):
                raise _OutOfPositions
            takes, top = stage.uses, turned and turned - 1
            at = top
            for rank in talon[top:]:
                if takes[rank]:
                    rest = talon[:at] + talon[at + 1 :]
                    for after in takes[rank]:
                        if search(after, rest, at, redeals):
                            return True
                at += 1
            for at in range(top if redeals else 0):
                for after in takes[talon[at]]:
                    if search(after, talon[:at] + talon[at + 1 :], at, redeals - 1):
                        return True
            lost_from[key] = clock
            return False

        try:
            return search(stage, talon, turned, redeals)
        except _OutOfPositions:
            return False
        finally:
            self.looked_at += _BUDGET - left
