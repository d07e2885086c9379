"""Chances from guesses at the order of the unseen cards. Every move gets the same guesses.

The guesses depend on which cards are unseen, never on their true order.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import fsum, sqrt
from random import Random

from ..analysis.facts.odds import Method, Odds
from ..engine.moves import DRAW, Move
from ..engine.pairs import LONE_RANK, PARTNER
from ..engine.position import Position
from ..solver import solve
from ..solver.budgets import Budget, OutOfBudget
from ..solver.search import gc_paused
from .stages import PyramidStage, has_stages, stage_after

#: How a move fared in each guess: 1 for a win, 0 for a loss, or `_UNDECIDED`. A quick game that is lost
#: counts by how far it got.
Results = list[float]

#: A guess that the search could not decide ranks between a loss and a win.
_UNDECIDED = 0.5
#: With a larger share of such guesses, no chance is given.
_MOST_UNDECIDED = 0.5
#: With fewer passes, a search that sees the cards wins far more often than a player can.
_ENOUGH_PASSES = 3
#: To overrule the tips, a move's share of guesses won must be higher by this much.
_MARGIN = 0.02
#: Its chance, in which undecided guesses count too, must be higher by this much.
_SHOWN_MARGIN = 0.01
#: Where quick games are graded instead, its grade must be this many times as high.
_GRADE_FACTOR = 1.1
#: A gain is slight if it is less than this share of the better move's results.
_SLIGHT_SHARE = 0.05
#: A gain of up to this many standard errors may be luck.
_NOISE = 2
_QUICK_GAMES = 1000
#: With no more cards than this outside the pyramid, as in a short game, `_eager_games` are tried too.
_FEW_OUTSIDE = 18
#: A quick game's grade is its last stage's `pace` to this power, so that near wins count for most.
_STEEPNESS = 4
#: How many guesses `_try_together` makes, and after how many more it looks again whether it can stop.
_FEWEST_GUESSES, _MOST_GUESSES, _GUESSES_A_ROUND = 64, 400, 16
#: The positions that the search of one guess may look at.
_GUESS_BUDGET = 3000
#: The positions that all the searches of one `_try_together` may look at. This bounds the time of a hint.
_TOTAL_BUDGET = 22_000
#: A comparison of two moves is settled once the gain is this many standard errors from `_MARGIN`.
_STANDARD_ERRORS = 1.5
#: This is added to the gain's variance, which is zero if the two moves did the same in every guess.
_EXTRA_VARIANCE = 0.5
#: The guesses and the budget where there are no stages to share, and the solver must start anew on each.
_SOLVER_GUESSES, _SOLVER_BUDGET = 10, 1000

_KING = bytes([LONE_RANK])
#: A face-up search counts time in cards turned, and this much for a pass. It is more than any stock holds.
_PASS_TIME = 32


@cache
def _shuffles(size: int) -> tuple[bytes, ...]:
    """Return shuffles of `range(size)`. They are the same in every Python, since only `random()` is used."""
    random = Random(size).random
    return tuple(bytes(sorted(range(size), key=lambda _: random())) for _ in range(_QUICK_GAMES))


def guess(position: Position, number: int) -> Position:
    """Return the position with its unseen cards in the order of the guess that has this number."""
    unseen = position.unseen
    return position.with_unseen([unseen[index] for index in _shuffles(len(unseen))[number]])


@gc_paused()
def try_moves(position: Position, moves: Sequence[Move]) -> dict[Move, Results]:
    """Return how each move fares in guesses at the unseen cards. The others are compared with the first."""
    if not has_stages(position.rules):
        return {move: _solve_guesses(position, move) for move in moves}
    if tries_moves_together(position):
        return _try_together(position, moves)
    return {move: _try_rules_of_thumb(position, move) for move in moves}


def odds_of(position: Position, results: Results) -> Odds:
    """Return the estimate that a move's results give. It has no chance where that would not be true."""
    method, count = _method(position), len(results)
    merit, won = fsum(results) / count, results.count(1) / count
    undecided = results.count(_UNDECIDED) / count if method is Method.SAMPLES else 0
    if undecided > _MOST_UNDECIDED:
        return Odds(Method.UNDECIDED, None, merit)
    if not has_true_estimates(position):
        return Odds(method, None, merit)
    # An undecided guess is seldom won where no other is, and mostly won where most are.
    return Odds(method, won + undecided * won, merit, count)


