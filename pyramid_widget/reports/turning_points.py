"""Exercises without end: the positions in which a careful player loses deals of levels 4 and 5."""

from collections.abc import Iterator
from itertools import cycle, islice
from random import Random

from ..coach.grades import Grade
from ..coach.reviewing.decisions import Grading
from ..engine.errors import PyramidError, whole_number
from ..engine.game import Game
from ..engine.position import Status
from ..engine.rules import Rules
from ..language import N_
from ..lessons.lesson import Practice
from ..solver import winnable_deal
from ..solver.levels import levels_of
from ..strategies import best_tips, next_move
from .practice import PoorDecision, add_exercise

TITLE = N_("Turning points")
ROUND = 3
#: All the tips together win most deals of level 4, so there one is forgotten.
_PLAYERS = {4: best_tips.without("scarce"), 5: best_tips}
#: Most such games are lost by bad luck, and make no exercise. After so many for each one, it gives up.
_GAMES_AN_EXERCISE = 25


def turning_points(count: int = ROUND, rules: Rules | str = "medium", *, seed: int | None = None) -> Practice:
    """Return exercises for a `Tutorial`, from fresh deals of levels 4 and 5. A `seed` repeats them.

    In each, a careful player made a mistake or a blunder, and went on to lose.

    >>> len(turning_points(1, seed=1).steps)
    1
    """
    stages = list(growing_round(whole_number(count, "count", 1, 100), Rules.of(rules), seed))
    lesson = stages[-1]
    if not lesson.steps:
        raise PyramidError("No turning point was found under these rules. Try others, such as medium.")
    return lesson


def growing_round(count: int, rules: Rules, seed: int | None = None) -> Iterator[Practice]:
    """Yield the round as it stands at first and after each small piece of work, for a board to show."""
    chance = Random(None if seed is None else whole_number(seed, "The seed", 0))
    lesson = Practice(TITLE)
    yield lesson
    levels = [level for level in levels_of(rules) if level in _PLAYERS]
    for level in islice(cycle(levels), _GAMES_AN_EXERCISE * count):
        deal = winnable_deal(rules, level=level, seed=int(chance.random() * 2**50))
        game = Game(deal, rules)
        while game.legal_moves:
            game.play(next_move(_PLAYERS[level], game))
        grading = Grading(game)
        while game.status is Status.LOST and not grading.is_done:
            grading.work()
            if grading.decisions and grading.decisions[-1].grade in (Grade.MISTAKE, Grade.BLUNDER):
                found = grading.decisions[-1]
                add_exercise(lesson, PoorDecision(game, found.position, found.best, found.tip))
                break
            yield lesson
        yield lesson
        if len(lesson.steps) == count:
            return
