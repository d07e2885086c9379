"""Where things lie on the table, in the units of a card of 100 by 140."""

from ..engine.layout import COLUMN, ROW, ROWS

Point = tuple[float, float]
#: Left, top, right and bottom.
Box = tuple[float, float, float, float]

CARD_WIDTH, CARD_HEIGHT = 100, 140
MARGIN = 16
ACROSS, DOWN = 108, 68

WIDTH = 2 * MARGIN + (ROWS - 1) * ACROSS + CARD_WIDTH
SLOT_POINTS = tuple(
    (MARGIN + (ROWS - 1 - row + 2 * column) * ACROSS // 2, MARGIN + row * DOWN)
    for row, column in zip(ROW, COLUMN, strict=True)
)
STOCK_POINT = (MARGIN, MARGIN)
WASTE_POINT = (MARGIN + ACROSS, MARGIN)
CLEARED_POINT = (WIDTH - MARGIN - CARD_WIDTH, MARGIN)


def height(rows: int) -> int:
    """The table's height for a pyramid of so many rows; the piles and their labels need three."""
    return 2 * MARGIN + (max(rows, 3) - 1) * DOWN + CARD_HEIGHT


def rank_box(point: Point, scale: float = 1) -> Box:
    """Where the rank is printed on a card at this point. A small card has it across its top."""
    x, y = point
    return (x + 5, y + 13, x + 55, y + 53) if scale == 1 else (x, y, x + 100 * scale, y + 76 * scale)
