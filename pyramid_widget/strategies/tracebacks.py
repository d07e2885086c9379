"""Tracebacks that show only the user's own code."""

import sys
import traceback
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from traceback import FrameSummary

_PACKAGE = str(Path(__file__).parents[1])
_STANDARD_LIBRARY = str(Path(traceback.__file__).parent)
#: Of a deeper stack, the outermost call and the innermost ones are shown.
_MOST_CALLS = 8
_LONGEST_LINE = 300


def own_traceback(error: BaseException) -> str:
    """Return the lines of the user's code that led to an error, and then the error itself."""
    return "\n".join(filter(None, (own_lines_of(error), error_text(error))))


def own_lines_of(error: BaseException) -> str:
    """Return the lines of the user's code that led to an error. It is empty if there are none."""
    return own_lines(traceback.extract_tb(error.__traceback__))


def own_lines(stack: Sequence[FrameSummary]) -> str:
    """Return where each call of the user's code stands in a stack, the outermost first."""
    frames = [frame for frame in stack if not _is_ours(frame.filename)]
    # The user's code may itself be an installed package.
    frames = [frame for frame in frames if not _is_a_library(frame.filename)] or frames
    calls = []
    for call, repeats in groupby(map(_call_text, frames)):
        count = len(list(repeats))
        calls.append(call if count == 1 else f"{call}\n    [{count:,} times]")
    if len(calls) > _MOST_CALLS:
        calls[1 : 2 - _MOST_CALLS] = ["..."]
    return "\n".join(calls)


def innermost_call(lines: str) -> str:
    """Return where the last call of `own_lines` stands, without its code.

    >>> innermost_call("a.py, line 5, in mine\\n    pick()\\na.py, line 2, in pick\\n    moves[5]")
    'a.py, line 2, in pick'
    """
    return [line for line in lines.splitlines() if not line.startswith(" ")][-1]


def error_text(error: BaseException) -> str:
    """Return an error's type and message, cut short if it is long.

    >>> error_text(KeyError("oops")), error_text(StopIteration())
    ("KeyError: 'oops'", 'StopIteration')
    """
    try:
        message = str(error)
    except Exception:  # the user's own class of error may have a fault too
        message = ""
    return _shortened(f"{type(error).__name__}: {message}" if message else type(error).__name__)


def _is_ours(filename: str) -> bool:
    return Path(filename).is_relative_to(_PACKAGE)


def _is_a_library(filename: str) -> bool:
    path = Path(filename)
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return is_installed or path.is_relative_to(_STANDARD_LIBRARY) or filename.startswith("<frozen ")


def _call_text(frame: FrameSummary) -> str:
    place = f"{_source_name(frame.filename)}, line {frame.lineno}, in {frame.name}"
    return f"{place}\n    {_shortened(frame.line)}" if frame.line else place


def _source_name(filename: str) -> str:
    """Return a notebook's cell as "Cell In[3]", and a file by its name alone."""
    ipython = sys.modules.get("IPython")  # if it is not loaded, there are no cells
    shell = ipython.get_ipython() if ipython else None
    cell = shell.compile.format_code_name(filename) if shell else None
    return " ".join(cell) if cell else Path(filename).name


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]}…"
