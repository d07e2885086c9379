"""A played game with its graded decisions and its verdict, and what several such games show."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..coach.grades import Grade
from ..coach.reviewing.reviews import review
from ..coach.reviewing.verdicts import Verdict
from ..engine.moves import Move
from ..profile.played import PlayedGame

#: A mistake is typical only among so many games with key decisions, and if it was made in so many of them.
FEWEST_GAMES = 5
_FEWEST_WITH_THE_MISTAKE = 3


class GradedMove(NamedTuple):
    """What is kept of a key decision. `best` is the coach's move, and `tip` would have helped."""

    move_index: int
    grade: Grade
    best: Move
    tip: str | None


@dataclass(frozen=True, repr=False, kw_only=True)
class GradedGame(PlayedGame):
    """A played game with the grades of its key decisions."""

    graded: tuple[GradedMove, ...]

    @property
    def accuracy(self) -> float | None:
        """The share of its key decisions that were good, from 0 to 1; None if it had none."""
        return accuracy_in([self]).share


@dataclass(frozen=True, repr=False, kw_only=True)
class ReviewedGame(GradedGame):
    """A played game with its `verdict` and `accuracy`. `review(it)` gives the reasons and the pictures."""

    verdict: Verdict
    #: Whether it could be won at the start; None if the search could not tell.
    winnable: bool | None
    #: The index in `game.moves` of the move that lost it, and the moves that would have kept the win.
    turning_point: int | None
    better_line: tuple[Move, ...]
    #: The name of the tip that would have helped.
    tip: str | None
    #: Whose game it is, and the file that it came in.
    player: str = ""
    file: str = ""
    # Noted at the review, so that a long report need not load each game again.
    _title: str
    _rules: str

    @property
    def title(self) -> str:
        """What a board calls the game, such as "Deal 7"."""
        return self._title

    @property
    def rules(self) -> str:
        """The rules' name, or their settings if they have none."""
        return self._rules

    @property
    def better_move(self) -> Move | None:
        """The move that `better_line` leads up to."""
        return self.better_line[-1] if self.better_line else None

    def __repr__(self) -> str:
        return f"<ReviewedGame: {self.title.lower()}, {self.verdict}>"

    def _repr_html_(self) -> str:
        return review(self.game)._repr_html_()


class Accuracy(NamedTuple):
    """How many key decisions were good, and how many there were."""

    good: int
    decisions: int

    @property
    def share(self) -> float | None:
        """The good ones' share, from 0 to 1; None if there was no decision."""
        return self.good / self.decisions if self.decisions else None


class TypicalMistake(NamedTuple):
    """A tip, and the number of games in which it would have helped with a decision."""

    tip: str
    games: int


def accuracy_in(games: Iterable[GradedGame]) -> Accuracy:
    """Return the accuracy over all these games' key decisions."""
    grades = [move.grade for game in games for move in game.graded]
    return Accuracy(grades.count(Grade.GOOD), len(grades))


def has_enough_games(games: Sequence[GradedGame]) -> bool:
    """Return whether enough of the games had key decisions to speak of a typical mistake."""
    return len([game for game in _first_tries(games) if game.graded]) >= FEWEST_GAMES


def typical_mistake(games: Sequence[GradedGame]) -> TypicalMistake | None:
    """Return the tip that would have helped in the most games; None if there are too few to mean it.

    Of equals, it is the one that was needed last.
    """
    games_by_tip = Counter[str]()
    for game in reversed(_first_tries(games)):
        tips = [move.tip for move in reversed(game.graded) if move.tip]
        games_by_tip.update(dict.fromkeys(tips, 1))
    if not games_by_tip or not has_enough_games(games):
        return None
    commonest = TypicalMistake(*games_by_tip.most_common(1)[0])
    return commonest if commonest.games >= _FEWEST_WITH_THE_MISTAKE else None


def _first_tries(games: Sequence[GradedGame]) -> list[GradedGame]:
    """Return the games but for second tries at a deal, which repeat the first one's moves and mistakes."""
    return [game for game in games if not game.stored.is_replay]
