"""Several strategies' games on the same deals."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..drawing.markup import html_table, paragraph
from ..engine.errors import PyramidError, counted, listed, quote
from ..strategies import Strategy, StrategyError
from .deal_keys import DealKey
from .ranking import Ranking, indexes_level_with, rankings_of
from .result import Result
from .run import Run
from .scoresheet import Scoresheet
from .statistics import Difference, difference
from .summary import Summary

#: A strategy of a comparison: itself, its name or its index.
Which = Strategy | str | int


class Comparison(Summary):
    """How strategies did on the same deals. `comparison[strategy]` is one's Result, also by name or index."""

    def __init__(
        self,
        run: Run,
        strategies: list[Strategy],
        failures: Mapping[str, StrategyError],
        rankings: Sequence[Ranking] = (),
    ) -> None:
        super().__init__(run, run.sheets, rankings)
        self._strategies = strategies
        self._failures = failures

    @property
    def failures(self) -> dict[str, StrategyError]:
        """The error of each strategy that `on_error="skip"` left out, by the strategy's name.

        An error's `game` stands where the strategy went wrong.
        """
        return dict(self._failures)

    def ranked(self) -> "Comparison":
        """Return the same comparison with the most wins first. It shows who cannot be told apart."""

        def merit(index: int) -> tuple[int, int]:
            return self._sheets[index].wins, sum(self._sheets[index].cleared)

        order = sorted(range(len(self)), key=merit, reverse=True)
        sheets = [self._sheets[index] for index in order]
        strategies = [self._strategies[index] for index in order]
        return Comparison(replace(self._run, sheets=sheets), strategies, self._failures, rankings_of(sheets))

    def level_with(self, strategy: Which) -> list[str]:
        """Return the names of the strategies whose difference from this one could be noise."""
        level = indexes_level_with(self._index_of(strategy), self._sheets)
        return [self._sheets[index].name for index in level]

    def difference(self, strategy: Which, baseline: Which = 0) -> Difference:
        """Return how much more often one strategy won than another, with a paired interval."""
        return difference(self._sheet_of(strategy), self._sheet_of(baseline))

    def find(self, *, won_by: Which, lost_by: Which) -> list[DealKey]:
        """Return the deals that one strategy won and another lost."""
        winner = self._sheet_of(won_by)
        loser = self._sheet_of(lost_by)
        return [deal for index, deal in enumerate(self.deals) if winner.won[index] and not loser.won[index]]

    def __getitem__(self, strategy: Which) -> Result:
        return Result(self._run, self._sheet_of(strategy))

    def __iter__(self) -> Iterator[Result]:
        return (Result(self._run, sheet) for sheet in self._sheets)

    def __len__(self) -> int:
        return len(self._sheets)

    def _sheet_of(self, strategy: Which) -> Scoresheet:
        return self._sheets[self._index_of(strategy)]

    def _index_of(self, strategy: Which) -> int:
        """Return a strategy's index in the comparison, or raise if it has no result here."""
        names = [sheet.name for sheet in self._sheets]
        if type(strategy) is int and -len(names) <= strategy < len(names):
            return strategy % len(names)
        if isinstance(strategy, str):
            for name in (strategy, strategy.replace("_", "-")):
                if name in names:
                    return names.index(name)
            if strategy in self._failures:
                raise PyramidError(f"{strategy} failed, so it has no result. {self._failures[strategy]}")
        if callable(strategy) and strategy in self._strategies:
            return self._strategies.index(strategy)
        way_out = f"Choose {listed(map(repr, names), 'or')}." if names else "All failed: see .failures."
        raise PyramidError(f"{quote(strategy)} was not compared. {way_out}")

    def _failure_count_text(self) -> str:
        return f"{len(self._failures)} of {len(self) + len(self._failures)} failed."

    def __str__(self) -> str:
        lines = []
        if self._sheets:
            lines.append(super().__str__())
        if self._failures:
            lines.append(self._failure_count_text())
            lines += [str(error) for error in self._failures.values()]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        html = super()._repr_html_() if self._sheets else ""
        if self._failures:
            advice = "Its position is in .failures[name].game, for Pyramid to open."
            html += paragraph(advice, self._failure_count_text())
            html += html_table(["Strategy", "Where and why"], self._failures.items())
        return html

    def __repr__(self) -> str:
        if not self._sheets:
            return f"<Comparison: all {len(self._failures)} failed>"
        about = [f"{len(self)} on {counted(self.games, self._run.noun)}", self.rules.name]
        if self.interrupted:
            about.append("interrupted")
        if self._failures:
            about.append(f"{len(self._failures)} more failed")
        best = max(self, key=lambda result: result.wins)
        return f"<Comparison of {', '.join(about)}: {best.name} won {best.win_rate:.1%}>"
