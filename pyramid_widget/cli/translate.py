"""`pyramid-widget translate`: start a language, or bring its files up to date with the code."""

import argparse
import ast
import io
import re
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import language
from ..engine.errors import PyramidError, counted, quote
from ..reading.files import read_text, write_text

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

_PACKAGE = Path(__file__).parents[1]
#: The functions that mark words, and what their first arguments are.
_MARKS = {"_": ("one",), "N_": ("one",), "ngettext": ("one", "many"), "pgettext": ("context", "one")}
_HEADER = "# The words of pyramid-widget. After an edit, run: pyramid-widget translate {code}\n"
#: The header's other fields are dates and addresses, which would change the file at each run.
_DATED = re.compile(r'(?m)^"(Report-Msgid-Bugs-To|POT-Creation-Date|PO-Revision-Date|Generated-By):.*\n')
_PO_LINE = re.compile(r'|#.*|((msgctxt|msgid|msgid_plural|msgstr(\[\d\])?) +)?"([^"\\]|\\.)*"')


class Marked(NamedTuple):
    """A message in English, and where it is written."""

    place: str
    one: str
    many: str | None = None
    context: str | None = None
    note: str = ""


ABOUT = "start a language, or update one"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "It writes a language's .po file with every message to translate, keeping what is translated, "
        "and compiles it. Edit that file, then run this again."
    )
    parser.add_argument("codes", nargs="*", metavar="CODE", help="such as fr or pt-br (default: all)")


def run(arguments: argparse.Namespace) -> int:
    try:
        import babel  # noqa: F401
    except ImportError:
        raise PyramidError('This needs Babel: pip install "pyramid-widget[translate]"') from None
    codes = [code.lower().replace("_", "-") for code in arguments.codes]
    messages, faulty = list(marked()), False
    for code in codes or sorted(path.stem for path in language.FOLDER.glob("*.po")):
        catalogue, path = updated(code, messages), language.FOLDER / f"{code}.po"
        write_text(path, po_text(catalogue))
        path.with_suffix(".mo").write_bytes(compiled(catalogue))
        for message in _read(code):  # again, for the lines that they have now
            if cause := fault(message):
                print(f"{path}, line {message.lineno}: {cause} It stays in English.")
                faulty = True
        left = sum(not is_translated(message) for message in catalogue if message.id)
        print(f"{path}: {counted(len(catalogue), 'message')}, {left:,} left to translate.")
    return int(faulty)


def marked() -> Iterator[Marked]:
    """Every message: those that the code marks, then the built-in lessons in the order they are read."""
    from ..lessons import catalogue

    for path in sorted(_PACKAGE.rglob("*.py")):
        yield from _marked_in(path.read_text("utf-8"), path.relative_to(_PACKAGE).as_posix())
    with language.speaking(language.ENGLISH):
        texts = [
            Marked(f"lessons/course/{lesson.name}.toml", text)
            for lesson in catalogue.course()
            for text in (lesson.title, *(getattr(s, key) for s in lesson.steps for key in catalogue.TEXTS))
        ]
    yield from (text for text in texts if text.one)


def _marked_in(source: str, place: str) -> Iterator[Marked]:
    """Babel's own extractor misses the calls inside an f-string."""
    lines = source.split("\n")
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        roles = _MARKS.get(getattr(call.func, "id", ""), ())
        words = [getattr(given, "value", None) for given in call.args[: len(roles)]]
        if roles and all(isinstance(text, str) for text in words):
            above = "\n".join(lines[max(call.lineno - 4, 0) : call.lineno - 1])
            note = re.search(r"# Translators: (.*(?:\n *#.*)*)\Z", above)
            given: dict[str, Any] = dict(zip(roles, words, strict=True))
            yield Marked(place, **given, note=re.sub(r"\n *#", "", note[1]) if note else "")


