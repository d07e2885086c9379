"""A still picture of the table."""

from collections.abc import Collection, Mapping, Sequence
from html import escape
from typing import NamedTuple

from ..engine.cards import Card
from ..engine.deals import Deal
from ..engine.layout import ROWS, STOCK_SIZE, rows
from ..engine.position import Position
from . import geometry
from .faces import BACK, FONT, PAPER, face
from .marks import MARK_COLOURS, Arrow, Arrows, Marks, read_arrows, read_marks

_FELT = "#14573f"
_STRIP_CARDS = 12


class Picture(str):
    """SVG text that a notebook shows as a picture."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<Picture: {len(self):,} characters of SVG>"

    def _repr_svg_(self) -> str:
        return str(self)


class Pile(NamedTuple):
    """The stock or the waste: its size, and its top card if that is face up."""

    size: int
    top: Card | None


def position_picture(position: Position, marks: Marks, arrows: Arrows, title: str) -> Picture:
    """What a player can know of a position."""
    stock, waste = position.stock, position.waste
    colours = read_marks(marks, position.cards)
    if hidden := colours.keys() & position.unseen:
        colours["stock"] = colours[min(hidden)]
    return _table_picture(
        position.pyramid,
        available=position.available,
        stock=Pile(len(stock), position.stock_top),
        waste=Pile(len(waste), position.waste_top),
        notes=[*filter(None, [title]), position.rules.name.capitalize(), f"Pass {position.pass_label}"],
        strips={
            "Buried in the waste, nearest first": waste[-2::-1],
            "Coming from the stock, as seen before": stock if position.pass_number > 1 else (),
        },
        marks=colours,
        arrows=[_arrow(arrow, position) for arrow in read_arrows(arrows, position.cards)],
    )


def deal_picture(deal: Deal, marks: Marks) -> Picture:
    """All 52 cards of a deal."""
    return _table_picture(
        deal.pyramid,
        available=deal.pyramid[-ROWS:],
        stock=Pile(STOCK_SIZE, None),
        waste=Pile(0, None),
        notes=[f"Deal {deal.number}"] if deal.number else [],
        strips={"The stock, in the order it is drawn": deal.stock},
        marks=read_marks(marks, deal.cards),
    )


def _arrow(arrow: Arrow, position: Position) -> str:
    def point(end: str) -> str:
        x, y = geometry.WASTE_POINT if end in ("waste", *position.waste) else geometry.STOCK_POINT
        if end in position.pyramid:
            x, y = geometry.SLOT_POINTS[position.pyramid.index(end)]
        return f"{x + geometry.CARD_WIDTH // 2} {y + geometry.CARD_HEIGHT // 2}"

    look = f'stroke="{MARK_COLOURS[arrow.colour]}" stroke-width="9" stroke-linecap="round"'
    return f'<path d="M{point(arrow.source)}L{point(arrow.target)}" {look}/>'


def _table_picture(
    pyramid: Sequence[Card | None],
    *,
    available: Collection[Card],
    stock: Pile,
    waste: Pile,
    notes: Sequence[str],
    strips: Mapping[str, Sequence[Card]],
    marks: Mapping[str, str],
    arrows: Sequence[str] = (),
) -> Picture:
    """The table, with `notes` in its corner and titled `strips` of small cards below it.

    `marks` maps a card, "stock" or "waste" to a key of MARK_COLOURS.
    """
    parts = [
        _pile("Stock", stock, geometry.STOCK_POINT, marks),
        _pile("Waste", waste, geometry.WASTE_POINT, marks),
    ]
    for line, note in enumerate(notes):
        parts.append(_text(note, geometry.WIDTH - geometry.MARGIN, 38 + 30 * line, "end"))
    for card, (x, y) in zip(pyramid, geometry.SLOT_POINTS, strict=True):
        if card:
            covered = card not in available
            parts.append(_card(face(card, covered=covered), x, y, marks.get(card), covered=covered))
    bottom = geometry.height(len(rows(pyramid)))
    for title, cards in strips.items():
        if cards:
            parts.append(_text(title, geometry.MARGIN, bottom + 18, "start"))
            for place, card in enumerate(cards):
                line, column = divmod(place, _STRIP_CARDS)
                x, y = geometry.MARGIN + 63 * column, bottom + 30 + 84 * line
                parts.append(_card(face(card), x, y, marks.get(card), scale=0.55))
            bottom += 40 + 84 * ((len(cards) - 1) // _STRIP_CARDS + 1)
    spoken = "; ".join(" ".join(card.label for card in row if card) for row in rows(pyramid)) or "empty"
    felt = f'<rect width="{geometry.WIDTH}" height="{bottom}" rx="18" fill="{_FELT}"/>'
    return _svg("".join([felt, *parts, *arrows]), geometry.WIDTH, bottom, f"Pyramid, row by row: {spoken}")


def cards_picture(cards: Sequence[Card]) -> Picture:
    """A few cards side by side; with none, a card's back."""
    arts = [face(card) for card in cards] or [BACK]
    body = "".join(_card(art, 2 + 108 * place, 2, None) for place, art in enumerate(arts))
    return _svg(body, 108 * len(arts), 144, " and ".join(card.name for card in cards) or "The stock")


def _svg(body: str, width: int, height: int, label: str) -> Picture:
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width * 0.6:.0f}" '
        f'height="{height * 0.6:.0f}" style="max-width:100%;height:auto" role="img" '
        f'aria-label="{escape(label)}" font-family="{FONT}" font-weight="700">{body}</svg>'
    )


def _text(words: str, x: int, y: int, anchor: str) -> str:
    look = f'text-anchor="{anchor}" font-size="20" font-weight="500" fill="#e6f4ec"'
    return f'<text x="{x}" y="{y}" {look}>{escape(words)}</text>'


def _outline(look: str) -> str:
    return f'<rect width="{geometry.CARD_WIDTH}" height="{geometry.CARD_HEIGHT}" rx="9" {look}/>'


def _ring(mark: str | None) -> str:
    return _outline(f'fill="none" stroke="{MARK_COLOURS[mark]}" stroke-width="9"') if mark else ""


def _card(art: str, x: int, y: int, mark: str | None, *, covered: bool = False, scale: float = 1) -> str:
    paper = _outline(f'fill="{"#cfd8d0" if covered else PAPER}" stroke="#56655c" stroke-width="1.5"')
    return f'<g transform="translate({x} {y}) scale({scale})">{paper}{art}{_ring(mark)}</g>'


def _pile(name: str, pile: Pile, point: tuple[int, int], marks: Mapping[str, str]) -> str:
    x, y = point
    mark = marks.get(pile.top or "") or marks.get(name.lower())
    label = _text(
        f"{name} {pile.size}", x + geometry.CARD_WIDTH // 2, y + geometry.CARD_HEIGHT + 28, "middle"
    )
    if pile.size:
        return _card(face(pile.top) if pile.top else BACK, x, y, mark) + label
    space = _outline('fill="#0003" stroke="#fff5" stroke-width="2"')
    return f'<g transform="translate({x} {y})">{space}{_ring(mark)}</g>{label}'
