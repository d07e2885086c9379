"""Guesses at the stock's order, each solved with the cards face up. Every move gets the same guesses."""

from collections.abc import Iterator, Sequence
from math import sqrt

from ..analysis.facts import Method, Odds
from ..engine.cards import KING
from ..engine.moves import DRAW, Move
from ..engine.position import Position
from ..solver import solve
from .guesses import shuffles
from .playouts import quick_games
from .stages import Stage, stage_after

#: The guesses, and the positions that a search of one may look at. A win that is not found counts as a loss.
_FEWEST, _USUAL, _MOST, _BUDGET = 32, 64, 400, 3000
#: The positions that all the searches of one race may look at. This bounds the time of a hint.
_RACE_BUDGET = 45_000
#: A win that needs the cards face up is worth this much, against 1 for one by rule of thumb.
_FACE_UP = 0.9
#: A move drops out once it trails by so many standard errors. Smaller leads than `_TIE` are not pursued.
_ERRORS, _TIE, _DOUBT = 1.5, 0.003, 0.3
#: A win that is found within so few positions leaves room for error.
_EASILY = 200
#: The guesses and the budget where there are no stages to share, and the solver must start afresh on each.
_SOLVER_SAMPLES, _SOLVER_BUDGET = 10, 2000

_KING = bytes([KING])


def solver_odds(position: Position, move: Move) -> Odds:
    unseen = position.unseen
    guesses = (
        position.with_unseen([unseen[at] for at in order]) for order in shuffles(len(unseen), _SOLVER_SAMPLES)
    )
    wins = sum(bool(solve(guess.after(move), budget=_SOLVER_BUDGET)) for guess in guesses)
    return Odds(Method.SAMPLES, wins / _SOLVER_SAMPLES, wins / _SOLVER_SAMPLES, _SOLVER_SAMPLES)


def race(position: Position, moves: Sequence[Move]) -> tuple[Move, dict[Move, Odds]]:
    """The best move, the earlier of equals, and the odds of each. Guesses go to the moves that are close."""
    search = _FaceUp()
    trials = {move: _trials(position, move, search, _BUDGET) for move in moves}
    worths: dict[Move, list[float]] = {move: [] for move in moves}
    live, best = list(moves), moves[0]
    for count in range(1, _MOST + 1):
        search.lost_from.clear()
        for move in live:
            worths[move].append(next(trials[move]))
        spent = search.looked_at >= _RACE_BUDGET
        if spent or (count >= _FEWEST and count % 16 == 0):
            best = max(live, key=lambda move: sum(worths[move]))
            live = [move for move in live if move is best or _is_close(worths[move], worths[best])]
            if spent or (len(live) == 1 and count >= (_FEWEST if len(moves) > 1 else _USUAL)):
                break
    return best, {move: _odds(worths[move]) for move in moves}


def wins_easily(position: Position, move: Move) -> bool:
    """Whether every guess is won after the move, with hardly any search."""
    search = _FaceUp()
    trials = _trials(position, move, search, _EASILY)
    for _ in range(_USUAL):
        search.lost_from.clear()
        if not next(trials):
            return False
    return True


def _odds(worths: list[float]) -> Odds:
    count = len(worths)
    return Odds(Method.SAMPLES, 1 - worths.count(0) / count, sum(worths) / count, count)


def _is_close(worths: list[float], best: list[float]) -> bool:
    gaps = [high - low for low, high in zip(worths, best, strict=True)]
    return sum(gaps) + _TIE * len(gaps) < _ERRORS * sqrt(_DOUBT + sum(gap * gap for gap in gaps))


def _trials(position: Position, move: Move, search: "_FaceUp", budget: int) -> Iterator[float]:
    """What the move is worth in each guess. A quick game that wins spares the search."""
    unseen, stage = position.unseen, stage_after(position, move)
    orders, redeals = shuffles(len(unseen), _MOST), (position.rules.passes or 1) - 1
    seen = [card for card in position.waste + position.stock if card not in unseen and card not in move.cards]
    known, ranks = bytes(card.rank for card in seen), bytes(card.rank for card in unseen).ljust(256)
    turned = sum(card not in move.cards for card in position.waste) + (move is DRAW)
    for order, pace in zip(orders, quick_games(position, move, orders), strict=True):
        if pace == 1 or stage is None:
            yield pace
        else:
            talon = known + order.translate(ranks)
            waste = turned - talon.count(KING, 0, turned)  # a King goes as soon as it shows
            yield _FACE_UP * search.wins(stage, talon.replace(_KING, b""), waste, redeals, budget)


class _OutOfPositions(Exception):
    """The search of one guess must stop."""


class _FaceUp:
    """Depth first, for a talon that is the waste from its bottom and then the stock from its top.

    It never pairs an open stock's card with the waste's, so there it misses a few wins.
    """

    def __init__(self) -> None:
        self.looked_at = 0
        #: The earliest time from which a stage and a talon are lost. The moves of one guess share it.
        self.lost_from: dict[tuple[int, bytes], int] = {}

    def wins(self, stage: Stage, talon: bytes, turned: int, redeals: int, budget: int) -> bool:
        lost_from, left = self.lost_from, budget

        def search(stage: Stage, talon: bytes, turned: int, redeals: int) -> bool:
            nonlocal left
            # What is lost at one time is lost later, since drawing leads from the one to the other.
            key, clock = (id(stage), talon), turned - 32 * redeals
            if lost_from.get(key, 32) <= clock:
                return False
            if stage.pace == 1:
                return True
            if not (left := left - 1):
                raise _OutOfPositions
            for after in stage.pairs:
                if search(after, talon, turned, redeals):
                    return True
            takes, top = stage.takes, turned and turned - 1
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
            self.looked_at += budget - left
