"""The solver's answer."""

from dataclasses import dataclass, field

from ..analysis.facts import Fact
from ..drawing.explanation import Explanation, explain
from ..drawing.markup import paragraph
from ..drawing.timeline import winning_line
from ..engine.challenge import Challenge
from ..engine.moves import Move
from ..engine.position import Position
from ..language import speaking
from ..wording.of_games import verdict_headline
from ..wording.words import move_list
from .any_order import only_cards_given


@dataclass(frozen=True, repr=False)
class Solution(Explanation):
    """Whether a position can be won, with a line that wins or the `reason` that none does."""

    #: True, False, or None if the budget ran out or a followed game's unknown cards decide.
    winnable: bool | None
    #: The position that was solved.
    position: Position = field(compare=False)
    #: A winning line from that position; empty if there is none.
    moves: tuple[Move, ...] = ()
    #: Whether no line has fewer moves, as far as is proved.
    shortest: bool = False
    #: Why there is no line; empty if there is one.
    facts: tuple[Fact, ...] = ()
    #: What was asked for in place of a win. `winnable` is then whether it can be met.
    challenge: Challenge | None = None
    #: Whether the game began from a position, not from a deal.
    _is_set_position: bool = field(default=False, compare=False)

    @property
    def headline(self) -> str:
        """The answer in a few words, in the player's language."""
        return verdict_headline(self.winnable, len(self.moves), self.shortest, self.challenge)

    @property
    def verdict(self) -> str:
        """The answer in a few words of English, in lower case."""
        with speaking("en"):
            return self.headline.lower()

    @property
    def reason(self) -> str:
        """Why there is no line; empty if there is one."""
        caveat = only_cards_given(self.position, self._is_set_position)
        return explain(*self.facts, *caveat, position=self.position).reason

    def __bool__(self) -> bool:
        """Return whether it is winnable, so that `if solve(game):` means what it says."""
        return bool(self.winnable)

    def __str__(self) -> str:
        return f"{self.headline}. {self.reason or move_list(self.moves)}".rstrip()

    def __repr__(self) -> str:
        return f"<Solution: {self.verdict}>"

    def _repr_html_(self) -> str:
        words = paragraph(self.reason, f"{self.headline}.")
        if self.marks:
            return words + self._drawn_on(self.position)
        if self.moves:
            return words + winning_line(self.moves)
        return words
