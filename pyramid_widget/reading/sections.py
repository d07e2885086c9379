"""The sections of a table of deals: its titles, its header, its body and its totals."""

import re
from itertools import pairwise
from typing import NamedTuple

from ..engine.cards import DECK
from ..engine.notation.deal_words import MOST_CARDS_IN_A_TITLE
from ..engine.notation.tables import TableRow, read_rows
from .cells import DATE, SPREADSHEET_ERROR, count_cards, deal_name, is_number, is_spreadsheet_error

#: A comment, from "#" to the line's end; or, as `kept`, text in which a "#" starts none.
_COMMENT = re.compile(
    rf"""
    (?P<kept>
        (?<![^\n,;|\t]) "[^"]{{0,2000}}                              # a cell in quotes
      | (?:^|[,;|\t]|deal|game|pysol) \ ? \#[0-9]+\b                 # a deal's number
      | \#(?=[,;|\t]\w)                                              # the heading of an index
      | (?<![^\n,;|\t]) \ ? {SPREADSHEET_ERROR} (?=\ *(?:[,;|\t]|$))  # an error that fills its cell
    )
    | \#.*
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_RULING = "-=_*:`# "
#: The words that head a column of deals' numbers, the surest first. "number" may also head cards' values.
_SURE_HEADINGS = ("deal", "game|seed")
_HEADINGS = (*_SURE_HEADINGS, "number")
#: How a spreadsheet's row of totals starts, in English, German, Spanish and French.
_TOTAL = re.compile(
    r"(?i)(grand |sub-?)?(total(s|es)?|sum(me|a)?|somme|(gesamt|zwischen)(summe|ergebnis)?|ergebnis|count"
    r"|anzahl|average|avg|mean|median|mittelwert|promedio|moyenne)( [^\W\d]+){0,2}[ .:]*"
)
#: The start of a row that is meant as a deal's number, even if that is mistyped: "#x", "12o7", "l207".
_STARTS_LIKE_A_NUMBER = re.compile(r"#|[0-9]|\S?[0-9]{3}")
#: A header for each card is told by this many of its last cells.
_NUMBERED_HEADINGS_CHECKED = 14


class Sections(NamedTuple):
    """A table without its comments and ruled lines, and without the header where that comes again."""

    titles: list[TableRow]
    #: The header's cells; none if the table has no header.
    header: list[str]
    #: All rows below, totals too.
    body: list[TableRow]


def read_sections(text: str) -> Sections:
    """Return the titles, the header and the body of a file's text."""
    without_comments = _COMMENT.sub(lambda found: found["kept"] or "", text)
    rows = [row for row in read_rows(without_comments) if row.text.strip(_RULING)]
    first_deal = _index_of_first_deal(rows)
    header_at = _index_of_header(rows[:first_deal])
    if header_at is None:
        return Sections(rows[:first_deal], [], rows[first_deal:])
    header = rows[header_at].cells
    body = [row for row in rows[header_at + 1 :] if row.cells != header]
    return Sections(rows[:header_at], header, body)


def deals_column(header: list[str], *, sure: bool = False) -> int | None:
    """Return the column that is headed as deals' numbers, if any. With `sure`, "number" is not enough."""
    for word in _SURE_HEADINGS if sure else _HEADINGS:
        heading = re.compile(rf"({word})s?([ _]?(number|no|nr|id))?[ .:#]*", re.IGNORECASE)
        for column, cell in enumerate(header):
            if heading.fullmatch(cell):
                return column
    return None


def is_total(row: TableRow) -> bool:
    """Return whether a row starts with a word such as "Total" or "Average"."""
    first_cell = next(cell for cell in row.cells if cell)
    return _TOTAL.fullmatch(first_cell) is not None


def _index_of_first_deal(rows: list[TableRow]) -> int:
    """Return how many rows come before the first that has a deal."""
    for index, row in enumerate(rows):
        if _has_deal(row.cells):
            return index
    # A date above other deals is a title. It is a day's deal only here, in a list of nothing but dates.
    for index, row in enumerate(rows):
        if any(deal_name(cell) for cell in row.cells):
            return index
    return len(rows)


def _index_of_header(rows: list[TableRow]) -> int | None:
    """Return which of the rows above the first deal is the header, if any.

    That is the lowest that heads a column as deals, or else the last row, if it has several cells.
    """
    last = len(rows) - 1
    for index in range(last, -1, -1):
        could_be_header = index == last or _has_several_cells(rows[index])
        if could_be_header and deals_column(rows[index].cells) is not None:
            return index
    return last if rows and _has_several_cells(rows[last]) else None


def _has_several_cells(row: TableRow) -> bool:
    return len([cell for cell in row.cells if cell]) > 1


def _has_deal(cells: list[str]) -> bool:
    """Return whether a row is more than a title or a header. A date alone is not."""
    if _numbers_each_card(cells):
        return False
    cells = [cell for cell in cells if not DATE.fullmatch(cell)]
    if _STARTS_LIKE_A_NUMBER.match(" ".join(cells).strip()) and cells[0] != "#":
        return True
    if any(deal_name(cell) or is_number(cell) or is_spreadsheet_error(cell) for cell in cells):
        return True
    cards = sum(count_cards(cell) for cell in cells)
    if deals_column(cells) is not None:  # beside "deal", headings such as "A" or "Q1" are no cards
        return cards > MOST_CARDS_IN_A_TITLE
    return cards > 0


def _numbers_each_card(cells: list[str]) -> bool:
    """Return whether a row is a header with a numbered column for each card: 0 to 51, or c1 to c52."""
    if len(cells) < len(DECK):
        return False
    numbers = [re.sub(r"^\D+", "", cell)[:9] for cell in cells[-_NUMBERED_HEADINGS_CHECKED:]]
    return all(number.isdecimal() and after == str(int(number) + 1) for number, after in pairwise(numbers))
