"""How the pyramid's slots lie: 0 is the apex, 21 to 27 the bottom row."""

from collections.abc import Sequence
from typing import TypeVar

_T = TypeVar("_T")

ROWS = 7
FEWEST_ROWS = 3
SLOTS = 28
STOCK_SIZE = 24

#: Each slot's row, 0 at the apex.
ROW = tuple(row for row in range(ROWS) for _ in range(row + 1))
#: Each slot's place in its row, 0 at the left.
COLUMN = tuple(column for row in range(ROWS) for column in range(row + 1))
#: The two slots that lie on each slot; none for the bottom row.
COVERS: tuple[tuple[int, ...], ...] = tuple(
    (slot + row + 1, slot + row + 2) if row < ROWS - 1 else () for slot, row in enumerate(ROW)
)
#: All slots in lower rows that cover each slot, directly or through others.
BENEATH = tuple(
    frozenset(low for low in range(SLOTS) if low != slot and 0 <= COLUMN[low] - column <= ROW[low] - row)
    for slot, (row, column) in enumerate(zip(ROW, COLUMN, strict=True))
)
#: All slots in higher rows that each slot covers, directly or through others.
ABOVE = tuple(frozenset(high for high in range(SLOTS) if slot in BENEATH[high]) for slot in range(SLOTS))


def size_of(rows: int) -> int:
    """How many cards a pyramid of so many rows has."""
    return rows * (rows + 1) // 2


def place_name(index: int) -> str:
    """Where a card of a whole deal lies, counting rows from the apex and cards from the left."""
    if index < SLOTS:
        return f"row {ROW[index] + 1}, card {COLUMN[index] + 1}"
    return f"stock card {index - SLOTS + 1}"


def rows(slots: Sequence[_T | None]) -> list[Sequence[_T | None]]:
    """The slots row by row from the apex, down to the last row that holds a card."""
    depth = max((ROW[slot] + 1 for slot, card in enumerate(slots) if card is not None), default=0)
    return [slots[size_of(row) : size_of(row + 1)] for row in range(depth)]
