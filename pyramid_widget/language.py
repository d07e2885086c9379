"""The words that a player reads, in the language that they are read in.

Mark each whole sentence where it is written, with named blanks. Call these functions when the words are
needed, never at import: two boards in one kernel can differ.

Babel extracts the messages, so give these functions literal strings, and call them outside f-strings. A blank
holds only a card's label, a move, a number or a name. A `# Translators:` comment on the line above a message
goes into each language's file.

Every language's code here has been checked already. `translations.choice` checks what a user gives.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache, partial
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

#: The languages that come with the package: `es.po` to edit, and `es.mo`, which is compiled from it.
FOLDER = Path(__file__).with_name("locale")
ENGLISH = "en"

#: The compiled messages of the languages that the user has added, by code.
_added: dict[str, bytes] = {}
# Not in the context variable, since a kernel may run each cell in a context of its own.
_default = ENGLISH
_spoken: ContextVar[str | None] = ContextVar("language", default=None)


def set_default_language(code: str) -> None:
    """Translate into this language from now on, except inside `speaking`."""
    global _default
    _default = code


def current_language() -> str:
    """Return the code of the language that text is translated into now."""
    return _spoken.get() or _default


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    """Translate into this language until the block ends, in this thread only. None changes nothing."""
    token = _spoken.set(code or _spoken.get())
    try:
        yield
    finally:
        _spoken.reset(token)


def plain_code(text: str) -> str:
    """Return a language's code as this package spells it.

    >>> plain_code("pt_BR")
    'pt-br'
    """
    return text.strip().lower().replace("_", "-")


def installed_files(suffix: str) -> dict[str, Path]:
    """Return the package's ".po" or ".mo" files, by their language's code."""
    return {plain_code(path.stem): path for path in FOLDER.glob(f"*{suffix}")}


def known_codes() -> list[str]:
    """Return the code of every language that is installed or was added, English first."""
    others = {*installed_files(".mo"), *_added} - {ENGLISH}
    return [ENGLISH, *sorted(others)]


def add_messages(code: str, compiled: bytes) -> None:
    """Use the contents of a .mo file for this language, in place of any that it had."""
    _added[code] = compiled
    _catalogue.cache_clear()


def compiled_messages(code: str) -> bytes:
    """Return the contents of the .mo file of a language other than English."""
    if code in _added:
        return _added[code]
    return installed_files(".mo")[code].read_bytes()


@cache
def _catalogue(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    return GNUTranslations(BytesIO(compiled_messages(code)))


def _(message: str, /, **blanks: object) -> str:
    """Translate a sentence and fill its blanks.

    An int is written as a quantity, so give a deal's number as text.

    >>> _("{card} scores {points}.", card="K♠", points=1290)
    'K♠ scores 1,290.'
    """
    if not message:  # gettext would answer with the file's header
        return ""
    translation = _catalogue(current_language()).gettext(message)
    if translation != message and fault_in(translation, message):
        translation = message
    return _fill(translation, blanks)


def ngettext(one: str, many: str, count: int, /, **blanks: object) -> str:
    """Translate the form of a sentence that fits `count`, which is also a blank.

    >>> ngettext("{count} move", "{count} moves", 2)
    '2 moves'
    """
    translation = _catalogue(current_language()).ngettext(one, many, count)
    if translation not in (one, many) and fault_in(translation, one, many):
        translation = one if count == 1 else many
    return _fill(translation, blanks | {"count": count})


def pgettext(context: str, message: str, /, **blanks: object) -> str:
    """Translate words that have more than one meaning, such as "Back". The context says which is meant."""
    translation = _catalogue(current_language()).pgettext(context, message)
    if translation != message and fault_in(translation, message):
        translation = message
    return _fill(translation, blanks)


def N_(message: str) -> str:
    """Mark a message that is kept in English for now. Pass it to `_` where it is shown."""
    return message


def _fill(message: str, blanks: dict[str, object]) -> str:
    if not blanks:  # any that the message has are for the front end to fill
        return message
    written = {name: number(value) if type(value) is int else value for name, value in blanks.items()}
    return message.format_map(written)


# Translators: twelve words, as they stand in a date.
_MONTHS = N_("January February March April May June July August September October November December")


@cache
def fault_in(translation: str, english: str, plural: str | None = None) -> str | None:
    """Return why a translation cannot be used, such as a missing blank, or None if it can.

    >>> fault_in("{carte} part.", "{card} goes.")
    "The English has no blank {carte}. Keep each blank's name as it is."
    """
    if not translation:
        return "The translation is empty."
    try:
        blanks = _blanks_in(translation)
    except ValueError:
        return "A brace is not closed."
    needed = allowed = _blanks_in(english)
    if plural is not None:  # a form may say "one" in words, or give the count where English does not
        needed = (needed & _blanks_in(plural)) - {"{count}"}
        allowed = allowed | _blanks_in(plural) | {"{count}"}
    if blanks - allowed:
        return f"The English has no blank {min(blanks - allowed)}. Keep each blank's name as it is."
    if needed - blanks:
        return f"The blank {min(needed - blanks)} is missing."
    if english == _MONTHS and len(translation.split()) != 12:
        return "Give twelve months, with a space between them."
    return None


def _blanks_in(message: str) -> set[str]:
    """Return each blank as it is written, with its braces."""
    from string import Formatter  # late: English does not need it, and starts sooner

    blanks = set()
    for _text, name, layout, conversion in Formatter().parse(message):
        if name is None:
            continue
        if conversion:
            name += f"!{conversion}"
        if layout:
            name += f":{layout}"
        blanks.add("{" + name + "}")
    return blanks


class LazyText:
    """Text that is kept to be read later. Each `str()` makes it anew, in the language of that reader.

    Give the function that makes the text, and then its arguments.

    >>> label = LazyText(_, N_("Level {number}"), number=2)
    >>> with speaking("es"):
    ...     print(label)
    Nivel 2
    >>> print(label)
    Level 2
    """

    def __init__(self, make: Callable[..., str], /, *arguments: object, **keywords: object) -> None:
        self._make = partial(make, *arguments, **keywords)

    def __str__(self) -> str:
        return self._make()

    def __repr__(self) -> str:
        return repr(str(self))


def number(value: int) -> str:
    """Write a whole number with the language's mark between thousands."""
    return f"{value:,}".replace(",", pgettext("between thousands", ","))


def percent(share: float, decimals: int = 0) -> str:
    """Write a share, from 0 to 1, as a percentage.

    >>> percent(0.256, 1)
    '25.6%'
    """
    digits = f"{100 * share:.{decimals}f}".replace(".", pgettext("decimal mark", "."))
    return _("{number}%", number=digits)


def long_date(day: date) -> str:
    """Write a date with its month in words.

    >>> long_date(date(2026, 3, 9))
    '9 March 2026'
    """
    month = _(_MONTHS).split()[day.month - 1]
    return _("{day} {month} {year}", day=day.day, month=month, year=str(day.year))


def all_of(items: Iterable[str]) -> str:
    """Join items with commas and "and".

    >>> all_of(["2♦", "5♣", "9♥"])
    '2♦, 5♣ and 9♥'
    """
    *rest, last = items
    return _("{first} and {last}", first=", ".join(rest), last=last) if rest else last


def one_of(items: Iterable[str]) -> str:
    """Join items with commas and "or"."""
    *rest, last = items
    return _("{first} or {last}", first=", ".join(rest), last=last) if rest else last
