"""A game looked back on: where it turned, and whether the player could have known."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from ..analysis.facts import CannotBeWon, Fact, RanOut, Scored, StillWinnable, TurningPoint, WonIn
from ..analysis.tips import TIPS
from ..drawing.explanation import Explanation
from ..drawing.markup import paragraph
from ..drawing.timeline import timeline, winning_line
from ..engine.errors import PyramidError
from ..engine.game import Game, HasGame, game_of
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..moved import still_takes
from ..solver import DEFAULT_BUDGET, best_score, solve
from .turning import weigh_turn

#: Enough for most best scores, and few enough for a review within a second.
_SCORE_BUDGET = 100_000


class Verdict(StrEnum):
    """What became of a game. Each equals its text."""

    WON = "won"
    MISTAKE = "mistake"
    BAD_LUCK = "bad luck"
    LOST_FROM_THE_START = "lost from the start"
    STILL_WINNABLE = "still winnable"
    UNDECIDED = "undecided"

    __repr__ = str.__repr__


@still_takes("summary", "better_move", "cards")
@dataclass(frozen=True, repr=False)
class Review(Explanation):
    """What became of a game. Unlike a hint, it looks at the face-down cards.

    Its marks and arrows belong on the position before the turning point or, with none, on the first.
    """

    verdict: Verdict
    #: For each of `game.positions`, whether it could be won; None where the search could not tell.
    winnable: tuple[bool | None, ...]
    _game: Game = field(compare=False)
    facts: tuple[Fact, ...] = ()
    #: The index in `game.moves` of the move after which the game could no longer be won.
    turning_point: int | None = None
    #: From the turning point: the better move, after any that must first uncover its cards.
    better_line: tuple[Move, ...] = ()
    #: The name of the tip that would have helped, if one would.
    tip: str | None = None
    #: For a won game, a winning line with the fewest moves; empty if the search did not finish.
    shortest: tuple[Move, ...] = ()

    @cached_property
    def summary(self) -> str:
        """The review as text."""
        return self.reason

    @cached_property
    def better_move(self) -> Move | None:
        """The choice that would have kept the win."""
        return self.better_line[-1] if self.better_line else None

    def retry(self) -> Game:
        """A new game that stands just before the turning point, or at the start if there is none."""
        old = self._game
        game = Game(old.deal or old.positions[0], old.rules)
        game.replay(old.moves[: self.turning_point or 0])
        return game

    def __str__(self) -> str:
        return f"{self.verdict.capitalize()}. {self.summary}"

    def __repr__(self) -> str:
        at = "" if self.turning_point is None else f" at move {self.turning_point + 1}"
        return f"<Review: {self.verdict}{at}>"

    def _repr_html_(self) -> str:
        game, turn = self._game, self.turning_point
        parts: list[str] = [paragraph(self.summary, f"{self.verdict.capitalize()}.")]
        if self.tip:
            parts.append(TIPS[self.tip]._repr_html_())
        if turn is not None:
            parts.append(self._drawn_on(game.positions[turn], f"Before move {turn + 1}"))
            parts.append(paragraph("Red: your move. Green: the one that keeps the win. Blue: why."))
        elif self.verdict == Verdict.LOST_FROM_THE_START:
            parts.append(self._drawn_on(game.positions[0], game.title))
        if game.moves:
            parts.append(timeline(game.moves, self.winnable, turn))
        if 0 < len(self.shortest) < len(game.moves):
            parts += [paragraph("", "The shortest win:"), winning_line(self.shortest)]
        return "".join(parts)


def review(game: Game | HasGame, *, budget: int = DEFAULT_BUDGET) -> Review:
    """Where a game was lost, and whether by a mistake or by bad luck. It need not be finished.

    `budget` is how many positions each of the solver's searches may look at.

    >>> game = Game(Position.setup("9D / 4S 9C", waste="4H"))
    >>> game.play("4H+9C")
    >>> report = review(game)
    >>> report, report.better_move, report.tip
    (<Review: mistake at move 1>, Move('4S+9C'), 'scarce')
    """
    if isinstance(game, Position):
        raise PyramidError(
            "A review needs a Game with its moves, not a Position: give it a board or its game."
        )
    game = game_of(game).copy()
    positions = game.positions
    if game.status is Status.WON:
        shortest = solve(positions[0], shortest=True, budget=budget)
        won = WonIn(len(game.moves), len(shortest.moves) if shortest else None)
        return Review(Verdict.WON, (True,) * len(positions), game, (won,), shortest=shortest.moves)
    start = solve(positions[0], budget=budget)
    if start.winnable is False:
        why = CannotBeWon(from_the_start=True), *start.facts, *_scored(game, budget)
        return Review(Verdict.LOST_FROM_THE_START, (False,) * len(positions), game, why, tip="impossible")
    winnable = _winnable(positions, start.winnable, budget)
    if winnable[-1]:
        return Review(Verdict.STILL_WINNABLE, winnable, game, (StillWinnable(len(game.moves)),))
    if None in winnable:
        return Review(Verdict.UNDECIDED, winnable, game, (RanOut(budget),))
    at = winnable.index(False) - 1
    turn = weigh_turn(positions[at], game.moves[at], budget)
    facts = TurningPoint(at + 1, game.moves[at], turn.bad_luck), *turn.facts
    verdict = Verdict.BAD_LUCK if turn.bad_luck else Verdict.MISTAKE
    return Review(verdict, winnable, game, facts, at, turn.better, turn.tip)


def _scored(game: Game, budget: int) -> list[Scored]:
    """With no win to be had, the score is what there was to play for."""
    if not game.moves:
        return []
    best = best_score(game.positions[0], budget=min(budget, _SCORE_BUDGET))
    return [Scored(game.score, max(best.score, game.score), best.proved)]


def _winnable(positions: tuple[Position, ...], at_start: bool | None, budget: int) -> tuple[bool | None, ...]:
    """A lost game stays lost, so one verdict settles every position on one side of it."""
    verdicts = [at_start] + [None] * (len(positions) - 1)
    low, high, at = 1, len(positions) - 1, len(positions) - 1
    while low <= high:
        verdict = solve(positions[at], budget=budget).winnable
        if verdict is False:
            verdicts[at:], high = [False] * (len(positions) - at), at - 1
        else:
            low = at + 1  # later positions are easier to decide
            if verdict:
                verdicts[:low] = [True] * low
        at = (low + high) // 2
    return tuple(verdicts)
