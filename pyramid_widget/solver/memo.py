"""Tables that fill themselves."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from .shapes import bits

_T = TypeVar("_T")


class Memo(dict[int, _T]):
    """A function's results by argument. A known one costs a look-up, where `functools.cache` costs a call."""

    __slots__ = ("_function",)

    def __init__(self, function: Callable[[int], _T]) -> None:
        self._function = function

    def __missing__(self, key: int) -> _T:
        value = self[key] = self._function(key)
        return value


def adder(values: Sequence[int]) -> Callable[[int], int]:
    """A function that sums the values of the cards in a mask, seven cards at a time."""
    sums = Memo(lambda cards: sum([values[place] for place in bits(cards)]))
    return lambda m: sums[m & 0x7F] + sums[m & 0x7F << 7] + sums[m & 0x7F << 14] + sums[m & 0x7F << 21]
