"""The highest score that a game can still reach."""

from dataclasses import dataclass, field

from ..drawing.markup import paragraph
from ..drawing.timeline import winning_line
from ..engine.challenge import Challenge
from ..engine.deals import Deal
from ..engine.game import Game, HasGame, as_game
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.scoring import REMOVAL_POINTS
from ..language import _, ngettext, speaking
from ..wording.words import move_list
from .any_order import known_part
from .bitwise.packed import Packed
from .budgets import DEFAULT_BUDGET, Budget, OutOfBudget, checked_budget
from .goal import goal_of, points_left
from .line import any_line

#: The budget is cut into so many shares. While the range of scores is being halved, a search gets one.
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
    #: Where the line starts.
    position: Position = field(compare=False)

    @property
    def verdict(self) -> str:
        """The answer in a few words of English."""
        with speaking("en"):
            return self.headline

    @property
    def headline(self) -> str:
        """The answer in a few words, in the player's language."""
        if not self.moves and self.proved:
            return _("{score} points, the most possible", score=self.score)
        if not self.moves:
            return _("{score} points, the most found", score=self.score)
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
        return f"{self.headline}. {move_list(self.moves)}".rstrip()

    def __repr__(self) -> str:
        return f"<BestScore: {self.verdict}>"

    def _repr_html_(self) -> str:
        ending = self.position
        for move in self.moves:
            ending = ending.after(move)
        if self.proved:
            advice = ""
        elif ending.unknown:
            advice = _("The rest of the stock may give more.")
        else:
            advice = _("A larger budget may find more.")
        picture = ending.svg(title=_("{score} points", score=self.score))
        return paragraph(advice, f"{self.headline}.") + winning_line(self.moves) + picture


def best_score(game: Game | HasGame | Position | Deal, *, budget: int = DEFAULT_BUDGET) -> BestScore:
    """Return the highest score that the game can reach from where it stands, looking at the face-down cards.

    `budget` is how many positions it may look at; if that is too few, it gives the best line that it found.
    In a followed game it uses only the cards that are known.

    >>> best = best_score(Game(deal=9, rules="microsoft"))
    >>> best.score, best.proved
    (130, True)
    """
    game = as_game(game).with_challenge(None)
    budget = checked_budget(budget)
    position = game.position
    if position.unknown and position.legal_moves:
        with_known_cards = best_score(known_part(position), budget=budget)
        return BestScore(game.score + with_known_cards.score, with_known_cards.moves, False, position)

    best = _played_to_last_removal(game, ())
    # No score above `possible` can be reached.
    # Scores above `worth_trying` were too hard to settle with one share of the budget.
    possible = worth_trying = target = game.score + points_left(position)
    budget_left = budget
    while best.score < possible and budget_left > 0:
        share = min(budget // _SHARES, budget_left) if best.score < worth_trying else budget_left
        allowed = Budget(share)
        try:
            line = any_line(Packed(position, allowed, goal_of(Challenge(score=target), game)))
        except OutOfBudget:
            worth_trying = target - REMOVAL_POINTS
        else:
            if line is None:
                possible = worth_trying = target - REMOVAL_POINTS
            else:
                best = _played_to_last_removal(game, line)
        budget_left -= share - allowed.left
        # Try next the score that is just over halfway to `worth_trying`.
        removals_between = max(worth_trying - best.score, 0) // REMOVAL_POINTS
        target = best.score + (removals_between // 2 + 1) * REMOVAL_POINTS
    return BestScore(best.score, best.moves[len(game.moves) :], best.score == possible, position)


def _played_to_last_removal(game: Game, line: tuple[Move, ...]) -> Game:
    """Return a copy of the game after the line, played on by taking every removal that comes up.

    It stops at the last removal, so the game may still have draws left.
    """
    ending = game.copy()
    ending.play_all(line)
    while ending.legal_moves:
        ending.play(ending.legal_moves[0])
    while len(ending.moves) > len(game.moves) and not ending.moves[-1].cards:  # the last draws scored nothing
        ending.undo()
    return ending
