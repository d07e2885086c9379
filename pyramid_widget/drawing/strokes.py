"""Rings and arrows as SVG. The colours differ in pattern too, for those who cannot tell them apart."""

from collections.abc import Sequence
from math import dist

from .geometry import CARD_HEIGHT, CARD_WIDTH, Point
from .marks import MARK_COLOURS
from .routes import toward

_DARK = "#0b2a1e"
_ROUND = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'
#: Each colour's line: its width and its dashes.
_LINES = {"green": (8, "none"), "red": (7, "17 13"), "blue": (6.5, "0.1 11"), "gold": (7, "44 11 0.1 11")}
#: A tick and a cross, on the corner of a ring.
_SIGNS = {"green": "M90 4l4 4.5l8-9", "red": "M91.5-.5l9 9m0-9l-9 9"}
_HEAD_LENGTH = 26


def _ring(colour: str) -> str:
    """Return the SVG of a ring around a card. Green has a tick, red a cross, and blue white dots."""
    edge = f'<rect x="-1" y="-1" width="{CARD_WIDTH + 2}" height="{CARD_HEIGHT + 2}" rx="10"'
    ring = f'{edge} stroke="{_DARK}" stroke-width="9" stroke-opacity=".5"/>'
    ring += f'{edge} stroke="currentColor" stroke-width="7"/>'
    if colour == "blue":
        ring += f'{edge} stroke="#fff" stroke-width="3.5" stroke-dasharray="0.1 10"/>'
    if colour in _SIGNS:
        ring += (
            f'<circle cx="96" cy="4" r="12" fill="currentColor" stroke="{_DARK}"/>'
            f'<path d="{_SIGNS[colour]}" stroke="{_DARK}" stroke-width="3.5"/>'
        )
    return f'<g color="{MARK_COLOURS[colour]}" {_ROUND}>{ring}</g>'


def _arrow(colour: str) -> str:
    """Return the SVG of an arrow, with `{line}` and `{head}` where its paths go."""
    ink = MARK_COLOURS[colour]
    width, dashes = _LINES[colour]
    line = f'<path d="{{line}}" stroke-dasharray="{dashes}"'
    edge = f'stroke="{_DARK}" stroke-opacity=".6"'
    return (
        f'<g {_ROUND}>{line} {edge} stroke-width="{width + 3}"/>'
        f'<path d="{{head}}" fill="{ink}" {edge} stroke-width="2"/>'
        f'{line} stroke="{ink}" stroke-width="{width}"/></g>'
    )


#: Around a card at the origin.
RINGS = {colour: _ring(colour) for colour in MARK_COLOURS}
#: With `{line}` and `{head}` where the paths of `arrow_paths` go.
ARROWS = {colour: _arrow(colour) for colour in MARK_COLOURS}


def arrow_paths(points: Sequence[Point]) -> tuple[str, str]:
    """Return the SVG paths of the line and the head of an arrow along these points."""
    *line, tip = points
    while len(line) > 1 and dist(line[-1], tip) < _HEAD_LENGTH:
        line.pop()
    neck = toward(tip, line[-1], _HEAD_LENGTH)
    x, y = neck
    # From the neck to a corner of the head, at right angles to the line.
    dx, dy = (tip[1] - y) * 0.52, (x - tip[0]) * 0.52
    head = _path([tip, (x + dx, y + dy), (x - dx, y - dy)]) + "z"
    return _path([*line, neck]), head


def _path(points: Sequence[Point]) -> str:
    return "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in points)
