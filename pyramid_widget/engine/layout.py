"""Where the pyramid's slots lie, and which cover which. Slot 0 is the apex, and 21 to 27 the bottom row.

`COVERS` is the one statement of which card lies on which. All else about covering is derived from it.
"""

from collections.abc import Container, Sequence
from typing import TypeVar

_T = TypeVar("_T")

ROWS = 7
FEWEST_ROWS = 3
SLOTS = 28
STOCK_SIZE = 24


def size_of(rows: int) -> int:
    """Return how many cards a pyramid of so many rows has."""
    return rows * (rows + 1) // 2


#: Each row's slots, from the apex down.
ROW_SLOTS = tuple(range(size_of(row), size_of(row + 1)) for row in range(ROWS))
#: Each slot's row, 0 at the apex.
ROW = tuple(row for row in range(ROWS) for _slot in ROW_SLOTS[row])
#: Each slot's place in its row, 0 at the left.
COLUMN = tuple(slot - size_of(ROW[slot]) for slot in range(SLOTS))


def _covers_of(slot: int) -> tuple[int, ...]:
    """Return the two slots that lie directly on a slot; none for the bottom row."""
    if ROW[slot] == ROWS - 1:
        return ()
    next_row = ROW_SLOTS[ROW[slot] + 1]
    return next_row[COLUMN[slot]], next_row[COLUMN[slot] + 1]


#: For each slot, the slots that lie directly on it.
COVERS = tuple(_covers_of(slot) for slot in range(SLOTS))
#: For each slot, the slots that it lies directly on.
LIES_ON = tuple(tuple(other for other in range(SLOTS) if slot in COVERS[other]) for slot in range(SLOTS))


def _blockers_of(slot: int) -> frozenset[int]:
    """Return the slots that cover a slot, those that cover them, and so on."""
    blockers: set[int] = set()
    layer = set(COVERS[slot])
    while layer:
        blockers |= layer
        layer = {cover for blocker in layer for cover in COVERS[blocker]}
    return frozenset(blockers)


#: For each slot, all the slots that block it. They are in the rows beneath it.
BENEATH = tuple(_blockers_of(slot) for slot in range(SLOTS))
#: For each slot, all the slots that it blocks. They are in the rows above it.
ABOVE = tuple(frozenset(other for other in range(SLOTS) if slot in BENEATH[other]) for slot in range(SLOTS))
#: For each value of the rules' `cover`, how many cards may still lie on a card that is available.
COVERS_ALLOWED = {"strict": 0, "overlap": 0, "half": 1}


def is_uncovered(slot: int, filled: Container[int], cover: str = "strict") -> bool:
    """Return whether a card in this slot is available while the slots `filled` hold cards.

    >>> is_uncovered(0, {0, 1}), is_uncovered(0, {0, 1}, "half")
    (False, True)
    """
    covers_left = [other for other in COVERS[slot] if other in filled]
    return len(covers_left) <= COVERS_ALLOWED[cover]


def place_name(index: int) -> str:
    """Return where a card of a whole deal lies, counting rows from the apex and cards from the left."""
    if index < SLOTS:
        return f"row {ROW[index] + 1}, card {COLUMN[index] + 1}"
    return f"stock card {index - SLOTS + 1}"


def rows(slots: Sequence[_T | None]) -> list[Sequence[_T | None]]:
    """Return the slots row by row from the apex, down to the last row that holds a card."""
    depth = max((ROW[slot] + 1 for slot, card in enumerate(slots) if card is not None), default=0)
    return [slots[row.start : row.stop] for row in ROW_SLOTS[:depth]]
