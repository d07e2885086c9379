"""The score, as Microsoft Solitaire Collection counts it, under any rules."""

from collections.abc import Sequence

from .cards import DECK, KING, Card
from .layout import size_of
from .position import Position

#: For each pair or King removed, from anywhere.
REMOVAL_POINTS = 5
#: For emptying each row, from the apex down.
ROW_POINTS = (500, 250, 150, 100, 75, 50, 25)
_ROWS = [(slice(size_of(row), size_of(row + 1)), points) for row, points in enumerate(ROW_POINTS)]
#: Each removal takes one of these: a King, or a card under 7 with its partner.
_COUNTED = frozenset(card for card in DECK if card.rank < 7 or card.rank == KING)


def points_between(first: Position, last: Position) -> int:
    """What the moves from one position to a later one have scored."""
    before, after = (len(_COUNTED.intersection((*p.pyramid, *p.stock, *p.waste))) for p in (first, last))
    return REMOVAL_POINTS * (before - after) + row_points_left(first.pyramid) - row_points_left(last.pyramid)


def row_points_left(pyramid: Sequence[Card | None]) -> int:
    """What the rows that still hold a card are worth."""
    return sum([points for row, points in _ROWS if any(pyramid[row])])
