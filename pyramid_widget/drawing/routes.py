"""A way across the table that keeps clear of the cards' ranks."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist

from .geometry import ACROSS, DOWN, MARGIN, WIDTH, Box, Point

#: Half a line's width, with its dark edge.
CLEARANCE = 6
#: A bend costs as much as this length.
_BEND = 70

# Lanes run along each row's top edge, and diagonally over the suits. A way may bend where they cross.
_CROSSINGS = (
    *((x, MARGIN - 1 + DOWN * row) for row in range(9) for x in range(MARGIN + 3, WIDTH, ACROSS // 2)),
    *(
        (x, MARGIN + 33 + DOWN * row)
        for row in range(8)
        for x in range(MARGIN + 84 - ACROSS // 2 * (row % 2), WIDTH, ACROSS)
    ),
)


def is_clear(start: Point, end: Point, boxes: Sequence[Box]) -> bool:
    (x0, y0), (x1, y1) = sorted((start, end))
    low, high = min(y0, y1) - CLEARANCE, max(y0, y1) + CLEARANCE
    dx, dy = x1 - x0, y1 - y0
    room = CLEARANCE * dist(start, end)
    for left, top, right, bottom in boxes:
        if top < high and bottom > low and left - CLEARANCE < x1 and right + CLEARANCE > x0:
            # The line misses the box if all four corners lie to one side of it.
            sides = [dx * (y - y0) - dy * (x - x0) for x in (left, right) for y in (top, bottom)]
            if min(sides) < room and max(sides) > -room:
                return False
    return True


@lru_cache(maxsize=256)
def route(start: Point, end: Point, boxes: tuple[Box, ...], height: int) -> tuple[Point, ...]:
    """A short way with few bends, as the points of a line. A corner is rounded where there is room."""
    corners = _corners(start, end, boxes, height)
    points = [start]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        curves = (_rounded(before, corner, after, radius) for radius in (160, 90, 50, 30, 16))
        points += next((c for c in curves if all(is_clear(*ends, boxes) for ends in pairwise(c))), [corner])
    return (*points, end)


def toward(start: Point, end: Point, length: float) -> Point:
    share = length / (dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _corners(start: Point, end: Point, boxes: Sequence[Box], height: int) -> list[Point]:
    if is_clear(start, end, boxes):
        return [start, end]
    # The last leg needs room for the arrow's head.
    places = [p for p in _CROSSINGS if p[1] < height and dist(p, end) > 36 and dist(p, start) > 20]
    first = {p: dist(start, p) for p in places if is_clear(start, p, boxes)}
    last = {p: dist(p, end) for p in places if is_clear(p, end, boxes)}
    ways = sorted((first[a] + dist(a, b) + last[b] + _BEND * (a != b), a, b) for a in first for b in last)
    for _, a, b in ways:
        if a == b or is_clear(a, b, boxes):
            return list(dict.fromkeys((start, a, b, end)))
    return [start, end]


def _rounded(before: Point, corner: Point, after: Point, radius: float) -> list[Point]:
    a, b = (toward(corner, p, min(radius, dist(corner, p) * 0.45)) for p in (before, after))
    return [
        (
            (1 - t) ** 2 * a[0] + 2 * t * (1 - t) * corner[0] + t * t * b[0],
            (1 - t) ** 2 * a[1] + 2 * t * (1 - t) * corner[1] + t * t * b[1],
        )
        for t in (0, 0.2, 0.4, 0.6, 0.8, 1)
    ]
