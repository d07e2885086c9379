"""The player's name, as a profile keeps it."""

from unicodedata import category, normalize

from ..engine.errors import PyramidError, quote
from ..language import _
from .rows import Rows, damaged

MAX_NAME_LENGTH = 100
#: Control characters, and halves of a character that no file can hold.
_UNPRINTABLE = ("Cc", "Cs")


def checked_name(name: object) -> str:
    """Return a name with single spaces and composed accents. Raise unless it is short, printable text."""
    if not isinstance(name, str):
        raise PyramidError(f'player is a name, such as "Ada Amsel", or None, not {quote(name)}.')
    name = normalize("NFC", " ".join(name.split()))
    if not 1 <= len(name) <= MAX_NAME_LENGTH or any(category(letter) in _UNPRINTABLE for letter in name):
        raise PyramidError(_("A name has from 1 to {limit} printable characters.", limit=MAX_NAME_LENGTH))
    return name


def player_in(rows: Rows) -> str | None:
    """Return the name that some rows hold, or None. Raise if it is no name that we would have stored."""
    name = rows.get("player")
    if not name:
        return None
    try:
        return checked_name(name)
    except PyramidError:
        raise damaged(rows.name) from None


def is_same_player(name: str, other: str) -> bool:
    """Return whether two checked names differ at most in their capitals."""
    return name.casefold() == other.casefold()
