"""Lower bounds on the moves that a goal still needs."""

from bisect import bisect_left
from collections import defaultdict
from itertools import chain, repeat

from ..engine.cards import KING
from ..engine.layout import SLOTS
from .packed import Packed
from .pairing import LOW_RANKS, pyramid_pairs
from .search import Memo
from .shapes import NUMBER, UNCOVERED, WEIGHT, bits

_SHAPE = (1 << SLOTS) - 1


class Bounds:
    """`removals` goes from an open stock's top (from bit 28) and a shape to the moves that turn no card.

    It is the answer to an easier game: any free card may go alone for one move, and the cards of an open
    stock take their partners for nothing as they pass, since passing one costs a move in any case.
    """

    def __init__(self, packed: Packed) -> None:
        self.removals = _by_counts(packed) if packed.rules.cover == "half" else _by_sets(packed)
        self._in_reach, self._open_stock = packed.in_reach, packed.open_stock
        self._write_off = [0] + [packed.write_off(1 << place) for place in range(len(packed.talon))]

    def draws(self, shape: int, shortage: int, cards: int) -> int:
        """How far into these cards, which only drawing can reach, the goal needs them."""
        in_reach, write_off = self._in_reach, self._write_off
        while cards:
            last = cards.bit_length()
            shortage += write_off[last]
            if not in_reach[shortage][shape]:
                break
            cards ^= 1 << last - 1
        return cards.bit_count()

    def moves(self, shape: int, stock: int, shortage: int) -> int:
        """Draws and removals together, if the waste holds nothing that a redeal will have to bring back."""
        draws, removals = self.draws(shape, shortage, stock), self.removals
        if self._open_stock:
            return max(removals[shape], removals[(stock & -stock) << SLOTS | shape] + draws)
        return removals[shape] + draws


def _by_counts(packed: Packed) -> Memo[int]:
    slots, places = packed.slots, packed.places

    def fewest(key: int) -> int:
        stock, key = -(key >> SLOTS), key & packed.must_go
        unmatched = [
            (key & slots[r]).bit_count() - (stock & places[KING - r]).bit_count() for r in range(KING)
        ]
        return (key & slots[KING]).bit_count() + sum(
            max(0, unmatched[r], unmatched[KING - r]) for r in LOW_RANKS
        )

    return Memo(fewest)


def _by_sets(packed: Packed) -> Memo[int]:
    alone = [
        [(WEIGHT[slot], UNCOVERED[slot]) for slot in bits(slots & packed.shape)] for slots in packed.slots
    ]
    pairs = pyramid_pairs(packed.ranks, packed.rules.cover == "overlap")
    by_weight: dict[int, int] = defaultdict(int)
    for weight, playable in chain(*[alone[KING - r] for r in {0, *packed.talon}], *pairs.values()):
        by_weight[weight] |= playable
    removals = list(by_weight.items())

    def by_cost(passed: list[int], rank: int) -> list[int]:
        """The shapes that need each number of moves or fewer, from those after a stock card of `rank`."""
        sets: list[int] = []
        fewer = 0
        for later in chain(passed, repeat(0)):
            shapes = later | fewer
            for weight, playable in alone[KING - rank]:
                shapes |= later << weight & playable
            for weight, playable in removals:
                shapes |= fewer << weight & playable
            if shapes == fewer:
                break
            sets.append(fewer := shapes)
        return sets

    sets = by_cost([packed.endings], KING)
    by_top = {0: sets}
    for place in range(len(packed.talon) * packed.open_stock - 1, -1, -1):
        sets = by_top[1 << place] = by_cost(sets, packed.talon[place])

    def fewest(key: int) -> int:
        member = 1 << NUMBER[key & _SHAPE]
        return bisect_left(by_top[key >> SLOTS], member, key=member.__and__)

    return Memo(fewest)
