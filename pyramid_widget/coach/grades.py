"""Grading a move by the share of the winning chance that it gives away, from what the player can see."""

from enum import StrEnum
from math import fsum, sqrt

from ..analysis.facts.odds import Method
from ..engine.moves import Move
from ..language import N_, _
from .estimates import gaps_between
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


def grade_of(judge: Judge, move: Move, rival: Move | None = None) -> Grade:
    """Grade a legal move of the judge's position, beside the coach's move or else beside `rival`."""
    share = round(share_given_away(judge, move, rival), 9)  # so that an exact 5% is never 4.99...%
    return next((grade for grade, least in _LEAST_SHARES.items() if share >= least), Grade.GOOD)


def share_given_away(judge: Judge, move: Move, rival: Move | None = None) -> float:
    """Return how much of the winning chance a move gives away, from 0 to 1.

    It is 0 for the coach's own move, in a game that is proved lost, and where the gap may be noise.
    """
    better = rival or judge.best
    if move is better or move is judge.best or judge.exact_chance(better) == 0:
        return 0.0
    if judge.exact_chance(move) == 0:
        return 1.0
    low, high = judge.odds(move), judge.odds(better)
    if Method.UNDECIDED in (low.method, high.method) or low.merit >= high.merit:
        return 0.0
    if _may_be_noise(judge, move, better):
        return 0.0
    return 1 - low.merit / high.merit


def _may_be_noise(judge: Judge, move: Move, better: Move) -> bool:
    """Return whether luck in the guesses at the unseen cards could explain why `better` did better."""
    low, high = judge.results(move), judge.results(better)
    if not (low or high):
        return False
    # A chance that is exact is the same in every guess.
    gaps = gaps_between(
        high or [judge.odds(better).merit] * len(low), low or [judge.odds(move).merit] * len(high)
    )
    return fsum(gaps) <= _STANDARD_ERRORS * sqrt(fsum(gap * gap for gap in gaps))
