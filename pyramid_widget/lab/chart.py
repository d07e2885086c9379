"""Win rates as bars, with their intervals and the solver's ceiling."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from ..drawing.markup import Html
from ..engine.errors import PyramidError, quote
from ..extras import import_extra

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: More strategies than this get one tight line each.
FEW_STRATEGIES = 8
COLOUR_LEGEND = "Neighbours in one colour cannot be told apart."

#: They stand out from white and from black.
_GREEN, _BLUE, _AMBER = "#2f9e6e", "#5b8fd9", "#c98200"
_ROW_HEIGHT = 38
_LONGEST_NAME = 40


class WinRateBar(NamedTuple):
    """A strategy's share of wins, and the two ends of its interval."""

    name: str
    share: float
    low: float
    high: float
    #: In a ranking, neighbours that cannot be told apart have the same band.
    band: int | None = None

    @property
    def colour(self) -> str:
        """The bar's colour. It is green, but in a ranking the bands are green and blue by turns."""
        return _BLUE if self.band and self.band % 2 else _GREEN


def svg_chart(bars: Sequence[WinRateBar], ceiling: float | None) -> str:
    """Return the bars as SVG. Lengths are percentages, so the words keep their size on a narrow screen."""
    end = _axis_end(bars, ceiling)
    top = 0 if ceiling is None else 20
    bottom = top + _ROW_HEIGHT * len(bars)

    def x(share: float) -> str:
        return f"{99.6 * share / end:.2f}%"

    def line(x1: float, y1: int, x2: float, y2: int, stroke: str = 'stroke="currentColor"') -> str:
        return f'<line x1="{x(x1)}" y1="{y1}" x2="{x(x2)}" y2="{y2}" stroke-width="1.5" {stroke}/>'

    def text(words: str, share: float, y: int, anchor: str) -> str:
        return f'<text x="{x(share)}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'

    parts = []
    if ceiling is not None:
        parts.append(line(ceiling, 18, ceiling, bottom, f'stroke="{_AMBER}" stroke-dasharray="4 3"'))
        parts.append(text(f"ceiling {ceiling:.1%}", ceiling, 12, "end" if ceiling > end / 2 else "start"))
    for index, bar in enumerate(bars):
        y = top + _ROW_HEIGHT * index
        parts += [
            text(f"{bar.name}: {bar.share:.1%}", 0, y + 13, "start"),
            f'<rect y="{y + 18}" width="{x(end)}" height="14" rx="2" opacity=".08"/>',
            f'<rect y="{y + 18}" width="{x(bar.share)}" height="14" rx="2" fill="{bar.colour}"/>',
            line(bar.low, y + 25, bar.high, y + 25),
            line(bar.low, y + 21, bar.low, y + 29),
            line(bar.high, y + 21, bar.high, y + 29),
        ]
    ticks = [(0, "start"), (end / 2, "middle"), (end, "end")]
    axis = "".join(text(f"{share:.0%}", share, bottom + 10, anchor) for share, anchor in ticks)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="100%" height="{bottom + 14}" fill="currentColor" '
        f'style="display:block;max-width:36em;height:{bottom + 14}px;margin:.6em 0" font-size="13" '
        'role="img" aria-label="A bar for each win rate. The table below has the figures.">'
        f'{"".join(parts)}<g font-size="11" opacity=".8">{axis}</g></svg>'
    )


