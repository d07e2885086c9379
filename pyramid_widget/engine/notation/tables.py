"""Text that a spreadsheet saved, cut into rows and cells."""

import csv
from itertools import pairwise
from typing import NamedTuple


class TableRow(NamedTuple):
    """A table's row that is not blank, and the line of the text where it starts."""

    number: int
    cells: list[str]

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


def read_cells(text: str) -> list[TableRow]:
    """The rows of a text, cut at the delimiter that most of its lines have."""
    lines = text.splitlines(keepends=True)
    mark = max("\t;|,", key=lambda mark: sum(mark in line for line in lines[:1000]))
    reader = csv.reader(lines, delimiter=mark, strict=True, skipinitialspace=True)
    try:
        ends = [(reader.line_num, cells) for cells in reader]
    except csv.Error:  # a quotation mark that is only text
        ends = [(end, line.split(mark)) for end, line in enumerate(lines, 1)]
    rows = (
        TableRow(before + 1, [cell.strip().strip("\"'\ufeff\u200b") for cell in cells])
        for (before, _), (_, cells) in pairwise([(0, []), *ends])
    )
    return [row for row in rows if any(row.cells)]
