"""What lies where on the table, shapes included: the one source of the still picture and the live board."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..engine.cards import Card
from ..engine.layout import rows
from ..engine.position import Position
from ..language import _
from . import geometry
from .geometry import CARD_HEIGHT, CARD_WIDTH, FAN, MARGIN, WIDTH, Box, Layout, Point, layout_of, rank_box
from .marks import Arrow
from .routes import is_clear, route
from .strokes import arrow_paths

_PITCH = 112
_TITLE = 32
_BAND_SCALE = 0.52
BAND = _TITLE + round(CARD_HEIGHT * _BAND_SCALE) + MARGIN - 6
#: The free corner beside the apex: where it starts, and how many cards of a pile it takes.
_CORNER, _CORNER_CARDS = 562, 6


class Strip(NamedTuple):
    """Small cards from inside a pile, nearest first. `x` and `y` are the first card's."""

    title: str
    cards: Sequence[Card]
    x: float
    y: float
    step: float
    scale: float
    #: Whether it keeps to the right, and its title with it.
    right: bool

    def points(self) -> Iterator[tuple[Card, Point]]:
        return ((card, (self.x + self.step * place, self.y)) for place, card in enumerate(self.cards))


class DrawnArrow(NamedTuple):
    source: str
    target: str
    colour: str
    line: str
    head: str


@dataclass
class Pile:
    """A face-up pile on the table."""

    point: Point
    scale: float
    size: int
    #: The cards that show, each with its point. The top card is the last.
    cards: Sequence[tuple[Card, Point]]
    #: The card that is hidden just under those.
    under: Card | None
    #: Where its name and size hang, as if from a card at this point; None if all its cards show.
    label: Point | None


class Scene(NamedTuple):
    height: int
    #: Where the stock and the cleared cards lie, if they have a place.
    stock: Point | None
    cleared: Point | None
    piles: Sequence[Pile]
    strips: Sequence[Strip] = ()
    #: On cards that can be seen, and on "stock" and "waste", which is the first pile.
    marks: Mapping[str, str] = {}
    arrows: Sequence[DrawnArrow] = ()


def inside_piles(position: Position, showing: int = 1) -> dict[str, Sequence[Card]]:
    """The cards that a player knows and that are not among those `showing` on top: nearest first."""
    stock, piles = position.stock, position.piles
    coming = stock[position.stock_top is not None : len(stock) - len(position.unseen)]
    if len(piles) == 1:
        return {_("Coming from the stock"): coming, _("Buried in the waste"): piles[0][::-1][showing:]}
    buried = {_("Pile {number}", number=n): pile[::-1][showing:] for n, pile in enumerate(piles, 1)}
    return {_("Stock"): coming, **buried}


def visible_shapes(
    position: Position, marks: Mapping[str, str], arrows: Sequence[Arrow]
) -> tuple[dict[str, str], tuple[Arrow, ...]]:
    """A shape on an unseen card goes to the stock, and one on what is not on the table goes."""
    piles = ("stock", "waste") if position.rules.cards_a_draw else ("waste",)
    places = {card: str(card) for card in (*piles, *position.cards)} | dict.fromkeys(position.unseen, "stock")
    ends = [(places.get(source), places.get(target), colour) for source, target, colour in arrows]
    drawn = dict.fromkeys(Arrow(a, b, colour) for a, b, colour in ends if a and b and a != b)
    return {places[on]: marks[on] for on in sorted(marks) if on in places}, tuple(drawn)


def scene_of(
    position: Position,
    marks: Mapping[str, str],
    arrows: Sequence[Arrow],
    *,
    depth: int,
    laid_out: bool,
    taken: Sequence[Card] = (),
) -> Scene:
    """A table for `depth` rows.

    Cards inside the piles lie under the table if `laid_out`. Else only those with a shape show, in a corner.
    Removed cards that matter to what is being said are `taken`, and lie beside them.
    """
    layout = layout_of(position.rules, depth)
    piles = [_pile(cards, point, layout) for cards, point in zip(position.piles, layout.piles, strict=True)]
    scene = Scene(layout.height, layout.stock, layout.cleared, piles)
    if not (marks or arrows or laid_out):
        return scene
    marks, arrows = visible_shapes(position, marks, arrows)
    marks |= dict.fromkeys(taken, "blue")
    wanted = {*marks, *(end for arrow in arrows for end in arrow[:2])}
    inside = inside_piles(position, layout.fanned) | ({_("Already taken"): taken} if taken else {})
    few = {title: [card for card in cards if card in wanted] for title, cards in inside.items()}
    most = max(map(len, few.values()))
    if (laid_out and layout.stock) or most > (_CORNER_CARDS if layout.cleared else 0):
        scene = scene._replace(height=layout.height + BAND, strips=band(inside, layout.height))
    elif most:
        scene = scene._replace(cleared=None, strips=_corner(few))
    return scene._replace(marks=marks, arrows=list(_routed(arrows, position, scene)))


