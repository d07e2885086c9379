"""The fewest moves that a pyramid needs, apart from those that turn a stock card."""

from ..engine.cards import KING
from ..engine.layout import SLOTS
from .counts import LOW_RANKS
from .memo import Memo
from .packed import Packed
from .pairing import pyramid_pairs
from .shapes import NUMBER, UNCOVERED, WEIGHT, bits

_SHAPE = (1 << SLOTS) - 1


def fewest_removals(packed: Packed) -> Memo[int]:
    """From the open stock's top card (from bit 28; none if it is closed) and a shape, to a lower bound.

    It is the answer to an easier game: any free card may go alone for one move, and the cards of an open
    stock take their partners for nothing as they pass, since passing one costs a move in any case.
    """
    return _by_counts(packed) if packed.rules.cover == "half" else _by_sets(packed)


def _by_counts(packed: Packed) -> Memo[int]:
    slots, places = packed.slots, packed.places

    def fewest(key: int) -> int:
        stock = -(key >> SLOTS)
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
    removals = [removal for group in (*alone, *pairs.values()) for removal in group]

    def by_cost(passed: list[int], rank: int) -> list[int]:
        """The shapes that each number of moves can clear, given those for after a stock card of this rank."""
        sets: list[int] = []
        for later in passed:
            shapes = later
            for weight, playable in alone[KING - rank]:
                shapes |= later << weight & playable
            for weight, playable in removals if sets else ():
                shapes |= sets[-1] << weight & playable
            sets.append(shapes)
        return sets

    sets = by_cost([1 << NUMBER[0]] * (packed.shape.bit_count() + 1), KING)
    by_top = {0: sets}
    for place in range(len(packed.talon) * packed.open_stock - 1, -1, -1):
        sets = by_top[1 << place] = by_cost(sets, packed.talon[place])

    def fewest(key: int) -> int:
        number = NUMBER[key & _SHAPE]
        return next(cost for cost, shapes in enumerate(by_top[key >> SLOTS]) if shapes >> number & 1)

    return Memo(fewest)
