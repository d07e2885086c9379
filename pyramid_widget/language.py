"""The language that a player reads.

Mark each whole sentence where it is written, with named blanks. Call these functions when the words are
needed, never at import: two boards in one kernel can differ.
"""

from collections.abc import Iterable
from datetime import date
from gettext import NullTranslations

_ENGLISH = NullTranslations()


def _catalogue() -> NullTranslations:
    return _ENGLISH


def _(message: str, /, **blanks: object) -> str:
    """A sentence with its blanks filled. An int is written as a quantity, so give a deal's number as text.

    >>> _("{card} scores {points}.", card="K♠", points=1290)
    'K♠ scores 1,290.'
    """
    return _fill(_catalogue().gettext(message), blanks)


def ngettext(one: str, many: str, count: int, /, **blanks: object) -> str:
    """The sentence that fits `count`, which is also a blank.

    >>> ngettext("{count} move", "{count} moves", 2)
    '2 moves'
    """
    return _fill(_catalogue().ngettext(one, many, count), blanks | {"count": count})


def pgettext(context: str, message: str, /, **blanks: object) -> str:
    """Like `_`, for words that have more than one meaning, such as "Back"."""
    return _fill(_catalogue().pgettext(context, message), blanks)


def N_(message: str) -> str:
    """Marks a message in a constant. Pass it to `_` where it is shown."""
    return message


def number(value: int) -> str:
    return f"{value:,}".replace(",", pgettext("between thousands", ","))


def percent(share: float, decimals: int = 0) -> str:
    """
    >>> percent(0.256, 1)
    '25.6%'
    """
    return _("{number}%", number=f"{100 * share:.{decimals}f}".replace(".", pgettext("decimal mark", ".")))


def long_date(day: date) -> str:
    """
    >>> long_date(date(2026, 3, 9))
    '9 March 2026'
    """
    months = _("January February March April May June July August September October November December")
    return _("{day} {month} {year}", day=day.day, month=months.split()[day.month - 1], year=str(day.year))


def all_of(items: Iterable[str]) -> str:
    """
    >>> all_of(["2♦", "5♣", "9♥"])
    '2♦, 5♣ and 9♥'
    """
    *rest, last = items
    return _("{first} and {last}", first=", ".join(rest), last=last) if rest else last


def one_of(items: Iterable[str]) -> str:
    *rest, last = items
    return _("{first} or {last}", first=", ".join(rest), last=last) if rest else last


def _fill(message: str, blanks: dict[str, object]) -> str:
    written = {name: number(value) if type(value) is int else value for name, value in blanks.items()}
    return message.format_map(written) if blanks else message
