"""A game's key decisions, each graded by what the player could see."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..analysis.facts import Fact
from ..analysis.facts.games import KeepsTheWin
from ..drawing.explanation import Explanation
from ..drawing.markup import paragraph
from ..engine.cards import Card
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..language import _
from .grades import Grade, grade_of
from .judge import judge_of
from .reasons import Reason, why_worse


@dataclass(frozen=True, repr=False)
class Decision(Explanation):
    """A move that was played where some move would have cost at least an inaccuracy."""

    #: Its index in `game.moves`.
    index: int
    move: Move
    #: The coach's move.
    best: Move
    #: "good", "inaccuracy", "mistake" or "blunder".
    grade: Grade
    #: The position before the move.
    position: Position = field(compare=False)

    @property
    def facts(self) -> tuple[Fact, ...]:  # type: ignore[override]
        """What the reason and the picture are made of."""
        return self._why.facts if self._why else (KeepsTheWin((self.move,)),)  # TEMP: a good move's words

    @property
    def stuck(self) -> Card | None:
        """The pyramid's card that the move leaves stuck, if there is one."""
        return self._why.stuck if self._why else None

    @property
    def tip(self) -> str | None:
        """The tip that would have helped, if one would."""
        return self._why.tip if self._why else None

    @cached_property
    def _why(self) -> Reason | None:
        """Why the move is worse than the coach's. That takes a search, so it waits until it is asked for."""
        return None if self.grade is Grade.GOOD else why_worse(self.position, self.move, self.best)

    @property
    def _table(self) -> Position:
        return self.position

    def __repr__(self) -> str:
        return f"<Decision at move {self.index + 1}: {self.grade}>"

    def _repr_html_(self) -> str:
        title = _("Before move {number}", number=self.index + 1)
        return paragraph(self.reason, f"{self.grade.label}.") + self._drawn_on(self.position, title)


class Grading:
    """Grades a game's moves, a small piece at a time. It never looks at the face-down cards.

    A game with a challenge was not played for the win, so it has no decisions.
    """

    def __init__(self, game: Game) -> None:
        self._positions = () if game.challenge else game.positions
        self._moves = game.moves
        #: The key decisions that have been found so far.
        self.decisions: list[Decision] = []
        #: The chance of winning in each position that is done; None where there is no figure to show.
        self.chances: list[float | None] = []

    @property
    def is_done(self) -> bool:
        """Whether every move has been graded."""
        return len(self.chances) == len(self._positions)

    def work(self) -> None:
        """Weigh the next position, which takes about as long as a hint."""
        index = len(self.chances)
        position = self._positions[index]
        if position.status is not Status.PLAYING:
            self.chances.append(1.0 if position.status is Status.WON else 0.0)
            return
        judge = judge_of(position)
        self.chances.append(judge.odds(judge.best).chance)
        if index < len(self._moves):
            move = self._moves[index]
            if any(grade_of(judge, other) is not Grade.GOOD for other in (move, *judge.moves)):
                self.decisions.append(Decision(index, move, judge.best, grade_of(judge, move), position))

    def finish(self) -> tuple[Decision, ...]:
        """Do the rest of the work, and return the key decisions."""
        while not self.is_done:
            self.work()
        return tuple(self.decisions)


def accuracy_of(decisions: Sequence[Decision]) -> float | None:
    """Return the share of these decisions that are good; None if there are none."""
    return sum(decision.grade is Grade.GOOD for decision in decisions) / len(decisions) if decisions else None
