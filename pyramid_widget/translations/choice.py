"""Which language a user means, by its code or by a file of their own."""

import warnings
from contextlib import suppress
from os import PathLike

from ..engine.errors import PyramidError, listed, quote
from ..engine.files import FilePath, file_path
from ..extras import import_extra
from ..language import (
    ENGLISH,
    add_messages,
    compiled_messages,
    known_codes,
    pgettext,
    plain_code,
    set_default_language,
    speaking,
)
from .codes import SUFFIXES, closest_code, code_of_file, file_in_current_folder
from .mo_file import check_mo, read_mo


def set_language(language: FilePath) -> None:
    """Choose the language of all that follows: boards, hints, reviews, lessons and worksheets.

    Give a code, such as "es" for Spanish, "de" for German or "en" for English. Or give a translation of your
    own, such as "fr.po" or "fr.mo", which `pyramid-widget translate` starts.

    >>> from pyramid_widget import Card
    >>> set_language("de")
    >>> Card("QH").name
    'Herz-Dame'
    >>> set_language("en")
    """
    set_default_language(load_language(language))


def load_language(language: object) -> str:
    """Return the code of a language that is given by its code or by its file.

    A code that is not known yet may have its file in the current folder. Since this reads files, it is for
    the arguments of a program or a command. For text from a link or a browser, use `language_code`.
    """
    if isinstance(language, PathLike):
        return add_language(language)
    if isinstance(language, str):
        if language.lower().endswith(SUFFIXES):
            return add_language(language)
        code = plain_code(language)
        if code not in known_codes():
            path = file_in_current_folder(code, ".po") or file_in_current_folder(code, ".mo")
            if path:
                return add_language(path)
    return language_code(language)


def add_language(file: FilePath) -> str:
    """Read a .po or .mo file, make it one of `languages()`, and return its code, which is the file's name."""
    path = file_path(file)
    code = code_of_file(path)
    if path.suffix.lower() == ".mo":
        compiled = read_mo(path)
    else:
        import_extra("babel", extra="translate", needed_by=f"Unlike its .mo file, {path}")
        from . import po_file  # late: it needs Babel, which is an extra

        catalogue = po_file.read_catalogue(path)
        for fault in po_file.faults_in(catalogue, path):
            warnings.warn(fault, stacklevel=2)
        compiled = po_file.compile_catalogue(catalogue)
    add_messages(code, compiled)
    return code


def language_code(language: object) -> str:
    """Return the code of the known language that is closest to the one asked for.

    >>> language_code("es_MX")
    'es'
    """
    code = closest_code(language, known_codes()) if isinstance(language, str) else None
    if code is None:
        known = listed((f'"{code}" ({name})' for code, name in languages().items()), "or")
        raise PyramidError(
            f"{quote(language)} is not the code of a language that is installed. Choose {known}, "
            "or give a file of your own, such as fr.po. The command `pyramid-widget translate` starts one."
        )
    if code != ENGLISH:
        check_mo(compiled_messages(code), f"The package's {code}.mo")
    return code


def languages() -> dict[str, str]:
    """Return each language that can be chosen, by its code, with its name in itself.

    >>> languages()["de"]
    'Deutsch'
    """
    names = {}
    for code in known_codes():
        with suppress(PyramidError):  # a damaged file is reported to whoever asks for its language
            if code != ENGLISH:
                check_mo(compiled_messages(code), code)
            names[code] = _own_name(code)
    return names


def _own_name(code: str) -> str:
    """Return a language's name in itself or, if its file has none, its code."""
    with speaking(code):
        # Translators: the name of YOUR language, in that language, for a menu.
        name = pgettext("this language's own name", "English")
    return code if name == "English" and code != ENGLISH else name
