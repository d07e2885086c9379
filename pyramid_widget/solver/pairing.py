"""Could the cards be paired off if any talon card could be had at any time?

With unlimited passes that is the game itself. With fewer it is an easier game, so a "no" still holds.

A count for each rank is packed into one number, so that one addition changes them all. The main count is the
*shortage*: for each rank, its cards in the pyramid less their partners in the talon (the stock and the
piles). That many pairs must be made inside the pyramid. Pairing a pyramid card with a talon card leaves the
shortage as it was.
"""

from functools import lru_cache
from itertools import pairwise, product

from ..engine.cards import KING
from ..engine.rules import Rules
from .budgets import Budget
from .search import Memo
from .shapes import COVER_MASKS, EVERY_SHAPE, NUMBER, UNCOVERED, WEIGHT, available, bits, with_larger

WIDTH = 5
FIELD = (1 << WIDTH) - 1
#: One card of each rank. Kings and empty slots count for nothing.
ONE = [1 << WIDTH * rank if 0 < rank < KING else 0 for rank in range(KING + 1)]
#: Added to counts that may fall below zero. A count is then negative when its bit of ZERO is clear.
BIAS = 1 << WIDTH - 1
ZERO = BIAS * sum(ONE)
#: From this bit up, a shortage also holds the price of the talon cards that have been written off.
LOST = WIDTH * KING
#: The lower rank of each pair of ranks that total 13.
LOW_RANKS = range(1, 7)


def count(packed: int, rank: int) -> int:
    return packed >> WIDTH * rank & FIELD


def pairs_needed(shortage: int) -> int:
    """How many pairs the pyramid must supply, counted under each pair's lower rank."""
    needed = 0
    for rank in LOW_RANKS:
        most = max(shortage >> WIDTH * rank & FIELD, shortage >> WIDTH * (KING - rank) & FIELD)
        if most > BIAS:
            needed += (most - BIAS) * ONE[rank]
    return needed


def talon_pairs_needed(shortage: int) -> int:
    """How many pairs the talon must supply if every card is to go, counted under both ranks."""
    return sum(max(0, BIAS - count(shortage, rank)) * ONE[rank] for rank in range(1, KING))


def clearable(ranks: tuple[int, ...], rules: Rules, budget: Budget) -> Memo[Memo[bool]]:
    """From a shortage, then a shape: can that pyramid be cleared?"""
    if rules.cover == "half":
        search = HalfCovered(ranks, budget)
        by_need = Memo(lambda needed: Memo(lambda shape: search.can_supply(shape, needed)))
    else:
        sets = clearable_shapes(ranks, rules.cover == "overlap")
        by_need = Memo(lambda needed: members(sets[needed]))

    def by_shortage(shortage: int) -> Memo[bool]:
        if rules.goal == "deck" and not _uses_every_card(shortage, rules.tops_pair):
            return Memo(lambda shape: False)
        return by_need[pairs_needed(shortage)]

    return Memo(by_shortage)


def members(shapes: int) -> Memo[bool]:
    return Memo(lambda shape: shapes >> NUMBER[shape] & 1 == 1)


def _uses_every_card(shortage: int, tops_pair: bool) -> bool:
    """Partners must come out even, and only some rules let spare talon cards pair with each other."""
    even = all(count(shortage, rank) == count(shortage, KING - rank) for rank in LOW_RANKS)
    return even and not shortage >> LOST and (tops_pair or shortage & ZERO == ZERO)


def _slots_by_rank(ranks: tuple[int, ...]) -> list[list[int]]:
    slots: list[list[int]] = [[] for _ in range(KING + 1)]
    for slot, rank in enumerate(ranks):
        slots[rank].append(slot)
    return slots


class ClearableShapes(dict[int, int]):
    """For strict or overlap cover: from the pairs needed, the set of shapes that can supply them."""

    def __init__(self, ranks: tuple[int, ...], overlap: bool) -> None:
        super().__init__({0: EVERY_SHAPE})
        self._pairs = pyramid_pairs(ranks, overlap)

    def __missing__(self, needed: int) -> int:
        shapes = 0
        for rank, pairs in self._pairs.items():
            if needed >> WIDTH * rank & FIELD:
                after = self[needed - ONE[rank]]
                if not after:  # what cannot supply fewer pairs cannot supply these
                    shapes = 0
                    break
                for weight, playable in pairs:
                    shapes |= after << weight & playable
        shapes = self[needed] = shapes and with_larger(shapes)
        return shapes


