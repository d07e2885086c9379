"""A quick proof that a challenge is out of reach because, with an open stock, only neighbours pair.

`endings` only counts the talon's cards. This still allows any number of passes, but heeds their order. The
pyramid takes its partners first, which can only bring the others closer, and then neighbours pair off.
"""

from collections.abc import Iterator

from ...engine.pairs import LONE_RANK, PAIRED_RANKS, PARTNER
from .counts import BIASES, ONE_OF, count_of
from .packed import Packed


def neighbours_suffice(packed: Packed) -> bool:
    """Return whether the pyramid can be played so that pairing neighbours in the talon meets the goal."""
    search = _NeighbourSearch(packed)
    return any(search.can_pair_off(kept, spare) for kept, spare in _ways_to_play_pyramid(packed))


def _ways_to_play_pyramid(packed: Packed) -> Iterator[tuple[int, int]]:
    """Yield what the talon is left to do, for each way of playing the pyramid.

    That is the counts of the talon cards that the pyramid has not taken, and the highest price of those that
    may stay unpaired.
    """
    seen = set()
    waiting = [(packed.shape, packed.shortage)]
    while waiting:
        shape, shortage = waiting.pop()
        if (shape, shortage) in seen or not packed.in_reach[shortage][shape]:
            continue
        seen.add((shape, shortage))
        packed.budget.spend()
        offer = packed.offers[shape]
        shape = offer.shape
        partners_in_talon = offer.counts + BIASES - shortage
        kept = sum(count_of(partners_in_talon, PARTNER[rank]) * ONE_OF[rank] for rank in PAIRED_RANKS)
        yield kept, -packed.price_over_goal(shape, 0, 0)
        # Each removal is its slots, what it takes off the shortage, and the rank of its talon card if any.
        removals = [(slots, used, 0) for slots, used in offer.removals.items()]
        for rank, partners in offer.partners.items():
            if count_of(kept, rank):
                removals += [(slot, 0, rank) for slot in partners]
        for slots, used, rank in removals:
            if slots != shape or packed.whole_deck:
                waiting.append((shape ^ slots, shortage - used))
            else:
                # The move that wins comes last of all, so its talon card is in the others' way until then.
                yield kept, packed.goal.spare + packed.goal.card_prices[rank]


class _NeighbourSearch:
    """A search along the talon. It chooses for each card whether it is kept or the pyramid has taken it."""

    def __init__(self, packed: Packed) -> None:
        self._ranks = [rank for rank in packed.talon_ranks if rank != LONE_RANK]
        self._prices = packed.goal.card_prices
        self._budget = packed.budget
        #: The highest `spare` with which each search has failed.
        self._failed: dict[tuple[int, int, tuple[int, ...]], int] = {}

    def can_pair_off(self, kept: int, spare: int, start: int = 0) -> bool:
        """Return whether pairing neighbours can leave cards whose price is `spare` or less.

        `kept` counts by rank the talon cards that are there, from place `start` on. They may be any cards of
        those ranks.
        """
        price_of_unpaired = 0
        for rank in PAIRED_RANKS:
            unpaired = count_of(kept, rank) - count_of(kept, PARTNER[rank])
            if unpaired > 0:
                price_of_unpaired += unpaired * self._prices[rank]
        return price_of_unpaired <= spare and self._search(start, kept, (), spare)

    def _search(self, at: int, kept: int, pile: tuple[int, ...], spare: int) -> bool:
        """Return what `can_pair_off` does, from place `at`. `pile` is the earlier ranks still unpaired."""
        if pile and not count_of(kept, PARTNER[pile[-1]]):  # the whole pile stays
            return self.can_pair_off(kept, spare - sum(self._prices[rank] for rank in pile), at)
        if not kept:
            return True
        if self._failed.get((at, kept, pile), -1) >= spare:
            return False
        self._budget.spend()
        rank = self._ranks[at]
        if count_of(kept, rank):
            pairs_with_top = pile and pile[-1] == PARTNER[rank]
            next_pile = pile[:-1] if pairs_with_top else (*pile, rank)
            if self._search(at + 1, kept - ONE_OF[rank], next_pile, spare):
                return True
        may_be_skipped = self._ranks[at:].count(rank) > count_of(kept, rank)
        if may_be_skipped and self._search(at + 1, kept, pile, spare):
            return True
        self._failed[at, kept, pile] = spare
        return False
