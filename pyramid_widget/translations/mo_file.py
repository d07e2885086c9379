"""The compiled form of a translation, which the standard library reads."""

import struct
from functools import lru_cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from ..engine.errors import PyramidError

#: What gettext raises for a file that it cannot read, or a rule for plurals that it cannot work out.
GETTEXT_ERRORS = (OSError, ValueError, LookupError, ArithmeticError, SyntaxError, struct.error)
#: Rules for plurals go by a count's last two digits.
COUNTS = range(200)
_ANY_WORD = "word"


def read_mo(path: Path) -> bytes:
    """Return the contents of a .mo file that gettext can use."""
    try:
        compiled = path.read_bytes()
    except OSError as error:
        raise PyramidError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    check_mo(compiled, str(path))
    return compiled


def write_mo(path: Path, compiled: bytes) -> None:
    """Write a .mo file."""
    try:
        path.write_bytes(compiled)
    except OSError as error:
        raise PyramidError(f"Cannot write {path}: {error.strerror}. Choose another path.") from None


@lru_cache(maxsize=16)  # each new board checks its language
def check_mo(compiled: bytes, name: str) -> None:
    """Raise unless gettext can use these contents of a .mo file."""
    try:
        messages = GNUTranslations(BytesIO(compiled))
        for count in COUNTS:
            messages.ngettext(_ANY_WORD, _ANY_WORD, count)  # it works the rule out
    except GETTEXT_ERRORS:
        raise PyramidError(
            f"{name} is not a .mo file, or is damaged, or has a wrong Plural-Forms. "
            "Run `pyramid-widget translate` on its .po file, which names any fault and compiles it again."
        ) from None
