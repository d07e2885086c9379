"""Days, as they name deals."""

import datetime

from .errors import PyramidError, quote


def today() -> datetime.date:
    """Return the date where Python runs. On the site, that is the date in the visitor's own time zone."""
    return datetime.date.today()


def checked_day(given: object) -> datetime.date:
    """Return a user's date, which may be text such as "2027-01-31". A datetime gives its own date."""
    if isinstance(given, str):
        try:
            return datetime.date.fromisoformat(given)
        except ValueError:
            raise PyramidError(
                f"{quote(given)} is not a date. Write year, month and day: 2027-01-31."
            ) from None
    if not isinstance(given, datetime.date):
        raise PyramidError(f"{quote(given)} is not a date. Give one such as datetime.date(2027, 1, 31).")
    return datetime.date(given.year, given.month, given.day)
