"""A line that meets a goal in the fewest moves, by A* over steps.

At the start and at each redeal the search splits in two: either this pass is the final one, and buried cards
are written off, or it is not, and all of its stock is still to be paid for. Both bounds are far tighter than
one that must cover either case.
"""

from collections import Counter
from itertools import pairwise

from ..engine.cards import KING
from ..engine.layout import SLOTS, STOCK_SIZE
from .burial import burial
from .counts import LOST, ONE
from .frontier import Frontier
from .last_pass import LastPass
from .memo import Memo
from .offers import offers
from .packed import Packed, orders
from .removals import fewest_removals
from .shapes import bits

#: A *lap* is twice the redeals made so far, plus this if the pass is the final one.
_FINAL = 1
#: A priority is this times a bound on the whole line, plus a tie-break.
_MOVE = 32
#: Where a position has come from: a step, a redeal, or a first look that put it back to wait its turn.
_STEPPED, _REDEALT, _EXAMINED = range(3)


def find_shortest(packed: Packed, width: int = 0) -> list[int] | None:
    """The steps of a shortest line, where the goal can be met.

    With a `width`, only so many positions with each number of cards in the pyramid are followed in each lap.
    That is quick, but the line may not be the shortest, and there may be none.
    """
    return _Search(packed, width).run()