def has_true_estimates(position: Position) -> bool:
    """Return whether an estimate is about how often the coach wins, under this position's rules.

    The solver's few guesses, where there are no stages, are enough to compare moves but not for a figure.
    """
    passes = _passes_to_play(position) or 0
    return has_stages(position.rules) and (passes == 1 or passes >= _ENOUGH_PASSES)


def is_clear_gain(position: Position, results: Results, over: Results) -> bool:
    """Return whether a move's `results` beat another's, `over`, by enough to overrule the tips."""
    if _method(position) is Method.QUICK_GAMES:
        return fsum(results) > _GRADE_FACTOR * fsum(over)
    high, low = odds_of(position, results).chance, odds_of(position, over).chance
    if high is not None and low is not None and high - low < _SHOWN_MARGIN:
        return False  # any lead in wins comes from searches that ran out, not from losses
    gaps = _gaps_in_wins(results, over)
    return sum(gaps) >= max(2, _MARGIN * len(gaps))  # one guess may be chance


def is_slight_gain(results: Results, over: Results) -> bool:
    """Return whether a move's lead over another is small, or may be luck."""
    gaps = gaps_between(results, over)
    noise = _NOISE * sqrt(fsum(gap * gap for gap in gaps))
    return fsum(gaps) <= noise or fsum(gaps) < _SLIGHT_SHARE * fsum(results[: len(gaps)])


def can_be_beaten(position: Position, results: Results) -> bool:
    """Return whether a move that won every guess would be a clear gain over these results."""
    return is_clear_gain(position, [1] * len(results), results)


def gaps_between(results: Results, over: Results) -> Results:
    """Return how much better one move did than another, in each guess in which both were tried."""
    return [high - low for high, low in zip(results, over, strict=False)]


def tries_moves_together(position: Position) -> bool:
    """Return whether a move's results depend on which others it is tried with, as in `_try_together`."""
    return has_stages(position.rules) and _passes_to_play(position) != 1


def _gaps_in_wins(results: Results, over: Results) -> list[int]:
    """Return the gaps between two moves if only the wins that were found count. Moves are chosen by these."""
    return [(high == 1) - (low == 1) for high, low in zip(results, over, strict=False)]


def _result_of(winnable: bool | None) -> float:
    """Return what a search's answer counts for."""
    return _UNDECIDED if winnable is None else int(winnable)


def _passes_to_play(position: Position) -> int | None:
    """Return the rules' passes, less those that were over before a followed game's player joined it."""
    passes = position.rules.passes
    if passes and position.unseen:
        return passes - position.pass_number + 1
    return passes


def _method(position: Position) -> Method:
    """Return how moves are estimated here: by quick games alone, or by solving guesses face up.

    With one pass, to solve a guess face up would give far too high a chance.
    """
    if has_stages(position.rules) and _passes_to_play(position) == 1:
        return Method.QUICK_GAMES
    return Method.SAMPLES


def _solve_guesses(position: Position, move: Move) -> Results:
    """Return whether the solver finds a win after a move, in each of a few guesses."""
    guesses = (guess(position, number) for number in range(_SOLVER_GUESSES))
    return [_result_of(solve(guessed.after(move), budget=_SOLVER_BUDGET).winnable) for guessed in guesses]


