"""A position as numbers, with what every search needs to know about it."""

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.cards import KING
from ..engine.layout import SLOTS
from ..engine.position import Position
from .budget import Budget
from .counts import ONE, ZERO
from .memo import Memo, adder
from .pairing import TalonPairs, clearable
from .shapes import COVER_MASKS, available, bits

#: More redeals than a win can use, since each pass that matters removes a card.
_NO_LIMIT = 52


class Offers(NamedTuple):
    """A pyramid once its free Kings are gone: taking one at once costs nothing and can only free cards."""

    shape: int
    #: The slots of each pair inside the pyramid, with what it takes off the shortage.
    pairs: dict[int, int]
    #: For a talon card's rank, the slots that it can take.
    takes: dict[int, list[int]]
    #: The talon cards that can take something.
    wanted: int
    #: The pyramid's cards by rank.
    counts: int


class Packed:
    """The talon is the waste from its bottom, then the stock from its top; its cards are bits, like slots.

    A *step* is one removal with the draws that lead to it: its slots, then its talon cards from bit 28.
    Drawing any further can wait, since it changes nothing in the pyramid.
    """

    def __init__(self, position: Position, budget: Budget) -> None:
        self.position, self.budget = position, budget
        self.rules = rules = position.rules
        self.open_stock, self.whole_deck = rules.open_stock, rules.goal == "deck"
        self.redeals = rules.passes - position.pass_number if rules.passes else _NO_LIMIT
        #: The rank in each slot (0 if it is empty) and at each place of the talon.
        self.ranks = tuple([card.rank if card else 0 for card in position.pyramid])
        self.talon = [card.rank for card in position.waste + position.stock]
        #: For each rank, the slots and the places that hold it.
        self.slots, self.places = _masks(self.ranks), _masks(self.talon)
        self.shape = sum(self.slots[1:])
        self.waste = (1 << len(position.waste)) - 1
        self.stock = sum(self.places) ^ self.waste
        #: For each talon card, one card of the rank that it pairs with; and the sum of those for a mask.
        self.partner = [ONE[KING - rank] for rank in self.talon]
        self.partners = adder(self.partner)
        self.shortage = ZERO + sum([ONE[rank] for rank in self.ranks]) - sum(self.partner)
        self.offers = _offers(self)
        #: Suits never matter, so talons with the same ranks in the same order share a number, from bit 28.
        self.order = orders(self.talon)
        #: `clearable[shortage][shape]`: could that pyramid be cleared with unlimited passes?
        self.clearable = clearable(self.ranks, rules, budget)
        self._talon_pairs = TalonPairs(self.talon, budget) if self.whole_deck and self.open_stock else None

    def pairs_off(self) -> bool:
        """Could the position be won with unlimited passes?"""
        talon = self.waste | self.stock
        return self.clearable[self.shortage][self.shape] and self.talon_pairs_off(talon, self.shortage)

    def talon_pairs_off(self, talon: int, shortage: int) -> bool:
        """Can the talon cards that must go, and that the pyramid cannot take, pair with each other?"""
        return self._talon_pairs is None or self._talon_pairs.enough(talon, shortage)

    def must_remove(self) -> bool:
        """Is a redeal out of reach until something is removed, as it is when an idle pass ends the game?"""
        if self.rules.passes or not self.rules.idle_pass_ends or self.position.removed_this_pass:
            return False
        offered = self.offers[self.shape]
        last_card_can_go = (offered.wanted | self.places[KING]) >> max(len(self.talon) - 1, 0)
        return not (offered.shape != self.shape or offered.pairs or last_card_can_go)


def _offers(packed: Packed) -> Memo[Offers]:
    # No reference to the table is kept, so that its memory is freed the moment a search ends.
    ranks, slots, places, spend = packed.ranks, packed.slots, packed.places, packed.budget.spend
    half, overlap = packed.rules.cover == "half", packed.rules.cover == "overlap"
    counts = adder([ONE[rank] for rank in ranks])

    def offered(shape: int) -> Offers:
        spend(3)
        free = available(shape, half)
        while shape & slots[KING] and (kings := [1 << slot for slot in free if ranks[slot] == KING]):
            shape -= sum(kings)
            free = available(shape, half)
        pairs: dict[int, int] = {}
        takes: dict[int, list[int]] = {}
        wanted = 0
        for slot in free:
            rank, card = ranks[slot], 1 << slot
            mate = KING - rank
            for other in takes.get(rank, ()):
                pairs[other | card] = ONE[rank] + ONE[mate]
            takes.setdefault(mate, []).append(card)
            wanted |= places[mate]
            if overlap:
                for covered in bits(slots[mate] & shape):
                    if COVER_MASKS[covered] & shape == card:
                        pairs[1 << covered | card] = ONE[rank] + ONE[mate]
        return Offers(shape, pairs, takes, wanted, counts(shape))

    return Memo(offered)


def orders(ranks: Sequence[int]) -> Memo[int]:
    """From a mask of cards to a number that stands for their ranks in order, clear of a shape's bits."""
    half = Memo(lambda cards: bytes([ranks[place] for place in bits(cards)]))
    numbers: dict[bytes, int] = {}
    return Memo(
        lambda cards: numbers.setdefault(half[cards & ~0xFFF] + half[cards & 0xFFF], len(numbers) << SLOTS)
    )


def _masks(ranks: Sequence[int]) -> list[int]:
    masks = [0] * (KING + 1)
    for place, rank in enumerate(ranks):
        masks[rank] |= 1 << place
    return masks
