"""Rows of figures for other programs: spreadsheets and the optional libraries."""

import csv
import io
from collections.abc import Iterable, Sequence
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from ..engine.errors import PyramidError
from ..reading.files import FilePath, write_text

if TYPE_CHECKING:
    from pandas import DataFrame

Rows = Iterable[Sequence[object]]


def to_csv(columns: Sequence[str], rows: Rows, path: FilePath | None = None) -> str | None:
    """CSV, written to `path` or else returned. A file starts with a BOM, by which Excel knows UTF-8.

    >>> to_csv(["name", "score"], [("=1+1", -5)]).splitlines()
    ['name,score', "'=1+1,-5"]
    """
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in (columns, *rows))
    if path is None:
        return text.getvalue()
    write_text(path, "\N{BYTE ORDER MARK}" + text.getvalue())
    return None


def to_pandas(columns: Sequence[str], rows: Rows) -> "DataFrame":
    frame: DataFrame = extra("pandas", "pandas", "to_pandas()").DataFrame(rows, columns=columns)
    return frame


def extra(module: str, name: str, use: str) -> ModuleType:
    """An optional library, or an error that names the extra which brings it."""
    try:
        return import_module(module)
    except ImportError:
        library = module.partition(".")[0]
        raise PyramidError(f'{use} needs {library}: pip install "pyramid-widget[{name}]"') from None


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = value.encode(errors="replace").decode()  # a file's name may have bytes that are no letters
    runs_as_formula = text.lstrip().startswith(tuple("=+-@")) or text.startswith(tuple("\t\r"))
    return f"'{text}" if runs_as_formula else text
