"""What lies where on the table, with its marks and arrows. Pictures, paper and the live board all draw it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, NamedTuple

from ..engine.cards import Card
from ..engine.followed import invented_suits
from ..engine.layout import rows
from ..engine.position import Position
from ..language import _
from .geometry import (
    CARD_HEIGHT,
    FAN,
    MARGIN,
    SLOT_POINTS,
    Box,
    Layout,
    Point,
    layout_of,
    rank_box,
    table_height,
)
from .marks import Arrow
from .routes import is_clear, route
from .strips import CORNER_CAPACITY, ROW_HEIGHT, Strip, strips_in_corner, strips_under_table
from .strokes import arrow_paths


class DrawnArrow(NamedTuple):
    """An arrow with the SVG paths of its line and its head."""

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
    #: Its name and size are written under a card at this point. None if there is no stock: all cards show.
    label: Point | None


class ScenePlace(NamedTuple):
    """A place on the table, and the card that shows there."""

    area: Literal["stock", "pile", "pyramid", "strip"]
    #: None for an empty pile, and for a stock that is empty or face down.
    card: Card | None
    point: Point
    scale: float = 1
    #: "stock" or "waste", if marks and arrows can name the place by that word.
    name: str = ""


@dataclass
class Scene:
    """A position, laid out on a table."""

    position: Position
    height: int
    #: Where the stock and the cleared cards lie, if they have a place.
    stock: Point | None
    cleared: Point | None
    piles: Sequence[Pile]
    strips: Sequence[Strip] = ()
    #: On cards that can be seen, and on "stock" and "waste", which is the first pile.
    marks: Mapping[str, str] = field(default_factory=dict)
    arrows: Sequence[DrawnArrow] = ()

    @property
    def stock_top(self) -> Card | None:
        """The card to draw face up on the stock. A followed game's has to be named first."""
        top = self.position.stock_top
        return None if top in self.position.unknown else top

    @property
    def suitless(self) -> frozenset[Card]:
        """The cards to draw without a suit, since theirs was invented."""
        return invented_suits(self.position)

    def places(self) -> Iterator[ScenePlace]:
        """Yield every place on the table in the order to draw them: each before those on top of it."""
        if self.stock:
            yield ScenePlace("stock", self.stock_top, self.stock, name="stock")
        for pile in self.piles:
            name = "waste" if pile is self.piles[0] else ""
            if not pile.cards:
                yield ScenePlace("pile", None, pile.point, pile.scale, name)
            for card, point in pile.cards:
                is_top = card is pile.cards[-1][0]
                yield ScenePlace("pile", card, point, pile.scale, name if is_top else "")
        for in_slot, point in zip(self.position.pyramid, SLOT_POINTS, strict=True):
            if in_slot:
                yield ScenePlace("pyramid", in_slot, point)
        for strip in self.strips:
            for card, point in strip.points():
                yield ScenePlace("strip", card, point, strip.scale)

    def mark_on(self, place: ScenePlace) -> str | None:
        """Return the colour of the ring around a place: its card's, or else its pile's."""
        if place.card is not None and place.card in self.marks:
            return self.marks[place.card]
        return self.marks.get(place.name)


def scene_of(
    position: Position,
    marks: Mapping[str, str],
    arrows: Sequence[Arrow],
    *,
    depth: int,
    laid_out: bool,
    taken: Sequence[Card] = (),
) -> Scene:
    """Return where each card, mark and arrow of a position lies, on a table with room for `depth` rows.

    With `laid_out`, every known card inside the stock and the piles is shown, in a row under the table.
    Without it, only those with a mark or an arrow are shown, in the top right corner; if they do not fit
    there, the whole row is shown after all. `taken` are removed cards to show with them.
    """
    layout = layout_of(position.rules, depth)
    piles = [
        _pile(cards, point, layout, position.unknown)
        for cards, point in zip(position.piles, layout.piles, strict=True)
    ]
    scene = Scene(position, layout.height, layout.stock, layout.cleared, piles)
    if not (marks or arrows or laid_out):
        return scene

    marks, arrows = visible_shapes(position, marks, arrows)
    scene.marks = marks | dict.fromkeys(taken, "blue")
    inside = inside_piles(position, layout.fanned)
    if taken:
        inside[_("Already taken")] = taken

    pointed_at = set(scene.marks)
    for arrow in arrows:
        pointed_at.update((arrow.source, arrow.target))
    to_show = {title: [card for card in cards if card in pointed_at] for title, cards in inside.items()}
    longest = max(len(cards) for cards in to_show.values())
    room_in_corner = CORNER_CAPACITY if layout.cleared else 0
    if (laid_out and layout.stock) or longest > room_in_corner:
        scene.strips = strips_under_table(inside, layout.height)
        scene.height += ROW_HEIGHT
    elif longest:
        scene.strips = strips_in_corner(to_show)
        scene.cleared = None
    if arrows:
        scene.arrows = _drawn_arrows(arrows, scene)
    return scene


def still_scene(
    position: Position, marks: Mapping[str, str], arrows: Sequence[Arrow], taken: Sequence[Card] = ()
) -> Scene:
    """Return the scene for a picture. Its piles cannot be looked through, so they are laid out."""
    depth = len(rows(position.pyramid))
    inside = inside_piles(position, layout_of(position.rules, depth).fanned)
    return scene_of(position, marks, arrows, depth=depth, laid_out=any(inside.values()), taken=taken)


