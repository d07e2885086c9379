"""What can be removed from a pyramid of a given shape."""

from typing import NamedTuple

from ...engine.pairs import LONE_RANK, PARTNER
from ..budgets import Budget
from .counts import ONE_OF, PAIR_OF
from .masks import Memo, bits, sum_over_mask
from .pairing import masks_by_rank
from .shapes import COVER_MASKS, available


class Offer(NamedTuple):
    """The removals that a pyramid offers, once the Kings that go at once have gone."""

    #: The shape without those Kings.
    shape: int
    #: The mask of each removal inside the pyramid, with what it takes off the shortage.
    removals: dict[int, int]
    #: By a talon card's rank, the mask of each available card that it pairs with.
    partners: dict[int, list[int]]
    #: The talon cards that have such a partner.
    wanted: int
    #: How many cards of each rank the pyramid holds.
    counts: int


def offer_table(
    ranks: tuple[int, ...], places_of_rank: list[int], cover: str, kings_at_once: int, budget: Budget
) -> Memo[Offer]:
    """Return a table of each shape's offer. The Kings in `kings_at_once` go as soon as they are free."""
    slots_of_rank = masks_by_rank(ranks)
    counts_in = sum_over_mask([ONE_OF[rank] for rank in ranks])
    overlap = cover == "overlap"

    def offer_of(shape: int) -> Offer:
        budget.spend(3)
        free = available(shape, cover)
        while shape & kings_at_once:
            free_kings = [1 << slot for slot in free if kings_at_once & (1 << slot)]
            if not free_kings:
                break
            shape -= sum(free_kings)
            free = available(shape, cover)
        removals: dict[int, int] = {}
        partners: dict[int, list[int]] = {}
        wanted = 0
        for slot in free:
            rank = ranks[slot]
            card = 1 << slot
            if rank == LONE_RANK:
                removals[card] = 0
                continue
            partner_rank = PARTNER[rank]
            for other in partners.get(rank, ()):
                removals[other | card] = PAIR_OF[rank]
            partners.setdefault(partner_rank, []).append(card)
            wanted |= places_of_rank[partner_rank]
            if overlap:
                for covered in bits(slots_of_rank[partner_rank] & shape):
                    if COVER_MASKS[covered] & shape == card:
                        removals[(1 << covered) | card] = PAIR_OF[rank]
        return Offer(shape, removals, partners, wanted, counts_in(shape))

    return Memo(offer_of)
