"""Mistakes as exercises, and when each is due."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from ..analysis.tips import TIPS
from ..coach import hint
from ..coach.judge import judge_of
from ..coach.reviews import Verdict
from ..coach.turning import clearly_worse as clearly_worse
from ..engine.cards import DECK
from ..engine.errors import listed
from ..engine.moves import Move
from ..engine.position import Position
from ..lessons.lesson import Practice
from ..lessons.step import step_key
from .played import PlayedGame
from .reviewer import Reviewer
from .rows import now

if TYPE_CHECKING:
    from .profile import Profile

ROUND = 10
#: A board looks through only so many of the latest games that were not won.
MOST_GAMES = 200
_DAY = 86_400_000_000
#: A solved exercise rests for most of a day, so that it is due tomorrow; then so many times as long.
_FIRST_REST, _GROWTH = _DAY * 3 // 4, 3
_TITLE = "Practise your mistakes"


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

    def work(self, seconds: float) -> None:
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
    found = (_choice(game) for game in reversed(games) if game.verdict is Verdict.MISTAKE)
    choices = {step_key("ask", choice.position, [choice.better]): choice for choice in found}
    tries, present = profile.tries if profile else {}, now()
    due = {key: due_time(tries[key]) if key in tries else 1 for key in choices}
    lesson = Practice(_TITLE)
    for key in sorted(choices, key=due.__getitem__):
        if len(lesson.steps) == count or (lesson.steps and due[lesson.steps[0].key] <= present < due[key]):
            break
        _ask(lesson, choices[key])
    if not lesson.steps:
        lesson.setup("K").say("There is no mistake to practise yet. Play some games, then come back.")
    return lesson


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


def _choice(reviewed: PlayedGame) -> _Choice:
    game, turn, line = reviewed.load(), reviewed.turning_point or 0, reviewed.better_line
    position, played = game.positions[turn], game.moves[turn]
    # After the moves that only make way, both moves are on the table.
    later = reduce(Position.after, line[:-1], position)
    if played in later.legal_moves:
        return _Choice(later, played, line[-1], reviewed)
    return _Choice(position, played, line[0], reviewed)


def _ask(lesson: Practice, choice: _Choice) -> None:
    """Add the exercise, unless what can be seen does not tell the two moves apart."""
    position, judge = choice.position, judge_of(choice.position)
    good = [move for move in judge.moves if not clearly_worse(judge, move, judge.best)]
    if choice.played in good or choice.better not in good:
        return
    game, advice = choice.game, hint(position)
    tip = f" Tip: {TIPS[game.tip].statement}" if game.tip else ""
    # The player had seen the removed cards go, and so knew which are left. The table shows all else.
    unseen = " ".join(card.label for card in DECK if card in position.unseen)
    stock = f"\n\nThe stock holds these, in an unknown order: {unseen}" if unseen else ""
    others = [move.label for move in good if move is not advice.move]
    lesson.setup(position).ask(
        f"**{game.title}** was lost here, under {position.rules.name} rules. Find a better move.{stock}",
        [choice.better],
        also=[move for move in good if move is not choice.better],
        only=True,  # so the verdict is this list's, and owes nothing to the hidden order
        right=f"The coach's choice: {advice.reason}"
        + (f" As good: {listed(others, 'or')}." if others else ""),
        wrong=f"From what you can see, another move has a better chance.{tip}",
    )
