"""`pyramid-widget translate`: start a language's file, or bring it up to date with the package."""

import argparse
from pathlib import Path

from ..engine.files import file_path
from ..extras import import_extra
from ..language import plain_code
from ..translations.codes import checked_code, file_in_current_folder

ABOUT = "start a language's file, or update one"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "It writes the language's .po file with every message to translate, keeping what is translated, "
        "and compiles it to a .mo file. Edit the .po file, then run this again."
    )
    parser.add_argument(
        "languages",
        nargs="+",
        metavar="LANGUAGE",
        help="a code such as fr or pt-br, for a file in this folder; or a file's path, such as class/fr.po",
    )


def run(arguments: argparse.Namespace) -> int:
    """Update each file and say how it stands. Return 1 if a translation is faulty."""
    import_extra("babel", extra="translate", needed_by="This command")
    from ..translations import template, update  # late: they need Babel, which is an extra

    english = template.english_messages()
    status = 0
    for language in arguments.languages:
        path = _po_path(language)
        left, faults = update.update_files(path, english)
        for fault in faults:
            print(fault)
            status = 1
        print(f"{path}: {len(english):,} messages, {left:,} left to translate.")
    return status


def _po_path(language: str) -> Path:
    """Return the .po file that an argument names, which need not exist yet."""
    if language.lower().endswith(".po"):
        return file_path(language)
    if language.lower().endswith(".mo"):
        return file_path(language).with_suffix(".po")
    code = plain_code(language)
    return file_in_current_folder(code, ".po") or Path(f"{checked_code(code)}.po")