class _Search:
    def __init__(self, packed: Packed, width: int) -> None:
        self.packed, self.frontier, self.width = packed, Frontier(packed.budget), width
        self.removals, self.buried = fewest_removals(packed), burial(packed)
        self.offers = packed.offers
        if packed.loose_kings & ~packed.must_go:
            at_once = packed.loose_kings & packed.must_go
            self.offers = offers(
                packed.ranks, packed.slots, packed.places, packed.rules.cover, at_once, packed.budget
            )
        self.best: dict[int, tuple[int, int]] = {}
        self.must_remove = packed.must_remove()
        kings = packed.places[KING]
        self.hidden_kings = kings & packed.waste >> 1
        self.order = orders([0 if self.hidden_kings >> at & 1 else r for at, r in enumerate(packed.talon)])
        self.write_off = [0] + [packed.write_off(1 << place) for place in range(len(packed.talon))]
        #: For a row of talon cards, those that could pair with the next.
        self.neighbours = Memo(
            lambda cards: (
                sum(1 << a for b, a in pairwise(bits(cards)) if packed.talon[a] + packed.talon[b] == KING)
                * packed.open_stock
            )
        )
        # A King that must go anyway, or that costs no more to remove than to draw, is never drawn past.
        # Any other is left until it is in the way: removing it when first seen would have cost one move too.
        price = packed.goal.talon * packed.goal.cards[KING]
        self.lazy_kings = not (packed.open_stock or price)
        #: By the redeals made, the stock's Kings that cannot be drawn past.
        self.stops = [0, kings ^ self.hidden_kings, kings] if self.lazy_kings else [kings] * 3
        if not packed.open_stock and 0 < price <= packed.goal.spare:
            self.stops = [0] * 3

    def run(self) -> list[int] | None:
        packed, frontier, offers, outdone, expand = (
            self.packed,
            self.frontier,
            self.offers,
            self.outdone,
            self.expand,
        )
        must_go, width = packed.must_go, self.width
        looks: Counter[int] = Counter()
        start = packed.shape, packed.waste, packed.stock, packed.shortage
        if not packed.redeals or LastPass(packed).line_from(*start) is not None:
            self.add(*start, _FINAL, 0, 0)
        if packed.redeals:
            self.add(*start, 0, 0, 0)
        while frontier:
            with_kings, waste, stock, shortage, lap, cost, origin = frontier.pop()
            shape, _, _, _, counts = offers[with_kings]
            if shape != with_kings:
                cost += (shape ^ with_kings).bit_count()
            if not shape & must_go:
                if packed.over_by(shape, waste | stock, shortage) <= 0:
                    return frontier.steps()
                if not (shape or packed.whole_deck):
                    continue
            if origin == _REDEALT and lap >> 1 < packed.redeals:
                self.add(shape, 0, stock, shortage, lap ^ _FINAL, cost, 0)
            if origin != _EXAMINED:
                if outdone(shape, waste, stock, shortage, lap, cost):
                    continue
                if packed.whole_deck and not packed.talon_pairs_off(shape, waste | stock, shortage):
                    continue
                if origin == _REDEALT:
                    pass
                elif lap & _FINAL:
                    if buried := self.buried(shape, counts, waste, stock):
                        waste ^= buried
                        shortage += packed.write_off(buried)
                        if not packed.in_reach[shortage][shape] or outdone(
                            shape, waste, stock, shortage, lap, cost
                        ):
                            continue
                    if (
                        priority := (cost + self.to_finish(shape, stock, shortage)) * _MOVE
                    ) > frontier.priority:
                        frontier.add(priority, (shape, waste, stock, shortage, lap, cost, _EXAMINED))
                        continue
                elif not packed.open_stock and (
                    draws := self.draws_needed(shape, shortage, self.buried(shape, counts, waste, stock))
                ):
                    frontier.add(
                        frontier.priority + draws * _MOVE,
                        (shape, waste, stock, shortage, lap, cost, _EXAMINED),
                    )
                    continue
            if width:
                looks[key := shape.bit_count() << 5 | lap] += 1
                if looks[key] > width:
                    continue
            expand(shape, waste, stock, shortage, lap, cost)
        return None

    def add(self, shape: int, waste: int, stock: int, shortage: int, lap: int, cost: int, step: int) -> None:
        """Of equal bounds, final passes go first; then the least drawn, which may outdo the others."""
        bound = cost + self.removals[(stock & -stock) << SLOTS | shape if self.packed.open_stock else shape]
        if lap & _FINAL:
            priority = bound * _MOVE
        else:
            priority = (bound + 1) * _MOVE + stock.bit_count() * (_MOVE - 1) + STOCK_SIZE
        self.frontier.add(priority, (shape, waste, stock, shortage, lap, cost, _STEPPED), step)

    def outdone(self, shape: int, waste: int, stock: int, shortage: int, lap: int, cost: int) -> bool:
        """Have the same cards been reached so early and so cheaply that drawing leads here for no more?"""
        key, turned = (
            (self.order[waste | stock] | shape) << 5 | lap | shortage >> LOST << LOST,
            waste.bit_count(),
        )
        cost -= turned
        best = self.best.get(key)
        if best and best[0] <= turned and best[1] <= cost:
            return True
        self.best[key] = turned, cost
        return False

    def to_finish(self, shape: int, stock: int, shortage: int) -> int:
        """A lower bound on the moves still to make, with all that can be had in the stock or on the way."""
        draws, removals = self.draws_needed(shape, shortage, stock), self.removals
        if self.packed.open_stock:
            return max(removals[shape], removals[(stock & -stock) << SLOTS | shape] + draws)
        return removals[shape] + draws

    def draws_needed(self, shape: int, shortage: int, cards: int) -> int:
        """How far into these cards, which only drawing can reach, the goal needs them."""
        in_reach, write_off = self.packed.in_reach, self.write_off
        while cards:
            last = cards.bit_length()
            shortage += write_off[last]
            if not in_reach[shortage][shape]:
                break
            cards ^= 1 << last - 1
        return cards.bit_count()

    def expand(self, shape: int, waste: int, stock: int, shortage: int, lap: int, cost: int) -> None:
        packed, add = self.packed, self.add
        ranks, in_reach, kings = packed.talon, packed.in_reach, packed.places[KING]
        _, pairs, takes, wanted, _ = self.offers[shape]
        for slots, used in pairs.items():
            if in_reach[shortage - used][shape ^ slots]:
                add(shape ^ slots, waste, stock, shortage - used, lap, cost + 1, slots)
        stuck = self.must_remove and not cost
        talon, top = waste | stock, waste and 1 << waste.bit_length() - 1
        good, with_next = in_reach[shortage], self.neighbours[top | stock]
        cards = (top | stock) & (wanted | kings | with_next)
        while cards:
            card = cards & -cards
            cards ^= card
            rank, under, after = ranks[card.bit_length() - 1], talon & card - 1, talon & -2 * card
            draws = (stock ^ after).bit_count()
            taken = cost + 1 + (draws and draws - packed.open_stock)
            if card & wanted:
                for slot in takes[rank]:
                    if good[shape ^ slot]:
                        add(shape ^ slot, under, after, shortage, lap, taken, card << SLOTS | slot)
            if card & with_next:
                short, mate = shortage + ONE[rank] + ONE[KING - rank], after & -after
                if in_reach[short][shape]:
                    add(shape, under, after ^ mate, short, lap, cost + draws + 1, (card | mate) << SLOTS)
            elif rank == KING:
                if draws and card & self.stops[min(lap >> 1, 2)]:
                    add(shape, under, after, shortage, lap, taken - self.lazy_kings, card << SLOTS)
                    return
                if stuck or not self.lazy_kings or (not draws and self.worth_removing(card, under, wanted)):
                    add(shape, under, after, shortage, lap, taken, card << SLOTS)
        if talon and not (lap & _FINAL or stuck):
            # With no limit, only `stops` tells the passes apart.
            lap = lap + 2 if packed.rules.passes else min(lap + 2, 4)
            cost += stock.bit_count() + 1
            priority = (cost + self.to_finish(shape, talon, shortage)) * _MOVE
            self.frontier.add(priority, (shape, 0, talon, shortage, lap | _FINAL, cost, _REDEALT))

    def worth_removing(self, king: int, under: int, wanted: int) -> bool:
        """Should a King on top of the waste be tried now? A hidden one could not have gone earlier."""
        under &= ~self.packed.places[KING]
        return bool(king & self.hidden_kings or (wanted << 1) >> under.bit_length() & 1)