def still_scene(
    position: Position, marks: Mapping[str, str], arrows: Sequence[Arrow], taken: Sequence[Card] = ()
) -> Scene:
    """For a picture, which cannot be looked through: all that a player knows is laid out."""
    depth = len(rows(position.pyramid))
    hidden = inside_piles(position, layout_of(position.rules, depth).fanned)
    return scene_of(position, marks, arrows, depth=depth, laid_out=any(hidden.values()), taken=taken)


def _pile(cards: Sequence[Card], point: Point, layout: Layout) -> Pile:
    (x, y), step, fanned = point, FAN * layout.scale, layout.fanned
    return Pile(
        point,
        layout.scale,
        len(cards),
        [(card, (x, round(y + step * place, 1))) for place, card in enumerate(cards[-fanned:])],
        cards[-fanned - 1] if len(cards) > fanned else None,
        (x, y + step * len(cards[-fanned:][1:])) if layout.stock else None,
    )


def band(piles: Mapping[str, Sequence[Card]], top: int) -> list[Strip]:
    """One row under the table. It has room for a whole stock."""
    filled = {title: cards for title, cards in piles.items() if cards}
    # Two strips keep to the two sides. More follow each other, each as wide as its title at least.
    widths = [len(cards) + 0.4 if len(piles) < 3 else max(len(cards), 2.4) + 1 for cards in filled.values()]
    step = min(_PITCH * _BAND_SCALE, (WIDTH - 2 * MARGIN) / max(sum(widths) - 0.4, 1))
    y, scale = top + _TITLE - 8, min(_BAND_SCALE, step / 104)
    return [
        _strip(
            title, cards, y, step, scale, None if at and len(piles) == 2 else MARGIN + step * sum(widths[:at])
        )
        for at, (title, cards) in enumerate(filled.items())
    ]


def _corner(piles: Mapping[str, Sequence[Card]]) -> list[Strip]:
    filled = {title: cards for title, cards in piles.items() if cards}
    step = min(_PITCH * _BAND_SCALE, (WIDTH - MARGIN - _CORNER) / max(map(len, filled.values()), default=1))
    return [
        _strip(title, cards, MARGIN + 26 + 112 * place, step, step / _PITCH, None)
        for place, (title, cards) in enumerate(filled.items())
    ]


def _strip(title: str, cards: Sequence[Card], y: int, step: float, scale: float, left: float | None) -> Strip:
    x = left or WIDTH - MARGIN - CARD_WIDTH * scale - step * (len(cards) - 1)
    return Strip(title, cards, round(x, 1), y, round(step, 1), round(scale, 3), not left)


def _routed(arrows: Iterable[Arrow], position: Position, scene: Scene) -> Iterator[DrawnArrow]:
    if not arrows:
        return
    anchors, boxes = anchors_and_ranks(position, scene)
    # In a row of fans, an arrow keeps to the side of its own pile's ranks until it is clear of them.
    exits: dict[str, Point] = {
        card: (anchors[card][0], pile.point[1] - 14)
        for pile in scene.piles
        if not pile.label
        for card, _point in pile.cards
    }
    for arrow in arrows:
        start, end = anchors[arrow.source], anchors[arrow.target]
        if start != end:
            ends = (
                (start, end)
                if is_clear(start, end, boxes)
                else (exits.get(arrow.source, start), exits.get(arrow.target, end))
            )
            way = dict.fromkeys((start, *route(*ends, boxes, scene.height), end))
            yield DrawnArrow(*arrow, *arrow_paths(tuple(way)))


def anchors_and_ranks(position: Position, scene: Scene) -> tuple[dict[str, Point], tuple[Box, ...]]:
    """Where an arrow ends on each card and pile, and what it must not cross."""
    anchors: dict[str, Point] = {}
    boxes = []
    for card, (x, y) in zip(position.pyramid, geometry.SLOT_POINTS, strict=True):
        if card:
            anchors[card] = (x + 72, y + 63) if position.covers(card) else (x + 55, y + 69)
            boxes.append(rank_box((x, y)))
    if scene.stock:
        anchors["stock"] = anchors[position.stock_top or "stock"] = scene.stock[0] + 55, scene.stock[1] + 69
        boxes += [rank_box(scene.stock)] * bool(position.stock_top)
    for pile in reversed(scene.piles):
        x, y = pile.point
        for card, (x, y) in pile.cards:
            anchors[card] = x + 75 * pile.scale, y + 56 * pile.scale
            boxes.append(rank_box((x, y)))
        anchors["waste"] = x + (55 if pile.label else 75) * pile.scale, y + 69
        if pile.cards:
            anchors[pile.cards[-1][0]] = anchors["waste"]
    for x, y in filter(None, (scene.stock, *(pile.label for pile in scene.piles))):
        boxes.append((x + 8, y + CARD_HEIGHT + 12, x + 92, y + CARD_HEIGHT + 34))
    for strip in scene.strips:
        below = strip.y > geometry.height(0) - MARGIN
        for card, (x, y) in strip.points():
            anchors[card] = x + 50 * strip.scale, y - 7 if below else y + (CARD_HEIGHT - 8) * strip.scale
            boxes.append(rank_box((x, y), strip.scale))
    return anchors, tuple(boxes)
