"""Which waste cards cannot come to the top again in this pass."""

from collections.abc import Callable

from ..engine.cards import KING
from ..engine.layout import BENEATH, SLOTS
from .counts import ONE, ZERO
from .memo import Memo
from .packed import Packed
from .shapes import bits

#: For each slot and then each talon place, the cards that are out of play once its card is: itself, and
#: those beneath it in the pyramid or before it in the stock.
_SPENT = [sum(1 << low for low in BENEATH[slot]) | 1 << slot for slot in range(SLOTS)]
_SPENT += [(2 << place) - 1 << SLOTS for place in range(SLOTS)]


def burial(packed: Packed) -> Callable[[int, int, int, int], int]:
    """From a pyramid's shape and counts, a waste and a stock to the waste's cards that stay buried.

    The waste comes off from the top, each card with a partner of its own that is still in play after the
    partners before it. The first card that can have none stays, and so does all that is under it.
    """
    open_stock, half = packed.rules.open_stock, packed.rules.cover == "half"
    partner = [0, *packed.partner]
    takers = [0] + [
        0 if rank == KING else packed.slots[KING - rank] | packed.places[KING - rank] * open_stock << SLOTS
        for rank in packed.talon
    ]
    in_stock = Memo(lambda stock: ZERO + open_stock * sum([ONE[packed.talon[at]] for at in bits(stock)]))

    def left_by(choices: int) -> int:
        spent = -1
        for choice in bits(choices):
            spent &= 1 << choice if half and choice < SLOTS else _SPENT[choice]
        return ~spent

    left = Memo(left_by)

    def buried(shape: int, counts: int, waste: int, stock: int) -> int:
        in_play, spare = stock << SLOTS | shape, counts + in_stock[stock]
        while waste:
            top = waste.bit_length()
            if need := partner[top]:
                spare -= need
                choices = in_play & takers[top]
                if not choices or spare & ZERO != ZERO:
                    break
                in_play &= left[choices]
            waste ^= 1 << top - 1
        return waste

    return buried
