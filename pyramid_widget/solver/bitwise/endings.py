"""Whether a challenge could be met if any talon card could be had at any time.

That is an easier game, so a "no" holds for the real one. An *ending* is a shape in which the goal could be
met. The win has only one ending, the empty pyramid, for which `pairing` is quicker.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import product

from ...engine.layout import ROW_SLOTS, SLOTS
from ...engine.pairs import LONE_RANK, LOW_RANKS, PAIRED_RANKS, PARTNER
from ...engine.rules import Rules
from ..budgets import Budget
from ..goal import Goal
from .counts import PAIR_OF, PRICE_SHIFT, RANK_INDEXES, shortage_of
from .masks import Memo
from .pairing import ReachTable, membership, pyramid_pairs, reach_table_for_win
from .shapes import EVERY_SHAPE, HOLDING, with_larger_shapes

#: From an amount, such as a price or a count of cards, to the set of shapes that have it.
_ShapesByAmount = Mapping[int, int]
#: The same as a list, in which an amount may come twice.
_Amounts = list[tuple[int, int]]


class Endings:
    """The shapes in which a goal could be met, and those that lead to them. It is not for half cover."""

    def __init__(self, ranks: tuple[int, ...], rules: Rules, goal: Goal, budget: Budget) -> None:
        self._goal = goal
        self._tops_pair = rules.tops_pair
        self._budget = budget
        self._pairs = pyramid_pairs(ranks, rules.cover)
        #: For each rank, the shapes by how many cards of it they hold. Rank 0 stands for the empty slots.
        self._by_count: list[_ShapesByAmount] = [{0: EVERY_SHAPE} for _rank in RANK_INDEXES]
        for slot, rank in enumerate(ranks):
            self._by_count[rank] = _add(self._by_count[rank], _only_for(HOLDING[slot], 1), SLOTS)
        self._by_fixed_price = self._price_kings_and_rows()
        self._leftover_prices: dict[tuple[int, int, int], _Amounts] = {}
        self._leading_to_an_ending: dict[int, int] = {}
        #: The set of all the endings that have been found so far.
        self.found = 0

    def reach_table(self) -> ReachTable:
        """Return the table that says, by shortage and shape, whether an ending can be reached."""
        return Memo(lambda shortage: membership(self.shapes_leading_to_an_ending(shortage)))

    def shapes_leading_to_an_ending(self, shortage: int) -> int:
        """Return the set of shapes from which an ending can be reached with this shortage."""
        if shortage in self._leading_to_an_ending:
            return self._leading_to_an_ending[shortage]
        shapes = self._endings(shortage)
        self.found |= shapes
        for rank, pairs in self._pairs.items():
            # A pair inside the pyramid is never better than two with the talon, if that has the cards.
            if pairs and max(shortage_of(shortage, rank), shortage_of(shortage, PARTNER[rank])) > 0:
                after = self.shapes_leading_to_an_ending(shortage - PAIR_OF[rank])
                for weight, playable in pairs:
                    shapes |= (after << weight) & playable
        if shapes:
            shapes = with_larger_shapes(shapes)
        self._leading_to_an_ending[shortage] = shapes
        return shapes

    def _price_kings_and_rows(self) -> _ShapesByAmount:
        """Return the shapes by the price of their Kings and rows, which no shortage changes."""
        goal = self._goal
        shapes_of_this_pyramid = self._by_count[0][0]
        king_price = goal.card_prices[LONE_RANK]
        kings = [(count * king_price, shapes) for count, shapes in self._by_count[LONE_RANK].items()]
        by_price = _add({0: shapes_of_this_pyramid}, kings, goal.spare)
        for slots, price in zip(ROW_SLOTS, goal.row_prices, strict=True):
            with_this_row = _union(HOLDING[slot] for slot in slots)
            by_price = _add(by_price, _only_for(with_this_row, price), goal.spare)
        return by_price

    def _endings(self, shortage: int) -> int:
        """Return the shapes that meet the goal with this shortage, once the talon has paired what it can."""
        by_price = self._by_fixed_price
        spare = self._goal.spare - (shortage >> PRICE_SHIFT)
        self._budget.spend(3 + len(by_price) // 4)
        for rank in LOW_RANKS:
            key = rank, shortage_of(shortage, rank), shortage_of(shortage, PARTNER[rank])
            if key not in self._leftover_prices:
                self._leftover_prices[key] = self._price_leftovers(*key)
            by_price = _add(by_price, self._leftover_prices[key], spare)
        return _union(by_price.values())

    def _price_leftovers(self, low: int, low_shortage: int, high_shortage: int) -> _Amounts:
        """Return the shapes by the price of what is left of two partner ranks, in the talon too."""
        prices = self._goal.card_prices
        high = PARTNER[low]
        by_price: dict[int, int] = defaultdict(int)
        counts = product(self._by_count[low].items(), self._by_count[high].items())
        for (lows, with_lows), (highs, with_highs) in counts:
            talon_lows = highs - high_shortage
            talon_highs = lows - low_shortage
            if talon_lows < 0 or talon_highs < 0:
                continue
            paired = min(talon_lows, talon_highs) if self._tops_pair else 0
            price = (lows + talon_lows - paired) * prices[low] + (highs + talon_highs - paired) * prices[high]
            by_price[price] |= with_lows & with_highs
        return list(by_price.items())


def reach_table_for_half_cover(
    ranks: tuple[int, ...], rules: Rules, goal: Goal, budget: Budget
) -> ReachTable:
    """Return the table that says, by shortage and shape, whether a goal might be met under half cover.

    Half cover has too many shapes for `Endings`. This mostly just adds up the prices of the cards that can
    have no partner, so it says True more often.
    """
    clearable = reach_table_for_win(ranks, replace(rules, goal="pyramid"), budget)
    cheapest_row = min(goal.row_prices)
    always = Memo(lambda shape: True)
    never = Memo(lambda shape: False)

    def by_shortage(shortage: int) -> Memo[bool]:
        spare = goal.spare - (shortage >> PRICE_SHIFT)
        for rank in PAIRED_RANKS:
            partner_shortage = shortage_of(shortage, PARTNER[rank])
            unpaired = max(0, shortage_of(shortage, rank) - partner_shortage)
            if not rules.tops_pair:
                unpaired = max(unpaired, -partner_shortage)
            spare -= unpaired * goal.card_prices[rank]
        if spare < 0:
            return never
        if spare < cheapest_row:  # no row may be left
            return clearable[shortage]
        return always

    return Memo(by_shortage)


def _only_for(shapes: int, amount: int) -> _Amounts:
    """Return the amounts that give `amount` to each of these shapes, and 0 to every other shape."""
    return [(amount, shapes), (0, EVERY_SHAPE ^ shapes)]


def _add(by_amount: _ShapesByAmount, extras: _Amounts, most: int) -> _ShapesByAmount:
    """Add each shape's amount in `extras` to its amount in `by_amount`, and return the shapes by that sum.

    Shapes whose sum is over `most` are left out.
    """
    by_sum: dict[int, int] = defaultdict(int)
    for amount, shapes in by_amount.items():
        for extra, others in extras:
            if amount + extra <= most:
                in_both = shapes & others
                if in_both:
                    by_sum[amount + extra] |= in_both
    return by_sum


def _union(sets: Iterable[int]) -> int:
    union = 0
    for shapes in sets:
        union |= shapes
    return union
