"""The form of a translation that people edit. This module needs Babel."""

import re
from datetime import datetime
from gettext import c2py
from io import BytesIO, StringIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from ..engine.errors import PyramidError, quote
from ..engine.files import read_text
from ..language import fault_in
from .codes import code_of_file
from .mo_file import COUNTS, GETTEXT_ERRORS

_HEADER = "# The words of pyramid-widget. After an edit, run pyramid-widget translate on this file.\n"
#: Fields of the header that would change the file at each run.
_NOT_WRITTEN = ("Report-Msgid-Bugs-To", "POT-Creation-Date", "PO-Revision-Date", "Generated-By")
#: Babel fails on some of these if an editor has left them blank. The file's name gives its language.
_NOT_READ = (*_NOT_WRITTEN, "Language", "Content-Type")
#: An empty line, a comment, or quoted words with or without a keyword before them.
_WELL_FORMED = re.compile(r'|#.*|((msgctxt|msgid|msgid_plural|msgstr(\[\d\])?) +)?"([^"\\]|\\.)*"')
_MISSHAPEN = "this message has no msgstr, or more of them than Plural-Forms allows."
_PLURAL_FORMS = "Check Plural-Forms and its brackets. For English it is: nplurals=2; plural=(n != 1);"


def _locale_of(code: str) -> Locale:
    try:
        return Locale.parse(code, sep="-")
    except (UnknownLocaleError, ValueError):
        raise PyramidError(f"{quote(code)} is not a language's code, such as fr or pt-br.") from None


def new_catalogue(code: str) -> Catalog:
    """Return a catalogue that has only its language's rule for plurals and its name."""
    locale = _locale_of(code)
    catalogue = Catalog(locale, header_comment=_HEADER, project="pyramid-widget", fuzzy=False)
    catalogue.version = catalogue.last_translator = catalogue.language_team = ""
    name = locale.display_name or code
    catalogue.add("English", name[0].upper() + name[1:], context="this language's own name")
    return catalogue


def read_catalogue(path: Path) -> Catalog:
    """Read a .po file, or raise an error that names the line that is wrong."""
    locale = _locale_of(code_of_file(path))
    text = read_text(path)
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        _check_line(line.strip(), f"{path}, line {number}")
        lines.append("" if _is_field(line, _NOT_READ) else line)
    try:
        catalogue = read_po(StringIO("\n".join(lines)), locale, ignore_obsolete=True, abort_invalid=True)
    except PoFileError as error:
        what = f"{quote(error.line)} is out of place." if error.line else _MISSHAPEN
        raise PyramidError(f"{path}, line {error.lineno + 1}: {what}") from None
    except (ValueError, LookupError):
        raise PyramidError(f"{path}: the header, at its top, cannot be read. {_PLURAL_FORMS}") from None
    if len(catalogue) == 0:
        raise PyramidError(f"{path} has no messages. Use another copy, or delete it and start again.")
    catalogue.locale, catalogue.charset = locale, "utf-8"
    _check_plural_forms(catalogue, path)
    return catalogue


def _is_field(line: str, names: tuple[str, ...]) -> bool:
    """Return whether a line is the whole of one of these fields of the header."""
    field = re.fullmatch(r'"([\w-]+):[^\\]*\\n"', line.strip())
    return field is not None and field[1] in names


def _check_line(line: str, place: str) -> None:
    """Raise if a line's quotes or nplurals are wrong. Babel would accept it, or name another line."""
    if not _WELL_FORMED.fullmatch(line):
        raise PyramidError(
            f"{place}: check the quotes in {quote(line)}. "
            'Words stand between plain quotes, and a quote among them is \\".'
        )
    if line.startswith('"Plural-Forms:') and not re.search(r"nplurals *= *[1-9] *;", line):
        raise PyramidError(f"{place}: nplurals must be a number from 1 to 9. {_PLURAL_FORMS}")


def _check_plural_forms(catalogue: Catalog, path: Path) -> None:
    """Raise unless the header's rule gives one of the language's forms for every count."""
    try:
        form_for = c2py(catalogue.plural_expr)
        sound = all(0 <= form_for(count) < catalogue.num_plurals for count in COUNTS)
    except GETTEXT_ERRORS:
        sound = False
    if not sound:
        raise PyramidError(f"{path}: the rule {quote(catalogue.plural_expr)} does not work. {_PLURAL_FORMS}")


def faults_in(catalogue: Catalog, path: Path) -> list[str]:
    """Return a sentence for each translation that cannot be used, with its line in the file."""
    return [
        f"{path}, line {message.lineno}: {_fault(message)} It stays in English."
        for message in catalogue
        if is_translated(message) and _fault(message)
    ]


def is_translated(message: Message) -> bool:
    """Return whether a message has words for each of its forms, and is neither a draft nor the header."""
    return bool(message.id) and not message.fuzzy and all(forms_of(message.string))


def forms_of(text: object) -> list[str]:
    """Return a message's English or its translation as a list: one text, or those of a plural."""
    if isinstance(text, list | tuple):
        return list(text)
    return [str(text or "")]


def _fault(message: Message) -> str | None:
    """Return why a message's translation cannot be used, or None if it can."""
    for translation in forms_of(message.string):
        fault = fault_in(translation, *forms_of(message.id))
        if fault:
            return fault
    return None


def update_catalogue(catalogue: Catalog, template: Catalog) -> None:
    """Give a catalogue just the template's messages. A reworded one keeps its old words as a draft."""
    catalogue.update(template, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "{number}% of" for one


def fill_gaps(catalogue: Catalog, other: Catalog) -> None:
    """Copy another catalogue's translation into each message that has no words yet."""
    for message in catalogue:
        theirs = other.get(message.id, message.context)
        if theirs and theirs.id == message.id and not any(forms_of(message.string)):
            message.string = theirs.string
            message.flags |= theirs.flags


def po_text(catalogue: Catalog) -> str:
    """Return the text of a catalogue's .po file."""
    file = BytesIO()
    write_po(file, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
    lines = file.getvalue().decode().rstrip().split("\n")
    return "".join(f"{line}\n" for line in lines if not _is_field(line, _NOT_WRITTEN))


def compile_catalogue(catalogue: Catalog) -> bytes:
    """Return the contents of a .mo file with the messages that are translated and have no fault."""
    fixed_date = datetime(2000, 1, 1)  # so that the same messages give the same bytes
    usable = Catalog(catalogue.locale, creation_date=fixed_date, revision_date=fixed_date, fuzzy=False)
    usable.mime_headers = [("Plural-Forms", catalogue.plural_forms)]
    for message in catalogue:
        if is_translated(message) and not _fault(message):
            usable[message.id] = message
    file = BytesIO()
    write_mo(file, usable)
    return file.getvalue()
