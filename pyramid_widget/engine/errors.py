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
    """Return a user's value, cut short enough for a message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an int of thousands of digits
        return "a very long number"


def listed(items: Iterable[str], last: str = "and") -> str:
    """Return words as an English sentence lists them.

    >>> listed(["2♦", "5♣", "9♥"], "or")
    '2♦, 5♣ or 9♥'
    """
    *rest, final = items
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(count: int, noun: str) -> str:
    """Return a count with its English noun.

    >>> counted(1, "card"), counted(3, "pass")
    ('1 card', '3 passes')
    """
    if count == 1:
        return f"1 {noun}"
    plural = f"{noun}es" if noun.endswith("s") else f"{noun}s"
    return f"{count:,} {plural}"


def whole_number(value: Any, what: str, low: int, high: int | None = None) -> int:
    """Return `value` as an int from `low` to `high`, or raise an error that calls it `what`."""
    with suppress(TypeError):
        number = index(value)
        if not isinstance(value, bool) and low <= number and (high is None or number <= high):
            return number
    span = f"of {low} or more" if high is None else f"from {low} to {high:,}"
    raise PyramidError(f"{what} must be a whole number {span}, not {quote(value)}.")


def true_or_false(value: object, what: str) -> bool:
    """Return `value` if it is a bool, or raise an error that calls it `what`."""
    if not isinstance(value, bool):
        raise PyramidError(f"{what} must be True or False, not {quote(value)}.")
    return value


def no_attribute(owner: object, name: str, instead: str | None) -> AttributeError:
    """Return the error for an attribute that does not exist. It names what to use `instead`, if anything."""
    message = f"{type(owner).__name__!r} object has no attribute {name!r}"
    if instead:
        return AttributeError(f"{message}. Use {instead}.")
    return AttributeError(message, name=name, obj=owner)  # with these, Python suggests a like spelling
