"""Win rates as bars, with their intervals and the solver's ceiling."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from ..drawing.markup import Html
from ..engine.errors import PyramidError, quote
from ..extras import import_extra

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: They stand out from white and from black.
_GREEN, _BLUE, _AMBER = "#2f9e6e", "#5b8fd9", "#c98200"
#: More strategies than this get one tight line each.
FEW = 8
BANDS = "Neighbours in one colour cannot be told apart."
_ROW_HEIGHT = 38


class Bar(NamedTuple):
    name: str
    share: float
    low: float
    high: float
    #: In a ranking, neighbours that cannot be told apart have the same band.
    band: int | None = None

    @property
    def colour(self) -> str:
        return _BLUE if (self.band or 0) % 2 else _GREEN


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
            f'<rect y="{y + 18}" width="{x(bar.share)}" height="14" rx="2" fill="{bar.colour}"/>',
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


def crowded_table(columns: Mapping[str, Sequence[Html]], bars: Sequence[Bar], ceiling: float | None) -> str:
    """Table and chart in one: a line for each strategy, with its bar after its name."""
    end, at = _axis_end(bars, ceiling), list(columns).index("Strategy") + 1
    axis = f'<div style="display:flex;justify-content:space-between"><b>0%</b><b>{end:.0%}</b></div>'
    wrapping = "width:max-content;max-width:15em;white-space:normal;overflow-wrap:anywhere"
    lines = [list[str](columns), *map(list[str], zip(*columns.values(), strict=True))]
    for line, chart in zip(lines, [axis, *(_lone_bar(bar, end, ceiling) for bar in bars)], strict=True):
        line[at - 1 : at] = f'<div style="{wrapping}">{line[at - 1]}</div>', chart

    def row(tag: str, cells: Sequence[str]) -> str:
        look = "text-align:left;padding:.15em .6em;max-width:none;white-space:nowrap"
        return "<tr>" + "".join(f'<{tag} style="{look}">{cell}</{tag}>' for cell in cells) + "</tr>"

    return (
        '<div style="overflow-x:auto"><table style="border-collapse:collapse;table-layout:auto">'
        f"<thead>{row('th', lines[0])}</thead><tbody>{''.join(row('td', line) for line in lines[1:])}</tbody>"
        "</table></div>"
    )


def _lone_bar(bar: Bar, end: float, ceiling: float | None) -> str:
    low, share, high, most = (f"{100 * x / end:.1f}%" for x in (bar.low, bar.share, bar.high, ceiling or 0))
    dashes = (
        f'<line x1="{most}" x2="{most}" y2="16" stroke="{_AMBER}" stroke-width="2" stroke-dasharray="4 3"/>'
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" height="16" aria-hidden="true" '
        'style="display:block;width:clamp(90px,22vw,260px);max-width:none;height:16px">'
        f'<rect y="2" width="{share}" height="12" rx="2" fill="{bar.colour}"/>'
        f'<line x1="{low}" x2="{high}" y1="8" y2="8" stroke="currentColor" stroke-width="1.5"/>'
        f"{'' if ceiling is None else dashes}</svg>"
    )


def plot_chart(bars: Sequence[Bar], ceiling: float, title: str, ax: "Axes | None") -> "Axes":
    pyplot = import_extra("matplotlib.pyplot", extra="plot", needed_by="plot()")
    if ax is None:
        height = 1.5 + max(0.4 * min(len(bars), FEW), 0.17 * len(bars))
        ax = pyplot.subplots(figsize=(6.4, height), layout="constrained")[1]
    if not isinstance(ax, pyplot.Axes):
        raise PyramidError(f"ax must be matplotlib's Axes, not {quote(ax)}. Leave it out for new ones.")
    axes: Axes = ax
    reach = [[bar.share - bar.low for bar in bars], [bar.high - bar.share for bar in bars]]
    few, colours = len(bars) <= FEW, [bar.colour for bar in bars]
    names = [bar.name if len(bar.name) <= 40 else f"{bar.name[:39]}…" for bar in bars]
    axes.barh(
        range(len(bars)),
        [bar.share for bar in bars],
        0.6,
        xerr=reach,
        color=colours,
        capsize=3 if few else 0,
        error_kw={"linewidth": 1.5 if few else 1},
    )
    axes.set_yticks(range(len(bars)), names, parse_math=False, fontsize="medium" if few else "small")
    axes.tick_params(labeltop=not few, top=not few)
    axes.axvline(ceiling, color=_AMBER, linestyle="--", clip_on=False)
    axes.xaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    axes.set(xlim=(0, _axis_end(bars, ceiling)), ylim=(len(bars) - 0.4, -0.6), title=title)
    legend = f"Won, with 95% intervals.\nThe dashes are the solver's ceiling, {ceiling:.1%}."
    axes.set_xlabel(legend if bars[0].band is None else f"{legend}\n{BANDS}")
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _axis_end(bars: Sequence[Bar], ceiling: float | None) -> float:
    most = max(ceiling or 0, *(bar.high for bar in bars))
    return next(end for end in (0.02, 0.04, 0.1, 0.2, 0.4, 0.6, 0.8, 1) if most <= end)
