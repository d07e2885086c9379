"""What a result and a comparison share: the table, the chart and the exports."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..drawing.markup import Html, as_html, html_table, paragraph
from ..engine.errors import PyramidError, counted
from ..engine.layout import ROWS
from ..engine.rules import Rules
from ..exports import to_csv, to_pandas
from ..reading.files import FilePath
from .chart import BANDS, FEW, Bar, crowded_table, plot_chart, svg_chart
from .scoresheet import Ceiling, DealKey, Log, Run
from .statistics import Ranking, difference, level_ranks, points, wilson

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

_COLUMNS = ("strategy", "deal", "won", "cards_cleared")
#: A figure, and the small print that goes with it.
_Cell = tuple[str, str]


class Report:
    """Games on the same deals, to be shown or exported."""

    #: Only a ranked comparison has them.
    _standings: Sequence[Ranking] = ()

    def __init__(self, run: Run, logs: list[Log]) -> None:
        self._run, self._logs = run, logs

    @property
    def rules(self) -> Rules:
        return self._run.rules

    @property
    def deals(self) -> Sequence[DealKey]:
        """The deals that were played: their numbers, or the Deal for one that has none."""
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
        """The chart in matplotlib, on new axes or on `ax`."""
        if not self._logs:
            raise PyramidError("Every strategy failed, so there is nothing to plot. See .failures.")
        return plot_chart(self._bars(), self.winnable / self.games, self._title(), ax)

    def to_pandas(self) -> "DataFrame":
        """A row for each game: strategy, deal, won, cards_cleared."""
        return to_pandas(_COLUMNS, self._games())

    def to_csv(self, path: FilePath | None = None) -> str | None:
        """The rows of `to_pandas` as CSV: written to `path`, or else returned as text."""
        return to_csv(_COLUMNS, self._games(), path)

    def _games(self) -> list[tuple[str, int | str, bool, int]]:
        deals = [deal if isinstance(deal, int) else deal.text for deal in self._run.deals]
        return [
            (log.name, deal, bool(won), cleared)
            for log in self._logs
            for deal, won, cleared in zip(deals, log.won, log.cleared, strict=True)
        ]

    def _title(self) -> str:
        size = f" of {self._run.rows} rows" if self._run.rows < ROWS else ""
        return f"{counted(self.games, 'deal')}{size} on {self.rules.text}"

    @property
    def _crowded(self) -> bool:
        return len(self._logs) > FEW

    def _bars(self) -> list[Bar]:
        wins = {log.name: log.won.count(True) for log in self._logs}
        bars = [Bar(name, won / self.games, *wilson(won, self.games)) for name, won in wins.items()]
        for place, (rank, _, band) in enumerate(self._standings):
            bars[place] = bars[place]._replace(name=f"{rank}. {bars[place].name}", band=band)
        return bars

    def _ceiling(self) -> Ceiling | None:
        """None if the wait for the solver was interrupted: the rest is still worth showing."""
        try:
            return self._run.ceiling()
        except KeyboardInterrupt:
            return None

    def _columns(self, ceiling: Ceiling | None) -> dict[str, list[_Cell]]:
        logs, most = self._logs, ceiling.winnable if ceiling else 0
        columns: dict[str, list[_Cell]] = {}
        if self._standings:
            columns["Rank"] = [(str(standing.rank), "") for standing in self._standings]
        cleared = [f"{sum(log.cleared) / self.games:.1f}" for log in logs]
        columns["Strategy"] = [
            (log.name, "" if self._crowded else f"clears {cards} cards")
            for log, cards in zip(logs, cleared, strict=True)
        ]
        columns["Won"] = [
            (f"{b.share:.1%}", f"{100 * b.low:.1f} to {100 * b.high:.1f}") for b in self._bars()
        ]
        if self._standings:
            columns["Level with"] = [(level_ranks(one, self._standings), "") for one in self._standings]
        elif len(logs) > 1:
            columns["Difference"] = [("baseline", ""), *(_against(log, logs[0]) for log in logs[1:])]
        if self._crowded:
            columns["Cards"] = [(cards, "") for cards in cleared]
        columns["Of the winnable"] = [
            (f"{wins / most:.1%}", "" if self._crowded else f"{wins:,} of {most:,}")
            if most
            else ("–", counted(wins, "win"))
            for wins in (log.won.count(True) for log in logs)
        ]
        return columns

    def _notes(self, ceiling: Ceiling | None) -> list[str]:
        notes = []
        if self.interrupted:
            notes.append(f"Interrupted after {self.games:,} of {counted(self._run.planned, 'deal')}.")
        if ceiling is None:
            notes.append("Solving was interrupted. Show this again to go on counting the winnable deals.")
        else:
            most = f"{ceiling.winnable:,} ({ceiling.winnable / self.games:.1%})"
            notes.append(f"The solver, which sees the stock, can win {most}: that is the ceiling.")
            if ceiling.undecided:
                notes.append(f"It gave up on {ceiling.undecided:,} more.")
        return notes

    def _legend(self) -> str:
        legend = "Ranges are 95% intervals. The cards cleared are an average."
        if self._standings:
            return f"{legend} “Level with” lists the ranks that these deals cannot tell a strategy from."
        if len(self._logs) > 1:
            legend += (
                f" A difference is in percentage points, against {self._logs[0].name} on the same deals."
            )
        return legend + " .ranked() puts the best first." * self._crowded

    def __eq__(self, other: object) -> bool:
        """The same moves in the same games, whatever the strategies are called."""
        if not isinstance(other, Report):
            return NotImplemented
        return (self.rules, self._logs) == (other.rules, other._logs) and [*self.deals] == [*other.deals]

    def __str__(self) -> str:
        ceiling = self._ceiling()
        columns = self._columns(ceiling)
        rows = zip(*columns.values(), strict=True)
        lines = [
            [*columns],
            *([f"{main} ({small})" if small else main for main, small in row] for row in rows),
        ]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        table = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        return "\n".join([" ".join([f"{self._title()}.", *self._notes(ceiling)]), *table, self._legend()])

    def _repr_html_(self) -> str:
        ceiling = self._ceiling()
        bars, most = self._bars(), ceiling.winnable / self.games if ceiling else None
        gap = " " if self._crowded else "<br>"
        columns = {
            title: [_cell_html(cell, gap) for cell in cells]
            for title, cells in self._columns(ceiling).items()
        }
        if self._crowded:  # a chart of its own would put each bar a screen away from its figures
            body = crowded_table(columns, bars, most)
        else:
            body = svg_chart(bars, most) + html_table(list(columns), zip(*columns.values(), strict=True))
        legend = self._legend() + f" {BANDS}" * bool(self._standings)
        return (
            paragraph(" ".join(self._notes(ceiling)), f"{self._title()}.")
            + body
            + paragraph(Html(f"<small>{as_html(legend)}</small>"))
        )


def _against(log: Log, baseline: Log) -> _Cell:
    gap = difference(log, baseline)
    low, high = gap.interval
    return f"{points(gap.value)} {gap.verdict}", f"{points(low)} to {points(high)}"


def _cell_html(cell: _Cell, gap: str) -> Html:
    main, small = cell
    small_print = (
        f'{gap}<small style="opacity:.8;white-space:nowrap">{as_html(small)}</small>' if small else ""
    )
    return Html(as_html(main) + small_print)
