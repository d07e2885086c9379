"""Mistakes as exercises, and when each is due."""

from collections.abc import Iterable, Sequence
from time import monotonic
from typing import NamedTuple

from ..analysis.tips import SKILLS
from ..coach.hints import Hint, hint
from ..coach.reviews import Verdict
from ..engine.cards import DECK
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position
from ..language import N_, LazyText, _
from ..lessons.judge import is_mistake
from ..lessons.lesson import Practice
from ..lessons.step import step_key
from ..profile.lesson_work import tries_in
from ..profile.played import PlayedGame
from ..profile.profile import Profile
from ..profile.rows import now
from .reviewed_game import ReviewedGame, typical_mistake
from .reviewer import Reviewer

#: How many exercises a round has, unless the user says.
ROUND = 10
#: A board looks through only so many of the latest games that were not won.
_MOST_GAMES = 200
#: Seconds of reviewing between two answers to the browser.
_SECONDS_AT_A_TIME = 0.2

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


class _LosingChoice(NamedTuple):
    """Where a game was lost: the move that was played, and one that would have kept the win."""

    position: Position
    played: Move
    better: Move
    game: ReviewedGame


class Mistakes:
    """The mistakes in a player's latest games, found a few at a time so that a board stays responsive."""

    def __init__(self, games: Iterable[PlayedGame], profile: Profile | None) -> None:
        self._profile = profile
        self._reviewer = Reviewer(profile.store if profile else None)
        not_won = [played for played in games if played.result != "won"]
        self._games = not_won[-_MOST_GAMES:]
        self._reviewed: list[ReviewedGame] = []

    @property
    def done(self) -> int:
        """How many games have been reviewed so far."""
        return len(self._reviewed)

    @property
    def total(self) -> int:
        """How many games there are to review."""
        return len(self._games)

    def work(self, seconds: float = _SECONDS_AT_A_TIME) -> None:
        """Review one game, and then more until the time is up."""
        deadline = monotonic() + seconds
        while self.done < self.total:
            self._reviewed.append(self._reviewer.review(self._games[self.done]))
            if monotonic() >= deadline:
                break

    @property
    def typical(self) -> tuple[str, int] | None:
        """The tip that would have saved the most of those games, and how many."""
        return typical_mistake(self._reviewed)

    def lesson(self, tip: str | None = None) -> Practice | None:
        """Return a round of exercises, perhaps on one tip, or None if there is nothing to practise."""
        games = [game for game in self._reviewed if tip is None or game.tip == tip]
        lesson = practice_round(games, self._profile)
        return lesson if lesson.steps[0].kind == "ask" else None


def practice_round(games: Sequence[ReviewedGame], profile: Profile | None, count: int = ROUND) -> Practice:
    """Return up to `count` exercises: failed ones, then new ones from the latest game back, then old ones.

    Those that are not due yet come only when none is due.
    """
    choices = {}
    for game in reversed(games):
        choice = _losing_choice(game)
        if choice:
            choices[step_key("ask", choice.position, [choice.better])] = choice
    tries = tries_in(profile.store) if profile else {}
    due_at = {key: due_time(tries[key]) if key in tries else _DUE_IF_NEW for key in choices}
    in_order = sorted(choices, key=lambda key: due_at[key])
    present = now()
    due = [choices[key] for key in in_order if due_at[key] <= present]
    not_yet_due = [choices[key] for key in in_order if due_at[key] > present]

    for candidates in (due, not_yet_due):
        lesson = Practice(_TITLE)
        for choice in candidates:
            if len(lesson.steps) < count:
                _add_exercise(lesson, choice)
        if lesson.steps:
            return lesson
    lesson.add_explanation(LazyText(_, _NOTHING), Game(_EASY_DEAL).position)
    return lesson


def add_mistake(lesson: Practice, game: ReviewedGame) -> None:
    """Add a game's exercise to a lesson, if it has one."""
    choice = _losing_choice(game)
    if choice:
        _add_exercise(lesson, choice)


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


def _losing_choice(reviewed: ReviewedGame) -> _LosingChoice | None:
    """Return the choice that lost a game, or None unless it was a mistake that can be set as an exercise."""
    if reviewed.verdict is not Verdict.MISTAKE or reviewed.turning_point is None:
        return None
    game = reviewed.stored.load()
    if game.followed:  # its unseen cards are stand-ins
        return None
    position = game.positions[reviewed.turning_point]
    played = game.moves[reviewed.turning_point]
    *preparation, better = reviewed.better_line
    prepared = position
    for move in preparation:
        prepared = prepared.after(move)
    if played in prepared.legal_moves:  # so the two moves can be compared on one table
        return _LosingChoice(prepared, played, better, reviewed)
    return _LosingChoice(position, played, reviewed.better_line[0], reviewed)


def _add_exercise(lesson: Practice, choice: _LosingChoice) -> None:
    """Add the exercise, unless what can be seen does not tell the two moves apart."""
    position = choice.position
    if not is_mistake(position, choice.played) or is_mistake(position, choice.better):
        return
    tip = choice.game.tip
    lesson.add_exercise(
        LazyText(_question, choice.game.stored.load(), position),
        position,
        choice.better,
        right=LazyText(_coachs_advice, hint(position)),
        wrong=LazyText(_tip_statement, tip) if tip else "",
    )


def _question(game: Game, position: Position) -> str:
    question = _("**{game}** was lost here. Find a better move.", game=game.title)
    # The player had seen the removed cards go, and so knew which are left. The table shows all else.
    unseen = " ".join(card.label for card in DECK if card in position.unseen)
    if unseen:
        question += "\n\n" + _("The stock holds these, in an unknown order: {cards}", cards=unseen)
    return question


def _coachs_advice(advice: Hint) -> str:
    move = advice.move.label if advice.move else ""
    return " ".join([_("The coach would play {move}.", move=move), advice.reason])


def _tip_statement(name: str) -> str:
    return SKILLS[name].statement
