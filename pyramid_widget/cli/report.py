"""pyramid-widget report: a class's gradebook and the review of its games, as one web page."""

import argparse
from base64 import b64encode
from datetime import date
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from ..engine.errors import PyramidError, counted
from ..language import _, current_language, long_date, speaking
from ..reading.files import file_path, write_text

if TYPE_CHECKING:
    from ..reports.batch import Batch

_STYLE = """:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; }
body { max-width: 72rem; margin: auto; padding: 1rem 1.25rem 3rem; }
h1 { margin: .5rem 0 0; font-size: 1.7rem; overflow-wrap: anywhere; }
h2 { margin: 2.2rem 0 .5rem; padding-bottom: .3rem; border-bottom: 2px solid #2f9e6e; font-size: 1.25rem; }
th { vertical-align: bottom; font-size: .85rem; }
td { border-top: 1px solid #8884; font-variant-numeric: tabular-nums; }
tr > :first-child { position: sticky; left: 0; background: Canvas; }
@media print {
  @page { size: landscape; }
  :root { font-size: 9pt; print-color-adjust: exact; }
  div { overflow: visible !important; }
  a[download] { display: none; }
}"""

ABOUT = "write a class's gradebook and the review of its games as one web page"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="FOLDER", help="the profiles and saved games that were handed in")
    add("-o", "--output", metavar="FILE", help="the page to write (default: FOLDER/report.html)")
    add("--language", metavar="CODE", help="the page's language, such as es or de (default: English)")


def run(arguments: argparse.Namespace) -> None:
    from ..reports.batch import Batch, is_report, readable  # the other commands start faster without it

    folder = file_path(arguments.folder)
    if not folder.is_dir():
        raise PyramidError(
            f"There is no folder {readable(folder)}. Give the one that holds the class's files."
        )
    page = file_path(arguments.output or folder / "report.html")
    if page.suffix.lower() not in (".html", ".htm"):
        raise PyramidError(
            f"The report is a web page, so give a name that ends in .html, not {readable(page)}."
        )
    if page.exists() and not is_report(page):
        raise PyramidError(
            f"{readable(page)} is not a report, and was left as it is. Give --output another name."
        )
    with speaking(arguments.language):
        batch = Batch(folder)
        write_text(page, _page(batch, readable(Path(folder.resolve().name))))
    players, games = counted(len(batch.players), "player"), counted(len(batch.games), "game")
    print(f"Wrote {readable(page)}: {players}, {games}.")
    for name, count in batch.folders.items():
        print(f"The folder {name} was taken as one player, with {counted(count, 'file')}.")
    for name, why in batch.failures.items():
        print(f"Could not read {name}. {why}")


def _page(batch: "Batch", name: str) -> str:
    from ..reports.batch import PAGE_MARK
    from ..reports.gradebook import Gradebook
    from ..reports.overview import about_the_files, overview
    from ..reports.reviews import reviews_of

    reviews, book = reviews_of(batch, progress=True), Gradebook(batch)
    title, files = (
        escape(_("Pyramid Solitaire: {name}", name=name)),
        about_the_files(batch.folders, batch.failures),
    )
    sections = {
        _("Lessons and puzzles"): book.table() + _download("gradebook.csv", book.to_csv()),
        _("Games"): overview(reviews, reviews.mistakes, reviews.players, in_python=False)
        + _download("games.csv", reviews.to_csv()),
        _("About the files"): files,
    }
    return (
        f'{PAGE_MARK}\n<html lang="{current_language()}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}</style><main><h1>{title}</h1><p>{long_date(date.today())}</p>"
        + "".join(f"<h2>{escape(heading)}</h2>{html}" for heading, html in sections.items() if html)
        + "</main></html>\n"
    )


def _download(name: str, text: str | None) -> str:
    """The mark at the start tells Excel that it is UTF-8."""
    data = b64encode((text or "").encode("utf-8-sig")).decode()
    words = escape(_("Download {file} for a spreadsheet", file=name))
    return f'<p><a download="{name}" href="data:text/csv;charset=utf-8;base64,{data}">{words}</a></p>'