def _try_together(position: Position, moves: Sequence[Move]) -> dict[Move, Results]:
    """Try the moves on one guess after another, until it is clear whether any beats the first.

    A move that clearly cannot is dropped, and so has fewer results.
    """
    search = _FaceUpSearch(position.rules.open_stock)
    games = {move: _face_up_games(position, move, search) for move in moves}
    results: dict[Move, Results] = {move: [] for move in moves}
    first, *rivals = moves
    for count in range(1, _MOST_GUESSES + 1):
        for move in (first, *rivals):
            results[move].append(next(games[move]))
        search.forget_guess()
        if search.looked_at >= _TOTAL_BUDGET:
            break
        if count >= _FEWEST_GUESSES and count % _GUESSES_A_ROUND == 0:
            gains = {move: _gain_in_standard_errors(results[move], results[first]) for move in rivals}
            rivals = [move for move in rivals if gains[move] > -_STANDARD_ERRORS]
            if not rivals or (len(rivals) == 1 and gains[rivals[0]] > _STANDARD_ERRORS):
                break
    return results


def _gain_in_standard_errors(results: Results, over: Results) -> float:
    """Return by how many standard errors one move's gain over another is above `_MARGIN`."""
    gaps = _gaps_in_wins(results, over)
    return (sum(gaps) - _MARGIN * len(gaps)) / sqrt(_EXTRA_VARIANCE + sum(gap * gap for gap in gaps))


def _try_rules_of_thumb(position: Position, move: Move) -> Results:
    """Return the grades of a move's quick games on the only pass, by the rule of thumb that does best."""
    orders = _shuffles(len(position.unseen))
    by_rule = [_quick_games(position, move, orders)]
    if len(position.waste + position.stock) <= _FEW_OUTSIDE:
        by_rule.append(_eager_games(position, move))
    return max(([pace**_STEEPNESS for pace in paces] for paces in by_rule), key=fsum)


def _unseen_ranks(position: Position) -> bytes:
    """Return the table with which `bytes.translate` turns a shuffle into the unseen cards' ranks."""
    return bytes(card.rank for card in position.unseen).ljust(256)


def _quick_games(position: Position, move: Move, orders: Iterable[bytes]) -> Iterator[float]:
    """Make a move, and play on by rule of thumb in each order of the unseen cards.

    Yield how near each game came to a win: its last stage's `pace`, which is 1 for a win.
    """
    start = stage_after(position, move)
    if start is None:
        yield from (0 for _ in orders)
        return
    # Rank 0 pairs with nothing, and at the bottom of the waste it saves a test for an empty one.
    start_waste = [0, *(card.rank for card in position.waste if card not in move.cards)]
    top = position.stock_top
    face_up = [top.rank] if top and top not in move.cards else []
    if move is DRAW:
        start_waste += face_up
        face_up = []
    if move is not DRAW or position.rules.open_stock:
        start = _take_from_waste(start, start_waste)

    known, ranks = bytes(face_up), _unseen_ranks(position)
    redeals = (_passes_to_play(position) or 1) - 1
    for order in orders:
        waste = start_waste.copy()
        stage = _play_pass(start, known + order.translate(ranks), waste)
        for _redeal in range(redeals):
            if stage.pace == 1:
                break
            stock = bytes(waste[1:])
            waste = [0]
            stage = _play_pass(stage, stock, waste)
        yield stage.pace


def _play_pass(stage: PyramidStage, stock: bytes, waste: list[int]) -> PyramidStage:
    """Draw through a stock by rule of thumb, and return the last stage. It changes `waste` as it goes."""
    for rank in stock:
        after = stage[rank]
        if after is None:
            waste.append(rank)
            continue
        stage = after
        after = stage[waste[-1]]
        while after is not None:  # `_take_from_waste`, without the cost of a call
            stage = after
            waste.pop()
            after = stage[waste[-1]]
    return stage


def _take_from_waste(stage: PyramidStage, waste: list[int]) -> PyramidStage:
    """Take cards off the top of `waste` for as long as the rule of thumb does, and return the last stage."""
    after = stage[waste[-1]]
    while after is not None:
        stage = after
        waste.pop()
        after = stage[waste[-1]]
    return stage


