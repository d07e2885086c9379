"""The removals that each shape of a pyramid allows."""

from typing import NamedTuple

from ..engine.cards import KING
from .budget import Budget
from .counts import ONE
from .memo import Memo, adder
from .shapes import COVER_MASKS, available, bits


class Offer(NamedTuple):
    """What a pyramid allows once the Kings that go at once have gone."""

    shape: int
    #: The slots of each removal inside the pyramid, with what it takes off the shortage.
    removals: dict[int, int]
    #: For a talon card's rank, the slots that it can take.
    takes: dict[int, list[int]]
    #: The talon cards that can take something.
    wanted: int
    #: The pyramid's cards by rank.
    counts: int


def offers(
    ranks: tuple[int, ...], slots: list[int], places: list[int], cover: str, at_once: int, budget: Budget
) -> Memo[Offer]:
    """From a shape to its offer. The Kings in the slots `at_once` go as soon as they are free."""
    half, overlap = cover == "half", cover == "overlap"
    counts = adder([ONE[rank] for rank in ranks])

    def offer(shape: int) -> Offer:
        budget.spend(3)
        free = available(shape, half)
        while shape & at_once and (kings := [1 << slot for slot in free if at_once >> slot & 1]):
            shape -= sum(kings)
            free = available(shape, half)
        removals: dict[int, int] = {}
        takes: dict[int, list[int]] = {}
        wanted = 0
        for slot in free:
            rank, card = ranks[slot], 1 << slot
            if rank == KING:
                removals[card] = 0
                continue
            mate = KING - rank
            for other in takes.get(rank, ()):
                removals[other | card] = ONE[rank] + ONE[mate]
            takes.setdefault(mate, []).append(card)
            wanted |= places[mate]
            if overlap:
                for covered in bits(slots[mate] & shape):
                    if COVER_MASKS[covered] & shape == card:
                        removals[1 << covered | card] = ONE[rank] + ONE[mate]
        return Offer(shape, removals, takes, wanted, counts(shape))

    return Memo(offer)
