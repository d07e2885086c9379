"""What lies where on the table, shapes included: the one source of the still picture and the live board."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..engine.cards import Card
from ..engine.layout import rows
from ..engine.position import Position
from . import geometry
from .geometry import CARD_HEIGHT, CARD_WIDTH, MARGIN, WIDTH, Box, Point, rank_box
from .marks import Arrow
from .routes import route
from .strokes import arrow_paths

COMING, BURIED = "Coming from the stock", "Buried in the waste"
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


class Scene(NamedTuple):
    height: int
    strips: Sequence[Strip]
    #: On cards that can be seen, and on "stock" and "waste".
    marks: Mapping[str, str]
    arrows: Sequence[DrawnArrow]


def inside_piles(position: Position) -> dict[str, Sequence[Card]]:
    """The cards that a player knows and that are not on top: next or nearest first."""
    coming = position.stock[position.stock_top is not None :] if position.pass_number > 1 else ()
    return {COMING: coming, BURIED: position.waste[-2::-1]}


def scene_of(
    position: Position, marks: Mapping[str, str], arrows: Sequence[Arrow], *, depth: int, laid_out: bool
) -> Scene:
    """A table for `depth` rows. A shape on an unseen card goes to the stock; one on a removed card goes.

    Cards inside the piles lie under the table if `laid_out`. Else only those with a shape show, in a corner.
    """
    height = geometry.height(depth)
    if not (marks or arrows or laid_out):
        return Scene(height, (), {}, ())
    places = {card: str(card) for card in ("stock", "waste", *position.cards)}
    places |= dict.fromkeys(position.unseen, "stock")
    shown = {places[on]: marks[on] for on in sorted(marks) if on in places}
    ends = [(places.get(arrow.source), places.get(arrow.target), arrow.colour) for arrow in arrows]
    drawn = list(dict.fromkeys(Arrow(a, b, colour) for a, b, colour in ends if a and b and a != b))
    wanted = {*shown, *(end for arrow in drawn for end in arrow[:2])}
    piles = inside_piles(position)
    few = {title: [card for card in cards if card in wanted] for title, cards in piles.items()}
    if laid_out or max(map(len, few.values())) > _CORNER_CARDS:
        strips, height = band(piles, height), height + BAND
    else:
        strips = _corner(few)
    return Scene(height, strips, shown, list(_routed(drawn, position, strips, height)))


def band(piles: Mapping[str, Sequence[Card]], top: int) -> list[Strip]:
    """One row under the table. It has room for a whole stock."""
    filled = {title: cards for title, cards in piles.items() if cards}
    count = sum(map(len, filled.values())) + 0.4 * (len(filled) - 1)
    step = min(_PITCH * _BAND_SCALE, (WIDTH - 2 * MARGIN) / max(count, 1))
    scale = min(_BAND_SCALE, step / 104)
    return [
        _strip(title, cards, top + _TITLE - 8, step, scale, right=place > 0)
        for place, (title, cards) in enumerate(filled.items())
    ]


def _corner(piles: Mapping[str, Sequence[Card]]) -> list[Strip]:
    filled = {title: cards for title, cards in piles.items() if cards}
    step = min(_PITCH * _BAND_SCALE, (WIDTH - MARGIN - _CORNER) / max(map(len, filled.values()), default=1))
    return [
        _strip(title, cards, MARGIN + 26 + 112 * place, step, step / _PITCH, right=True)
        for place, (title, cards) in enumerate(filled.items())
    ]


def _strip(title: str, cards: Sequence[Card], y: int, step: float, scale: float, *, right: bool) -> Strip:
    x = WIDTH - MARGIN - CARD_WIDTH * scale - step * (len(cards) - 1) if right else MARGIN
    return Strip(title, cards, round(x, 1), y, round(step, 1), round(scale, 3), right)


def _routed(
    arrows: Iterable[Arrow], position: Position, strips: Sequence[Strip], height: int
) -> Iterator[DrawnArrow]:
    if not arrows:
        return
    anchors, boxes = anchors_and_ranks(position, strips)
    for arrow in arrows:
        if (start := anchors[arrow.source]) != (end := anchors[arrow.target]):
            yield DrawnArrow(*arrow, *arrow_paths(route(start, end, boxes, height)))


def anchors_and_ranks(
    position: Position, strips: Sequence[Strip]
) -> tuple[dict[str, Point], tuple[Box, ...]]:
    """Where an arrow ends on each card and pile, and what it must not cross."""
    piles = {"stock": geometry.STOCK_POINT, "waste": geometry.WASTE_POINT}
    tops = {position.stock_top: piles["stock"], position.waste_top: piles["waste"]}
    cards = {c: p for c, p in (*tops.items(), *zip(position.pyramid, geometry.SLOT_POINTS, strict=True)) if c}
    anchors: dict[str, Point] = {
        on: (x + 72, y + 63) if on in cards and position.covers(on) else (x + 55, y + 69)
        for on, (x, y) in (*piles.items(), *cards.items())
    }
    boxes = [rank_box(point) for point in cards.values()]
    boxes += [(x + 8, y + CARD_HEIGHT + 12, x + 92, y + CARD_HEIGHT + 34) for x, y in piles.values()]
    for strip in strips:
        below = strip.y > geometry.height(len(rows(position.pyramid))) - MARGIN
        for card, (x, y) in strip.points():
            anchors[card] = x + 50 * strip.scale, y - 7 if below else y + (CARD_HEIGHT - 8) * strip.scale
            boxes.append(rank_box((x, y), strip.scale))
    return anchors, tuple(boxes)
