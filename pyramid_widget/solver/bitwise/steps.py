"""The steps that a shortest line may take next, and how many moves each costs.

A *dig* is a talon card's partner in the pyramid, with the removals there that must uncover it first.
Before the final pass, a pair inside the pyramid waits until a dig needs it: it stays possible, and costs the
same later.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ...engine.layout import SLOTS
from ...engine.pairs import LONE_RANK
from ..budgets import Budget
from .counts import PAIR_OF
from .masks import Memo
from .offers import Offer
from .packed import Packed


class Steps:
    """The steps worth trying in a search for a shortest line, where even removing a King costs a move."""

    def __init__(self, packed: Packed) -> None:
        self._packed = packed
        #: In these offers a King goes at once only if the goal needs it gone.
        self.offers = packed.offers
        if packed.kings_at_once & ~packed.must_go:
            self.offers = packed.offers_taking(packed.kings_at_once & packed.must_go)
        self.digs = _DigTable(self.offers, packed.budget)
        self.must_remove_first = packed.must_remove_before_redeal()
        #: By a talon card's `bit_length`, the cards that it can pair with on top of an open stock.
        self._stock_partners = [0] + [packed.stock_partners[rank] for rank in packed.talon_ranks]

        kings = packed.places_of_rank[LONE_RANK]
        king_price = packed.goal.talon_price(LONE_RANK)
        self._kings = kings
        #: The Kings that were under the waste's top card at the start, and so could not have gone earlier.
        self.buried_kings = kings & (packed.waste >> 1)
        # A King in a closed stock that has no price is left until it is in the way. Removing it when it
        # was first seen would have cost the same one move, and that is where the line will put it.
        self._kings_wait = not (packed.open_stock or king_price)
        #: By the redeals made, the stock's Kings that are never drawn past: those that must go in any case,
        #: and those that cost no more to remove than to draw.
        self.kings_to_stop_at = [kings] * (packed.redeals + 1)
        if self._kings_wait:
            self.kings_to_stop_at[:2] = [0, kings ^ self.buried_kings]
        elif not packed.open_stock and king_price <= packed.goal.spare:
            self.kings_to_stop_at = [0] * (packed.redeals + 1)

    def playable_waste_top(self, waste: int, stock: int, wanted: int, must_remove: bool) -> int:
        """Return the waste's top card if a step could use it, and otherwise 0."""
        length = waste.bit_length()
        top = (1 << length) >> 1  # 0 for an empty waste
        if top & self._kings:
            if must_remove or not self._kings_wait or top & self.buried_kings:
                return top
            under_kings = (1 << (waste & ~self._kings).bit_length()) >> 1
            return top if under_kings & wanted else 0
        if top & wanted or stock & -stock & self._stock_partners[length]:
            return top
        return 0

    def all_from(
        self, shape: int, waste_top: int, stock: int, redeals: int, must_remove: bool, digging: bool
    ) -> Iterator[tuple[int, int, int, int]]:
        """Yield for each step: the step, the stock after it, what it adds to the shortage, and its moves.

        `waste_top` is 0 if that card is not to be tried. `redeals` is how many have been made. `must_remove`
        says that no redeal is legal without a removal, so every King is tried. With `digging`, a removal
        inside the pyramid comes only as part of a dig.
        """
        packed = self._packed
        kings_to_stop_at = self.kings_to_stop_at[redeals]
        _, removals, partners, _, _ = self.offers[shape]
        digs = self.digs[shape].by_rank if digging else {}
        if not digging:
            for slots, used in removals.items():
                yield slots, stock, -used, 1
        card = waste_top
        draws = 0
        while True:
            if card:
                rank = packed.talon_ranks[card.bit_length() - 1]
                # An open stock's top card is played without being drawn.
                moves = draws if draws and packed.open_stock else draws + 1
                if rank in digs:
                    for slots, dig in digs[rank].items():
                        yield card << SLOTS | slots, stock, -dig.used, moves + dig.moves
                elif rank in partners:
                    for slot in partners[rank]:
                        yield card << SLOTS | slot, stock, 0, moves
                if rank == LONE_RANK:
                    if draws and card & kings_to_stop_at:
                        # A King that has waited goes in an earlier pass, so it is not drawn in this one.
                        yield card << SLOTS, stock, 0, moves - 1 if self._kings_wait else moves
                        return
                    if must_remove or not (self._kings_wait and draws):
                        yield card << SLOTS, stock, 0, moves
                elif packed.open_stock:
                    neighbour = stock & -stock & packed.stock_partners[rank]
                    if neighbour:
                        yield (card | neighbour) << SLOTS, stock ^ neighbour, PAIR_OF[rank], draws + 1
            if not stock:
                return
            card = stock & -stock
            stock ^= card
            draws += 1

    def split_digs(self, steps: list[int]) -> list[int]:
        """Return a line's steps with each dig taken apart into its removals."""
        shape = self._packed.shape
        single_steps = []
        for step in steps:
            shape = self.offers[shape].shape
            card = step >> SLOTS
            slots = shape & step
            if card and slots.bit_count() > 1:
                rank = self._packed.talon_ranks[card.bit_length() - 1]
                dig = self.digs[shape].by_rank[rank][slots]
                single_steps += [*dig.removals, card << SLOTS | dig.partner]
            else:
                single_steps.append(step)
            shape ^= slots
        return single_steps


class Dig(NamedTuple):
    """A pyramid card that pairs with a talon card, and the removals that must be made to uncover it."""

    partner: int
    removals: tuple[int, ...] = ()
    #: What the removals take off the shortage.
    used: int = 0
    #: Their moves, with those of the Kings that go at once.
    moves: int = 0


class Digs(NamedTuple):
    """All the digs of one shape."""

    #: By a talon card's rank, each dig under the mask of all the slots that it empties.
    by_rank: dict[int, dict[int, Dig]]
    #: The talon cards that have a dig.
    wanted: int


class _DigTable(dict[int, Digs]):
    """Each shape's digs. The Kings that go at once must have gone from the shape.

    It is no `Memo`, since one that looked itself up would keep its memory long after the search.
    """

    def __init__(self, offers: Memo[Offer], budget: Budget) -> None:
        self._offers = offers
        self._budget = budget

    def __missing__(self, shape: int) -> Digs:
        _, removals, partners, wanted, _ = self._offers[shape]
        by_rank = {rank: {slot: Dig(slot) for slot in slots} for rank, slots in partners.items()}
        # Every way to reach a partner, even with needless removals: the slots emptied, and the partner.
        possible = {(slot, slot) for slots in partners.values() for slot in slots}
        # Each removal that is legal now, followed by each dig that is possible after it.
        candidates = []
        for first in removals:
            rest = self._offers[shape ^ first].shape
            emptied = shape ^ rest
            later = self[rest]
            wanted |= later.wanted
            for rank, later_digs in later.by_rank.items():
                for slots, dig in later_digs.items():
                    possible.add((emptied | slots, dig.partner))
                    candidates.append((first, emptied, rank, slots, dig))
        self._budget.spend(len(candidates) // 4)
        for first, emptied, rank, slots, dig in candidates:
            # If the rest can be done without the first removal, that one can wait.
            if (slots, dig.partner) not in possible:
                kings = (emptied ^ first).bit_count()
                by_rank.setdefault(rank, {})[emptied | slots] = Dig(
                    dig.partner, (first, *dig.removals), dig.used + removals[first], dig.moves + 1 + kings
                )
        digs = self[shape] = Digs(by_rank, wanted)
        return digs
