"""Any win in the last pass, by depth-first search. With no redeal to come, buried cards are written off."""

from collections.abc import Container

from ..engine.cards import KING
from ..engine.layout import SLOTS
from .burial import burial
from .counts import ONE
from .packed import Packed


class LastPass:
    """A search that remembers its losses from one start to the next. It leaves the talon's Kings out."""

    def __init__(self, packed: Packed) -> None:
        self._table, self._buried = packed, burial(packed)
        self._rank = {1 << place: rank for place, rank in enumerate(packed.talon)}
        #: For the waste's top card, the stock cards that it could pair with.
        self._mates = {
            card: packed.places[KING - rank] * packed.open_stock for card, rank in self._rank.items()
        }
        self._mates[0] = 0
        self._tried: set[int] = set()
        self._steps: list[int] = []

    def win_from(self, shape: int, waste: int, stock: int, shortage: int) -> list[int] | None:
        """The steps of a win, or None if there is none."""
        kings = self._table.places[KING]
        return self._steps[::-1] if self._wins(shape, waste & ~kings, stock & ~kings, shortage, ()) else None

    def _wins(self, shape: int, waste: int, stock: int, shortage: int, old_pairs: Container[int]) -> bool:
        packed, tried, mates = self._table, self._tried, self._mates
        shape, pairs, takes, wanted, counts = packed.offers[shape]
        if not (shape or (packed.whole_deck and waste | stock)):
            return True
        clearable = packed.clearable
        good = clearable[shortage]
        top = waste and 1 << waste.bit_length() - 1
        cards, drawn = (packed.order[waste | stock] | shape) << 5, False
        while True:
            card = stock & -stock
            if not drawn or top & wanted or card & mates[top]:
                key = cards | stock.bit_count()
                if key in tried:
                    return False
                tried.add(key)
                packed.budget.spend()
                if not drawn:
                    if packed.whole_deck and not packed.talon_pairs_off(waste | stock, shortage):
                        return False
                    for slots, used in pairs.items():
                        # A pair that was there before the last step was tried then, and lost.
                        if (
                            slots not in old_pairs
                            and clearable[shortage - used][shape ^ slots]
                            and self._wins(shape ^ slots, waste, stock, shortage - used, ())
                        ):
                            return self._by(slots)
                elif buried := self._buried(shape, counts, waste, stock):
                    shortage += packed.partners(buried)
                    good = clearable[shortage]
                    if packed.whole_deck or not good[shape]:
                        return False
                    waste ^= buried
                    cards = (packed.order[waste | stock] | shape) << 5
                    if (key := cards | stock.bit_count()) in tried:
                        return False
                    tried.add(key)
                if top & wanted:
                    for slot in takes[self._rank[top]]:
                        if good[shape ^ slot] and self._wins(
                            shape ^ slot, waste ^ top, stock, shortage, pairs
                        ):
                            return self._by(top << SLOTS | slot)
                if card & mates[top]:
                    short = shortage + ONE[self._rank[top]] + ONE[self._rank[card]]
                    if clearable[short][shape] and self._wins(shape, waste ^ top, stock ^ card, short, pairs):
                        return self._by((top | card) << SLOTS)
            if not card:
                return False
            top, drawn = card, True
            waste |= card
            stock ^= card

    def _by(self, step: int) -> bool:
        self._steps.append(step)
        return True
