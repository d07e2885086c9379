"""Where things lie on the table, in the units of a card of 100 by 140."""

from typing import NamedTuple

from ..engine.layout import COLUMN, ROW, ROWS
from ..engine.rules import Rules

Point = tuple[float, float]
#: Left, top, right and bottom.
Box = tuple[float, float, float, float]

CARD_WIDTH, CARD_HEIGHT = 100, 140
MARGIN = 16
ACROSS, DOWN = 108, 68

WIDTH = 2 * MARGIN + (ROWS - 1) * ACROSS + CARD_WIDTH
SLOT_POINTS: tuple[Point, ...] = tuple(
    (MARGIN + (ROWS - 1 - row + 2 * column) * ACROSS // 2, MARGIN + row * DOWN)
    for row, column in zip(ROW, COLUMN, strict=True)
)
#: The four places beside the apex, from the left.
CORNERS = tuple(
    (x, MARGIN)
    for x in (MARGIN, MARGIN + ACROSS, WIDTH - MARGIN - CARD_WIDTH - ACROSS, WIDTH - MARGIN - CARD_WIDTH)
)
#: How far down each card of a fan lies: enough to show the rank of the one under it.
FAN = 64


class Layout(NamedTuple):
    """Where a game's stock and piles lie. None is a place that it does not have."""

    height: int
    stock: Point | None
    piles: tuple[Point, ...]
    #: How many cards of each pile show.
    fanned: int = 1
    scale: float = 1
    cleared: Point | None = CORNERS[3]


def layout_of(rules: Rules, rows: int) -> Layout:
    if not rules.cards_a_draw:  # a row under the pyramid, of cards a little smaller so that all fit
        scale, top = 0.9, table_height(rows) + 6
        pitch = (WIDTH - 2 * MARGIN - CARD_WIDTH * scale) / (rules.pile_count - 1)
        piles = tuple((MARGIN + pitch * pile, top) for pile in range(rules.pile_count))
        return Layout(top + round((CARD_HEIGHT + 2 * FAN) * scale) + MARGIN, None, piles, 3, scale)
    if rules.pile_count > 1:
        return Layout(table_height(max(rows, 4)), CORNERS[0], CORNERS[1:], cleared=None)
    if rules.cards_a_draw > 1:  # only the edge of the table is deep enough for a fan
        return Layout(table_height(max(rows, 5)), CORNERS[1], CORNERS[:1], rules.cards_a_draw)
    return Layout(table_height(rows), CORNERS[0], CORNERS[1:2])


def table_height(rows: int) -> int:
    """The table's height for a pyramid of so many rows; the piles and their labels need three."""
    return 2 * MARGIN + (max(rows, 3) - 1) * DOWN + CARD_HEIGHT


def rank_box(point: Point, scale: float = 1) -> Box:
    """Where the rank is printed on a card at this point. A small card has it across its top."""
    x, y = point
    return (x + 5, y + 13, x + 55, y + 53) if scale == 1 else (x, y, x + 100 * scale, y + 76 * scale)


height = table_height  # TEMP
