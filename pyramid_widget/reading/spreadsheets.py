"""Text as a spreadsheet saves it."""

import csv
from typing import NamedTuple

_DELIMITERS = "\t;|,"


class Line(NamedTuple):
    """A table's row that is not blank, and where it starts in the text."""

    number: int
    cells: list[str]


def read_cells(text: str) -> list[Line]:
    """The rows of a text, cut at the delimiter that most of its lines have."""
    lines = text.splitlines(keepends=True)
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in line for line in lines[:1000]))
    try:
        return _rows(lines, delimiter, quoted=True)
    except csv.Error:  # a quotation mark that is only text
        return _rows(lines, delimiter, quoted=False)


def _rows(lines: list[str], delimiter: str, *, quoted: bool) -> list[Line]:
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    rows, number = [], 1
    for cells in reader if quoted else (line.split(delimiter) for line in lines):
        if any(stripped := [cell.strip().strip("\"'\ufeff\u200b") for cell in cells]):
            rows.append(Line(number, stripped))
        number = reader.line_num + 1 if quoted else number + 1
    return rows
