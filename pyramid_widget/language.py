"""The language that a player reads.

Mark each whole sentence where it is written, with named blanks. Call these functions when the words are
needed, never at import: two boards in one kernel can differ.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache, partial
from gettext import GNUTranslations, NullTranslations
from importlib import import_module
from pathlib import Path

#: Each language's messages: `es.po` to edit, and `es.mo`, which `pyramid-widget translate` makes of it.
FOLDER = Path(__file__).with_name("locale")
ENGLISH = "en"

# Not in the context variable, since a kernel may run each cell in a context of its own.
_chosen = ENGLISH
_spoken: ContextVar[str | None] = ContextVar("language", default=None)


def set_language(language: str) -> None:
    """Choose the language of all that follows: boards, hints, reviews, lessons and worksheets.

    It is a code, such as "es" for Spanish, "de" for German or "en" for English.

    >>> set_language("de"); current_language()
    'de'
    >>> set_language("en")
    """
    global _chosen
    _chosen = language_code(language)


def current_language() -> str:
    """The code of the language that words are made in now."""
    return _spoken.get() or _chosen


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    """Words made in this block, by this thread, are in this language. None changes nothing."""
    token = _spoken.set(_spoken.get() if language is None else language_code(language))
    try:
        yield
    finally:
        _spoken.reset(token)


def languages() -> dict[str, str]:
    """Each language that is installed, by its code, with its name in itself.

    >>> languages()["de"]
    'Deutsch'
    """
    names = {}
    for code in _installed():
        with speaking(code):
            # Translators: the name of YOUR language, in that language, for a menu.
            names[code] = pgettext("this language's own name", "English")
    return names


def language_code(language: object) -> str:
    """The installed language that a code names. A region that has no file of its own is left off.

    >>> language_code("es_MX")
    'es'
    """
    if isinstance(language, str):
        for code in (tag := language.strip().lower().replace("_", "-")), tag.partition("-")[0]:
            if code == ENGLISH or (
                re.fullmatch("[a-z0-9-]{2,20}", code) and (FOLDER / f"{code}.mo").exists()
            ):
                return code
    errors = import_module(".engine.errors", __package__)  # late: the engine's words come from here
    known = errors.listed((f'"{code}" ({name})' for code, name in languages().items()), "or")
    raise errors.PyramidError(
        f"{errors.quote(language)} is not the code of a language that is installed. Choose {known}, "
        "or add one with the command `pyramid-widget translate`."
    )


def _installed() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.mo"))]


def _catalogue() -> NullTranslations:
    return _load(current_language())


@cache
def _load(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    with (FOLDER / f"{code}.mo").open("rb") as file:
        return GNUTranslations(file)


def _(message: str, /, **blanks: object) -> str:
    """A sentence with its blanks filled. An int is written as a quantity, so give a deal's number as text.

    >>> _("{card} scores {points}.", card="K♠", points=1290)
    'K♠ scores 1,290.'
    """
    return _fill(message and _catalogue().gettext(message), blanks)  # gettext keeps its header under ""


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
    # Translators: twelve words, as they stand in a date.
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
