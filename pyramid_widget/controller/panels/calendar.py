"""The calendar of the daily deals, on the sheet "Your record"."""

from collections.abc import Callable, Mapping
from datetime import date, timedelta
from functools import partial

from ...language import N_, _, long_date, ngettext
from ...profile.played import PlayedGame
from ..snapshot import Button, Calendar, CalendarDay, DayResult

_DAY = timedelta(days=1)
# Translators: a month as it heads a calendar.
_MONTHS = (
    N_("January {year}"),
    N_("February {year}"),
    N_("March {year}"),
    N_("April {year}"),
    N_("May {year}"),
    N_("June {year}"),
    N_("July {year}"),
    N_("August {year}"),
    N_("September {year}"),
    N_("October {year}"),
    N_("November {year}"),
    N_("December {year}"),
)
# Translators: a day of the week over a calendar's column, in two or three letters.
_WEEKDAYS = (N_("Mon"), N_("Tue"), N_("Wed"), N_("Thu"), N_("Fri"), N_("Sat"), N_("Sun"))
_KEY = {"won": N_("Won"), "helped": N_("Won with help"), "lost": N_("Lost"), "unfinished": N_("Unfinished")}
_SPOKEN_DAYS = {
    "won": N_("{date}: won"),
    "helped": N_("{date}: won with help"),
    "lost": N_("{date}: lost"),
    "unfinished": N_("{date}: unfinished"),
    "unplayed": N_("{date}: not played"),
}


def month_calendar(
    month: date,
    today: date,
    best_games: Mapping[date, PlayedGame],
    days_in_a_row: int,
    open_day: Callable[[date], None],
    show_month: Callable[[date], None],
) -> Calendar:
    """Return the calendar of the month that starts on the day `month`. No day after today can be opened."""
    month_before = (month - _DAY).replace(day=1)
    month_after = (month + 31 * _DAY).replace(day=1)
    days = []
    for offset in range((month_after - month).days):
        day = month + offset * _DAY
        result = _result_of(best_games.get(day))
        spoken = _(_SPOKEN_DAYS[result], date=long_date(day))
        button = Button(f"day {day}", spoken, partial(open_day, day)) if day <= today else None
        days.append(CalendarDay(day.day, result, day == today, button))

    earlier = Button("month before", _("Earlier month"), partial(show_month, month_before), icon="step-back")
    later = Button("month after", _("Later month"), partial(show_month, month_after), icon="step")
    later.enabled = month_after <= today
    return Calendar(
        title=_("Daily deals"),
        run=ngettext("{count} day in a row", "{count} days in a row", days_in_a_row) if days_in_a_row else "",
        month=_(_MONTHS[month.month - 1], year=str(month.year)),
        turns=[earlier, later],
        weekdays=[_(name) for name in _WEEKDAYS],
        first_weekday=month.weekday(),
        days=days,
        key={result: _(words) for result, words in _KEY.items()},
        note=_(
            "Pick a day to play its deal. For days in a row, begin each deal on its own day, "
            "and play until it is won or lost."
        ),
    )


def _result_of(played: PlayedGame | None) -> DayResult:
    if played is None:
        return "unplayed"
    if played.result == "won":
        return "helped" if played.helped else "won"
    return "lost" if played.result == "lost" else "unfinished"
