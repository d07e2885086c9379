"""The functions that users write: what a strategy is, what to call one, and how many arguments it takes."""

import inspect
from collections.abc import Callable
from functools import partial

from ..analysis.view import View
from ..engine.moves import Move

#: Any function from a view to a legal move.
Strategy = Callable[[View], Move | str]


def name_of(function: object) -> str:
    """Return the name that tables and errors give a strategy or a tip. Text is a built-in's name.

    >>> name_of("Best_tips"), name_of(lambda view: "draw")
    ('best-tips', 'lambda')
    """
    if isinstance(function, str):
        words = function.lower().replace("_", " ").split()
        return "-".join(words)
    if isinstance(function, partial):
        function = function.func
    name = str(getattr(function, "__name__", type(function).__name__))
    return "lambda" if name == "<lambda>" else name


def takes_arguments(function: Callable[..., object], count: int) -> bool:
    """Return whether a function can be called with that many arguments."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # some of Python's own functions have no signature
        return True
    return True
