"""pyramid-widget report: a class's gradebook and the review of its games, as one web page."""

import argparse
from pathlib import Path

from ..engine.errors import PyramidError, counted
from ..engine.files import file_path, write_text
from ..language import ENGLISH, speaking
from ..translations.choice import load_language

ABOUT = "write a class's gradebook and the review of its games as one web page"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("source", metavar="SOURCE", help="a folder or a zip of the files that were handed in")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="the page to write (default: report.html in the folder, or NAME.html beside NAME.zip)",
    )
    parser.add_argument(
        "--language",
        default=ENGLISH,
        help="the page's language: a code such as es, or a file such as fr.po (default: English)",
    )


def run(arguments: argparse.Namespace) -> None:
    """Write the page, and print what was assumed about the files and which could not be read."""
    # Late: they load the coach and the lessons, which would slow the start of every other command.
    from ..reports import class_page, found_files, handed_in

    source = file_path(arguments.source)
    if not (source.is_dir() or (source.is_file() and found_files.is_zip(source.name))):
        raise PyramidError(f"There is no folder or zip {source}. Give the one that holds the class's files.")
    page = file_path(arguments.output or _default_page(source))
    if page.suffix.lower() not in (".html", ".htm"):
        raise PyramidError(f"The report is a web page, so give a name that ends in .html, not {page}.")
    if page.exists() and not class_page.is_class_page(page):
        raise PyramidError(f"{page} is not a report, and was left as it is. Give --output another name.")

    class_name = source.resolve().name if source.is_dir() else source.stem
    with speaking(load_language(arguments.language)):
        work = handed_in.HandedIn(source)
        write_text(page, class_page.class_page(work, found_files.readable(class_name)))

    players = counted(len(work.owners), "player")
    games = counted(len(work.games), "game")
    print(f"Wrote {found_files.readable(page)}: {players}, {games}.")
    for note in work.notes.sentences():
        print(note)
    for name, why in work.notes.failures.items():
        print(f"Could not read {name}. {why}")


def _default_page(source: Path) -> Path:
    return source / "report.html" if source.is_dir() else source.with_suffix(".html")
