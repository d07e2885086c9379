"""HTML for cells. Colours come from the host, so it suits any theme. All text is escaped."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from ..engine.cards import DECK, Card
from .faces import PAPER, ink_of

_BY_LABEL = {card.label: card for card in DECK}
_LABEL = re.compile("|".join(_BY_LABEL))


class Html(str):
    """Markup that is safe already, and so is not escaped again."""

    __slots__ = ()


def as_html(content: object) -> str:
    """Return Html as it is, and anything else as escaped text."""
    return content if isinstance(content, Html) else escape(str(content))


def paragraph(text: object, lead: str = "") -> Html:
    """Return a paragraph, which starts with `lead` in bold if that is given."""
    start = f"<b>{escape(lead)}</b> " if lead else ""
    return Html(f'<p style="max-width:42em;margin:.4em 0">{start}{as_html(text)}</p>')


def html_table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Html:
    """Return a table that scrolls by itself on a narrow screen."""

    def row_of(tag: str, cells: Sequence[object]) -> str:
        look = "text-align:left;padding:.3em .7em;max-width:none"
        inside = "".join(f'<{tag} style="{look}">{as_html(cell)}</{tag}>' for cell in cells)
        return f"<tr>{inside}</tr>"

    body = "".join(row_of("td", row) for row in rows)
    return Html(
        '<div style="overflow-x:auto">'
        '<table style="border-collapse:collapse;margin:.4em 0;table-layout:auto">'
        f"<thead>{row_of('th', header)}</thead><tbody>{body}</tbody></table></div>"
    )


def card_chips(text: str) -> Html:
    """Return text as HTML in which each card's label is a small card in its suit's colour."""
    return Html(_LABEL.sub(lambda found: _chip(_BY_LABEL[found[0]]), escape(text)))


def _chip(card: Card) -> str:
    paper = f"background:{PAPER};border:1px solid #999;border-radius:4px;padding:0 .25em;white-space:nowrap"
    return f'<b style="color:{ink_of(card)};{paper}">{card.label}</b>'
