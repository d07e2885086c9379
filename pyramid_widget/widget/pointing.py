"""Teaching from the next cell: the user's own marks, arrows and caption on a live board, and `watch`."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import traitlets

from ..drawing.marks import Arrow, read_arrows, read_marks
from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.position import Position
from .table import Table

if TYPE_CHECKING:
    from .watching import Watch

MAX_CAPTION = 10_000


class _Checked(traitlets.Any):
    allow_none = False  # so that None, which clears a trait, goes through its validator too


class Pointing(Table):
    """Marks and arrows name cards, not places, so they follow them. Another deal starts with none."""

    # Kept read-only, since a change in place would never reach the page.
    marks = _Checked(MappingProxyType({}), help='Rings: "QS AS", or {"QS": "red"}.').tag(late=True)
    arrows = _Checked((), help='Such as [("AC", "QH"), ("QD", "AH", "blue")].').tag(late=True)
    caption = _Checked("", help="Markdown to show with the table.").tag(late=True)

    _pointed_at: Position | None = None
    _caption_html = ""

    def watch(self, function: Callable[[Game], object]) -> "Watch":
        """A widget that shows `function(game)` afresh after every move, undo and new game."""
        from .watching import Watch  # it needs IPython, which the site's pages do without

        return Watch(self, function)

    @traitlets.validate("marks")
    def _read_marks(self, proposal: Any) -> Mapping[str, str]:
        given = () if proposal["value"] is None else proposal["value"]
        return MappingProxyType(read_marks(given, self.game.positions[0].cards))

    @traitlets.validate("arrows")
    def _read_arrows(self, proposal: Any) -> tuple[Arrow, ...]:
        given = () if proposal["value"] is None else proposal["value"]
        return read_arrows(given, self.game.positions[0].cards)

    @traitlets.validate("caption")
    def _read_caption(self, proposal: Any) -> str:
        text = "" if proposal["value"] is None else proposal["value"]
        if not isinstance(text, str):
            raise PyramidError(f'A caption is text, such as "The **apex** goes last.", not {quote(text)}.')
        if len(text) > MAX_CAPTION:
            raise PyramidError(f"A caption has at most {MAX_CAPTION:,} characters, not {len(text):,}.")
        return text

    @traitlets.observe("marks", "arrows", "caption")
    def _point(self, change: Any) -> None:
        if change["name"] == "caption":
            from ..lessons.prose import markdown_html  # the board starts faster without the lessons

            self._caption_html = markdown_html(self.caption) if self.caption.strip() else ""
        self._refresh()

    def _game_replaced(self) -> None:
        super()._game_replaced()
        before, self._pointed_at = self._pointed_at, self.game.positions[0]
        if before and before.pyramid != self._pointed_at.pyramid:
            with self.hold_trait_notifications():
                self.marks, self.arrows, self.caption = {}, (), ""

    def _own_shapes(self, position: Position) -> tuple[Mapping[str, str], Sequence[Arrow]]:
        return self.marks, self.arrows

    def _extras(self) -> dict[str, Any]:
        return super()._extras() | {"caption": self._caption_html}
