"""The shapes that a pyramid can have, worked out from the engine's table of which slot covers which.

Strict and overlap cover allow only 1,430 shapes. Each has a number, so a whole *set of shapes* is one
integer with a bit for each. A card in a slot adds the same weight to the number of every shape. So one
shift by that weight puts the card back into all the shapes of a set.
"""

from functools import lru_cache

from ...engine.layout import ABOVE, COVERS, COVERS_ALLOWED, LIES_ON, ROW_SLOTS, SLOTS
from .masks import QUARTERS, Memo, bits, mask_of

ALL_SLOTS = mask_of(range(SLOTS))
ROW_MASKS = [mask_of(slots) for slots in ROW_SLOTS]
COVER_MASKS = [mask_of(covers) for covers in COVERS]
#: The slots that lie on no other, which is the apex. Except under half cover, the last card is there.
LAST_SLOTS = mask_of(slot for slot in range(SLOTS) if not LIES_ON[slot])


def _slots_under(cards: int) -> tuple[int, int]:
    """Return the slots that at least one of these cards lies on, and those that two lie on."""
    once = twice = 0
    for slot in bits(cards):
        under = mask_of(LIES_ON[slot])
        twice |= once & under
        once |= under
    return once, twice


_SLOTS_UNDER = Memo(_slots_under)


@lru_cache(maxsize=1 << 14)
def available(shape: int, cover: str) -> tuple[int, ...]:
    """Return the slots whose cards can be played under this cover rule, from the bottom up."""
    covered_once = covered_twice = 0
    for quarter in QUARTERS:
        once, twice = _SLOTS_UNDER[shape & quarter]
        covered_twice |= twice | (covered_once & once)
        covered_once |= once
    covered = covered_twice if COVERS_ALLOWED[cover] else covered_once
    return bits(shape & ~covered)


def _laying_order() -> list[int]:
    """Return an order in which the pyramid could be dealt: each slot after all those that it covers.

    It is depth first, so that the shapes' numbers have no gaps between them.
    """
    order: list[int] = []

    def lay(slot: int) -> None:
        if slot not in order and all(under in order for under in LIES_ON[slot]):
            order.append(slot)
            for cover in COVERS[slot]:
                lay(cover)

    for slot in range(SLOTS):
        lay(slot)
    return order


_LAYING_ORDER = _laying_order()


def _number_the_shapes() -> tuple[dict[int, int], list[int]]:
    """Return each shape's number, and each slot's weight. A number is the sum of its slots' weights."""
    numbers = {0: 0}
    weights = [0] * SLOTS
    for slot in _LAYING_ORDER:
        needed = mask_of(ABOVE[slot])
        bases = [shape for shape in numbers if shape & needed == needed]
        # With this weight the new shapes' numbers start just after the highest so far.
        weights[slot] = max(numbers.values()) + 1 - min(numbers[shape] for shape in bases)
        for shape in bases:
            numbers[shape | 1 << slot] = numbers[shape] + weights[slot]
    return numbers, weights


NUMBER, WEIGHT = _number_the_shapes()
EVERY_SHAPE = mask_of(NUMBER.values())


def _shapes_by_filled_slot() -> list[int]:
    """Return for each slot the set of shapes in which it holds a card. It follows the numbering."""
    sets = [0] * SLOTS
    so_far = 1  # only the empty shape
    for slot in _LAYING_ORDER:
        bases = so_far
        for above in ABOVE[slot]:
            bases &= sets[above]
        sets = [shapes | (shapes & bases) << WEIGHT[slot] for shapes in sets]
        sets[slot] = bases << WEIGHT[slot]
        so_far |= sets[slot]
    return sets


HOLDING = _shapes_by_filled_slot()


def _shapes_with_uncovered(slot: int) -> int:
    """Return the set of shapes in which a slot holds a card that nothing lies on."""
    shapes = HOLDING[slot]
    for cover in COVERS[slot]:
        shapes &= ~HOLDING[cover]
    return shapes


UNCOVERED = [_shapes_with_uncovered(slot) for slot in range(SLOTS)]
_PUTTING_BACK = [(WEIGHT[slot], UNCOVERED[slot]) for slot in _LAYING_ORDER]


def with_larger_shapes(shapes: int) -> int:
    """Return a set of shapes together with every shape that is one of them plus more cards."""
    for weight, uncovered in _PUTTING_BACK:
        shapes |= (shapes << weight) & uncovered
    return shapes
