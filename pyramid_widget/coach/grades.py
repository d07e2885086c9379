"""Grading a move by the share of the winning chance that it gives away, from what the player can see."""

from enum import StrEnum
from math import sqrt

from ..analysis.facts.odds import Method
from ..engine.moves import Move
from ..engine.position import Position
from ..language import N_, _
from .certainty import order_is_known
from .judge import Judge, judge_of
from .stages import has_stages


class Grade(StrEnum):
    """How good a move was. Each grade equals a string, such as "blunder"."""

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

    It is 0 for the coach's own move, in a game that is proved lost, and where the gap is unknown or may be
    noise.
    """
    chance = judge.exact_chance(move)
    if chance is None and order_is_known(judge.position):
        return float(_gives_up_a_proved_win(judge, move, rival or judge.best))
    if chance == 1 or (chance is None and only_proofs_count(judge.position)):
        return 0.0
    better = rival or judge.best
    if move is better or move is judge.best or judge.exact_chance(better) == 0:
        return 0.0
    if chance == 0:
        return 1.0
    results, better_results = judge.results(move), judge.results(better)
    if results and better_results:
        return _share_of_guesses_lost(judge, move, better)
    low, high = judge.odds(move).chance, judge.odds(better).chance
    error = _ERROR_OF_AN_ESTIMATE if results or better_results else 0
    if low is None or high is None or high - low <= error:
        return 0.0
    return 1 - low / high


def only_proofs_count(position: Position) -> bool:
    """Return whether the coach's guesses are too few, under this position's rules, to mark a move."""
    return not has_stages(position.rules)


def _gives_up_a_proved_win(judge: Judge, move: Move, better: Move) -> bool:
    """Return whether the better move is proved to win, and the position after `move` to be lost.

    The coach searches a position for longer than each of its moves. This is fair only if the order is known.
    """
    if move is judge.best or judge.exact_chance(better) != 1:
        return False
    return judge_of(judge.position.after(move)).lost


def _share_of_guesses_lost(judge: Judge, move: Move, better: Move) -> float:
    """Return the share of the better move's wins that a move loses in the same guesses; 0 if within noise.

    A guess that the search left undecided never counts against the move.
    """
    guesses = list(zip(_wins(judge, move), _wins(judge, better), strict=False))
    lost = guesses.count((False, True))
    gained = guesses.count((True, False)) + guesses.count((True, None))
    if lost - gained <= _STANDARD_ERRORS * sqrt(lost + gained):
        return 0.0
    could_be_won = sum(better_wins is not False for _move_wins, better_wins in guesses)
    return (lost - gained) / could_be_won


def _wins(judge: Judge, move: Move) -> list[bool | None]:
    """Return whether a move won each guess; None where the search was undecided."""
    if judge.odds(move).method is Method.QUICK_GAMES:  # a lost one counts for nothing, however far it got
        return [result == 1 for result in judge.results(move)]
    return [bool(result) if result in (0, 1) else None for result in judge.results(move)]
