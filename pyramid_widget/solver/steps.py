"""The steps that a shortest line may take next, and what each costs.

A *dig* is how a talon card gets at a partner that removals inside the pyramid must uncover first.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.cards import KING
from ..engine.layout import SLOTS
from .budgets import Budget
from .packed import Offer, Packed, offers
from .pairing import ONE
from .search import Memo


class Steps:
    """Where every move counts, a King is no longer free to take. This knows which to take, and when."""

    def __init__(self, packed: Packed) -> None:
        self._packed, self.offers = packed, packed.offers
        if packed.loose_kings & ~packed.must_go:
            at_once = packed.loose_kings & packed.must_go
            self.offers = offers(
                packed.ranks, packed.slots, packed.places, packed.rules.cover, at_once, packed.budget
            )
        self.digs = digs(self.offers, packed.budget)
        kings, price = packed.places[KING], packed.goal.talon * packed.goal.cards[KING]
        #: The Kings that were under the waste's top card at the start, and so could not have gone earlier.
        self.hidden_kings = kings & packed.waste >> 1
        # A King in a closed stock that is worth nothing is left until it is in the way. Removing it when it
        # was first seen would have cost the same one move, and that is where the line will put it.
        self._lazy = not (packed.open_stock or price)
        #: By the redeals made, the stock's Kings that are not drawn past: those that must go in any case, and
        #: those that cost no more to remove than to draw.
        self.stops = [0 if 0 < price <= packed.goal.spare and not packed.open_stock else kings] * (
            packed.redeals + 1
        )
        if self._lazy:
            self.stops[:2] = 0, kings ^ self.hidden_kings
        self.stuck_at_start, self._kings = packed.must_remove(), kings
        self._mates = [0] + [packed.places[KING - rank] * packed.open_stock for rank in packed.talon]

    def top_to_try(self, waste: int, stock: int, wanted: int, stuck: bool) -> int:
        """The waste's top card, if a step could use it."""
        place = waste.bit_length()
        top = 1 << place >> 1
        if top & self._kings:
            in_the_way = (wanted << 1) >> (waste & ~self._kings).bit_length() & 1
            return top if stuck or not self._lazy or top & self.hidden_kings or in_the_way else 0
        return top if top & wanted or stock & -stock & self._mates[place] else 0

    def all_from(
        self, shape: int, top: int, stock: int, redeals: int, stuck: bool, digging: bool
    ) -> Iterator[tuple[int, int, int, int]]:
        """Each step with the stock that it leaves, what it adds to the shortage, and its moves.

        `top` is the waste's top card, if it is to be tried. When `stuck`, any King may have to save the pass.
        When `digging`, a removal inside the pyramid comes only as part of a dig.
        """
        packed, stops = self._packed, self.stops[redeals]
        _, removals, takes, _, _ = self.offers[shape]
        dug = self.digs[shape].by_rank if digging else {}
        if not digging:
            for slots, used in removals.items():
                yield slots, stock, -used, 1
        card, draws = top, 0
        while True:
            if card:
                rank, moves = packed.talon[card.bit_length() - 1], 1 + (draws and draws - packed.open_stock)
                if rank in dug:
                    for slots, dig in dug[rank].items():
                        yield card << SLOTS | slots, stock, -dig.used, moves + dig.moves
                elif rank in takes:
                    for slot in takes[rank]:
                        yield card << SLOTS | slot, stock, 0, moves
                if rank == KING:
                    if draws and card & stops:
                        yield card << SLOTS, stock, 0, moves - self._lazy
                        return
                    if stuck or not (self._lazy and draws):
                        yield card << SLOTS, stock, 0, moves
                elif packed.open_stock and (mate := stock & -stock & packed.places[KING - rank]):
                    yield (card | mate) << SLOTS, stock ^ mate, ONE[rank] + ONE[KING - rank], draws + 1
            if not stock:
                return
            card = stock & -stock
            stock ^= card
            draws += 1

    def one_by_one(self, steps: list[int]) -> list[int]:
        """A line's steps, with each dig taken apart into its removals."""
        shape, apart = self._packed.shape, []
        for step in steps:
            shape, card = self.offers[shape].shape, step >> SLOTS
            slots = shape & step
            if card and slots.bit_count() > 1:
                dig = self.digs[shape].by_rank[self._packed.talon[card.bit_length() - 1]][slots]
                apart += [*dig.removals, card << SLOTS | dig.partner]
            else:
                apart.append(step)
            shape ^= slots
        return apart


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
