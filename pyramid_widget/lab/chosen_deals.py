"""Choosing the deals of a run that can be won, or that have a level. The choice is the same everywhere."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from ..engine.errors import PyramidError, counted
from ..engine.rules import Rules
from ..progress_bar import progress_bar
from ..solver import grade, solve
from ..solver.levels import rare_deals
from .deal_keys import DealKey, start_of

#: The search ends after so many deals in a row that do not fit, which is some seconds' worth.
_MOST_MISSES = 2_000


def chosen_deals(
    keys: Sequence[DealKey], rules: Rules, rows: int, level: int | None, *, is_count: bool, progress: bool
) -> Sequence[DealKey]:
    """Return the deals that have this level or, with None, that can be won.

    They are some of `keys` or, if the user gave only a count, as many numbered deals as there are keys.
    """
    if is_count:
        return _find_deals(len(keys), rules, rows, level, progress)
    chosen = []
    with progress_bar("Choosing", len(keys), "deals", shown=progress) as bar:
        for key in keys:
            if _fits(key, rules, rows, level):
                chosen.append(key)
            bar.update()
    if not chosen:
        wanted = f"has level {level}" if level else "can be won"
        raise PyramidError(
            f"None of those deals {wanted} on {rules.name}. Give others, or a count: deals=100."
        )
    return chosen


def _find_deals(wanted: int, rules: Rules, rows: int, level: int | None, progress: bool) -> Sequence[int]:
    """Return so many deals that fit, in the order of their numbers."""
    stored = rare_deals(rules, rows, level) if level else None
    found = sorted(stored)[:wanted] if stored is not None else _search(wanted, rules, rows, level, progress)
    if len(found) < wanted:
        kind = f"of level {level}" if level else "that can be won"
        way_out = "Ask for no more than that." if found else "Try another level, or other rules."
        raise PyramidError(f"Found {counted(len(found), 'deal')} {kind} on {rules.name}. {way_out}")
    return found


def _search(wanted: int, rules: Rules, rows: int, level: int | None, progress: bool) -> list[int]:
    """Return the first deals that fit, from deal 1. They are fewer than wanted if such deals are too rare."""
    found: list[int] = []
    last_found = 0
    with progress_bar("Choosing", wanted, "deals", shown=progress) as bar:
        for number in count(1):
            if len(found) == wanted or number - last_found > _MOST_MISSES:
                break
            if _fits(number, rules, rows, level):
                found.append(number)
                last_found = number
                bar.update()
    return found


@lru_cache(maxsize=50_000)
def _fits(key: DealKey, rules: Rules, rows: int, level: int | None) -> bool:
    start = start_of(key, rules, rows)
    return bool(solve(start)) and (level is None or grade(start) == level)
