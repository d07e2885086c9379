"""Languages' codes, such as fr and pt-br."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..engine.errors import PyramidError, quote
from ..language import ENGLISH, plain_code

#: A language's file: the text that is edited, and what is compiled from it.
SUFFIXES = (".po", ".mo")
_CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,2}")
#: The parts of a Chinese code that mean traditional characters.
_TRADITIONAL = {"hant", "tw", "hk", "mo"}


def checked_code(code: str) -> str:
    """Return a code, if it has the form of one."""
    if not _CODE.fullmatch(code):
        raise PyramidError(f"{quote(code)} is not a language's code, such as fr or pt-br.")
    return code


def code_of_file(path: Path) -> str:
    """Return the code that a language's file is named for.

    >>> code_of_file(Path("class/pt_PT.mo"))
    'pt-pt'
    """
    code = plain_code(path.stem)
    if path.suffix.lower() not in SUFFIXES or not _CODE.fullmatch(code):
        raise PyramidError(
            f"{quote(path.name)} is not named for a language. Its name must be a code, such as fr or pt-br, "
            "and then .po or .mo."
        )
    if code == ENGLISH:
        raise PyramidError("The package itself is in English. Name another language, such as fr.")
    return code


def file_in_current_folder(code: str, suffix: str) -> Path | None:
    """Return a language's .po or .mo file in the current folder, however its code is spelled there."""
    for path in sorted(Path().glob(f"*{suffix}")):
        if plain_code(path.stem) == code:
            return path
    return None


def closest_code(wanted: str, known: Sequence[str]) -> str | None:
    """Return the known code that best serves a reader of the wanted one; None if none is of that language.

    >>> closest_code("pt_PT", ["en", "pt-br"]), closest_code("zh-TW", ["zh-hans", "zh-hant"])
    ('pt-br', 'zh-hant')
    """
    wanted = plain_code(wanted)
    if wanted in known:
        return wanted
    parts = wanted.split("-")
    same_language = [code for code in known if code.split("-")[0] == parts[0]]
    same_script = [code for code in same_language if _is_traditional(code) == _is_traditional(wanted)]
    candidates = same_script or same_language
    more_general = [code for code in candidates if set(code.split("-")) <= set(parts)]
    if more_general:
        return max(more_general, key=len)
    return candidates[0] if candidates else None


def _is_traditional(code: str) -> bool:
    """Return whether a code is that of Chinese in traditional characters."""
    language, *rest = code.split("-")
    return language == "zh" and "hans" not in rest and not _TRADITIONAL.isdisjoint(rest)
