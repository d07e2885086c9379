"""Long work that can pause, so that a board with no threads can answer clicks meanwhile."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

_Result = TypeVar("_Result")

#: A generator that yields between its searches, and returns its result.
Pieces: TypeAlias = Generator[None, None, _Result]


def all_at_once(pieces: Pieces[_Result]) -> _Result:
    """Do all of the work, and return its result."""
    try:
        while True:
            next(pieces)
    except StopIteration as end:
        result: _Result = end.value
        return result
