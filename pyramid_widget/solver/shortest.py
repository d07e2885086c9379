"""A win in the fewest moves, by A* over steps.

At the start and at each redeal the search splits in two: either this pass is the final one, and buried cards
are written off, or it is not, and all of its stock is still to be paid for. Both bounds are far tighter than
one that must cover either case.
"""

from ..engine.cards import KING
from ..engine.layout import SLOTS, STOCK_SIZE
from .burial import burial
from .counts import ONE
from .frontier import Frontier
from .last_pass import LastPass
from .packed import Packed, orders
from .removals import fewest_removals

#: A *lap* is twice the redeals made so far, plus this if the pass is the final one.
_FINAL = 1
#: Stands for the estimate of a position that has been examined, and put back to wait its turn.
_EXAMINED = -1
#: A priority is this times a bound on the whole line, plus a tie-break.
_MOVE = 32


def find_shortest(packed: Packed) -> list[int]:
    """The steps of a shortest win, in a position that has a win."""
    return _Search(packed).run()


class _Search:
    def __init__(self, packed: Packed) -> None:
        self.packed, self.frontier = packed, Frontier(packed.budget)
        self.removals, self.buried = fewest_removals(packed), burial(packed)
        self.best: dict[int, tuple[int, int]] = {}
        self.must_remove = packed.must_remove()
        kings = packed.places[KING]
        self.hidden_kings = kings & packed.waste >> 1
        self.order = orders([0 if self.hidden_kings >> at & 1 else r for at, r in enumerate(packed.talon)])
        # A King that must go anyway, or that costs no more to remove than to draw, is never drawn past.
        # Any other is left until it is in the way: removing it when first seen would have cost one move too.
        self.lazy_kings = not (packed.open_stock or packed.whole_deck)
        #: By the redeals made, the stock's Kings that cannot be drawn past.
        self.stops = [0, kings ^ self.hidden_kings, kings] if self.lazy_kings else [kings] * 3

    def run(self) -> list[int]:
        packed, frontier = self.packed, self.frontier
        start = packed.shape, packed.waste, packed.stock, packed.shortage
        if not packed.redeals or LastPass(packed).win_from(*start) is not None:
            self.add(*start, _FINAL, 0)
        if packed.redeals:
            self.add(*start, 0, 0)
        while True:
            with_kings, waste, stock, shortage, lap, cost, estimate = frontier.pop()
            shape, _, _, _, counts = packed.offers[with_kings]
            cost += (shape ^ with_kings).bit_count()
            if not (shape or (packed.whole_deck and waste | stock)):
                return frontier.steps()
            if estimate != _EXAMINED:
                if self.outdone(shape, waste, stock, lap, cost):
                    continue
                if packed.whole_deck and not packed.talon_pairs_off(waste | stock, shortage):
                    continue
                if lap & _FINAL:
                    if buried := self.buried(shape, counts, waste, stock):
                        waste ^= buried
                        shortage += packed.partners(buried)
                        if packed.whole_deck or not packed.clearable[shortage][shape]:
                            continue
                        if self.outdone(shape, waste, stock, lap, cost):
                            continue
                    estimate += self.draws_needed(shape, shortage, stock)
                elif not packed.open_stock:
                    estimate += self.draws_needed(shape, shortage, self.buried(shape, counts, waste, stock))
                if (priority := _priority(estimate, stock, lap)) > frontier.priority:
                    frontier.add(priority, (shape, waste, stock, shortage, lap, cost, _EXAMINED))
                    continue
            self.expand(with_kings, waste, stock, shortage, lap, cost)

    def add(
        self, shape: int, waste: int, stock: int, shortage: int, lap: int, cost: int, step: int = 0
    ) -> None:
        estimate = (
            cost + self.removals[(stock & -stock) << SLOTS | shape if self.packed.open_stock else shape]
        )
        state = shape, waste, stock, shortage, lap, cost, estimate
        self.frontier.add(_priority(estimate, stock, lap), state, step)

    def outdone(self, shape: int, waste: int, stock: int, lap: int, cost: int) -> bool:
        """Have the same cards been reached so early and so cheaply that drawing leads here for no more?"""
        key, turned = (self.order[waste | stock] | shape) << 5 | lap, waste.bit_count()
        cost -= turned
        best = self.best.get(key)
        if best and best[0] <= turned and best[1] <= cost:
            return True
        self.best[key] = turned, cost
        return False

    def draws_needed(self, shape: int, shortage: int, cards: int) -> int:
        """How far into these cards, which only drawing can reach, the pyramid's partners run."""
        packed = self.packed
        while cards and not packed.whole_deck:
            last = cards.bit_length() - 1
            shortage += packed.partner[last]
            if not packed.clearable[shortage][shape]:
                break
            cards ^= 1 << last
        return cards.bit_count()

    def expand(self, shape: int, waste: int, stock: int, shortage: int, lap: int, cost: int) -> None:
        packed, add = self.packed, self.add
        ranks, clearable, open_stock = packed.talon, packed.clearable, packed.open_stock
        shape, pairs, takes, wanted, _ = packed.offers[shape]
        for slots, used in pairs.items():
            if clearable[shortage - used][shape ^ slots]:
                add(shape ^ slots, waste, stock, shortage - used, lap, cost + 1, slots)
        good, stops = clearable[shortage], self.stops[min(lap >> 1, 2)]
        stuck = self.must_remove and self.frontier.at_start
        # Each card in turn, from the waste's top, with the cards that would lie under it and come after it.
        card = waste and 1 << waste.bit_length() - 1
        under, after, draws = waste ^ card, stock, 0
        while True:
            if card:
                rank = ranks[card.bit_length() - 1]
                taken = cost + 1 + (draws and draws - open_stock)
                if card & wanted:
                    for slot in takes[rank]:
                        if good[shape ^ slot]:
                            add(shape ^ slot, under, after, shortage, lap, taken, card << SLOTS | slot)
                if rank == KING:
                    if draws and card & stops:
                        add(shape, under, after, shortage, lap, taken - self.lazy_kings, card << SLOTS)
                        return
                    if stuck or (not draws and self.worth_removing(card, under, wanted)):
                        add(shape, under, after, shortage, lap, taken, card << SLOTS)
                elif open_stock and (mate := after & -after & packed.places[KING - rank]):
                    short = shortage + ONE[rank] + ONE[KING - rank]
                    if clearable[short][shape]:
                        add(shape, under, after ^ mate, short, lap, cost + draws + 1, (card | mate) << SLOTS)
            if not after:
                break
            under |= card
            card = after & -after
            after ^= card
            draws += 1
        if not (lap & _FINAL or stuck) and waste | stock:
            # With no limit, only `stops` tells the passes apart.
            lap = lap + 2 if packed.rules.passes else min(lap + 2, 4)
            add(shape, 0, waste | stock, shortage, lap | _FINAL, cost + draws + 1)
            if lap >> 1 < packed.redeals:
                add(shape, 0, waste | stock, shortage, lap, cost + draws + 1)

    def worth_removing(self, king: int, under: int, wanted: int) -> bool:
        """Should a King on top of the waste be tried now? A hidden one could not have gone earlier."""
        under &= ~self.packed.places[KING]
        return bool(
            not self.lazy_kings or king & self.hidden_kings or (wanted << 1) >> under.bit_length() & 1
        )


def _priority(estimate: int, stock: int, lap: int) -> int:
    """Of equal bounds, final passes go first; then the least drawn, which may outdo the others."""
    if lap & _FINAL:
        return estimate * _MOVE
    left = stock.bit_count()
    return (estimate + left + 1) * _MOVE + STOCK_SIZE - left
