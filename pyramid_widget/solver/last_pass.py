"""Any win in the last pass, by depth-first search. With no redeal to come, buried cards are written off."""

from collections.abc import Callable, Container

from ..engine.cards import KING
from ..engine.layout import BENEATH, SLOTS
from .packed import Packed
from .pairing import LOST, ONE, ZERO
from .search import Memo
from .shapes import bits

_PRICE = -1 << LOST


class LastPass:
    """A search that remembers its losses from one start to the next. It leaves the talon's Kings out."""

    def __init__(self, packed: Packed) -> None:
        self._packed, self._buried = packed, burial(packed)
        self._rank = {1 << place: rank for place, rank in enumerate(packed.talon)}
        #: For the waste's top card, the stock cards that it could pair with.
        self._mates = {
            card: packed.places[KING - rank] * packed.open_stock for card, rank in self._rank.items()
        }
        self._mates[0] = 0
        self._tried: set[int] = set()
        self._steps: list[int] = []

    def line_from(self, shape: int, waste: int, stock: int, shortage: int) -> list[int] | None:
        """The steps of a win, or None if there is none."""
        kings = self._packed.idle_kings
        return self._steps[::-1] if self._meets(shape, waste & ~kings, stock & ~kings, shortage, ()) else None

    def _meets(self, shape: int, waste: int, stock: int, shortage: int, old_pairs: Container[int]) -> bool:
        packed, tried, mates = self._packed, self._tried, self._mates
        shape, pairs, takes, wanted, counts = packed.offers[shape]
        if not shape & packed.must_go:
            if packed.over_by(shape, waste | stock, shortage) <= 0:
                return True
            if not (shape or packed.whole_deck):
                return False
        in_reach = packed.in_reach
        good, kings = in_reach[shortage], packed.places[KING]
        wanted |= kings
        top = waste and 1 << waste.bit_length() - 1
        cards, drawn = (packed.order[waste | stock] | shape) << 5 | shortage & _PRICE, False
        while True:
            card = stock & -stock
            if not drawn or top & wanted or card & mates[top]:
                key = cards | stock.bit_count()
                if key in tried:
                    return False
                tried.add(key)
                packed.budget.spend()
                if not drawn:
                    if packed.goal.talon and not packed.talon_pairs_off(shape, waste | stock, shortage):
                        return False
                    for slots, used in pairs.items():
                        # A pair that was there before the last step was tried then, and lost.
                        if (
                            (slots not in old_pairs or slots == shape)
                            and in_reach[shortage - used][shape ^ slots]
                            and self._meets(shape ^ slots, waste, stock, shortage - used, ())
                        ):
                            return self._by(slots)
                elif buried := self._buried(shape, counts, waste, stock):
                    shortage += packed.write_off(buried)
                    good = in_reach[shortage]
                    if not good[shape]:
                        return False
                    waste ^= buried
                    cards = (packed.order[waste | stock] | shape) << 5 | shortage & _PRICE
                    if (key := cards | stock.bit_count()) in tried:
                        return False
                    tried.add(key)
                if top & kings:
                    return self._meets(shape, waste ^ top, stock, shortage, pairs) and self._by(top << SLOTS)
                if top & wanted:
                    for slot in takes[self._rank[top]]:
                        if good[shape ^ slot] and self._meets(
                            shape ^ slot, waste ^ top, stock, shortage, pairs
                        ):
                            return self._by(top << SLOTS | slot)
                if card & mates[top]:
                    short = shortage + ONE[self._rank[top]] + ONE[self._rank[card]]
                    if in_reach[short][shape] and self._meets(shape, waste ^ top, stock ^ card, short, pairs):
                        return self._by((top | card) << SLOTS)
            if not card:
                return False
            top, drawn = card, True
            waste |= card
            stock ^= card

    def _by(self, step: int) -> bool:
        self._steps.append(step)
        return True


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
