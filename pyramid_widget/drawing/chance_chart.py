"""A review's chart: the chance of winning along a game, and whose each drop was."""

from collections.abc import Mapping, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

from ..language import _, percent
from .markup import Html

#: They show on a light page and on a dark one. "turn" is a turning point that was no fault of the player's.
GRADE_COLOURS = {
    "good": "#2e9e5b",
    "inaccuracy": "#c99700",
    "mistake": "#ea7317",
    "blunder": "#e5484d",
    "turn": "#3f8cdb",
}
_LINE, _PLAYER, _DRAW = GRADE_COLOURS["good"], GRADE_COLOURS["blunder"], GRADE_COLOURS["turn"]
#: The chart's top is the first of these chances that none is above, so that a long shot still has a shape.
_TOPS = (0.05, 0.1, 0.25, 0.5, 1.0)
#: A smaller fall than this share of the chart's height is not put down to the draw: estimates vary as much.
_LEAST_DROP = 0.05
_DOT_SIZES = {"good": 5, "inaccuracy": 8, "mistake": 10, "blunder": 12, "turn": 10}
_DASHES = ' stroke-dasharray="3 3"'
_HATCHED = (
    "position:absolute;top:0;bottom:0;overflow:hidden;font-size:12px;line-height:1.2;text-align:center;"
    "background:repeating-linear-gradient(135deg,#8884 0 1px,#0000 1px 6px)"
)
#: As a share of the chart's width.
_LEAST_WIDTH_FOR_WORDS = 0.3


class ChanceStep(NamedTuple):
    """What one move did to the chance of winning."""

    before: float | None
    #: If the move gave some of it away, what was left before any card turned up; otherwise None.
    left: float | None
    after: float | None
    turns_a_new_card: bool


def chance_chart(steps: Sequence[ChanceStep], moves: int, dots: Mapping[int, str]) -> Html:
    """Return the chart of a game of so many moves, as far as `steps` go. It fills the element that holds it.

    `dots` has a key of `GRADE_COLOURS` for some moves, by index. A dot with no figure is half way up.
    """
    highest = max((chance or 0 for step in steps for chance in (step.before, step.after)), default=0)
    top = next(top for top in _TOPS if top >= highest) if highest else 1.0

    def point(x: float, chance: float) -> str:
        return f"{1000 * x / moves:.1f} {100 - 100 * chance / top:.1f}"

    area = plain = players = draws = marks = ""
    for index, (before, left, after, turns_a_new_card) in enumerate(steps):
        if index in dots:
            marks += _dot(point(index, top / 2 if before is None else before), dots[index])
        if before is None or after is None:
            continue
        start, end = point(index, before), point(index + 1, after)
        area += f"M{point(index, 0)} {start} "
        if left is not None:
            middle = point(index + 0.5, left) if turns_a_new_card else end
            players += f"M{start} {middle}"
            area += f"{middle} "
            start, before = middle, left
        area += f"{end} {point(index + 1, 0)}Z"
        if turns_a_new_card and before - after >= _LEAST_DROP * top:
            draws += f"M{start} {end}"
        elif start != end:
            plain += f"M{start} {end}"

    shapes = (
        f'<path d="{area}" fill="{_LINE}" opacity=".18"/>'
        + _stroke(plain, _LINE, 2)
        + _stroke(draws, _DRAW, 3, _DASHES)
        + _stroke(players, _PLAYER, 3)
        + marks
    )
    fills = "position:absolute;inset:0;width:100%;height:100%;max-width:none;overflow:visible"
    html = _stretches_with_no_figure(steps, moves)
    html += f'<svg viewBox="0 0 1000 100" preserveAspectRatio="none" style="{fills}">{shapes}</svg>'
    if top < 1:
        html += f'<span style="position:absolute;top:0;right:.3em;font-size:12px">{percent(top)}</span>'
    return Html(html)


def chart_key() -> Html:
    """Return the line under the chart that says what its two kinds of drop are."""

    def entry(words: str, border: str) -> str:
        sample = (
            f"display:inline-block;width:1.2em;margin-right:.35em;vertical-align:middle;border-top:{border}"
        )
        return f'<span style="white-space:nowrap"><span style="{sample}"></span>{escape(words)}</span>'

    return Html(entry(_("Your move"), f"3px solid {_PLAYER}") + entry(_("The draw"), f"3px dotted {_DRAW}"))


def _stretches_with_no_figure(steps: Sequence[ChanceStep], moves: int) -> str:
    """Return a hatched band over each run of moves that has no line. One that is wide enough says why."""
    html, start = "", 0
    for is_unknown, run in groupby(steps, key=lambda step: step.before is None or step.after is None):
        count = len(list(run))
        if is_unknown:
            place = f"left:{100 * start / moves:.1f}%;width:{100 * count / moves:.1f}%"
            words = escape(_("too hard to tell")) if count / moves >= _LEAST_WIDTH_FOR_WORDS else ""
            html += f'<span style="{place};{_HATCHED}">{words}</span>'
        start += count
    return html


def _stroke(path: str, colour: str, width: int, more: str = "") -> str:
    look = f'fill="none" stroke="{colour}" stroke-width="{width}" vector-effect="non-scaling-stroke"'
    return f'<path d="{path}" {look}{more}/>' if path else ""


def _dot(point: str, kind: str) -> str:
    """Return a dot. It is a line of no length, since a circle would be stretched with the chart."""
    more = f' stroke-linecap="round" data-grade="{kind}"'
    return _stroke(f"M{point}h.001", GRADE_COLOURS[kind], _DOT_SIZES[kind], more)
