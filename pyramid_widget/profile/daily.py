"""The player's results in the daily deals, which are worked out from their stored games."""

from collections.abc import Iterable
from datetime import date, timedelta

from .played import PlayedGame

_DAY = timedelta(days=1)
_WORST_FIRST = ("unfinished", "lost", "won")


def best_by_day(games: Iterable[PlayedGame]) -> dict[date, PlayedGame]:
    """Return the best game at each day's deal, under any rules. Of two as good, it is the later."""
    best: dict[date, PlayedGame] = {}
    for played in games:
        day = played.day
        if day and (day not in best or _merit(played) >= _merit(best[day])):
            best[day] = played
    return best


def days_in_a_row(games: Iterable[PlayedGame], today: date) -> int:
    """Return how many days in a row count, up to today; or up to yesterday, while today does not count yet.

    A day counts once the player has finished a game at its deal, won or lost, under any rules and with or
    without help. They must have begun that game in time: a day that is made up later does not count.
    """
    counted = {played.day for played in games if played.stored.is_over and _was_begun_in_time(played)}
    day = today if today in counted else today - _DAY
    count = 0
    while day in counted:
        count += 1
        day -= _DAY
    return count


def _was_begun_in_time(played: PlayedGame) -> bool:
    """Return whether a game at a day's deal had its first move on that day, in local time.

    The day before will do, since a link may come from a time zone that is ahead.
    """
    day = played.day
    started = played.started if day else None
    return bool(day and started and (day - started.date()).days in (0, 1))


def _merit(played: PlayedGame) -> tuple[int, bool]:
    return _WORST_FIRST.index(played.result), not played.helped
