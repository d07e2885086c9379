"""Tables for other programs: CSV for spreadsheets, and DataFrames for pandas."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from .engine.errors import PyramidError, quote
from .engine.files import FilePath, write_text
from .extras import import_extra
from .language import pgettext

if TYPE_CHECKING:
    from pandas import DataFrame

Rows = Iterable[Sequence[object]]

#: Excel takes a file for UTF-8 only if it starts with this.
BYTE_ORDER_MARK = "\N{BYTE ORDER MARK}"


def to_csv(columns: Sequence[str], rows: Rows, path: FilePath | None, separator: str = ",") -> str | None:
    """Write a table to `path` as CSV. If `path` is None, return the CSV as text instead."""
    text = csv_text(columns, rows, separator)
    if path is None:
        return text
    write_text(path, BYTE_ORDER_MARK + text)
    return None


def csv_text(columns: Sequence[str], rows: Rows, separator: str = ",") -> str:
    """Return a table as CSV in which no text can run as a formula.

    >>> csv_text(["name", "score"], [("=1+1", -5)]).splitlines()
    ['name,score', "'=1+1,-5"]
    """
    if separator not in (",", ";", "\t"):
        raise PyramidError(f'The separator is ",", ";" or "\\t", not {quote(separator)}.')
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    for row in (columns, *rows):
        writer.writerow([_safe_cell(value) for value in row])
    return text.getvalue()


def local_separator() -> str:
    """Return what Excel expects between cells in the current language.

    That is a semicolon wherever the comma is the decimal mark.
    """
    return ";" if pgettext("decimal mark", ".") == "," else ","


def to_pandas(columns: Sequence[str], rows: Rows) -> "DataFrame":
    """Return a table as a DataFrame."""
    pandas = import_extra("pandas", extra="pandas", needed_by="to_pandas()")
    frame: DataFrame = pandas.DataFrame(rows, columns=columns)
    return frame


def _safe_cell(value: object) -> object:
    """Return a cell's value, with an apostrophe before any text that a spreadsheet would run as a formula."""
    if not isinstance(value, str):
        return value
    text = value.encode(errors="replace").decode()  # a file's name may have bytes that are no letters
    if text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r")):
        return f"'{text}"
    return text
