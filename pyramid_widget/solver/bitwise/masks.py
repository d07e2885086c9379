"""Sets of cards as numbers with one bit a card, and tables that remember what was worked out for each."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

_T = TypeVar("_T")

#: A mask of 28 cards in four parts. A part has only 128 values, so a table can hold a result for each.
QUARTERS = (0x7F, 0x7F << 7, 0x7F << 14, 0x7F << 21)


def mask_of(places: Iterable[int]) -> int:
    """Return the number that has the bits at these places set."""
    mask = 0
    for place in places:
        mask |= 1 << place
    return mask


@lru_cache(maxsize=1 << 14)
def bits(mask: int) -> tuple[int, ...]:
    """Return the places of the set bits, highest first."""
    places = []
    while mask:
        highest = mask.bit_length() - 1
        places.append(highest)
        mask ^= 1 << highest
    return tuple(places)


class Memo(dict[int, _T]):
    """A function's results by argument. A known one costs a look-up, where `functools.cache` costs a call."""

    __slots__ = ("_function",)

    def __init__(self, function: Callable[[int], _T]) -> None:
        self._function = function

    def __missing__(self, key: int) -> _T:
        value = self[key] = self._function(key)
        return value


def sum_over_mask(values: Sequence[int]) -> Callable[[int], int]:
    """Return a function that adds up the values of the cards in a mask."""
    sums = Memo(lambda mask: sum([values[place] for place in bits(mask)]))
    first, second, third, fourth = QUARTERS
    return lambda mask: sums[mask & first] + sums[mask & second] + sums[mask & third] + sums[mask & fourth]