def inside_piles(position: Position, showing: int = 1) -> dict[str, Sequence[Card]]:
    """Return the known cards inside the stock and each pile, nearest first, under a title for each.

    The `showing` cards on top of each pile, and an open stock's top card, are left out.
    """
    first = 0 if position.stock_top is None else 1
    coming = position.stock[first : len(position.stock) - len(position.unseen)]
    buried = [
        [card for card in pile[::-1][showing:] if card not in position.unknown] for pile in position.piles
    ]
    if len(buried) == 1:
        return {_("Coming from the stock"): coming, _("Buried in the waste"): buried[0]}
    inside: dict[str, Sequence[Card]] = {_("Stock"): coming}
    for number, cards in enumerate(buried, 1):
        inside[_("Pile {number}", number=number)] = cards
    return inside


def visible_shapes(
    position: Position, marks: Mapping[str, str], arrows: Sequence[Arrow]
) -> tuple[dict[str, str], tuple[Arrow, ...]]:
    """Return the marks and arrows that can be drawn without showing where an unseen card lies.

    Those on an unseen card move to the stock, and those on anything that is not on the table are dropped.
    """
    piles = ("stock", "waste") if position.rules.cards_a_draw else ("waste",)
    drawn_on = {name: str(name) for name in (*piles, *position.cards)}
    drawn_on.update(dict.fromkeys(position.unseen, "stock"))

    visible_marks = {drawn_on[name]: marks[name] for name in sorted(marks) if name in drawn_on}
    visible_arrows = []
    for source, target, colour in arrows:
        if source in drawn_on and target in drawn_on:
            arrow = Arrow(drawn_on[source], drawn_on[target], colour)
            if arrow.source != arrow.target and arrow not in visible_arrows:
                visible_arrows.append(arrow)
    return visible_marks, tuple(visible_arrows)


def _pile(cards: Sequence[Card], point: Point, layout: Layout, unknown: Sequence[Card]) -> Pile:
    """Lay a pile out, with its top cards fanned downwards from `point`. `unknown` ones do not show."""
    x, y = point
    step = FAN * layout.scale
    known = list(takewhile(lambda card: card not in unknown, reversed(cards)))[::-1]
    showing = known[-layout.fanned :]
    fan = [(card, (x, round(y + step * index, 1))) for index, card in enumerate(showing)]
    under = known[-layout.fanned - 1] if len(known) > layout.fanned else None
    label = (x, y + step * max(len(showing) - 1, 0)) if layout.stock else None
    return Pile(point, layout.scale, len(cards), fan, under, label)


def _drawn_arrows(arrows: Sequence[Arrow], scene: Scene) -> list[DrawnArrow]:
    """Find each arrow a way across the table that hides no rank."""
    anchors, obstacles = _anchors(scene), _obstacles(scene)
    # In a row of fans, an arrow keeps to the side of its own pile's ranks until it is clear of them.
    exits: dict[str, Point] = {}
    for pile in scene.piles:
        if not pile.label:
            for card, _point in pile.cards:
                exits[card] = (anchors[card][0], pile.point[1] - 14)

    drawn = []
    for arrow in arrows:
        start, end = anchors[arrow.source], anchors[arrow.target]
        if start == end:
            continue
        if is_clear(start, end, obstacles):
            points = [start, end]
        else:
            way = route(exits.get(arrow.source, start), exits.get(arrow.target, end), obstacles, scene.height)
            points = list(dict.fromkeys((start, *way, end)))
        line, head = arrow_paths(points)
        drawn.append(DrawnArrow(arrow.source, arrow.target, arrow.colour, line, head))
    return drawn


def _anchors(scene: Scene) -> dict[str, Point]:
    """Return the point at which an arrow ends, for each card and pile."""
    anchors: dict[str, Point] = {}
    for place in scene.places():
        x, y = place.point
        across, down = _anchor_offset(place, scene)
        for name in (place.card, place.name):
            if name:
                anchors[name] = (x + across, y + down)
    if scene.position.stock_top:  # even if it is drawn face down
        anchors[scene.position.stock_top] = anchors["stock"]
    return anchors


def _anchor_offset(place: ScenePlace, scene: Scene) -> Point:
    """Return how far from a place's top left corner an arrow ends: on a part that shows, off the rank."""
    scale = place.scale
    if place.area == "strip":
        is_under_table = place.point[1] > table_height(0) - MARGIN
        return 50 * scale, -7 if is_under_table else (CARD_HEIGHT - 8) * scale
    if place.area == "pile":
        if place.card and place.card not in scene.position.tops:
            return 75 * scale, 56 * scale
        return (55 if scene.stock else 75) * scale, 69
    if place.card and scene.position.covers(place.card):
        return 72, 63
    return 55, 69


def _obstacles(scene: Scene) -> tuple[Box, ...]:
    """Return what an arrow must not cross: each card's rank, and the words under the stock and the piles."""
    boxes = []
    for place in scene.places():
        if place.card:
            boxes.append(rank_box(place.point, place.scale if place.area == "strip" else 1))
    for label in (scene.stock, *(pile.label for pile in scene.piles)):
        if label:
            x, y = label
            boxes.append((x + 8, y + CARD_HEIGHT + 12, x + 92, y + CARD_HEIGHT + 34))
    return tuple(boxes)
