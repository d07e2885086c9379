"""Win rates as bars, with their intervals and the solver's ceiling."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from ..engine.errors import PyramidError, quote
from .spreading import extra

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: Both stand out from white and from black.
_GREEN, _AMBER = "#2f9e6e", "#c98200"
_ROW_HEIGHT = 38


class Bar(NamedTuple):
    name: str
    share: float
    low: float
    high: float


def svg_chart(bars: Sequence[Bar], ceiling: float | None) -> str:
    """Lengths are percentages of the width, so that the words keep their size on a narrow screen."""
    end = _axis_end(bars, ceiling)
    top = 20 if ceiling is not None else 0
    bottom = top + _ROW_HEIGHT * len(bars)

    def x(share: float) -> str:
        return f"{99.6 * share / end:.2f}%"

    def line(x1: float, y1: int, x2: float, y2: int, look: str = 'stroke="currentColor"') -> str:
        return f'<line x1="{x(x1)}" y1="{y1}" x2="{x(x2)}" y2="{y2}" stroke-width="1.5" {look}/>'

    def text(words: str, share: float, y: int, anchor: str) -> str:
        return f'<text x="{x(share)}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'

    parts = []
    if ceiling is not None:
        parts.append(line(ceiling, 18, ceiling, bottom, f'stroke="{_AMBER}" stroke-dasharray="4 3"'))
        parts.append(text(f"ceiling {ceiling:.1%}", ceiling, 12, "end" if ceiling > end / 2 else "start"))
    for place, bar in enumerate(bars):
        y = top + _ROW_HEIGHT * place
        parts += [
            text(f"{bar.name}: {bar.share:.1%}", 0, y + 13, "start"),
            f'<rect y="{y + 18}" width="{x(end)}" height="14" rx="2" opacity=".08"/>',
            f'<rect y="{y + 18}" width="{x(bar.share)}" height="14" rx="2" fill="{_GREEN}"/>',
            line(bar.low, y + 25, bar.high, y + 25),
            *(line(share, y + 21, share, y + 29) for share in (bar.low, bar.high)),
        ]
    ticks = [(0, "start"), (end / 2, "middle"), (end, "end")]
    axis = "".join(text(f"{share:.0%}", share, bottom + 10, anchor) for share, anchor in ticks)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="100%" height="{bottom + 14}" fill="currentColor" '
        f'style="display:block;max-width:36em;height:{bottom + 14}px;margin:.6em 0" font-size="13" '
        'role="img" aria-label="A bar for each win rate. The table below has the figures.">'
        f'{"".join(parts)}<g font-size="11" opacity=".8">{axis}</g></svg>'
    )


def plot_chart(bars: Sequence[Bar], ceiling: float, title: str, ax: "Axes | None") -> "Axes":
    pyplot = extra("matplotlib.pyplot", "plot", "plot()")
    if ax is None:
        ax = pyplot.subplots(figsize=(6.4, 1.5 + 0.4 * len(bars)), layout="constrained")[1]
    if not isinstance(ax, pyplot.Axes):
        raise PyramidError(f"ax must be matplotlib's Axes, not {quote(ax)}. Leave it out for new ones.")
    axes: Axes = ax
    reach = [[bar.share - bar.low for bar in bars], [bar.high - bar.share for bar in bars]]
    axes.barh(range(len(bars)), [bar.share for bar in bars], 0.6, xerr=reach, color=_GREEN, capsize=3)
    axes.set_yticks(range(len(bars)), [bar.name for bar in bars], parse_math=False)
    axes.axvline(ceiling, color=_AMBER, linestyle="--", clip_on=False)
    axes.xaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    axes.set(xlim=(0, _axis_end(bars, ceiling)), ylim=(len(bars) - 0.4, -0.6), title=title)
    axes.set_xlabel(f"Won, with 95% intervals.\nThe dashes are the solver's ceiling, {ceiling:.1%}.")
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _axis_end(bars: Sequence[Bar], ceiling: float | None) -> float:
    most = max(ceiling or 0, *(bar.high for bar in bars))
    return next(end for end in (0.02, 0.04, 0.1, 0.2, 0.4, 0.6, 0.8, 1) if most <= end)