#: They depend on the pyramid alone and cost no budget, so calls can share them.
clearable_shapes = lru_cache(maxsize=8)(ClearableShapes)


def pyramid_pairs(ranks: tuple[int, ...], overlap: bool) -> dict[int, list[tuple[int, int]]]:
    """By its lower rank, what each pair adds to a shape's number and the shapes in which it is legal."""
    slots = _slots_by_rank(ranks)
    return {
        rank: [
            (WEIGHT[a] + WEIGHT[b], shapes)
            for a, b in product(slots[rank], slots[KING - rank])
            if (shapes := _shapes_with_pair(min(a, b), max(a, b), overlap))
        ]
        for rank in LOW_RANKS
    }


def _shapes_with_pair(high: int, low: int, overlap: bool) -> int:
    if overlap and COVER_MASKS[high] >> low & 1:
        return UNCOVERED[high] << WEIGHT[low] & UNCOVERED[low]
    return UNCOVERED[high] & UNCOVERED[low]


def can_supply(ranks: tuple[int, ...], overlap: bool, shape: int, needed: int) -> bool:
    """Can this shape supply these pairs, under strict or overlap cover?"""
    return bool(clearable_shapes(ranks, overlap)[needed] >> NUMBER[shape] & 1)


class HalfCovered:
    """For half cover, which has too many shapes for a set: a search for the pairs needed."""

    def __init__(self, ranks: tuple[int, ...], budget: Budget) -> None:
        self._ranks, self._budget = ranks, budget
        self._masks = [sum(1 << slot for slot in slots) for slots in _slots_by_rank(ranks)]
        self._known: dict[tuple[int, int], bool] = {}

    def can_supply(self, shape: int, needed: int) -> bool:
        if not needed:
            return True
        known = self._known.get((shape, needed))
        if known is None:
            self._budget.spend(3)
            known = self._known[shape, needed] = self._search(shape, needed)
        return known

    def _search(self, shape: int, needed: int) -> bool:
        ranks, masks = self._ranks, self._masks
        kept = spare = 0
        for rank in LOW_RANKS:
            if pairs := needed >> WIDTH * rank & FIELD:
                for cards in (masks[rank] & shape, masks[KING - rank] & shape):
                    if cards.bit_count() < pairs:
                        return False
                    kept |= cards
                    if cards.bit_count() > pairs:
                        spare |= cards
        # A card that no needed pair can use is only in the way.
        free = available(shape, True)
        while loose := sum(1 << slot for slot in free) & ~kept:
            shape ^= loose
            free = available(shape, True)
        return any(
            self.can_supply(shape ^ 1 << a ^ 1 << b, needed - ONE[ranks[a]])
            for a, b in product(free, free)
            if ranks[a] in LOW_RANKS and ranks[a] + ranks[b] == KING
        ) or any(self.can_supply(shape ^ 1 << slot, needed) for slot in free if spare >> slot & 1)


class TalonPairs:
    """To clear the deck with an open stock, cards that the pyramid cannot take must pair as neighbours."""

    def __init__(self, ranks: list[int], budget: Budget) -> None:
        self._ranks, self._budget = ranks, budget
        self._needed = Memo(talon_pairs_needed)
        self._known: dict[tuple[tuple[int, ...], int], bool] = {}

    def enough(self, talon: int, shortage: int) -> bool:
        return self._can_supply([self._ranks[place] for place in bits(talon)], self._needed[shortage])

    def _can_supply(self, talon: list[int], needed: int) -> bool:
        if not needed:
            return True
        row = [rank for rank in talon if needed >> WIDTH * rank & FIELD]
        key = tuple(row), needed
        known = self._known.get(key)
        if known is None:
            self._budget.spend(2)
            known = self._known[key] = self._search(row, needed)
        return known

    def _search(self, row: list[int], needed: int) -> bool:
        for at, (first, second) in enumerate(pairwise(row)):
            # Neighbours may as well pair: the partners that they would have had can pair instead.
            if first + second == KING:
                return self._can_supply(row[:at] + row[at + 2 :], needed - ONE[first] - ONE[second])
        return any(
            self._can_supply(row[:at] + row[at + 1 :], needed)
            for at, rank in enumerate(row)
            if row.count(rank) > count(needed, rank)
        )
