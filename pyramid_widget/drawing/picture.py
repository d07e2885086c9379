"""A still picture of the table."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from ..engine.cards import Card
from ..engine.deals import Deal
from ..engine.followed import without_suits
from ..engine.layout import ROWS, rows
from ..engine.position import Position
from ..engine.rules import Rules
from ..language import _, all_of
from .faces import BACK, FONT, PAPER, face
from .geometry import ACROSS, CARD_HEIGHT, CARD_WIDTH, FAN, MARGIN, SLOT_POINTS, WIDTH, Point, layout_of
from .marks import Arrow, Arrows, Marks, read_arrows, read_marks
from .scene import Scene, ScenePlace, still_scene
from .strips import ROW_HEIGHT, strips_under_table
from .strokes import ARROWS, RINGS

_FELT, _GOLD, _BLUE, _SHADED_PAPER = "#14573f", "#ffc933", "#4a6fb5", "#cfd8d0"


class Picture(str):
    """SVG text that a notebook shows as a picture."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<Picture: {len(self):,} characters of SVG>"

    def _repr_svg_(self) -> str:
        return str(self)


class Caption(NamedTuple):
    """Words on the table. `anchor` says which part of them lies at the point: "start", "middle" or "end"."""

    words: str
    x: float
    y: float
    anchor: str

    def svg(self, look: str) -> str:
        """Return the words as an SVG element, with the attributes `look`."""
        where = f'x="{self.x:g}" y="{self.y:g}" text-anchor="{self.anchor}"'
        return f"<text {where} {look}>{escape(self.words)}</text>"


def position_picture(position: Position, marks: Marks, arrows: Arrows, title: str) -> Picture:
    """Draw what a player can know of a position, with marks and arrows as people type them."""
    cards = position.cards
    return table_picture(position, read_marks(marks, cards), read_arrows(arrows, cards), title)


def table_picture(
    position: Position,
    marks: Mapping[str, str],
    arrows: Sequence[Arrow],
    title: str,
    taken: Sequence[Card] = (),
) -> Picture:
    """Draw what a player can know of a position, and beside it the removed cards `taken`."""
    notes = [title, position.rules.label, position.pass_title]
    return _on_felt(still_scene(position, marks, arrows, taken), notes)


def deal_picture(deal: Deal, marks: Marks) -> Picture:
    """Draw all the cards of a deal, with the stock face up under the table."""
    scene = still_scene(Position.start(deal), {}, ())
    scene.strips = strips_under_table({_("The stock, in the order it is drawn"): deal.stock}, scene.height)
    scene.height += ROW_HEIGHT
    scene.marks = read_marks(marks, deal.cards)
    return _on_felt(scene, [deal.title])


def cards_picture(cards: Sequence[Card]) -> Picture:
    """Draw a few cards side by side or, with none, a card's back."""
    arts = [face(card) for card in cards] or [BACK]
    label = all_of(card.name for card in cards) if cards else _("Stock")
    body = "".join(_moved_to((2 + ACROSS * index, 2), 1, _card_svg(art)) for index, art in enumerate(arts))
    return _picture(body, ACROSS * len(arts), CARD_HEIGHT + 4, label)


def rules_picture(rules: Rules) -> str:
    """Draw a small sign for a rule set, with no words: its pyramid in white, and face-up piles in gold."""

    def blank_card(point: Point, scale: float, fill: str) -> str:
        size = f'width="{CARD_WIDTH * scale:g}" height="{CARD_HEIGHT * scale:g}"'
        return f'<rect x="{point[0]:g}" y="{point[1]:g}" {size} fill="{fill}"/>'

    layout = layout_of(rules, ROWS)
    cards = [blank_card(point, 1, PAPER) for point in SLOT_POINTS]
    if layout.stock:
        cards.append(blank_card(layout.stock, 1, _GOLD if rules.open_stock else _BLUE))
    for x, y in layout.piles:
        for index in range(layout.fanned):
            cards.append(blank_card((x, y + FAN * layout.scale * index), layout.scale, _GOLD))
    return (
        f'<svg viewBox="0 0 {WIDTH} {layout.height}" aria-hidden="true">'
        f'<rect width="100%" height="100%" rx="50" fill="{_FELT}"/>'
        f'<g stroke="{_FELT}" stroke-width="12">{"".join(cards)}</g></svg>'
    )


