"""A pyramid's shape is the set of slots that still hold a card, one bit a slot.

Strict and overlap cover allow only 1,430 shapes, so a whole set of shapes is one 1,430-bit number. They are
numbered so that a slot adds the same amount to every shape, which makes "put this card back" one shift.
"""

from collections.abc import Iterator
from functools import lru_cache

from ..engine.layout import COVERS, ROW, ROWS, SLOTS

ROW_MASKS = [sum(1 << slot for slot in range(SLOTS) if ROW[slot] == row) for row in range(ROWS)]
COVER_MASKS = [sum(1 << cover for cover in covers) for covers in COVERS]


@lru_cache(maxsize=1 << 14)
def bits(mask: int) -> tuple[int, ...]:
    """The places of the set bits, highest first."""
    places = []
    while mask:
        places.append(mask.bit_length() - 1)
        mask ^= 1 << places[-1]
    return tuple(places)


@lru_cache(maxsize=1 << 14)
def available(shape: int, half: bool) -> tuple[int, ...]:
    """The slots whose cards can be played, from the bottom up."""
    covered = 0
    for row, mask in enumerate(ROW_MASKS[:-1]):
        left, right = shape >> row + 1, shape >> row + 2
        covered |= (left & right if half else left | right) & mask
    return bits(shape & ~covered)


def _shapes(column: int, tallest: int) -> Iterator[int]:
    """Every shape, column by column: none is taller than the one on its left."""
    if column == ROWS:
        yield 0
        return
    cards = 0
    for height in range(min(tallest, ROWS - column) + 1):
        yield from (cards | rest for rest in _shapes(column + 1, height))
        row = column + height
        cards |= 1 << row * (row + 1) // 2 + column


#: Each shape's number.
NUMBER = {shape: number for number, shape in enumerate(_shapes(0, ROWS))}
EVERY_SHAPE = (1 << len(NUMBER)) - 1


def _tables() -> tuple[list[int], list[int]]:
    weight, uncovered = [0] * SLOTS, [0] * SLOTS
    for shape, number in NUMBER.items():
        for slot in available(shape, False):
            weight[slot] = number - NUMBER[shape ^ 1 << slot]
            uncovered[slot] |= 1 << number
    return weight, uncovered


#: What each slot adds to a shape's number, and the set of shapes in which its card is uncovered.
WEIGHT, UNCOVERED = _tables()
_FROM_THE_APEX = list(zip(WEIGHT, UNCOVERED, strict=True))


def with_larger(shapes: int) -> int:
    """A set of shapes, and every shape that holds one of them."""
    for weight, uncovered in _FROM_THE_APEX:
        shapes |= shapes << weight & uncovered
    return shapes


#: For each slot, the set of shapes that hold its card.
HOLDING = [with_larger(uncovered) for uncovered in UNCOVERED]
