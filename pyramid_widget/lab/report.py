"""What a result and a comparison share: the table, the chart and the exports."""

import csv
import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..drawing.markup import Html, as_html, html_table, paragraph
from ..engine.errors import counted
from ..engine.rules import Rules
from ..engine.text.files import FilePath, write_text
from .chart import Bar, plot_chart, svg_chart
from .scoresheet import Ceiling, DealKey, Log, Run
from .spreading import extra
from .statistics import Difference, points, wilson

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

_COLUMNS = ("strategy", "deal", "won", "cards_cleared")
#: A figure, and the small print that goes with it.
_Cell = tuple[str, str]


class Report:
    """Games on the same deals, to be shown or exported."""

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
        return plot_chart(self._bars(), self.winnable / self.games, self._title(), ax)

    def to_pandas(self) -> "DataFrame":
        """A row for each game: strategy, deal, won, cards_cleared."""
        frame: DataFrame = extra("pandas", "pandas", "to_pandas()").DataFrame(self._games(), columns=_COLUMNS)
        return frame

    def to_csv(self, path: FilePath | None = None) -> str | None:
        """The rows of `to_pandas` as CSV: written to `path`, or else returned as text."""
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\r\n")
        writer.writerow(_COLUMNS)
        writer.writerows((no_formula(name), *rest) for name, *rest in self._games())
        if path is None:
            return text.getvalue()
        write_text(path, text.getvalue())
        return None

    def _games(self) -> list[tuple[str, int | str, bool, int]]:
        deals = [deal if isinstance(deal, int) else str(deal) for deal in self._run.deals]
        return [
            (log.name, deal, bool(won), cleared)
            for log in self._logs
            for deal, won, cleared in zip(deals, log.won, log.cleared, strict=True)
        ]

    def _title(self) -> str:
        rules = repr(self.rules) if self.rules.name == "custom" else self.rules.name
        return f"{counted(self.games, 'deal')} on {rules}"

    def _bars(self) -> list[Bar]:
        wins = {log.name: log.won.count(True) for log in self._logs}
        return [Bar(name, won / self.games, *wilson(won, self.games)) for name, won in wins.items()]

    def _ceiling(self) -> Ceiling | None:
        """None if the wait for the solver was interrupted: the rest is still worth showing."""
        try:
            return self._run.ceiling()
        except KeyboardInterrupt:
            return None

    def _table(self, ceiling: Ceiling | None) -> tuple[list[str], list[list[_Cell]]]:
        first, rows, most = self._logs[0], [], ceiling.winnable if ceiling else 0
        for log, bar in zip(self._logs, self._bars(), strict=True):
            wins, gap = log.won.count(True), difference(log, first)
            low, high = gap.interval
            against = f"{points(gap.value)} {gap.verdict}", f"{points(low)} to {points(high)}"
            rows.append(
                [
                    (log.name, f"clears {sum(log.cleared) / self.games:.1f} cards"),
                    (f"{bar.share:.1%}", f"{100 * bar.low:.1f} to {100 * bar.high:.1f}"),
                    *([] if len(self._logs) == 1 else [("baseline", "")] if log is first else [against]),
                    (f"{wins / most:.1%}", f"{wins:,} of {most:,}") if most else ("–", counted(wins, "win")),
                ]
            )
        gaps = ["Difference"] * (len(self._logs) > 1)
        return ["Strategy", "Won", *gaps, "Of the winnable"], rows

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
        legend = "Ranges are 95% intervals. The cards cleared are an average, out of 28."
        if len(self._logs) > 1:
            legend += (
                f" A difference is in percentage points, against {self._logs[0].name} on the same deals."
            )
        return legend

    def __eq__(self, other: object) -> bool:
        """The same moves in the same games, whatever the strategies are called."""
        if not isinstance(other, Report):
            return NotImplemented
        return (self.rules, self._logs) == (other.rules, other._logs) and [*self.deals] == [*other.deals]

    def __str__(self) -> str:
        ceiling = self._ceiling()
        header, rows = self._table(ceiling)
        lines = [header, *([f"{main} ({small})" if small else main for main, small in row] for row in rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        table = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        return "\n".join([" ".join([f"{self._title()}.", *self._notes(ceiling)]), *table, self._legend()])

    def _repr_html_(self) -> str:
        ceiling = self._ceiling()
        header, rows = self._table(ceiling)
        cells = [[Html(as_html(main) + _small_print(small)) for main, small in row] for row in rows]
        return (
            paragraph(" ".join(self._notes(ceiling)), f"{self._title()}.")
            + svg_chart(self._bars(), ceiling.winnable / self.games if ceiling else None)
            + html_table(header, cells)
            + paragraph(Html(f"<small>{as_html(self._legend())}</small>"))
        )


def difference(log: Log, baseline: Log) -> Difference:
    gaps = [won - too for won, too in zip(log.won, baseline.won, strict=True)]
    return Difference(log.name, baseline.name, gaps.count(1), gaps.count(-1), len(gaps))


def _small_print(text: str) -> str:
    return f'<br><small style="opacity:.8;white-space:nowrap">{as_html(text)}</small>' if text else ""


def no_formula(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@") or text[:1] in tuple("\t\r") else text
