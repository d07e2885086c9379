"""With an open stock, talon cards pair only as neighbours. That alone can put a challenge out of reach.

`endings` only counts those cards. This still allows any number of passes, but heeds their order: the pyramid
takes its partners first, which can only bring the others closer, and then neighbours pair off.
"""

from collections.abc import Iterator

from ..engine.cards import KING
from .counts import ONE, ZERO, count
from .packed import Packed


def neighbours_suffice(packed: Packed) -> bool:
    row = _Row(packed)
    return any(row.shrinks_to(kept, spare) for kept, spare in _ways_to_end(packed))


def _ways_to_end(packed: Packed) -> Iterator[tuple[int, int]]:
    """For each way that the pyramid can be played: the talon cards that it leaves, and the price to spare."""
    seen, waiting = set(), [(packed.shape, packed.shortage)]
    while waiting:
        shape, shortage = state = waiting.pop()
        if state in seen or not packed.in_reach[shortage][shape]:
            continue
        seen.add(state)
        packed.budget.spend()
        shape, removals, takes, _, counts = packed.offers[shape]
        partners = counts + ZERO - shortage
        kept = sum(count(partners, KING - rank) * ONE[rank] for rank in range(1, KING))
        yield kept, -packed.over_by(shape, 0, 0)
        onward = [(slots, used, 0) for slots, used in removals.items()]
        onward += [(slot, 0, rank) for rank, slots in takes.items() if count(kept, rank) for slot in slots]
        for slots, used, partner in onward:
            if slots != shape or packed.whole_deck:
                waiting.append((shape ^ slots, shortage - used))
            else:
                # The move that wins comes last of all, so its talon card is in the others' way until then.
                yield kept, packed.goal.spare + packed.goal.cards[partner]


class _Row:
    def __init__(self, packed: Packed) -> None:
        self._ranks = [rank for rank in packed.talon if rank != KING]
        self._prices, self._budget = packed.goal.cards, packed.budget
        self._failed: dict[tuple[int, int, tuple[int, ...]], int] = {}

    def shrinks_to(self, kept: int, spare: int, at: int = 0) -> bool:
        """Is there a choice of so many cards of each rank that pairs off, but for what `spare` pays for?"""
        prices = self._prices
        odd = sum(
            prices[rank] * max(count(kept, rank) - count(kept, KING - rank), 0) for rank in range(1, KING)
        )
        return odd <= spare and self._search(at, kept, (), spare)

    def _search(self, at: int, kept: int, pile: tuple[int, ...], spare: int) -> bool:
        """`pile` holds the cards before `at` that have been kept and are still waiting for a partner."""
        if pile and not count(kept, KING - pile[-1]):
            return self.shrinks_to(kept, spare - sum(self._prices[rank] for rank in pile), at)
        if not kept:
            return True
        if self._failed.get((at, kept, pile), -1) >= spare:
            return False
        self._budget.spend()
        rank = self._ranks[at]
        if count(kept, rank):
            after = pile[:-1] if pile and pile[-1] + rank == KING else (*pile, rank)
            if self._search(at + 1, kept - ONE[rank], after, spare):
                return True
        if self._ranks[at:].count(rank) > count(kept, rank) and self._search(at + 1, kept, pile, spare):
            return True
        self._failed[at, kept, pile] = spare
        return False
