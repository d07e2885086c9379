"""What a result and a comparison share: the table, the chart and the exports."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..drawing.markup import Html, as_html, html_table, paragraph
from ..engine.errors import PyramidError, counted
from ..engine.files import FilePath
from ..engine.layout import ROWS
from ..engine.rules import Rules
from ..exports import to_csv, to_pandas
from .chart import COLOUR_LEGEND, FEW_STRATEGIES, WinRateBar, plot_chart, svg_chart, table_with_bars
from .deal_keys import DealKey, exported
from .ranking import Ranking, level_ranks_text
from .run import Ceiling, Run
from .scoresheet import Scoresheet
from .statistics import as_points, difference, wilson

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

_COLUMNS = ("strategy", "deal", "won", "cards_cleared", "moves", "seconds")


class _Figure(NamedTuple):
    """What one cell of the table says, and the small print that goes with it."""

    main: str
    small_print: str = ""

    def text(self) -> str:
        return f"{self.main} ({self.small_print})" if self.small_print else self.main

    def html(self, gap: str) -> Html:
        if not self.small_print:
            return Html(as_html(self.main))
        small = f'<small style="opacity:.8;white-space:nowrap">{as_html(self.small_print)}</small>'
        return Html(as_html(self.main) + gap + small)


class Summary:
    """Games on the same deals, to be shown or exported. Only a ranked comparison has `rankings`."""

    def __init__(self, run: Run, sheets: list[Scoresheet], rankings: Sequence[Ranking] = ()) -> None:
        self._run = run
        self._sheets = sheets
        self._rankings = rankings
        self._crowded = len(sheets) > FEW_STRATEGIES

    @property
    def rules(self) -> Rules:
        """The rules that the games were played by."""
        return self._run.rules

    @property
    def deals(self) -> Sequence[DealKey]:
        """The deals that were played: their numbers, or the Deal or Position for one that has none."""
        deals = self._run.deals
        return deals if isinstance(deals, range) else tuple(deals)

    @property
    def games(self) -> int:
        """How many games each strategy played."""
        return len(self._run.deals)

    @property
    def interrupted(self) -> bool:
        """Whether the run was stopped before its last deal."""
        return self.games < self._run.planned

    @property
    def winnable(self) -> int:
        """How many of the deals are known to be winnable. The first use solves those that were lost."""
        return self._run.ceiling().winnable

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the chart with matplotlib, on `ax` or on new axes, and return the axes."""
        if not self._sheets:
            raise PyramidError("Every strategy failed, so there is nothing to plot. See .failures.")
        return plot_chart(self._bars(), self.winnable / self.games, self._title(), ax)

    def to_pandas(self) -> "DataFrame":
        """Return a row for each game: strategy, deal, won, cards_cleared, moves (a count), seconds."""
        return to_pandas(_COLUMNS, self._export_rows())

    def to_csv(self, path: FilePath | None = None) -> str | None:
        """Write the rows of `to_pandas` to `path` as CSV. With no path, return them as text."""
        return to_csv(_COLUMNS, self._export_rows(), path)

    def _export_rows(self) -> list[tuple[object, ...]]:
        deals = [exported(deal, number) for number, deal in enumerate(self._run.deals, 1)]
        rows: list[tuple[object, ...]] = []
        for sheet in self._sheets:
            columns = (deals, map(bool, sheet.won), sheet.cleared, sheet.move_counts, sheet.seconds)
            rows += [(sheet.name, *game) for game in zip(*columns, strict=True)]
        return rows

    def _title(self) -> str:
        size = f" of {self._run.rows} rows" if self._run.rows < ROWS else ""
        level = f" at level {self._run.level}" if self._run.level else ""
        return f"{counted(self.games, self._run.noun)}{size}{level} on {self.rules.text}"

    def _bars(self) -> list[WinRateBar]:
        bars = []
        for index, sheet in enumerate(self._sheets):
            low, high = wilson(sheet.wins, self.games)
            bar = WinRateBar(sheet.name, sheet.wins / self.games, low, high)
            if self._rankings:
                ranking = self._rankings[index]
                bar = bar._replace(name=f"{ranking.rank}. {sheet.name}", band=ranking.band)
            bars.append(bar)
        return bars

    def _ceiling_unless_interrupted(self) -> Ceiling | None:
        """Return the ceiling, or None if the user interrupts the solver: the rest is still worth showing."""
        try:
            return self._run.ceiling()
        except KeyboardInterrupt:
            return None

    def _table_row(self, index: int, ceiling: Ceiling | None) -> dict[str, _Figure]:
        """Return one strategy's figures, by the heading of each column."""
        sheet = self._sheets[index]
        cleared = f"{sum(sheet.cleared) / self.games:.1f}"
        low, high = wilson(sheet.wins, self.games)

        row = {}
        if self._rankings:
            row["Rank"] = _Figure(str(self._rankings[index].rank))
        row["Strategy"] = _Figure(sheet.name, "" if self._crowded else f"clears {cleared} cards")
        row["Won"] = _Figure(f"{sheet.wins / self.games:.1%}", f"{100 * low:.1f} to {100 * high:.1f}")
        if self._rankings:
            row["Level with"] = _Figure(level_ranks_text(self._rankings[index], self._rankings))
        elif len(self._sheets) > 1:
            row["Difference"] = _difference_figure(sheet, self._sheets[0]) if index else _Figure("baseline")
        if self._crowded:
            row["Cards"] = _Figure(cleared)
        if ceiling and ceiling.winnable:
            count = "" if self._crowded else f"{sheet.wins:,} of {ceiling.winnable:,}"
            row["Of the winnable"] = _Figure(f"{sheet.wins / ceiling.winnable:.1%}", count)
        else:
            row["Of the winnable"] = _Figure("–", counted(sheet.wins, "win"))
        return row

    def _table(self, ceiling: Ceiling | None) -> tuple[list[str], list[list[_Figure]]]:
        """Return the table's headings, and a row for each strategy."""
        rows = [self._table_row(index, ceiling) for index in range(len(self._sheets))]
        return list(rows[0]), [list(row.values()) for row in rows]

    def _introduction(self, ceiling: Ceiling | None) -> str:
        """Return the sentences above the table: any interrupt, and the ceiling."""
        sentences = []
        if self.interrupted:
            planned = counted(self._run.planned, self._run.noun)
            sentences.append(f"Interrupted after {self.games:,} of {planned}.")
        if ceiling is None:
            sentences.append("Solving was interrupted. Show this again to go on counting the winnable deals.")
        else:
            most = f"{ceiling.winnable:,} ({ceiling.winnable / self.games:.1%})"
            sentences.append(f"The solver, which sees the stock, can win {most}: that is the ceiling.")
            if ceiling.undecided:
                sentences.append(f"It gave up on {ceiling.undecided:,} more.")
        return " ".join(sentences)

    def _legend(self) -> str:
        """Return the sentences below the table."""
        legend = "Ranges are 95% intervals. The cards cleared are an average."
        if self._rankings:
            return f"{legend} “Level with” lists the ranks that these deals cannot tell a strategy from."
        if len(self._sheets) > 1:
            baseline = self._sheets[0].name
            legend += f" A difference is in percentage points, against {baseline} on the same deals."
        if self._crowded:
            legend += " .ranked() puts the best first."
        return legend

    def __eq__(self, other: object) -> bool:
        """Return whether both have the same moves in the same games, whatever the strategies are called."""
        if not isinstance(other, Summary):
            return NotImplemented
        same_deals = self.rules == other.rules and list(self.deals) == list(other.deals)
        return same_deals and self._sheets == other._sheets

    def __str__(self) -> str:
        ceiling = self._ceiling_unless_interrupted()
        headings, rows = self._table(ceiling)
        cells = [headings]
        for row in rows:
            cells.append([figure.text() for figure in row])
        return "\n".join([f"{self._title()}. {self._introduction(ceiling)}", _aligned(cells), self._legend()])

    def _repr_html_(self) -> str:
        ceiling = self._ceiling_unless_interrupted()
        ceiling_share = ceiling.winnable / self.games if ceiling else None
        headings, rows = self._table(ceiling)
        gap = " " if self._crowded else "<br>"
        cells = []
        for row in rows:
            cells.append([figure.html(gap) for figure in row])
        if self._crowded:  # a chart of its own would put each bar a screen away from its figures
            body = table_with_bars(headings, cells, self._bars(), ceiling_share)
        else:
            body = svg_chart(self._bars(), ceiling_share) + html_table(headings, cells)
        legend = self._legend()
        if self._rankings:
            legend += f" {COLOUR_LEGEND}"
        introduction = paragraph(self._introduction(ceiling), f"{self._title()}.")
        return introduction + body + paragraph(Html(f"<small>{as_html(legend)}</small>"))


def _difference_figure(sheet: Scoresheet, baseline: Scoresheet) -> _Figure:
    gap = difference(sheet, baseline)
    low, high = gap.interval
    return _Figure(f"{as_points(gap.value)} {gap.verdict}", f"{as_points(low)} to {as_points(high)}")


def _aligned(rows: list[list[str]]) -> str:
    """Return rows of cells as lines of text, with each column as wide as its widest cell."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        padded = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
        lines.append("  ".join(padded).rstrip())
    return "\n".join(lines)
