"""Several strategies' games on the same deals."""

from collections.abc import Iterator

from ..engine.errors import PyramidError, counted, listed, quote
from ..strategies import Strategy
from .report import Report, difference
from .result import Result
from .scoresheet import DealKey, Run
from .statistics import Difference

#: A strategy of a comparison: itself, its name or its place.
Which = Strategy | str | int


class Comparison(Report):
    """How strategies did on the same deals. `comparison[strategy]` is one's Result, also by name or place."""

    def __init__(self, run: Run, strategies: list[Strategy]) -> None:
        super().__init__(run, run.logs)
        self._strategies = strategies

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
        if callable(strategy) and strategy in self._strategies:
            return self._strategies.index(strategy)
        raise PyramidError(f"{quote(strategy)} was not compared. Choose {listed(map(repr, names), 'or')}.")

    def __repr__(self) -> str:
        best = max(self, key=lambda result: result.wins)
        run = f"{len(self)} on {counted(self.games, 'deal')}, {self.rules.name}"
        return (
            f"<Comparison of {run}{', interrupted' * self.interrupted}: {best.name} won {best.win_rate:.1%}>"
        )
