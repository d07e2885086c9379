"""A class's gradebook and the review of its games, as one web page that needs no other file."""

from base64 import b64encode
from datetime import date
from html import escape
from pathlib import Path

from ..exports import BYTE_ORDER_MARK
from ..language import _, current_language, long_date
from .gradebook import Gradebook
from .handed_in import HandedIn
from .marks_table import marks_table
from .overview import overview
from .reviews import review_handed_in

#: How the page begins, so that it can be told from any other.
_FIRST_LINE = "<!doctype html><!-- pyramid-widget report -->"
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


def class_page(handed_in: HandedIn, class_name: str) -> str:
    """Review the class's games, and return the whole page in the current language."""
    reviews = review_handed_in(handed_in, progress=True)
    book = Gradebook(handed_in)
    marks = marks_table(book.rows) + _download_link("gradebook.csv", book.to_csv())
    games = overview(reviews, reviews.players, in_notebook=False) + _download_link(
        "games.csv", reviews.to_csv()
    )
    sections = {
        _("Lessons and puzzles"): marks,
        _("Games"): games,
        _("About the files"): handed_in.notes.html(),
    }
    body = "".join(f"<h2>{escape(heading)}</h2>{html}" for heading, html in sections.items() if html)
    title = escape(_("Pyramid Solitaire: {name}", name=class_name))
    return (
        f'{_FIRST_LINE}\n<html lang="{current_language()}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}</style>"
        f"<main><h1>{title}</h1><p>{long_date(date.today())}</p>{body}</main></html>\n"
    )


def is_class_page(file: Path) -> bool:
    """Return whether a file is a page that `class_page` made."""
    if not file.is_file():
        return False
    try:
        with file.open("rb") as stream:
            return stream.read(len(_FIRST_LINE)) == _FIRST_LINE.encode()
    except OSError:
        return False


def _download_link(name: str, csv_text: str | None) -> str:
    """Return a link that holds a CSV file within itself."""
    data = b64encode(f"{BYTE_ORDER_MARK}{csv_text}".encode()).decode()
    words = escape(_("Download {file} for a spreadsheet", file=name))
    return f'<p><a download="{name}" href="data:text/csv;charset=utf-8;base64,{data}">{words}</a></p>'
