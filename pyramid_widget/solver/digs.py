"""How a talon card can get at a partner that removals inside the pyramid must uncover first."""

from typing import NamedTuple

from .budget import Budget
from .memo import Memo
from .offers import Offer


class Dig(NamedTuple):
    """A partner, and only those removals that uncover it. One that is free already needs none."""

    partner: int
    removals: tuple[int, ...] = ()
    #: What the removals take off the shortage, and their moves with those of the Kings that go at once.
    used: int = 0
    moves: int = 0


class Digs(NamedTuple):
    #: For a talon card's rank, each dig by all the slots that it empties.
    by_rank: dict[int, dict[int, Dig]]
    #: The talon cards that have a dig.
    wanted: int


def digs(offers: Memo[Offer], budget: Budget) -> Memo[Digs]:
    """From a shape whose Kings have gone to its digs."""

    def digs_in(shape: int) -> Digs:
        _, removals, takes, wanted, _ = offers[shape]
        by_rank = {rank: {slot: Dig(slot) for slot in slots} for rank, slots in takes.items()}
        possible = {(slot, slot) for slots in takes.values() for slot in slots}
        found = []
        for first in removals:
            left = offers[shape ^ first].shape
            later = known[left]
            wanted |= later.wanted
            for rank, deeper in later.by_rank.items():
                for slots, dig in deeper.items():
                    possible.add((shape ^ left | slots, dig.partner))
                    found.append((first, shape ^ left, rank, slots, dig))
        budget.spend(len(found) >> 2)
        for first, gone, rank, slots, (partner, rest, used, moves) in found:
            # If the rest can be done without the first removal, that one can wait.
            if (slots, partner) not in possible:
                by_rank.setdefault(rank, {})[gone | slots] = Dig(
                    partner, (first, *rest), used + removals[first], moves + 1 + (gone ^ first).bit_count()
                )
        return Digs(by_rank, wanted)

    known = Memo(digs_in)
    return known
