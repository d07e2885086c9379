"""95% intervals for a win rate and for a difference of two, and the ranks that they can tell apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import sqrt
from typing import NamedTuple

from ..drawing.markup import paragraph
from ..engine.errors import counted
from .scoresheet import Log

NOISE = "could be noise"
_Z = 1.959963984540054


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's score interval for a share.

    >>> [round(end, 3) for end in wilson(30, 100)]
    [0.219, 0.396]
    """
    middle = wins + _Z**2 / 2
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    low, high = (middle - reach) / (games + _Z**2), (middle + reach) / (games + _Z**2)
    return (low if wins else 0.0), (high if wins < games else 1.0)


def paired(gained: int, lost: int, games: int) -> tuple[float, float]:
    """Bonett and Price's interval for a paired difference of shares.

    It is the normal interval after one deal is added each way, which keeps it honest when few deals differ.
    """
    up, down = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    reach = _Z * sqrt((up + down - (up - down) ** 2) / (games + 2))
    return max(up - down - reach, -1.0), min(up - down + reach, 1.0)


def points(share: float) -> str:
    """A difference of shares in percentage points, with its sign.

    >>> points(0.0312), points(-0.0004), points(0)
    ('+3.1', '−0.04', '0')
    """
    decimals = 2 if abs(share) < 0.001 else 1  # or an interval that leaves out zero would seem to touch it
    return f"{100 * share:+.{decimals}f}".replace("-", "−") if share else "0"


@dataclass(frozen=True, repr=False)
class Difference:
    """How much more often `strategy` won than `baseline` did, on the same deals."""

    strategy: str
    baseline: str
    #: How many deals only the strategy won, and how many only the baseline won.
    gained: int
    lost: int
    games: int

    @property
    def value(self) -> float:
        """The difference of the win rates, as a share."""
        return (self.gained - self.lost) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% paired interval, as shares."""
        return paired(self.gained, self.lost, self.games)

    @property
    def verdict(self) -> str:
        """Either "better" or "worse", or "could be noise" when the interval holds zero."""
        low, high = self.interval
        return "better" if low > 0 else "worse" if high < 0 else NOISE

    def __str__(self) -> str:
        low, high = self.interval
        return f"{points(self.value)} points ({points(low)} to {points(high)}), {self.verdict}"

    def __repr__(self) -> str:
        return f"<Difference: {self.strategy} against {self.baseline}, {self}>"

    def _repr_html_(self) -> str:
        split = (
            f"Of {counted(self.games, 'deal')}, {self.gained:,} were won only by {self.strategy} "
            f"and {self.lost:,} only by {self.baseline}."
        )
        return paragraph(f"{self}. {split}", f"{self.strategy} against {self.baseline}:")


class Ranking(NamedTuple):
    #: From 1. Strategies with as many wins share a rank.
    rank: int
    #: The places of the others whose difference from this one could be noise.
    level: tuple[int, ...]
    #: Neighbours that are all level with each other have the same band.
    band: int


def difference(log: Log, baseline: Log) -> Difference:
    won, too = int.from_bytes(log.won), int.from_bytes(baseline.won)
    return Difference(
        log.name, baseline.name, (won & ~too).bit_count(), (too & ~won).bit_count(), len(log.won)
    )


def level_with(place: int, logs: Sequence[Log]) -> tuple[int, ...]:
    others = (other for other in range(len(logs)) if other != place)
    return tuple(other for other in others if difference(logs[place], logs[other]).verdict == NOISE)


def standings(logs: Sequence[Log]) -> list[Ranking]:
    """For logs that are in order of their wins, the most first."""
    wins = [log.won.count(True) for log in logs]
    found: list[Ranking] = []
    band = first_in_band = 0
    for place, won in enumerate(wins):
        level = level_with(place, logs)
        if not set(level).issuperset(range(first_in_band, place)):
            band, first_in_band = band + 1, place
        found.append(Ranking(wins.index(won) + 1, level, band))
    return found


def level_ranks(standing: Ranking, among: Sequence[Ranking]) -> str:
    """The ranks that a strategy is level with, as "1–4, 7". Its own rank does not break a run."""
    level = {among[place].rank for place in standing.level}
    ranks = sorted({other.rank for other in among})
    runs = [list(run) for kept, run in groupby(ranks, lambda r: r in level or r == standing.rank) if kept]
    ends = [[rank for rank in run if rank in level] for run in runs]
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in ends if run) or "none"
