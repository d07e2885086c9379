"""Lower bounds on the moves that a goal still needs."""

from bisect import bisect_left
from collections import defaultdict
from itertools import chain, repeat

from ...engine.layout import SLOTS
from ...engine.pairs import LONE_RANK, LOW_RANKS, PARTNER
from .masks import Memo, bits
from .packed import Packed
from .pairing import pyramid_pairs
from .shapes import ALL_SLOTS, NUMBER, UNCOVERED, WEIGHT


class Bounds:
    """Lower bounds on the removals and the draws that a goal still needs.

    The removals are counted in an easier game. There an available card may be removed alone, for one move.
    With an open stock, a card that is drawn removes its partner at no cost, since the draw is a move anyway.
    """

    def __init__(self, packed: Packed) -> None:
        #: The fewest moves that turn no card. The key is a shape, plus an open stock's top card from bit 28.
        self.removals = _removals_by_counting(packed) if packed.rules.cover == "half" else _removals(packed)
        self._in_reach = packed.in_reach
        self._open_stock = packed.open_stock
        #: By a talon card's `bit_length`, what writing it off adds to the shortage.
        self._write_off = [0] + [packed.write_off_by_rank[rank] for rank in packed.talon_ranks]

    def draws(self, shape: int, shortage: int, cards: int) -> int:
        """Return how many of these talon cards must be drawn before the goal can do without the rest."""
        in_reach, write_off = self._in_reach, self._write_off
        while cards:
            last = cards.bit_length()
            shortage += write_off[last]
            if not in_reach[shortage][shape]:
                break
            cards ^= 1 << (last - 1)
        return cards.bit_count()

    def moves(self, shape: int, stock: int, shortage: int) -> int:
        """Return a lower bound on the draws and removals together, in a line with no redeal."""
        draws = self.draws(shape, shortage, stock)
        removals = self.removals
        if self._open_stock:
            stock_top = stock & -stock
            return max(removals[shape], removals[(stock_top << SLOTS) | shape] + draws)
        return removals[shape] + draws


def _removals_by_counting(packed: Packed) -> Memo[int]:
    """Return the table of `Bounds.removals` for half cover. It counts cards, and ignores where they lie."""
    slots_of_rank, places_of_rank = packed.slots_of_rank, packed.places_of_rank

    def fewest(key: int) -> int:
        stock = -(key >> SLOTS)  # the stock's top card, and every place after it
        must_go = key & packed.must_go
        # By rank, the cards that the stock has no partner for.
        unmatched = [
            (must_go & slots).bit_count() - (stock & places_of_rank[partner]).bit_count()
            for slots, partner in zip(slots_of_rank, PARTNER, strict=True)
        ]
        kings = (must_go & slots_of_rank[LONE_RANK]).bit_count()
        return kings + sum(max(0, unmatched[rank], unmatched[PARTNER[rank]]) for rank in LOW_RANKS)

    return Memo(fewest)


def _removals(packed: Packed) -> Memo[int]:
    """Return the table of `Bounds.removals` for strict or overlap cover, working back from the endings."""
    # A removal is its weight, and the set of shapes that allow it.
    single_cards = [
        [(WEIGHT[slot], UNCOVERED[slot]) for slot in bits(slots & packed.shape)]
        for slots in packed.slots_of_rank
    ]
    can_go_alone = {LONE_RANK} | {PARTNER[rank] for rank in packed.talon_ranks}
    pairs = pyramid_pairs(packed.ranks, packed.rules.cover)
    by_weight: dict[int, int] = defaultdict(int)
    for removals in [single_cards[rank] for rank in can_go_alone] + list(pairs.values()):
        for weight, playable in removals:
            by_weight[weight] |= playable
    paid_removals = list(by_weight.items())

    def shapes_by_moves(afterwards: list[int], free_removals: list[tuple[int, int]]) -> list[int]:
        """Return at each index the set of shapes that need so many moves or fewer.

        `afterwards` is the same list for when one of the `free_removals` has been made or passed over.
        """
        sets: list[int] = []
        with_fewer = 0
        for later in chain(afterwards, repeat(0)):
            shapes = later | with_fewer
            for weight, playable in free_removals:
                shapes |= (later << weight) & playable
            for weight, playable in paid_removals:
                shapes |= (with_fewer << weight) & playable
            if shapes == with_fewer:
                break
            sets.append(shapes)
            with_fewer = shapes
        return sets

    sets = shapes_by_moves([packed.endings], [])
    by_stock_top = {0: sets}
    if packed.open_stock:
        for place, rank in reversed(list(enumerate(packed.talon_ranks))):
            sets = shapes_by_moves(sets, single_cards[PARTNER[rank]])
            by_stock_top[1 << place] = sets

    def fewest(key: int) -> int:
        # Each set holds the one before it, so bisection finds the first that has the shape.
        shape_bit = 1 << NUMBER[key & ALL_SLOTS]
        return bisect_left(by_stock_top[key >> SLOTS], shape_bit, key=shape_bit.__and__)

    return Memo(fewest)
