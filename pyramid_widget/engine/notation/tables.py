"""Text that a spreadsheet saved, cut into rows and cells."""

import csv
from typing import NamedTuple

#: Of two that are equally common in a text, the earlier is its delimiter.
_DELIMITERS = "\t;|,"
_LINES_SAMPLED = 1000


class TableRow(NamedTuple):
    """A table's row that is not blank."""

    #: The line of the text where it starts, from 1.
    number: int
    cells: list[str]
    delimiter: str

    @property
    def text(self) -> str:
        """The cells that are not empty, with spaces between them."""
        return " ".join(filter(None, self.cells))

    @property
    def uncut(self) -> str:
        """The cells with their delimiters again, as far as the last that is not empty."""
        return self.delimiter.join(self.cells).rstrip(self.delimiter)


def read_rows(text: str) -> list[TableRow]:
    """Return the rows of a text, cut at the delimiter that most of its lines have."""
    lines = text.splitlines(keepends=True)
    sample = lines[:_LINES_SAMPLED]
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in line for line in sample))
    try:
        cells_by_line = _read_csv(lines, delimiter)
    except csv.Error:  # a quotation mark that is only text
        cells_by_line = {number: line.split(delimiter) for number, line in enumerate(lines, 1)}
    rows = []
    for number, cells in cells_by_line.items():
        stripped = [cell.strip().strip("\"'\ufeff\u200b") for cell in cells]
        if any(stripped):
            rows.append(TableRow(number, stripped, delimiter))
    return rows


def _read_csv(lines: list[str], delimiter: str) -> dict[int, list[str]]:
    """Return each row's cells, by the line where the row starts. A quoted cell may span lines."""
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    cells_by_line = {}
    number = 1
    for cells in reader:
        cells_by_line[number] = cells
        number = reader.line_num + 1
    return cells_by_line
