"""Where things lie on the table, in the units of a card of 100 by 140."""

from ..engine.layout import COLUMN, ROW, ROWS

CARD_WIDTH, CARD_HEIGHT = 100, 140
MARGIN = 16
_ACROSS, _DOWN = 108, 68

WIDTH = 2 * MARGIN + (ROWS - 1) * _ACROSS + CARD_WIDTH
SLOT_POINTS = tuple(
    (MARGIN + (ROWS - 1 - row + 2 * column) * _ACROSS // 2, MARGIN + row * _DOWN)
    for row, column in zip(ROW, COLUMN, strict=True)
)
STOCK_POINT = (MARGIN, MARGIN)
WASTE_POINT = (MARGIN + _ACROSS, MARGIN)
CLEARED_POINT = (WIDTH - MARGIN - CARD_WIDTH, MARGIN)


def height(rows: int) -> int:
    """The table's height for a pyramid of so many rows; the piles and their labels need two."""
    return 2 * MARGIN + (max(rows, 2) - 1) * _DOWN + CARD_HEIGHT
