"""Several strategies' games on the same deals."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..drawing.markup import html_table, paragraph
from ..engine.errors import PyramidError, counted, listed, quote
from ..strategies import Strategy, StrategyError
from .report import Report
from .result import Result
from .scoresheet import DealKey, Run
from .statistics import Difference, difference, level_with, standings

#: A strategy of a comparison: itself, its name or its place.
Which = Strategy | str | int


class Comparison(Report):
    """How strategies did on the same deals. `comparison[strategy]` is one's Result, also by name or place."""

    _failures: tuple[tuple[str, StrategyError], ...] = ()

    def __init__(self, run: Run, strategies: list[Strategy], failures: Mapping[str, StrategyError]) -> None:
        super().__init__(run, run.logs)
        self._strategies, self._failures = strategies, tuple(failures.items())

    @property
    def failures(self) -> dict[str, StrategyError]:
        """The strategies that `on_error="skip"` left out, by name. An error's `game` is at the fault."""
        return dict(self._failures)

    def ranked(self) -> "Comparison":
        """The same comparison with the most wins first. It shows ranks, and who cannot be told apart."""
        pairs = sorted(
            zip(self._logs, self._strategies, strict=True),
            key=lambda pair: (-sum(pair[0].won), -sum(pair[0].cleared)),
        )
        run = replace(self._run, logs=[log for log, _ in pairs])
        ranked = Comparison(run, [strategy for _, strategy in pairs], self.failures)
        ranked._standings = standings(run.logs)
        return ranked

    def level_with(self, strategy: Which) -> list[str]:
        """The names of the strategies whose difference from this one could be noise."""
        return [self._logs[place].name for place in level_with(self._place(strategy), self._logs)]

    def __getitem__(self, strategy: Which) -> Result:
        return Result(self._run, self._place(strategy))

    def __iter__(self) -> Iterator[Result]:
        return (Result(self._run, place) for place in range(len(self)))

    def __len__(self) -> int:
        return len(self._logs)

    def difference(self, strategy: Which, baseline: Which = 0) -> Difference:
        """How much more often one strategy won than another, with a paired interval."""
        return difference(self._logs[self._place(strategy)], self._logs[self._place(baseline)])

    def find(self, *, won_by: Which, lost_by: Which) -> list[DealKey]:
        """The deals that one strategy won and another lost."""
        winner, loser = self._logs[self._place(won_by)], self._logs[self._place(lost_by)]
        return [deal for deal, won, too in zip(self.deals, winner.won, loser.won, strict=True) if won > too]

    def _place(self, strategy: Which) -> int:
        names = [log.name for log in self._logs]
        if type(strategy) is int and -len(names) <= strategy < len(names):
            return strategy
        if isinstance(strategy, str):
            for name in (strategy, strategy.replace("_", "-")):
                if name in names:
                    return names.index(name)
            if error := self.failures.get(strategy):
                raise PyramidError(f"{strategy} failed, so it has no result. {error}")
        if callable(strategy) and strategy in self._strategies:
            return self._strategies.index(strategy)
        way_out = f"Choose {listed(map(repr, names), 'or')}." if names else "All failed: see .failures."
        raise PyramidError(f"{quote(strategy)} was not compared. {way_out}")

    def _failed(self) -> str:
        return f"{len(self._failures)} of {len(self) + len(self._failures)} failed."

    def __str__(self) -> str:
        failures = [self._failed(), *map(str, self.failures.values())] if self._failures else []
        return "\n".join([super().__str__(), *failures] if self._logs else failures)

    def _repr_html_(self) -> str:
        html = super()._repr_html_() if self._logs else ""
        if self._failures:
            html += paragraph("Its position is in .failures[name].game, for Pyramid to open.", self._failed())
            html += html_table(["Strategy", "Where and why"], self._failures)
        return html

    def __repr__(self) -> str:
        if not self._logs:
            return f"<Comparison: all {len(self._failures)} failed>"
        best = max(self, key=lambda result: result.wins)
        run = f"{len(self)} on {counted(self.games, 'deal')}, {self.rules.name}"
        run += ", interrupted" * self.interrupted + f", {len(self._failures)} more failed" * bool(
            self._failures
        )
        return f"<Comparison of {run}: {best.name} won {best.win_rate:.1%}>"
