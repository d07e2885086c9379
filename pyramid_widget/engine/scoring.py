"""The score, as Microsoft Solitaire Collection counts it, under any rules."""

from collections.abc import Sequence

from .cards import Card
from .layout import ROW

#: For each pair or King removed, from anywhere.
REMOVAL_POINTS = 5
#: For emptying each row, from the apex down.
ROW_POINTS = (500, 250, 150, 100, 75, 50, 25)


def row_points_left(pyramid: Sequence[Card | None]) -> int:
    """What the rows that still hold a card are worth."""
    return sum(ROW_POINTS[row] for row in {ROW[slot] for slot, card in enumerate(pyramid) if card})
