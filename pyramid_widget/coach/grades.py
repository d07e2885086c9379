"""Grading a move by the share of the winning chance that it gives away, from what the player can see."""

from enum import StrEnum
from math import fsum, sqrt

from ..analysis.facts.odds import Method
from ..engine.moves import Move
from ..language import N_, _
from .estimates import Results, gaps_between
from .judge import Judge


class Grade(StrEnum):
    """How good a move was. Each equals its text."""

    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    __repr__ = str.__repr__

    @property
    def label(self) -> str:
        """The grade as a player reads it."""
        return _(_LABELS[self])


_LABELS = {
    Grade.GOOD: N_("Good move"),
    Grade.INACCURACY: N_("Inaccuracy"),
    Grade.MISTAKE: N_("Mistake"),
    Grade.BLUNDER: N_("Blunder"),
}
#: The least share of the winning chance that a move of each grade gives away.
_LEAST_SHARES = {Grade.BLUNDER: 0.30, Grade.MISTAKE: 0.15, Grade.INACCURACY: 0.05}
#: A gap between two estimates is noise unless it is more than this many standard errors.
_STANDARD_ERRORS = 2
#: An estimate can be this far from the truth, which matters where it is set against an exact chance.
_ERROR_OF_AN_ESTIMATE = 0.10


def grade_of(judge: Judge, move: Move, rival: Move | None = None) -> Grade:
    """Grade a legal move of the judge's position, beside the coach's move or else beside `rival`."""
    share = round(share_given_away(judge, move, rival), 9)  # so that an exact 5% is never 4.99...%
    return next((grade for grade, least in _LEAST_SHARES.items() if share >= least), Grade.GOOD)


def share_given_away(judge: Judge, move: Move, rival: Move | None = None) -> float:
    """Return how much of the winning chance a move gives away, from 0 to 1.

    It is 0 for the coach's own move, in a game that is proved lost, where either chance is unknown, and where
    the gap may be noise.
    """
    better = rival or judge.best
    if move is better or move is judge.best or judge.exact_chance(better) == 0:
        return 0.0
    if judge.exact_chance(move) == 0:
        return 1.0
    odds, better_odds = judge.odds(move), judge.odds(better)
    low, high = odds.chance, better_odds.chance
    if odds.method is better_odds.method is Method.SAMPLES and high is None:
        low, high = odds.merit, better_odds.merit  # too high to show, but they still compare the moves
    if low is None or high is None or low >= high:
        return 0.0
    wins, better_wins = _wins(judge, move), _wins(judge, better)
    if wins and better_wins:
        is_clear = _is_more_than_noise(gaps_between(better_wins, wins))
    else:
        both_exact = not (wins or better_wins)
        is_clear = both_exact or high - low > _ERROR_OF_AN_ESTIMATE
    return 1 - low / high if is_clear else 0.0


def _wins(judge: Judge, move: Move) -> Results:
    """Return a move's result in each guess. A lost quick game counts for nothing, however far it got."""
    results = judge.results(move)
    if judge.odds(move).method is Method.QUICK_GAMES:
        return [float(result == 1) for result in results]
    return results


def _is_more_than_noise(gaps: Results) -> bool:
    """Return whether one move's lead over another, guess by guess, is too large to be luck."""
    return fsum(gaps) > _STANDARD_ERRORS * sqrt(fsum(gap * gap for gap in gaps))
