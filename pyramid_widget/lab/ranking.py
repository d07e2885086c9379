"""Strategies in order of their wins, and which of them the deals cannot tell apart."""

from collections.abc import Sequence
from typing import NamedTuple

from .scoresheet import Scoresheet
from .statistics import NOISE, difference


class Ranking(NamedTuple):
    """Where one strategy stands among others."""

    #: From 1. Strategies with as many wins share a rank.
    rank: int
    #: The indexes of the others whose difference from this one could be noise.
    level_with: tuple[int, ...]
    #: Neighbours that are all level with each other have the same band.
    band: int


def indexes_level_with(index: int, sheets: Sequence[Scoresheet]) -> tuple[int, ...]:
    """Return the indexes of the strategies whose difference from the one at `index` could be noise."""
    level = []
    for other, sheet in enumerate(sheets):
        if other != index and difference(sheets[index], sheet).verdict == NOISE:
            level.append(other)
    return tuple(level)


def rankings_of(sheets: Sequence[Scoresheet]) -> list[Ranking]:
    """Return a ranking for each scoresheet. They must be in order of their wins, the most first."""
    wins = [sheet.wins for sheet in sheets]
    rankings = []
    band = 0
    first_in_band = 0
    for index, won in enumerate(wins):
        level = indexes_level_with(index, sheets)
        if any(earlier not in level for earlier in range(first_in_band, index)):
            band += 1
            first_in_band = index
        rankings.append(Ranking(wins.index(won) + 1, level, band))
    return rankings


def level_ranks_text(ranking: Ranking, among: Sequence[Ranking]) -> str:
    """Return the ranks of the strategies that cannot be told from this one, as "1–4, 7" or "none".

    The strategy's own rank does not break a span.
    """
    level = {among[index].rank for index in ranking.level_with}
    spans: list[list[int]] = [[]]
    for rank in sorted({other.rank for other in among}):
        if rank in level:
            spans[-1].append(rank)
        elif rank != ranking.rank:
            spans.append([])
    texts = []
    for span in spans:
        if len(span) == 1:
            texts.append(str(span[0]))
        elif span:
            texts.append(f"{span[0]}–{span[-1]}")
    return ", ".join(texts) or "none"
