"""A still picture of the table."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape

from ..engine.cards import Card
from ..engine.deals import Deal
from ..engine.followed import invented_suits, without_suits
from ..engine.layout import ROWS, rows
from ..engine.position import Position
from ..engine.rules import Rules
from ..language import _, all_of
from . import geometry
from .faces import BACK, FONT, PAPER, face
from .marks import Arrow, Arrows, Marks, read_arrows, read_marks
from .scene import BAND, Scene, band, still_scene
from .strokes import ARROWS, RINGS

_FELT, _GOLD = "#14573f", "#ffc933"


class Picture(str):
    """SVG text that a notebook shows as a picture."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<Picture: {len(self):,} characters of SVG>"

    def _repr_svg_(self) -> str:
        return str(self)


def position_picture(position: Position, marks: Marks, arrows: Arrows, title: str) -> Picture:
    """What a player can know of a position, with shapes as people type them."""
    cards = position.cards
    return table_picture(position, read_marks(marks, cards), read_arrows(arrows, cards), title)


def table_picture(
    position: Position,
    marks: Mapping[str, str],
    arrows: Sequence[Arrow],
    title: str,
    taken: Sequence[Card] = (),
) -> Picture:
    notes = [title, position.rules.title, position.pass_title]
    return _picture(position, still_scene(position, marks, arrows, taken), notes)


def deal_picture(deal: Deal, marks: Marks) -> Picture:
    """All the cards of a deal."""
    position = Position.start(deal)
    scene = still_scene(position, {}, ())
    strips = band({_("The stock, in the order it is drawn"): deal.stock}, scene.height)
    scene = scene._replace(height=scene.height + BAND, strips=strips, marks=read_marks(marks, deal.cards))
    return _picture(position, scene, [deal.title])


def rules_picture(rules: Rules) -> str:
    """A small sign for a game, with no words: its pyramid in outline, and its stock and piles in gold."""
    layout = geometry.layout_of(rules, ROWS)
    cards = [(point, 1.0, PAPER) for point in geometry.SLOT_POINTS]
    cards += [(layout.stock, 1, _GOLD if rules.open_stock else "#4a6fb5")] if layout.stock else []
    for x, y in layout.piles:
        fan = [(x, y + geometry.FAN * layout.scale * place) for place in range(layout.fanned)]
        cards += [(point, layout.scale, _GOLD) for point in fan]
    body = "".join(
        f'<rect x="{x:g}" y="{y:g}" width="{100 * scale:g}" height="{140 * scale:g}" fill="{fill}"/>'
        for (x, y), scale, fill in cards
    )
    return (
        f'<svg viewBox="0 0 {geometry.WIDTH} {layout.height}" aria-hidden="true">'
        f'<rect width="100%" height="100%" rx="50" fill="{_FELT}"/>'
        f'<g stroke="{_FELT}" stroke-width="12">{body}</g></svg>'
    )


def captions(
    position: Position, scene: Scene, notes: Sequence[str]
) -> Iterator[tuple[str, float, float, str]]:
    """The words on a still table, each with its point and its anchor. `notes` go in the free corner."""
    right, first = geometry.WIDTH - geometry.MARGIN, 38 if scene.cleared else 226
    for line, note in enumerate(filter(None, notes)):
        yield note, right, first + 28 * line, "end"
    labels = [(_("Stock {count}", count=len(position.stock)), scene.stock)]
    for words, point in labels + [(_("Waste {count}", count=pile.size), pile.label) for pile in scene.piles]:
        if point:
            yield words, point[0] + geometry.CARD_WIDTH // 2, point[1] + geometry.CARD_HEIGHT + 28, "middle"
    for strip in scene.strips:
        yield strip.title, right if strip.right else strip.x, strip.y - 10, "end" if strip.right else "start"


def spoken_table(position: Position) -> str:
    """What a picture shows, for those who cannot see it."""
    slots = "; ".join(" ".join(card.label for card in row if card) for row in rows(position.pyramid))
    said = [_("Pyramid, row by row: {cards}.", cards=slots) if slots else _("The pyramid is empty.")]
    if position.tops:
        said.append(_("On top of the piles: {cards}.", cards=all_of(card.label for card in position.tops)))
    return without_suits(" ".join(said), position)


def _picture(position: Position, scene: Scene, notes: Sequence[str]) -> Picture:
    marks, available = scene.marks, position.available
    invented = invented_suits(position)
    parts = [f'<rect width="{geometry.WIDTH}" height="{scene.height}" rx="18" fill="{_FELT}"/>']
    parts += [_text(*caption) for caption in captions(position, scene, notes)]

    def lay(card: Card, point: geometry.Point, scale: float = 1, mark: str | None = None) -> None:
        covered = card not in available
        art = face(card, covered=covered, suited=card not in invented)
        parts.append(_card(art, *point, marks.get(card) or mark, covered=covered, scale=scale))

    if scene.stock and (top := position.stock_top) and top not in position.unknown:
        lay(top, scene.stock, mark=marks.get("stock"))
    elif scene.stock:
        mark = marks.get("stock")
        parts.append(_card(BACK, *scene.stock, mark) if position.stock else _space(*scene.stock, 1, mark))
    for pile in scene.piles:
        mark = marks.get("waste") if pile is scene.piles[0] else None
        if not pile.cards:
            parts.append(_space(*pile.point, pile.scale, mark))
        for shown, point in pile.cards:
            lay(shown, point, pile.scale, mark if shown in available else None)
    for card, point in zip(position.pyramid, geometry.SLOT_POINTS, strict=True):
        if card:
            lay(card, point)
    for strip in scene.strips:
        for card, point in strip.points():
            art = face(card, small=True, suited=card not in invented)
            parts.append(_card(art, *point, marks.get(card), scale=strip.scale))
    parts += [ARROWS[arrow.colour].format(line=arrow.line, head=arrow.head) for arrow in scene.arrows]
    return _svg("".join(parts), geometry.WIDTH, scene.height, spoken_table(position))


def cards_picture(cards: Sequence[Card]) -> Picture:
    """A few cards side by side; with none, a card's back."""
    arts = [face(card) for card in cards] or [BACK]
    body = "".join(_card(art, 2 + 108 * place, 2, None) for place, art in enumerate(arts))
    return _svg(body, 108 * len(arts), 144, all_of(card.name for card in cards) if cards else _("Stock"))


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


def _space(x: float, y: float, scale: float, mark: str | None) -> str:
    space = _outline('fill="#104632" stroke="#628f7f" stroke-width="2"')
    return f'<g transform="translate({x:g} {y:g}) scale({scale})">{space}{_ring(mark)}</g>'