def _talons(position: Position, move: Move) -> Iterator[tuple[bytes, int]]:
    """Yield for each guess the talon after a move, and how many of its cards are in the waste.

    A talon is the ranks of the waste from the bottom, then of the stock from the top. It has no Kings, since
    they go as soon as they show.
    """
    unseen = position.unseen
    seen = [card for card in position.waste + position.stock if card not in unseen and card not in move.cards]
    known, ranks = bytes(card.rank for card in seen), _unseen_ranks(position)
    turned = len([card for card in position.waste if card not in move.cards])
    if move is DRAW:
        turned += 1
    for order in _shuffles(len(unseen)):
        talon = known + order.translate(ranks)
        yield talon.replace(_KING, b""), turned - talon.count(_KING, 0, turned)


def _eager_games(position: Position, move: Move) -> Iterator[float]:
    """Like `_quick_games` on the only pass, but take every card that leaves a way to clear the pyramid.

    In a short game nearly every card has a partner in the pyramid, so to leave one only buries others.
    """
    start = stage_after(position, move)
    for talon, in_waste in _talons(position, move):
        if start is None:
            yield 0
            continue
        stage = start
        top = max(in_waste - 1, 0)
        waste = [0, *talon[:top]]
        for rank in talon[top:]:
            waste.append(rank)
            while stage.after_using[waste[-1]]:
                stage = stage.after_using[waste.pop()][0]
        yield stage.pace


def _face_up_games(position: Position, move: Move, search: "_FaceUpSearch") -> Iterator[float]:
    """Yield for each guess whether the move wins it with the cards face up. A quick game is tried first."""
    stage = stage_after(position, move)
    redeals = (_passes_to_play(position) or 1) - 1
    paces = _quick_games(position, move, _shuffles(len(position.unseen)))
    for pace, (talon, in_waste) in zip(paces, _talons(position, move), strict=True):
        if pace == 1 or stage is None:
            yield pace
        else:
            yield _result_of(search.wins(stage, talon, in_waste, redeals))


class _FaceUpSearch:
    """A depth-first search of a guess, whose stock and waste are one of `_talons`."""

    def __init__(self, open_stock: bool) -> None:
        self._open_stock = open_stock
        #: The positions that all its searches have looked at.
        self.looked_at = 0
        #: The earliest time from which a stage and a talon are lost. The moves of one guess share it.
        self._lost_from: dict[tuple[PyramidStage, bytes], int] = {}
        self._budget = Budget(0)

    def forget_guess(self) -> None:
        """Free what was learnt of the last guess."""
        self._lost_from.clear()

    def wins(self, stage: PyramidStage, talon: bytes, in_waste: int, redeals: int) -> bool | None:
        """Return whether the guess can be won; None if the budget of one guess is too small to tell."""
        self._budget = Budget(_GUESS_BUDGET)
        try:
            return self._search(stage, talon, in_waste, redeals)
        except OutOfBudget:
            return None
        finally:
            self.looked_at += _GUESS_BUDGET - self._budget.left

    def _search(self, stage: PyramidStage, talon: bytes, in_waste: int, redeals: int) -> bool:
        # What is lost at one time is lost later, since drawing leads from the one to the other.
        key = stage, talon
        time = in_waste - _PASS_TIME * redeals
        if self._lost_from.get(key, _PASS_TIME) <= time:
            return False
        if stage.pace == 1:
            return True
        self._budget.spend()

        after_using = stage.after_using
        top = in_waste - 1 if in_waste else 0
        for index, rank in enumerate(talon[top:], top):
            if after_using[rank]:
                rest = talon[:index] + talon[index + 1 :]
                for after in after_using[rank]:
                    if self._search(after, rest, index, redeals):
                        return True
        if redeals:
            for index in range(top):
                for after in after_using[talon[index]]:
                    if self._search(after, talon[:index] + talon[index + 1 :], index, redeals - 1):
                        return True
        if self._open_stock:  # two neighbours pair when one tops the waste and the other the stock
            for index in range(0 if redeals else top, len(talon) - 1):
                if talon[index + 1] == PARTNER[talon[index]] and stage.can_spare(talon, talon[index]):
                    rest = talon[:index] + talon[index + 2 :]
                    if self._search(stage, rest, index, redeals if index >= top else redeals - 1):
                        return True
        self._lost_from[key] = time
        return False
