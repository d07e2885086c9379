"""Mistakes as exercises, and when each is due."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial, reduce
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from ..analysis.tips import TIPS
from ..coach.hints import Hint, hint
from ..coach.reviews import Verdict
from ..engine.cards import DECK
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position
from ..language import N_, _
from ..lessons.judge import is_mistake
from ..lessons.lesson import Practice
from ..lessons.step import Step, step_key
from ..profile.played import PlayedGame
from ..profile.rows import now
from .reviewer import Reviewer

if TYPE_CHECKING:
    from ..profile.profile import Profile

ROUND = 10
#: A board looks through only so many of the latest games that were not won.
MOST_GAMES = 200
#: Seconds of reviewing between two answers to the browser.
_SLICE = 0.2
_DAY = 86_400_000_000
#: A solved exercise rests for most of a day, so that it is due tomorrow; then so many times as long.
_FIRST_REST, _GROWTH = _DAY * 3 // 4, 3
#: Where there is nothing to practise, there is this to play.
_EASY_DEAL = 3
_TITLE = N_("Practise your mistakes")
_NOTHING = N_("There is no mistake to practise yet. Play some games, then come back. Here is one to try.")


class _Choice(NamedTuple):
    """Where a game was lost: the move that was played, and one that would have kept the win."""

    position: Position
    played: Move
    better: Move
    game: PlayedGame


class Mistakes:
    """The mistakes in a player's latest games, found a slice at a time so that a board stays responsive."""

    def __init__(self, games: Iterable[PlayedGame], profile: "Profile | None") -> None:
        self._profile, self._reviewer = profile, Reviewer(profile._store if profile else None)
        self._games = [played for played in games if played.result != "won"][-MOST_GAMES:]
        #: How many games have been looked through, of how many.
        self.done, self.total = 0, len(self._games)

    def work(self, seconds: float = _SLICE) -> None:
        """Look through one game, and through more until the time is up."""
        until = monotonic() + seconds
        while self.done < self.total:
            self._games[self.done] = self._reviewer.review(self._games[self.done])
            self.done += 1
            if monotonic() >= until:
                break

    @property
    def typical(self) -> tuple[str, int] | None:
        """The tip that would have saved the most of those games, and how many."""
        return typical_mistake(self._games)

    def lesson(self, tip: str | None = None) -> Practice | None:
        """A round of exercises, perhaps on one tip. None if there is nothing to practise."""
        lesson = practice([played for played in self._games if tip in (None, played.tip)], self._profile)
        return lesson if lesson.steps[0].kind == "ask" else None


def typical_mistake(games: Iterable[PlayedGame]) -> tuple[str, int] | None:
    """The tip that would have saved the most games, and how many. Of equals, the one needed last."""
    tips = [played.tip for played in games if played.verdict is Verdict.MISTAKE and played.tip]
    return next(iter(Counter(reversed(tips)).most_common(1)), None)


def practice(games: Sequence[PlayedGame], profile: "Profile | None", count: int = ROUND) -> Practice:
    """Failed exercises first, then new ones from the latest game back, then those that have rested.

    Those that are still resting come only when nothing is due.
    """
    found = filter(None, (_choice(game) for game in reversed(games) if game.verdict is Verdict.MISTAKE))
    choices = {step_key("ask", choice.position, [choice.better]): choice for choice in found}
    tries, present = profile.tries if profile else {}, now()
    due = {key: due_time(tries[key]) if key in tries else 1 for key in choices}
    lesson = empty_practice(_TITLE)
    for key in sorted(choices, key=due.__getitem__):
        if len(lesson.steps) == count or (lesson.steps and due[lesson.steps[0].key] <= present < due[key]):
            break
        _ask(lesson, choices[key])
    if not lesson.steps:
        lesson._append(Step("say", partial(_, _NOTHING), Game(_EASY_DEAL).position))
    return lesson


def empty_practice(title: str) -> Practice:
    lesson = Practice(title)
    lesson._title = partial(_, title)
    return lesson


def add_mistake(lesson: Practice, reviewed: PlayedGame) -> None:
    """Add a game's exercise, if it has one."""
    if reviewed.verdict is Verdict.MISTAKE and (choice := _choice(reviewed)):
        _ask(lesson, choice)


def due_time(tries: Iterable[tuple[int, bool]]) -> int:
    """When an exercise comes back, from the time of each try and whether it was solved."""
    due, rest = 0, _FIRST_REST
    for at, solved in tries:
        if not solved:
            due, rest = 0, _FIRST_REST
        elif at >= due:
            due, rest = at + rest, rest * _GROWTH
        else:  # to solve it again before it is due shows little, so the rest starts over but does not grow
            due = at + rest // _GROWTH
    return due


def _choice(reviewed: PlayedGame) -> _Choice | None:
    game, turn, line = reviewed.load(), reviewed.turning_point or 0, reviewed.better_line
    if game.followed:  # its unseen cards are stand-ins
        return None
    position, played = game.positions[turn], game.moves[turn]
    # After the moves that only make way, both moves are on the table.
    later = reduce(Position.after, line[:-1], position)
    if played in later.legal_moves:
        return _Choice(later, played, line[-1], reviewed)
    return _Choice(position, played, line[0], reviewed)


def _ask(lesson: Practice, choice: _Choice) -> None:
    """Add the exercise, unless what can be seen does not tell the two moves apart."""
    position, tip = choice.position, choice.game.tip
    if is_mistake(position, choice.played) and not is_mistake(position, choice.better):
        right = partial(_coachs_choice, hint(position))
        wrong = partial(_tip, tip) if tip else ""
        question = partial(_question, choice.game.load(), position)
        lesson._append(Step("ask", question, position, (choice.better,), right=right, wrong=wrong))


def _question(game: Game, position: Position) -> str:
    words = _("**{game}** was lost here. Find a better move.", game=game.title)
    # The player had seen the removed cards go, and so knew which are left. The table shows all else.
    if unseen := " ".join(card.label for card in DECK if card in position.unseen):
        words += "\n\n" + _("The stock holds these, in an unknown order: {cards}", cards=unseen)
    return words


def _coachs_choice(advice: Hint) -> str:
    return " ".join(
        [_("The coach would play {move}.", move=advice.move and advice.move.label), advice.reason]
    )


def _tip(name: str) -> str:
    return TIPS[name].statement
