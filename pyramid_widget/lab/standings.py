"""Who is ahead of whom, and whom the deals played cannot tell apart."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from .scoresheet import Log
from .statistics import NOISE, Difference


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
