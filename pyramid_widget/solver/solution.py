"""The solver's answer."""

from dataclasses import dataclass, field
from itertools import groupby

from ..drawing.markup import Html, paragraph
from ..engine.cards import Card
from ..engine.errors import counted
from ..engine.moves import DRAW, Move
from ..engine.position import Position


@dataclass(frozen=True, repr=False)
class Solution:
    """Whether a position can be won, with a line that wins or the reason that none does."""

    #: True, False, or None when the budget ran out.
    winnable: bool | None
    #: The position that was solved.
    position: Position = field(compare=False)
    #: A winning line from that position; empty if there is none.
    moves: tuple[Move, ...] = ()
    #: Why there is no line; empty if there is one.
    reason: str = ""
    #: The cards that show the reason; none if only search does.
    cards: tuple[Card, ...] = ()
    #: Whether no line has fewer moves, as far as is proved.
    shortest: bool = False

    def __bool__(self) -> bool:
        """Like `winnable`, so that `if solve(game):` means what it says."""
        return bool(self.winnable)

    @property
    def verdict(self) -> str:
        """The answer in a few words."""
        if not self.winnable:
            return "undecided" if self.winnable is None else "cannot be won"
        if not self.moves:
            return "already won"
        return f"can be won in {counted(len(self.moves), 'move')}" + ", the fewest possible" * self.shortest

    def _line(self) -> list[str]:
        """The moves as people read them, with a run of draws as one."""
        runs = [(move, len(list(run))) for move, run in groupby(self.moves)]
        return [f"draw ×{times}" if move is DRAW and times > 1 else move.label for move, times in runs]

    def __str__(self) -> str:
        return f"{self.verdict.capitalize()}. {self.reason or ', '.join(self._line())}".rstrip()

    def __repr__(self) -> str:
        return f"<Solution: {self.verdict}>"

    def _repr_html_(self) -> str:
        head = paragraph(self.reason, f"{self.verdict.capitalize()}.")
        if self.cards:
            return head + self.position.svg(dict.fromkeys(self.cards, "red"))
        if not self.moves:
            return head
        look = "border:1px solid #8888;border-radius:1em;padding:.1em .6em;white-space:nowrap"
        chips = "".join(f'<span style="{look}">{words}</span> ' for words in self._line())
        return head + paragraph(Html(f'<span style="line-height:2">{chips}</span>'))
