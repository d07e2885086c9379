"""The score, as Microsoft Solitaire Collection counts it, under any rules."""

from collections.abc import Sequence

from .cards import DECK, Card
from .layout import ROW_SLOTS
from .pairs import LOW_RANKS, goes_alone
from .position import Position

#: For each pair or King removed, from anywhere.
REMOVAL_POINTS = 5
#: For emptying each row, from the apex down.
ROW_POINTS = (500, 250, 150, 100, 75, 50, 25)
#: Each removal takes exactly one of these: a King, or the lower card of a pair.
_ONE_A_REMOVAL = frozenset(card for card in DECK if goes_alone(card.rank) or card.rank in LOW_RANKS)


def points_between(first: Position, last: Position) -> int:
    """Return what the moves from one position to a later one have scored."""
    removals = _removals_left(first) - _removals_left(last)
    return REMOVAL_POINTS * removals + row_points_left(first.pyramid) - row_points_left(last.pyramid)


def row_points_left(pyramid: Sequence[Card | None]) -> int:
    """Return what the rows that still hold a card are worth."""
    total = 0
    for row, slots in enumerate(ROW_SLOTS):
        if any(pyramid[slots.start : slots.stop]):
            total += ROW_POINTS[row]
    return total


def _removals_left(position: Position) -> int:
    """Return how many Kings and cards from Ace to 6 are on the table. Each removal takes one of them."""
    return len(_ONE_A_REMOVAL.intersection(position.pyramid + position.stock + position.waste))