def updated(code: str, messages: list[Marked]) -> "Catalog":
    """The language's catalogue with just these messages. A reworded one keeps its old words as a draft."""
    from babel.messages import Catalog

    template, catalogue = Catalog(), _read(code)
    for place, one, many, context, note in messages:
        notes = [note] if note else []
        template.add((one, many) if many else one, None, [(place, 0)], auto_comments=notes, context=context)
    catalogue.update(template, update_creation_date=False)
    for message in filter(lambda message: message.id, catalogue):
        message.flags.discard("python-format")  # Babel takes "{number}% of" for one
    return catalogue


def _read(code: str) -> "Catalog":
    from babel import Locale, UnknownLocaleError
    from babel.messages import Catalog
    from babel.messages.pofile import PoFileError, read_po

    try:
        locale = Locale.parse(code, sep="-")
    except (UnknownLocaleError, ValueError):
        raise PyramidError(f"{quote(code)} is not a language's code, such as fr or pt-br.") from None
    if code == language.ENGLISH:
        raise PyramidError("The code itself is in English. Name another language, such as fr.")
    path = language.FOLDER / f"{code}.po"
    if not path.exists():
        new = Catalog(locale, header_comment=_HEADER.format(code=code), project="pyramid-widget", fuzzy=False)
        new.version = new.last_translator = new.language_team = ""
        name = locale.display_name or code
        new.add("English", name[0].upper() + name[1:], context="this language's own name")
        return new
    text = read_text(path)
    for number, line in enumerate(text.split("\n"), 1):
        if not _PO_LINE.fullmatch(line.strip()):  # Babel would cut its ends off, and say nothing
            raise PyramidError(
                f"{path}, line {number}: check the quotes in {quote(line)}. "
                'Words stand between plain quotes, and a quote among them is \\".'
            )
    try:
        return read_po(io.StringIO(text), locale, abort_invalid=True)
    except PoFileError as error:
        raise PyramidError(f"{path}, line {error.lineno + 1}: {quote(error.line)} is out of place.") from None


def po_text(catalogue: "Catalog") -> str:
    from babel.messages.pofile import write_po

    write_po(file := io.BytesIO(), catalogue, width=110, ignore_obsolete=True, include_lineno=False)
    return _DATED.sub("", file.getvalue().decode()).rstrip() + "\n"


def compiled(catalogue: "Catalog") -> bytes:
    """What gettext reads: the messages that are translated, with no fault."""
    from datetime import datetime

    from babel.messages import Catalog
    from babel.messages.mofile import write_mo

    never = datetime(2000, 1, 1)
    sound = Catalog(catalogue.locale, creation_date=never, revision_date=never, fuzzy=False)
    sound.mime_headers = [("Plural-Forms", catalogue.plural_forms)]
    for message in catalogue:
        if message.id and is_translated(message) and not fault(message):
            sound[message.id] = message
    write_mo(file := io.BytesIO(), sound)
    return file.getvalue()


def is_translated(message: "Message") -> bool:
    return not message.fuzzy and all(_forms(message.string))


def fault(message: "Message") -> str | None:
    """What would go wrong if a translation were used."""
    if not (message.id and is_translated(message)):
        return None
    english = [_blanks(form) for form in _forms(message.id)]
    # A plural's form may say "one" in words, or give the count where English does not.
    free = {"count"} if message.pluralizable else set()
    needed, allowed = set.intersection(*english) - free, set.union(*english, free)
    for form in _forms(message.string):
        try:
            blanks = _blanks(form)
        except ValueError:
            return f"A brace is not closed in {quote(form)}."
        if strays := sorted(blanks - allowed):
            return f"The English has no blank {{{strays[0]}}}. Keep each blank's name as it is."
        if lost := sorted(needed - blanks):
            return f"The blank {{{lost[0]}}} is missing."
        if _forms(message.id)[0].startswith("January February") and len(form.split()) != 12:
            return "Give twelve months, with a space between them."
    return None


def _forms(text: object) -> list[str]:
    return list(text) if isinstance(text, list | tuple) else [str(text or "")]


def _blanks(text: str) -> set[str]:
    parts = Formatter().parse(text)
    return {name + (f":{look}" if look else "") for _text, name, look, _how in parts if name is not None}
