"""The highest score that a game can still reach."""

from dataclasses import dataclass, field
from functools import reduce

from ..drawing.markup import paragraph
from ..drawing.timeline import winning_line
from ..engine.challenge import Challenge
from ..engine.deals import Deal
from ..engine.game import Game, HasGame
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.scoring import REMOVAL_POINTS
from ..language import _, ngettext, speaking
from ..wording.words import told
from .any_order import known_part
from .budgets import DEFAULT_BUDGET, Budget, OutOfBudget, checked_budget
from .goal import game_so_far, goal_of, points_left
from .line import any_line
from .packed import Packed

#: While the range of scores is being halved, each search may have one such share of the budget.
_SHARES = 40


@dataclass(frozen=True, repr=False)
class BestScore:
    """The highest score that was found, and a line that reaches it."""

    #: Counted from the game's start.
    score: int
    #: The line, from `position` to its last removal.
    moves: tuple[Move, ...]
    #: Whether no line scores more. It is False if the budget ran out first.
    proved: bool
    position: Position = field(compare=False)

    @property
    def verdict(self) -> str:
        """The answer in a few words of English. `headline` is in the player's language."""
        with speaking("en"):
            return self.headline

    @property
    def headline(self) -> str:
        if not self.moves:
            proved = _("{score} points, the most possible", score=self.score)
            return proved if self.proved else _("{score} points, the most found", score=self.score)
        if self.proved:
            return ngettext(
                "{score} points, the most possible, in {count} move",
                "{score} points, the most possible, in {count} moves",
                len(self.moves),
                score=self.score,
            )
        return ngettext(
            "{score} points, the most found, in {count} move",
            "{score} points, the most found, in {count} moves",
            len(self.moves),
            score=self.score,
        )

    def __str__(self) -> str:
        return f"{self.headline}. {told(self.moves)}".rstrip()

    def __repr__(self) -> str:
        return f"<BestScore: {self.verdict}>"

    def _repr_html_(self) -> str:
        ending = reduce(lambda position, move: position.after(move), self.moves, self.position)
        more = (
            _("The rest of the stock may give more.")
            if ending.unknown
            else _("A larger budget may find more.")
        )
        advice = "" if self.proved else more
        picture = ending.svg(title=_("{score} points", score=self.score))
        return paragraph(advice, f"{self.headline}.") + winning_line(self.moves) + picture


def best_score(game: Game | HasGame | Position | Deal, *, budget: int = DEFAULT_BUDGET) -> BestScore:
    """The highest score that the game can reach from where it stands. It looks at the face-down cards.

    `budget` is how many positions it may look at; if that is too few, it gives the best line that it found.
    In a followed game it uses only the cards that are known.

    >>> best = best_score(Game(deal=9, rules="microsoft"))
    >>> best.score, best.proved
    (130, True)
    """
    game, left = game_so_far(game), checked_budget(budget)
    position, share = game.position, left // _SHARES
    if position.unknown and position.legal_moves:
        part = best_score(known_part(position), budget=budget)
        return BestScore(game.score + part.score, part.moves, False, position)
    best = _played_out(game, ())
    # No score above `ceiling` can be reached. Those above `hope` were too hard for a share of the budget.
    target = hope = ceiling = game.score + points_left(position)
    while best.score < ceiling and left > 0:
        given = min(share, left) if best.score < hope else left
        allowed = Budget(given)
        try:
            packed = Packed(position, allowed, goal_of(Challenge(score=target), game))
            if (line := any_line(packed)) is None:
                hope = ceiling = target - REMOVAL_POINTS
            else:
                best = _played_out(game, line)
        except OutOfBudget:
            hope = target - REMOVAL_POINTS
        left -= given - allowed.left
        target = best.score + REMOVAL_POINTS * (max(hope - best.score, 0) // REMOVAL_POINTS // 2 + 1)
    return BestScore(best.score, best.moves[len(game.moves) :], best.score == ceiling, position)


def _played_out(game: Game, line: tuple[Move, ...]) -> Game:
    """A copy of the game after the line, and then after every removal that comes up."""
    ending = game.copy()
    ending.play_all(line)
    while ending.legal_moves:
        ending.play(ending.legal_moves[0])
    while len(ending.moves) > len(game.moves) and not ending.moves[-1].cards:
        ending.undo()
    return ending