def spoken_table(position: Position) -> str:
    """Describe a picture of the position, for those who cannot see it."""
    pyramid = "; ".join(" ".join(card.label for card in row if card) for row in rows(position.pyramid))
    said = [_("Pyramid, row by row: {cards}.", cards=pyramid) if pyramid else _("The pyramid is empty.")]
    if position.tops:
        said.append(_("On top of the piles: {cards}.", cards=all_of(card.label for card in position.tops)))
    return without_suits(" ".join(said), position)


def captions(scene: Scene, notes: Sequence[str]) -> Iterator[Caption]:
    """Yield the words on a still table: `notes` in the free corner, and those of the piles and strips."""
    right = WIDTH - MARGIN
    top = 38 if scene.cleared else 226
    for line, note in enumerate(note for note in notes if note):
        yield Caption(note, right, top + 28 * line, "end")
    if scene.stock:
        yield _caption_under_card(_("Stock {count}", count=len(scene.position.stock)), scene.stock)
    for pile in scene.piles:
        if pile.label:
            yield _caption_under_card(_("Waste {count}", count=pile.size), pile.label)
    for strip in scene.strips:
        if strip.right:
            yield Caption(strip.title, right, strip.y - 10, "end")
        else:
            yield Caption(strip.title, strip.x, strip.y - 10, "start")


def scene_svg(scene: Scene, draw: Callable[[ScenePlace], str]) -> str:
    """Return a scene's cards, rings and arrows as SVG. `draw` gives what lies at a place, at the origin."""
    parts = []
    for place in scene.places():
        mark = scene.mark_on(place)
        ring = RINGS[mark] if mark else ""
        parts.append(_moved_to(place.point, place.scale, draw(place) + ring))
    for arrow in scene.arrows:
        parts.append(ARROWS[arrow.colour].format(line=arrow.line, head=arrow.head))
    return "".join(parts)


def card_outline(look: str) -> str:
    """Return a card's rounded rectangle at the origin, with the SVG attributes `look`."""
    return f'<rect width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="9" {look}/>'


def _on_felt(scene: Scene, notes: Sequence[str]) -> Picture:
    """Draw a scene in colour, with `notes` in its free corner."""
    position = scene.position
    available, suitless = position.available, scene.suitless

    def draw(place: ScenePlace) -> str:
        if place.card is None:
            if place.area == "stock" and position.stock:
                return _card_svg(BACK)
            return card_outline('fill="#104632" stroke="#628f7f" stroke-width="2"')
        suited = place.card not in suitless
        if place.area == "strip":
            return _card_svg(face(place.card, small=True, suited=suited))
        if place.card in available:
            return _card_svg(face(place.card, suited=suited))
        return _card_svg(face(place.card, covered=True, suited=suited), _SHADED_PAPER)

    felt = f'<rect width="{WIDTH}" height="{scene.height}" rx="18" fill="{_FELT}"/>'
    look = 'font-size="20" font-weight="500" fill="#e6f4ec"'
    words = "".join(caption.svg(look) for caption in captions(scene, notes))
    return _picture(felt + words + scene_svg(scene, draw), WIDTH, scene.height, spoken_table(position))


def _picture(body: str, width: int, height: int, label: str) -> Picture:
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width * 0.6:.0f}" '
        f'height="{height * 0.6:.0f}" style="max-width:100%;max-height:{100 * height / width:.0f}vw" '
        'role="img" '
        f'aria-label="{escape(label)}" font-family="{FONT}" font-weight="700">{body}</svg>'
    )


def _caption_under_card(words: str, point: Point) -> Caption:
    x, y = point
    return Caption(words, x + CARD_WIDTH // 2, y + CARD_HEIGHT + 28, "middle")


def _card_svg(art: str, paper: str = PAPER) -> str:
    """Return a card at the origin, with `art` printed on it."""
    return card_outline(f'fill="{paper}" stroke="#56655c" stroke-width="1.5"') + art


def _moved_to(point: Point, scale: float, content: str) -> str:
    """Return SVG content scaled, and moved from the origin to a point."""
    x, y = point
    return f'<g transform="translate({x:g} {y:g}) scale({scale})">{content}</g>'
