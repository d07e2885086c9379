"""Where things lie on the table, in the units of a card of 100 by 140."""

from typing import NamedTuple

from ..engine.layout import COLUMN, ROW, ROWS
from ..engine.rules import Rules

Point = tuple[float, float]
#: Left, top, right and bottom.
Box = tuple[float, float, float, float]

CARD_WIDTH, CARD_HEIGHT = 100, 140
MARGIN = 16
#: From one card of the pyramid to the next in its row, and from one row to the next.
ACROSS, DOWN = 108, 68

WIDTH = 2 * MARGIN + (ROWS - 1) * ACROSS + CARD_WIDTH
#: The top left corner of the card in each slot.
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
    """Return where the stock and the piles lie under these rules, beside a pyramid of so many rows."""
    if not rules.cards_a_draw:
        return _piles_under_pyramid(rules.pile_count, rows)
    if rules.pile_count > 1:
        return Layout(table_height(max(rows, 4)), stock=CORNERS[0], piles=CORNERS[1:], cleared=None)
    if rules.cards_a_draw > 1:  # only the edge of the table is deep enough for a fan
        return Layout(table_height(max(rows, 5)), CORNERS[1], piles=CORNERS[:1], fanned=rules.cards_a_draw)
    return Layout(table_height(rows), stock=CORNERS[0], piles=CORNERS[1:2])


def _piles_under_pyramid(count: int, rows: int) -> Layout:
    """Return the layout with no stock and a row of fanned piles, whose cards are smaller so that all fit."""
    scale, fanned = 0.9, 3
    top = table_height(rows) + 6
    pitch = (WIDTH - 2 * MARGIN - CARD_WIDTH * scale) / (count - 1)
    piles = tuple((MARGIN + pitch * index, top) for index in range(count))
    fan_height = round((CARD_HEIGHT + (fanned - 1) * FAN) * scale)
    return Layout(top + fan_height + MARGIN, stock=None, piles=piles, fanned=fanned, scale=scale)


def table_height(rows: int) -> int:
    """Return the table's height for a pyramid of so many rows. The piles and their labels need three."""
    return 2 * MARGIN + (max(rows, 3) - 1) * DOWN + CARD_HEIGHT


def rank_box(point: Point, scale: float = 1) -> Box:
    """Return where the rank is printed on a card at this point. A small card has it across its top."""
    x, y = point
    if scale == 1:
        return x + 5, y + 13, x + 55, y + 53
    return x, y, x + CARD_WIDTH * scale, y + 76 * scale
