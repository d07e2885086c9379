"""A still picture of the table."""

from collections.abc import Collection, Mapping, Sequence
from html import escape
from typing import NamedTuple

from ..engine.cards import Card
from ..engine.deals import Deal
from ..engine.layout import rows
from ..engine.position import Position
from . import geometry
from .faces import BACK, FONT, PAPER, face
from .marks import Arrow, Arrows, Marks, read_arrows, read_marks
from .scene import BAND, Scene, band, inside_piles, scene_of
from .strokes import ARROWS, RINGS

_FELT = "#14573f"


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
    """What a player can know of a position, with shapes as people type them."""
    cards = position.cards
    return table_picture(position, read_marks(marks, cards), read_arrows(arrows, cards), title)


def table_picture(
    position: Position, marks: Mapping[str, str], arrows: Sequence[Arrow], title: str
) -> Picture:
    laid_out = any(inside_piles(position).values())
    return _picture(
        scene_of(position, marks, arrows, depth=len(rows(position.pyramid)), laid_out=laid_out),
        position.pyramid,
        available=position.available,
        stock=Pile(len(position.stock), position.stock_top),
        waste=Pile(len(position.waste), position.waste_top),
        notes=[*filter(None, [title]), position.rules.name.capitalize(), f"Pass {position.pass_label}"],
    )


def deal_picture(deal: Deal, marks: Marks) -> Picture:
    """All the cards of a deal."""
    top = geometry.height(deal.rows)
    strips = band({"The stock, in the order it is drawn": deal.stock}, top)
    return _picture(
        Scene(top + BAND, strips, read_marks(marks, deal.cards), ()),
        deal.pyramid,
        available=deal.pyramid[-deal.rows :],
        stock=Pile(len(deal.stock), None),
        waste=Pile(0, None),
        notes=[deal.title],
    )


def _picture(
    scene: Scene,
    pyramid: Sequence[Card | None],
    *,
    available: Collection[Card],
    stock: Pile,
    waste: Pile,
    notes: Sequence[str],
) -> Picture:
    """The table, with `notes` in its corner."""
    marks, right = scene.marks, geometry.WIDTH - geometry.MARGIN
    parts = [
        f'<rect width="{geometry.WIDTH}" height="{scene.height}" rx="18" fill="{_FELT}"/>',
        _pile("Stock", stock, geometry.STOCK_POINT, marks),
        _pile("Waste", waste, geometry.WASTE_POINT, marks),
        *(_text(note, right, 38 + 30 * line, "end") for line, note in enumerate(notes)),
    ]
    for card, (x, y) in zip(pyramid, geometry.SLOT_POINTS, strict=False):
        if card:
            covered = card not in available
            parts.append(_card(face(card, covered=covered), x, y, marks.get(card), covered=covered))
    for strip in scene.strips:
        side = (right, "end") if strip.right else (geometry.MARGIN, "start")
        parts.append(_text(strip.title, side[0], strip.y - 10, side[1]))
        for card, point in strip.points():
            parts.append(_card(face(card, small=True), *point, marks.get(card), scale=strip.scale))
    parts += [ARROWS[arrow.colour].format(line=arrow.line, head=arrow.head) for arrow in scene.arrows]
    spoken = "; ".join(" ".join(card.label for card in row if card) for row in rows(pyramid)) or "empty"
    return _svg("".join(parts), geometry.WIDTH, scene.height, f"Pyramid, row by row: {spoken}")


def cards_picture(cards: Sequence[Card]) -> Picture:
    """A few cards side by side; with none, a card's back."""
    arts = [face(card) for card in cards] or [BACK]
    body = "".join(_card(art, 2 + 108 * place, 2, None) for place, art in enumerate(arts))
    return _svg(body, 108 * len(arts), 144, " and ".join(card.name for card in cards) or "The stock")


def _svg(body: str, width: int, height: int, label: str) -> Picture:
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width * 0.6:.0f}" '
        f'height="{height * 0.6:.0f}" style="max-width:100%;max-height:{100 * height / width:.0f}vw" '
        'role="img" '
        f'aria-label="{escape(label)}" font-family="{FONT}" font-weight="700">{body}</svg>'
    )


def _text(words: str, x: float, y: float, anchor: str) -> str:
    look = f'text-anchor="{anchor}" font-size="20" font-weight="500" fill="#e6f4ec"'
    return f'<text x="{x:g}" y="{y:g}" {look}>{escape(words)}</text>'


def _outline(look: str) -> str:
    return f'<rect width="{geometry.CARD_WIDTH}" height="{geometry.CARD_HEIGHT}" rx="9" {look}/>'


def _ring(mark: str | None) -> str:
    return RINGS[mark] if mark else ""


def _card(art: str, x: float, y: float, mark: str | None, *, covered: bool = False, scale: float = 1) -> str:
    paper = _outline(f'fill="{"#cfd8d0" if covered else PAPER}" stroke="#56655c" stroke-width="1.5"')
    return f'<g transform="translate({x:g} {y:g}) scale({scale})">{paper}{art}{_ring(mark)}</g>'


def _pile(name: str, pile: Pile, point: tuple[int, int], marks: Mapping[str, str]) -> str:
    x, y = point
    mark = marks.get(pile.top or "") or marks.get(name.lower())
    label = _text(
        f"{name} {pile.size}", x + geometry.CARD_WIDTH // 2, y + geometry.CARD_HEIGHT + 28, "middle"
    )
    if pile.size:
        return _card(face(pile.top) if pile.top else BACK, x, y, mark) + label
    space = _outline('fill="#104632" stroke="#628f7f" stroke-width="2"')
    return f'<g transform="translate({x} {y})">{space}{_ring(mark)}</g>{label}'
