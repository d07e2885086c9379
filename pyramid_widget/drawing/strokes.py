"""Rings and arrows as SVG. Each colour has a line of its own too, for those who cannot tell them apart."""

from collections.abc import Sequence
from math import dist

from .geometry import CARD_HEIGHT, CARD_WIDTH, Point
from .marks import MARK_COLOURS
from .routes import toward

_DARK = "#0b2a1e"
_DASHES = {"green": "none", "red": "15 13", "blue": "0.1 13", "gold": "30 12 0.1 12"}
_SIGNS = {"green": "M90 4l4 4.5l8-9", "red": "M91.5-.5l9 9m0-9l-9 9"}
_HEAD = 27


def _ring(colour: str) -> str:
    ink, edge = MARK_COLOURS[colour], f'width="{CARD_WIDTH + 2}" height="{CARD_HEIGHT + 2}" rx="10"'
    dashes = {"red": "17 12", "blue": "0.1 10"}.get(colour, "none")
    ring = (
        f'<rect x="-1" y="-1" {edge} stroke="{_DARK}" stroke-width="10"/>'
        f'<rect x="-1" y="-1" {edge} stroke="currentColor" stroke-width="7.5" stroke-dasharray="{dashes}"/>'
    )
    if sign := _SIGNS.get(colour):
        ring += (
            f'<circle cx="96" cy="4" r="12" fill="currentColor" stroke="{_DARK}" stroke-width="1.5"/>'
            f'<path d="{sign}" stroke="{_DARK}" stroke-width="3.5"/>'
        )
    return f'<g color="{ink}" fill="none" stroke-linecap="round" stroke-linejoin="round">{ring}</g>'


#: Around a card at the origin.
RINGS = {colour: _ring(colour) for colour in MARK_COLOURS}
#: For each colour, an arrow with `{line}` and `{head}` where the paths of `arrow_paths` go.
ARROWS = {
    colour: '<g fill="none" stroke-linecap="round" stroke-linejoin="round">'
    f'<path d="{{line}}" stroke="{_DARK}" stroke-width="12" stroke-dasharray="{_DASHES[colour]}"/>'
    f'<path d="{{head}}" fill="{ink}" stroke="{_DARK}" stroke-width="2"/>'
    f'<path d="{{line}}" stroke="{ink}" stroke-width="8" stroke-dasharray="{_DASHES[colour]}"/></g>'
    for colour, ink in MARK_COLOURS.items()
}


def arrow_paths(points: Sequence[Point]) -> tuple[str, str]:
    """The line and the head of an arrow along these points."""
    *line, tip = points
    while len(line) > 1 and dist(line[-1], tip) < _HEAD:
        line.pop()
    x, y = neck = toward(tip, line[-1], _HEAD)
    dx, dy = (tip[1] - y) * 0.52, (x - tip[0]) * 0.52
    return _path([*line, neck]), _path([tip, (x + dx, y + dy), (x - dx, y - dy)]) + "z"


def _path(points: Sequence[Point]) -> str:
    return "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in points)
