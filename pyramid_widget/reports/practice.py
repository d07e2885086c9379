"""Mistakes as exercises, and when each is due."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..analysis.tips import SKILLS
from ..coach.grades import Grade
from ..coach.hints import hint, play_fact
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position
from ..language import N_, LazyText, _
from ..lessons.lesson import Practice
from ..lessons.puzzles.puzzle import with_unseen_cards
from ..lessons.step import step_key
from ..profile.lesson_work import tries_in
from ..profile.profile import Profile
from ..profile.rows import now
from ..wording import reason_of
from .reviewed_game import GradedGame

#: How many exercises a round has, unless the user says.
ROUND = 10
#: One bad game must not fill a round.
_MOST_FROM_A_GAME = 3

#: Times are in microseconds, as in a profile.
_DAY = 86_400_000_000
#: A solved exercise comes back after most of a day, so that it is due tomorrow. Each later wait is longer.
_FIRST_WAIT = _DAY * 3 // 4
_WAIT_GROWTH = 3
#: Two due times that are long past, so that failed exercises sort first and new ones next.
_DUE_IF_FAILED = 0
_DUE_IF_NEW = 1

#: Where there is nothing to practise, there is this to play.
_EASY_DEAL = 3
_TITLE = N_("Practise your mistakes")
_NOTHING = N_("There is no mistake to practise yet. Play some games, then come back. Here is one to try.")


class PoorDecision(NamedTuple):
    """A position of a game in which a poor move was played, with the coach's move and a tip that helps."""

    game: Game
    position: Position
    best: Move
    tip: str | None


def practice_round(
    games: Sequence[GradedGame], profile: Profile | None, count: int = ROUND, *, tip: str | None = None
) -> Practice:
    """Return up to `count` exercises: failed ones, then new ones from the latest game back, then old ones.

    Those that are not due yet come only when none is due. With a `tip`, only its exercises are taken.
    """
    choices: dict[str, PoorDecision] = {}
    for game in reversed(games):
        for exercise in _exercises_from(game, tip):
            choices.setdefault(step_key("ask", exercise.position, [exercise.best]), exercise)
    tries = tries_in(profile.store) if profile else {}
    due_at = {key: due_time(tries[key]) if key in tries else _DUE_IF_NEW for key in choices}
    in_order = sorted(choices, key=lambda key: due_at[key])
    present = now()
    due = [choices[key] for key in in_order if due_at[key] <= present]
    not_yet_due = [choices[key] for key in in_order if due_at[key] > present]

    lesson = Practice(_TITLE)
    for exercise in (due or not_yet_due)[:count]:
        add_exercise(lesson, exercise)
    if not lesson.steps:
        lesson.add_explanation(LazyText(_, _NOTHING), Game(_EASY_DEAL).position)
    return lesson


def add_exercise(lesson: Practice, exercise: PoorDecision) -> None:
    """Add a step that asks for a better move than the one that was played."""
    position = exercise.position
    lesson.add_exercise(
        LazyText(_question, exercise.game, position),
        position,
        exercise.best,
        right=LazyText(_why_it_is_right, position, exercise.best),
        wrong=LazyText(_tip_statement, exercise.tip) if exercise.tip else "",
    )


def due_time(tries: Iterable[tuple[int, bool]]) -> int:
    """Return when an exercise comes back, from the time of each try and whether it was solved."""
    due = _DUE_IF_FAILED
    wait = _FIRST_WAIT
    for time, solved in tries:
        if not solved:
            due = _DUE_IF_FAILED
            wait = _FIRST_WAIT
        elif time >= due:
            due = time + wait
            wait *= _WAIT_GROWTH
        else:  # to solve it again before it is due shows little, so the wait starts over but does not grow
            due = time + wait // _WAIT_GROWTH
    return due


def _exercises_from(graded: GradedGame, tip: str | None) -> list[PoorDecision]:
    """Return the exercises of a game's worst decisions: all of them, or those that one tip helps with."""
    poor = [move for move in graded.graded if move.grade is not Grade.GOOD and tip in (None, move.tip)]
    if not poor:
        return []
    game = graded.stored.load()
    if game.followed:  # its unseen cards are stand-ins
        return []
    poor.sort(key=lambda move: list(Grade).index(move.grade), reverse=True)
    worst = poor[:_MOST_FROM_A_GAME]
    return [PoorDecision(game, game.positions[move.move_index], move.best, move.tip) for move in worst]


def _question(game: Game, position: Position) -> str:
    question = _("**{game}** went wrong here. Find a better move.", game=game.title)
    return with_unseen_cards(question, position)


def _why_it_is_right(position: Position, answer: Move) -> str:
    """Return the hint's reasons without the move itself, which has just been played or named."""
    the_move = play_fact(position, answer)
    return reason_of(fact for fact in hint(position).facts if fact != the_move)


def _tip_statement(name: str) -> str:
    return SKILLS[name].statement
