"""The solver's answer."""

from dataclasses import dataclass, field

from ..analysis.facts import Fact
from ..drawing.explanation import Explanation
from ..drawing.markup import paragraph
from ..drawing.timeline import winning_line
from ..engine.challenge import Challenge
from ..engine.followed import with_places, without_suits
from ..engine.moves import Move
from ..engine.position import Position
from ..wording import reason_of
from ..wording.of_games import verdict_headline, verdict_words
from ..wording.words import told
from .any_order import only_cards_given


@dataclass(frozen=True, repr=False)
class Solution(Explanation):
    """Whether a position can be won, with a line that wins or the `reason` that none does."""

    #: True, False, or None when the budget ran out.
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
    _set: bool = field(default=False, compare=False)

    @property
    def reason(self) -> str:
        """Why there is no line; empty if there is one."""
        facts = *self.facts, *only_cards_given(self.position, self._set)
        return without_suits(with_places(reason_of(facts), self.position), self.position)

    def __bool__(self) -> bool:
        """Like `winnable`, so that `if solve(game):` means what it says."""
        return bool(self.winnable)

    @property
    def verdict(self) -> str:
        """The answer in a few words of English. `headline` is in the player's language."""
        return verdict_words(self.winnable, len(self.moves), self.shortest, self.challenge)

    @property
    def headline(self) -> str:
        return verdict_headline(self.winnable, len(self.moves), self.shortest, self.challenge)

    def __str__(self) -> str:
        return " ".join(filter(None, [f"{self.headline}.", self.reason or told(self.moves)]))

    def __repr__(self) -> str:
        return f"<Solution: {self.verdict}>"

    def _repr_html_(self) -> str:
        head = paragraph(self.reason, f"{self.headline}.")
        if self.marks:
            return head + self._drawn_on(self.position)
        if self.cards:
            return head + self.position.svg(dict.fromkeys(self.cards, "red"))
        return head + winning_line(self.moves) if self.moves else head
