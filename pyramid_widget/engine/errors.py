"""The errors that bad input raises."""

import reprlib
from collections.abc import Iterable
from contextlib import suppress
from operator import index
from typing import Any


class PyramidError(ValueError):
    """Bad input. The message names the cause and the way out."""


class UnreadableMoveError(PyramidError):
    """The text is not a move in any position."""


class IllegalMoveError(PyramidError):
    """The move cannot be played in this position."""


class AmbiguousMoveError(PyramidError):
    """The ranks fit more than one legal move."""


def quote(value: object) -> str:
    """A user's value, cut short enough for a message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an int of thousands of digits
        return "a very long number"


def listed(items: Iterable[str], last: str = "and") -> str:
    """Words as a sentence lists them.

    >>> listed(["2♦", "5♣", "9♥"], "or")
    '2♦, 5♣ or 9♥'
    """
    *rest, final = items
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(count: int, noun: str) -> str:
    """A count with its noun.

    >>> counted(1, "card"), counted(3, "pass")
    ('1 card', '3 passes')
    """
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")


def whole_number(value: Any, what: str, low: int, high: int | None = None) -> int:
    """`value` as an int from `low` to `high`, or an error about `what`."""
    with suppress(TypeError):
        number = index(value)
        if not isinstance(value, bool) and low <= number and (high is None or number <= high):
            return number
    span = f"of {low} or more" if high is None else f"from {low} to {high:,}"
    raise PyramidError(f"{what} must be a whole number {span}, not {quote(value)}.")


def true_or_false(value: object, what: str) -> bool:
    """`value` if it is a bool, or an error about `what`."""
    if not isinstance(value, bool):
        raise PyramidError(f"{what} must be True or False, not {quote(value)}.")
    return value
