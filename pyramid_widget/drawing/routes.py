"""Paths for arrows across the table that do not hide the cards' ranks."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import dist, inf

from .geometry import ACROSS, DOWN, MARGIN, WIDTH, Box, Point

#: Half a line's width, with its dark edge.
_CLEARANCE = 6
#: A bend costs as much as this length.
_BEND_COST = 70
#: A corner is rounded with the first of these that keeps clear of the ranks.
_RADII = (160, 90, 50, 30, 16)


def _bend_points() -> list[Point]:
    """Return where a way may bend: on each row's top edge, and on the suits, which it may cross."""
    points: list[Point] = []
    for row in range(9):
        points += [(x, MARGIN - 1 + DOWN * row) for x in range(MARGIN + 3, WIDTH, ACROSS // 2)]
    for row in range(8):
        first_suit = MARGIN + 84 - ACROSS // 2 * (row % 2)
        points += [(x, MARGIN + 33 + DOWN * row) for x in range(first_suit, WIDTH, ACROSS)]
    return points


_BEND_POINTS = _bend_points()


def is_clear(start: Point, end: Point, boxes: Sequence[Box]) -> bool:
    """Return whether a straight line between two points touches none of the boxes."""
    (x0, y0), (x1, y1) = sorted((start, end))
    line_top, line_bottom = min(y0, y1) - _CLEARANCE, max(y0, y1) + _CLEARANCE
    dx, dy = x1 - x0, y1 - y0
    room = _CLEARANCE * dist(start, end)
    for left, top, right, bottom in boxes:
        if top < line_bottom and bottom > line_top and left - _CLEARANCE < x1 and right + _CLEARANCE > x0:
            # The line misses the box if all four corners lie to one side of it.
            sides = [dx * (y - y0) - dy * (x - x0) for x in (left, right) for y in (top, bottom)]
            if min(sides) < room and max(sides) > -room:
                return False
    return True


@lru_cache(maxsize=256)
def route(start: Point, end: Point, boxes: tuple[Box, ...], height: int) -> tuple[Point, ...]:
    """Return the points of a short way round the boxes, with at most two rounded bends."""
    corners = _corners(start, end, boxes, height)
    points = [start]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        points += _widest_clear_curve(before, corner, after, boxes)
    return (*points, end)


def toward(start: Point, end: Point, length: float) -> Point:
    """Return the point that is `length` away from `start`, in the direction of `end`."""
    share = length / (dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _corners(start: Point, end: Point, boxes: Sequence[Box], height: int) -> list[Point]:
    """Return the ends and the bends of the cheapest clear way, or a straight line if there is none."""
    if is_clear(start, end, boxes):
        return [start, end]
    # The last leg needs room for the arrow's head.
    bends = [bend for bend in _BEND_POINTS if dist(bend, end) > 36 and dist(bend, start) > 20]
    bends = [(x, y) for x, y in bends if y < height]
    from_start = {bend: dist(start, bend) for bend in bends if is_clear(start, bend, boxes)}
    to_end = {bend: dist(bend, end) for bend in bends if is_clear(bend, end, boxes)}
    with_one_bend = [(from_start[bend] + to_end[bend], bend) for bend in from_start if bend in to_end]
    cost_to_beat, only_bend = min(with_one_bend, default=(inf, None))
    # Most bends lie too far aside for any way through them to be cheaper.
    firsts = [bend for bend in from_start if from_start[bend] + dist(bend, end) + _BEND_COST < cost_to_beat]
    seconds = [bend for bend in to_end if dist(start, bend) + to_end[bend] + _BEND_COST < cost_to_beat]
    with_two_bends = [
        (from_start[first] + dist(first, second) + to_end[second] + _BEND_COST, first, second)
        for first, second in product(firsts, seconds)
    ]
    for cost, first, second in sorted(with_two_bends):
        if cost < cost_to_beat and is_clear(first, second, boxes):
            return [start, first, second, end]
    return [start, only_bend, end] if only_bend else [start, end]


def _widest_clear_curve(before: Point, corner: Point, after: Point, boxes: Sequence[Box]) -> list[Point]:
    """Return the points that round a corner as widely as the boxes allow, or else the corner itself."""
    for radius in _RADII:
        curve = _curve(before, corner, after, radius)
        if all(is_clear(start, end, boxes) for start, end in pairwise(curve)):
            return curve
    return [corner]


def _curve(before: Point, corner: Point, after: Point, radius: float) -> list[Point]:
    """Return points on a quadratic Bézier curve that cuts a corner."""
    start = toward(corner, before, min(radius, dist(corner, before) * 0.45))
    end = toward(corner, after, min(radius, dist(corner, after) * 0.45))
    return [
        (
            (1 - t) ** 2 * start[0] + 2 * t * (1 - t) * corner[0] + t * t * end[0],
            (1 - t) ** 2 * start[1] + 2 * t * (1 - t) * corner[1] + t * t * end[1],
        )
        for t in (0, 0.2, 0.4, 0.6, 0.8, 1)
    ]
