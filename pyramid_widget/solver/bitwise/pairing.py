"""Whether a win would be possible if any talon card could be had at any time.

With unlimited passes that is the game itself. With fewer it is an easier game, so a "no" still holds.
Throughout, `ranks` is the rank in each slot, and `needed` counts the pairs to be made, by rank.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product

from ...engine.layout import COVERS
from ...engine.pairs import LOW_RANKS, PARTNER
from ...engine.rules import Rules
from ..budgets import Budget
from .counts import (
    BIASES,
    BITS_OF,
    ONE_OF,
    PAIR_OF,
    PRICE_MASK,
    RANK_INDEXES,
    count_of,
    pyramid_pairs_needed,
    talon_pairs_needed,
)
from .masks import Memo, bits, mask_of
from .shapes import EVERY_SHAPE, NUMBER, UNCOVERED, WEIGHT, available, with_larger_shapes

#: `table[shortage][shape]` says whether a goal could be met if any talon card could be had at any time.
ReachTable = Memo[Memo[bool]]


def reach_table_for_win(ranks: tuple[int, ...], rules: Rules, budget: Budget) -> ReachTable:
    """Return the table that says, by shortage and shape, whether the game could be won."""
    if rules.cover == "half":
        search = _HalfCoverSearch(ranks, budget)
        by_need = Memo(lambda needed: Memo(lambda shape: search.can_make_pairs(shape, needed)))
    else:
        sets = clearable_shapes(ranks, rules.cover)
        by_need = Memo(lambda needed: membership(sets[needed]))

    def by_shortage(shortage: int) -> Memo[bool]:
        if rules.goal == "deck" and not _every_card_has_a_partner(shortage, rules):
            return Memo(lambda shape: False)
        return by_need[pyramid_pairs_needed(shortage)]

    return Memo(by_shortage)


def membership(shapes: int) -> Memo[bool]:
    """Return a table that says whether a shape is in this set of shapes."""
    return Memo(lambda shape: (shapes >> NUMBER[shape]) & 1 == 1)


def masks_by_rank(ranks: Sequence[int]) -> list[int]:
    """Return for each rank the mask of the places in `ranks` that hold it."""
    masks = [0] * len(RANK_INDEXES)
    for place, rank in enumerate(ranks):
        masks[rank] |= 1 << place
    return masks


def _every_card_has_a_partner(shortage: int, rules: Rules) -> bool:
    """Return whether the counts allow the whole deck to be cleared."""
    if shortage & PRICE_MASK:  # a card has been written off
        return False
    if any(count_of(shortage, rank) != count_of(shortage, PARTNER[rank]) for rank in LOW_RANKS):
        return False
    # Only some rules let the talon's spare cards pair with each other.
    return rules.tops_pair or shortage & BIASES == BIASES


class _ClearableShapes(dict[int, int]):
    """By the counts of the pairs needed, the set of shapes in which they can be made. Not for half cover."""

    def __init__(self, ranks: tuple[int, ...], cover: str) -> None:
        super().__init__({0: EVERY_SHAPE})
        self._pairs = pyramid_pairs(ranks, cover)

    def __missing__(self, needed: int) -> int:
        shapes = 0
        for rank, pairs in self._pairs.items():
            if needed & BITS_OF[rank]:
                after = self[needed - ONE_OF[rank]]
                if not after:  # if no shape can make fewer pairs, none can make these
                    shapes = 0
                    break
                for weight, playable in pairs:
                    shapes |= (after << weight) & playable
        if shapes:
            shapes = with_larger_shapes(shapes)
        self[needed] = shapes
        return shapes


#: These tables depend on the pyramid alone and cost no budget, so calls can share them.
clearable_shapes = lru_cache(maxsize=8)(_ClearableShapes)


def pyramid_pairs(ranks: tuple[int, ...], cover: str) -> dict[int, list[tuple[int, int]]]:
    """Return the pairs that can be made inside the pyramid, listed under their lower rank.

    Each is the sum of its two slots' weights, and the set of shapes in which it can be removed.
    """
    slots = masks_by_rank(ranks)
    pairs: dict[int, list[tuple[int, int]]] = {rank: [] for rank in LOW_RANKS}
    for rank in LOW_RANKS:
        for slot, other in product(bits(slots[rank]), bits(slots[PARTNER[rank]])):
            playable = _shapes_that_allow_pair(slot, other, cover)
            if playable:
                pairs[rank].append((WEIGHT[slot] + WEIGHT[other], playable))
    return pairs


def _shapes_that_allow_pair(slot: int, other: int, cover: str) -> int:
    """Return the set of shapes in which the cards of two slots can be removed together."""
    if cover == "overlap":
        if other in COVERS[slot]:
            return (UNCOVERED[slot] << WEIGHT[other]) & UNCOVERED[other]
        if slot in COVERS[other]:
            return (UNCOVERED[other] << WEIGHT[slot]) & UNCOVERED[slot]
    return UNCOVERED[slot] & UNCOVERED[other]


class _HalfCoverSearch:
    """A search for the pairs needed, since half cover has too many shapes to hold a set of them."""

    def __init__(self, ranks: tuple[int, ...], budget: Budget) -> None:
        self._ranks = ranks
        self._budget = budget
        self._slots_of_rank = masks_by_rank(ranks)
        self._known: dict[tuple[int, int], bool] = {}

    def can_make_pairs(self, shape: int, needed: int) -> bool:
        """Return whether these pairs can be made in a shape, if any other card may go by itself."""
        if not needed:
            return True
        known = self._known.get((shape, needed))
        if known is None:
            self._budget.spend(3)
            known = self._known[shape, needed] = self._search(shape, needed)
        return known

    def _search(self, shape: int, needed: int) -> bool:
        ranks, slots_of_rank = self._ranks, self._slots_of_rank
        useful = 0  # the cards that a needed pair could use
        spare = 0  # those of them whose rank has more cards than are needed
        for rank in LOW_RANKS:
            pairs = count_of(needed, rank)
            if pairs:
                for cards in (slots_of_rank[rank] & shape, slots_of_rank[PARTNER[rank]] & shape):
                    if cards.bit_count() < pairs:
                        return False
                    useful |= cards
                    if cards.bit_count() > pairs:
                        spare |= cards
        # Any other card is only in the way, and goes as soon as it is free.
        while True:
            free = available(shape, "half")
            in_the_way = mask_of(free) & ~useful
            if not in_the_way:
                break
            shape ^= in_the_way
        for slot, other in product(free, free):
            rank = ranks[slot]
            if rank in LOW_RANKS and ranks[other] == PARTNER[rank]:
                rest = shape ^ (1 << slot) ^ (1 << other)
                if self.can_make_pairs(rest, needed - ONE_OF[rank]):
                    return True
        return any(self.can_make_pairs(shape ^ (1 << slot), needed) for slot in free if spare & (1 << slot))


class TalonPairs:
    """A test of whether the talon's spare cards can pair with each other.

    It is for clearing the deck with an open stock, where two talon cards pair only if they are neighbours.
    """

    def __init__(self, ranks: list[int], budget: Budget) -> None:
        self._ranks = ranks
        self._budget = budget
        self._needed = Memo(talon_pairs_needed)
        self._known: dict[tuple[tuple[int, ...], int], bool] = {}

    def are_enough(self, talon: int, shortage: int) -> bool:
        """Return whether the talon cards that the pyramid cannot take can all be paired as neighbours."""
        return self._can_make_pairs([self._ranks[place] for place in bits(talon)], self._needed[shortage])

    def _can_make_pairs(self, ranks: list[int], needed: int) -> bool:
        if not needed:
            return True
        useful = [rank for rank in ranks if needed & BITS_OF[rank]]
        key = tuple(useful), needed
        known = self._known.get(key)
        if known is None:
            self._budget.spend(2)
            known = self._known[key] = self._search(useful, needed)
        return known

    def _search(self, ranks: list[int], needed: int) -> bool:
        for at, (first, second) in enumerate(pairwise(ranks)):
            # Neighbours may as well pair: the partners that they would have had can pair instead.
            if PARTNER[first] == second:
                return self._can_make_pairs(ranks[:at] + ranks[at + 2 :], needed - PAIR_OF[first])
        for at, rank in enumerate(ranks):
            is_spare = ranks.count(rank) > count_of(needed, rank)
            if is_spare and self._can_make_pairs(ranks[:at] + ranks[at + 1 :], needed):
                return True
        return False
