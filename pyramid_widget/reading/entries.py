"""The deal on one row of a table: its typed cards, the number under the heading, or its only number."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..engine.errors import listed, quote
from ..engine.layout import SLOTS
from ..engine.notation.deal_words import MOST_CARDS_IN_A_TITLE
from ..engine.notation.tables import TableRow
from .cells import DATE, count_cards, deal_name, is_number, is_spreadsheet_error, why_no_deal

#: With this many cards, a text is meant for a whole deal.
NEARLY_ALL_CARDS = 40
#: A cell no longer than this may be one card, even if it is also a deal's number.
_CARD_LENGTH = 2
_NUMBER_THEN_WORDS = re.compile(r"#?(?P<number>[0-9]{1,25}) +[^\W\d]{3}\D*$")

#: A row's cells that are not empty, by their columns.
_Cells = dict[int, str]


class Entry(NamedTuple):
    """A deal as it was given: its name or its cards, still to be read."""

    text: str
    #: Its line in a file; None if it is the whole text.
    line: int | None = None
    #: Why it cannot be read, if that is known already.
    fault: str | None = None
    #: The columns that it was taken from.
    columns: Sequence[int] = ()


def read_entry(row: TableRow, header: list[str], deals_column: int | None) -> Entry:
    """Return the deal on a row. If it is missing or ambiguous, the entry's `fault` says so."""
    cells = {column: cell for column, cell in enumerate(row.cells) if cell}
    if header and not header[0]:  # a first column with no heading is only an index
        cells.pop(0, None)
    if len(cells) == 1 and (deals_column is None or deals_column in cells):
        [(column, cell)] = cells.items()
        return _from_only_cell(cell, row.number, column)

    names = [column for column, cell in cells.items() if deal_name(cell)]
    if len(header) <= 1 and len(names) < 2 and is_number(row.uncut):  # its comma was no delimiter
        return _from_cell(row.uncut, row.number, 0)
    card_columns = _columns_of_cards(cells, names, deals_column)
    if card_columns:
        return Entry(_cards_text(row, header, card_columns), row.number, columns=card_columns)

    numbers = {
        column: cell
        for column, cell in cells.items()
        if column in names or is_number(cell) or is_spreadsheet_error(cell)
    }
    if deals_column is None:
        return _from_only_number(row, numbers)
    if len(numbers) > 1 and max(numbers) >= len(header):
        return Entry("", row.number, "It has more numbers than the header has cells. Keep one.")
    if deals_column not in cells:
        return Entry("", row.number, f"Its {quote(header[deals_column])} is empty.", [deals_column])
    return _from_cell(cells[deals_column], row.number, deals_column)


def _from_cell(cell: str, line: int, column: int) -> Entry:
    """Return the deal in a cell, which is read whole."""
    name = deal_name(cell)
    if name:
        return Entry(name, line, columns=[column])
    return Entry(cell, line, why_no_deal(cell), [column])


def _from_only_cell(cell: str, line: int, column: int) -> Entry:
    """Return the deal of a row with one cell. "#3 easy ones" is a fault: it may be a deal or a comment."""
    noted = _NUMBER_THEN_WORDS.match(cell)
    if noted and not deal_name(cell) and not count_cards(cell):
        doubt = f"{quote(cell)} is deal {noted['number']} with a note, or else a remark."
        return Entry("", line, f'{doubt} Put "# " before the words.')
    return _from_cell(cell, line, column)


def _from_only_number(row: TableRow, numbers: _Cells) -> Entry:
    """Return the deal of a row that no header explains. A date counts only if there is no other number."""
    not_dates = {column: cell for column, cell in numbers.items() if not DATE.fullmatch(cell)}
    numbers = not_dates or numbers
    if not numbers:
        return Entry(row.text, row.number)
    if len(numbers) == 1:
        [(column, cell)] = numbers.items()
        return _from_cell(cell, row.number, column)
    choices = [quote(deal_name(cell) or cell) for cell in numbers.values()]
    fault = f'The deal could be {listed(choices[:4], "or")}. Keep one, or head its column "deal".'
    return Entry("", row.number, fault)


def _columns_of_cards(cells: _Cells, names: list[int], deals_column: int | None) -> list[int]:
    """Return the columns that hold a row's typed cards; none if it has fewer than a pyramid's."""
    counts = {
        column: count_cards(cell)
        for column, cell in cells.items()
        if len(cell) <= _CARD_LENGTH or column not in names
    }
    if sum(counts.values()) < SLOTS:
        return []
    long_cells = [column for column, count in counts.items() if count > MOST_CARDS_IN_A_TITLE]
    if sum(counts[column] for column in long_cells) >= NEARLY_ALL_CARDS:
        return long_cells
    # There is a cell for each card, or for each row. A short one stays in even if it is mistyped.
    notes = [column for column, count in counts.items() if count == 0 and len(cells[column]) > _CARD_LENGTH]
    return [column for column in cells if column != deals_column and column not in notes]


def _cards_text(row: TableRow, header: list[str], columns: list[int]) -> str:
    """Return the cells of these columns as one typed deal, each under its heading if there is a header."""
    if not header or len(columns) == 1:
        # The empty cells stay, since they may be what parts the rows.
        return ";".join(cell if column in columns else "" for column, cell in enumerate(row.cells))
    lines = []
    for column in columns:
        heading = header[column] if column < len(header) else ""
        lines.append(f"{heading}: {row.cells[column]}" if heading else row.cells[column])
    return "\n".join(lines)