def table_with_bars(
    headings: list[str], rows: Sequence[Sequence[Html]], bars: Sequence[WinRateBar], ceiling: float | None
) -> str:
    """Return table and chart in one: a line for each strategy, with its bar after its name."""
    end = _axis_end(bars, ceiling)
    name_column = headings.index("Strategy")

    def row_html(tag: str, row: Sequence[str], chart: str) -> str:
        cells = list(row)
        wrapping = "width:max-content;max-width:15em;white-space:normal;overflow-wrap:anywhere"
        cells[name_column] = f'<div style="{wrapping}">{cells[name_column]}</div>'
        cells.insert(name_column + 1, chart)
        style = "text-align:left;padding:.15em .6em;max-width:none;white-space:nowrap"
        return "<tr>" + "".join(f'<{tag} style="{style}">{cell}</{tag}>' for cell in cells) + "</tr>"

    axis = f'<div style="display:flex;justify-content:space-between"><b>0%</b><b>{end:.0%}</b></div>'
    head = row_html("th", headings, axis)
    body = ""
    for row, bar in zip(rows, bars, strict=True):
        body += row_html("td", row, _one_bar_svg(bar, end, ceiling))
    return (
        '<div style="overflow-x:auto"><table style="border-collapse:collapse;table-layout:auto">'
        f"<thead>{head}</thead><tbody>{body}</tbody></table></div>"
    )


def _one_bar_svg(bar: WinRateBar, axis_end: float, ceiling: float | None) -> str:
    """Return one bar as SVG, small enough for a table's cell."""

    def x(share: float) -> str:
        return f"{100 * share / axis_end:.1f}%"

    dashes = ""
    if ceiling is not None:
        stroke = f'stroke="{_AMBER}" stroke-width="2" stroke-dasharray="4 3"'
        dashes = f'<line x1="{x(ceiling)}" x2="{x(ceiling)}" y2="16" {stroke}/>'
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" height="16" aria-hidden="true" '
        'style="display:block;width:clamp(90px,22vw,260px);max-width:none;height:16px">'
        f'<rect y="2" width="{x(bar.share)}" height="12" rx="2" fill="{bar.colour}"/>'
        f'<line x1="{x(bar.low)}" x2="{x(bar.high)}" y1="8" y2="8" stroke="currentColor" stroke-width="1.5"/>'
        f"{dashes}</svg>"
    )


def plot_chart(bars: Sequence[WinRateBar], ceiling: float, title: str, ax: "Axes | None") -> "Axes":
    """Draw the bars with matplotlib, on `ax` or on new axes, and return the axes."""
    pyplot = import_extra("matplotlib.pyplot", extra="plot", needed_by="plot()")
    if ax is None:
        height = 1.5 + max(0.4 * min(len(bars), FEW_STRATEGIES), 0.17 * len(bars))
        _figure, ax = pyplot.subplots(figsize=(6.4, height), layout="constrained")
    if not isinstance(ax, pyplot.Axes):
        raise PyramidError(f"ax must be matplotlib's Axes, not {quote(ax)}. Leave it out for new ones.")
    axes: Axes = ax
    crowded = len(bars) > FEW_STRATEGIES
    below = [bar.share - bar.low for bar in bars]
    above = [bar.high - bar.share for bar in bars]
    axes.barh(
        range(len(bars)),
        [bar.share for bar in bars],
        height=0.6,
        xerr=[below, above],
        color=[bar.colour for bar in bars],
        capsize=0 if crowded else 3,
        error_kw={"linewidth": 1 if crowded else 1.5},
    )
    names = [_shortened_name(bar.name) for bar in bars]
    axes.set_yticks(range(len(bars)), names, parse_math=False, fontsize="small" if crowded else "medium")
    axes.tick_params(labeltop=crowded, top=crowded)
    axes.axvline(ceiling, color=_AMBER, linestyle="--", clip_on=False)
    axes.xaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    axes.set(xlim=(0, _axis_end(bars, ceiling)), ylim=(len(bars) - 0.4, -0.6), title=title)
    legend = f"Won, with 95% intervals.\nThe dashes are the solver's ceiling, {ceiling:.1%}."
    if bars[0].band is not None:
        legend += f"\n{COLOUR_LEGEND}"
    axes.set_xlabel(legend)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _shortened_name(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _axis_end(bars: Sequence[WinRateBar], ceiling: float | None) -> float:
    """Return the smallest round share that has room for every interval and for the ceiling."""
    highest = max(ceiling or 0, *(bar.high for bar in bars))
    return min(end for end in (0.02, 0.04, 0.1, 0.2, 0.4, 0.6, 0.8, 1) if highest <= end)
