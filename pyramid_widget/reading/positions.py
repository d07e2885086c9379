"""Positions that people set up: reading them, and checking that they could stand on a table."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from ..engine.cards import Card, Typed
from ..engine.errors import PyramidError, listed
from ..engine.layout import COLUMN, COVERS, ROW, SLOTS, STOCK_SIZE
from .cards import give_suits, read_places, read_rows

Setup = tuple[tuple[Card | None, ...], tuple[Card, ...], tuple[Card, ...]]


def read_setup(pyramid: str | Iterable[str], stock: str | Iterable[str], waste: str | Iterable[str]) -> Setup:
    """The slots, the stock and the waste, from typed cards."""
    slots = read_rows(pyramid)
    in_stock, in_waste = _read_pile(stock, "the stock"), _read_pile(waste, "the waste")
    cards = give_suits([*slots, *in_stock, *in_waste])
    first, second = len(slots), len(slots) + len(in_stock)
    return tuple(cards[:first]), tuple(filter(None, cards[first:second])), tuple(filter(None, cards[second:]))


def _read_pile(text: str | Iterable[str], pile: str) -> list[Typed | None]:
    places = read_places(text, pile)
    if places == [None] and not re.search(r"\.\.|…", "".join(text)):  # one dot or dash, for an empty pile
        return []
    if None in places:
        raise PyramidError(
            f"There is a gap in {pile}: dots and dashes cannot stand for unknown cards. "
            f"Write every card of {pile}, or only those that matter."
        )
    return places


def check_setup(
    pyramid: Sequence[str | None], stock: Iterable[str], waste: Iterable[str], *, half: bool
) -> Setup:
    """The 28 slots, the stock and the waste as cards, if play could have left them so.

    With `half`, the rules let a card go while one cover is left.
    """
    if any(isinstance(part, str) or not isinstance(part, Iterable) for part in (pyramid, stock, waste)):
        raise PyramidError('Position() takes lists of cards. For text, use Position.setup("K / 6 7").')
    slots = tuple(None if card is None else Card(card) for card in pyramid)
    in_stock, in_waste = tuple(map(Card, stock)), tuple(map(Card, waste))
    if len(slots) > SLOTS:
        raise PyramidError(f"A pyramid has at most {SLOTS} cards, not {len(slots)}.")
    if (size := len(in_stock) + len(in_waste)) > STOCK_SIZE:
        raise PyramidError(f"The stock and the waste hold at most {STOCK_SIZE} cards together, not {size}.")
    slots += (None,) * (SLOTS - len(slots))
    counts = Counter((*slots, *in_stock, *in_waste))
    if twice := [card for card, count in counts.items() if card and count > 1]:
        named = listed(f"{card} ({card.label})" for card in twice)
        raise PyramidError(f"{named} cannot be on the table twice. Choose another suit.")
    for slot, card in enumerate(slots):
        covers = [cover.label for s in COVERS[slot] if (cover := slots[s])]
        if card is None and len(covers) > half:
            raise PyramidError(
                f"Row {ROW[slot] + 1}, place {COLUMN[slot] + 1} cannot be empty while it is covered by "
                f"{listed(covers)}. Put a card there."
            )
    return slots, in_stock, in_waste
