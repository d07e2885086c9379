"""A teacher's own marks, arrows and caption on a board."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Self

from ..drawing.marks import Arrow, Arrows, Marks, read_arrows, read_marks
from ..drawing.markup import Html
from ..engine.errors import PyramidError, quote
from ..engine.position import Position

MAX_CAPTION = 10_000


@dataclass(frozen=True)
class Annotations:
    """Marks, arrows and a caption. They name cards, not places, so they move with their cards."""

    # Read-only, since a change in place would never reach the page.
    marks: Mapping[str, str] = field(default_factory=lambda: MappingProxyType({}))
    arrows: tuple[Arrow, ...] = ()
    caption: str = ""
    html: Html = field(default_factory=Html)

    @classmethod
    def read(cls, start: Position, marks: Marks | None, arrows: Arrows | None, caption: str | None) -> Self:
        """Check what a teacher gave for a game that began at `start`. None gives no marks, and so on."""
        caption = "" if caption is None else caption
        if not isinstance(caption, str):
            raise PyramidError(f'A caption is text, such as "The **apex** goes last.", not {quote(caption)}.')
        if len(caption) > MAX_CAPTION:
            raise PyramidError(f"A caption has at most {MAX_CAPTION:,} characters, not {len(caption):,}.")
        html = Html()
        if caption.strip():
            from ..lessons.prose import markdown_html  # late: few boards need the lessons and Markdown

            html = markdown_html(caption)
        rings = MappingProxyType(read_marks(() if marks is None else marks, start.cards))
        return cls(rings, read_arrows(() if arrows is None else arrows, start.cards), caption, html)
