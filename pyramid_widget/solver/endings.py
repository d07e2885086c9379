"""Could a goal be met if any talon card could be had at any time? That is an easier game, so a "no" holds.

An *ending* is a shape in which the goal could be met. The win has only one, for which `pairing` is quicker.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import product

from ..engine.cards import KING
from ..engine.layout import ROW, SLOTS
from ..engine.rules import Rules
from .budgets import Budget
from .goal import Goal
from .pairing import BIAS, LOST, LOW_RANKS, ONE, clearable, count, members, pyramid_pairs
from .search import Memo
from .shapes import EVERY_SHAPE, HOLDING, with_larger

#: Sets of shapes, by a number that their members share.
_Sorted = Mapping[int, int]


class Endings:
    """For strict or overlap cover, where a set of shapes is one number."""

    def __init__(self, ranks: tuple[int, ...], rules: Rules, goal: Goal, budget: Budget) -> None:
        self._goal, self._tops_pair, self._budget = goal, rules.tops_pair, budget
        self._pairs = pyramid_pairs(ranks, rules.cover == "overlap")
        #: For each rank, the shapes by how many cards of it they hold. Rank 0 stands for the empty slots.
        self._holding: list[_Sorted] = [{0: EVERY_SHAPE}] * (KING + 1)
        for slot, rank in enumerate(ranks):
            self._holding[rank] = _added(self._holding[rank], _priced(HOLDING[slot], 1), SLOTS)
        kings = [(held * goal.cards[KING], shapes) for held, shapes in self._holding[KING].items()]
        self._by_price = _added({0: self._holding[0][0]}, kings, goal.spare)
        for row, price in enumerate(goal.rows):
            filled = _union(HOLDING[slot] for slot in range(SLOTS) if ROW[slot] == row)
            self._by_price = _added(self._by_price, _priced(filled, price), goal.spare)
        self._leftovers: dict[tuple[int, int, int], list[tuple[int, int]]] = {}
        self._reaching: dict[int, int] = {}
        #: The endings that have been looked for so far.
        self.found = 0

    def reaching(self, shortage: int) -> int:
        """The shapes from which an ending can be reached, with this shortage."""
        if (shapes := self._reaching.get(shortage)) is None:
            shapes = self._endings(shortage)
            self.found |= shapes
            for rank, pairs in self._pairs.items():
                # A pair inside the pyramid is never better than two with the talon, if it has the cards.
                if pairs and max(count(shortage, rank), count(shortage, KING - rank)) > BIAS:
                    after = self.reaching(shortage - ONE[rank] - ONE[KING - rank])
                    for weight, playable in pairs:
                        shapes |= after << weight & playable
            shapes = self._reaching[shortage] = shapes and with_larger(shapes)
        return shapes

    def _endings(self, shortage: int) -> int:
        """The shapes that meet the goal with this shortage, once the talon has paired off what it can."""
        by_price, spare = self._by_price, self._goal.spare - (shortage >> LOST)
        self._budget.spend(3 + len(by_price) // 4)
        for rank in LOW_RANKS:
            key = rank, count(shortage, rank) - BIAS, count(shortage, KING - rank) - BIAS
            if key not in self._leftovers:
                self._leftovers[key] = self._price_leftovers(*key)
            by_price = _added(by_price, self._leftovers[key], spare)
        return _union(by_price.values())

    def _price_leftovers(self, rank: int, short: int, mate_short: int) -> list[tuple[int, int]]:
        """The shapes by the price of the cards of a rank and its mate that are left, talon and all."""
        prices, mate = self._goal.cards, KING - rank
        by_price: dict[int, int] = defaultdict(int)
        for (held, shapes), (mates, others) in product(
            self._holding[rank].items(), self._holding[mate].items()
        ):
            in_talon, mates_in_talon = mates - mate_short, held - short
            if (pairs := min(in_talon, mates_in_talon)) >= 0:
                gone = pairs * self._tops_pair
                price = (held + in_talon - gone) * prices[rank] + (mates + mates_in_talon - gone) * prices[
                    mate
                ]
                by_price[price] |= shapes & others
        return list(by_price.items())


def in_reach(endings: Endings) -> Memo[Memo[bool]]:
    return Memo(lambda shortage: members(endings.reaching(shortage)))


def in_reach_half_covered(
    ranks: tuple[int, ...], rules: Rules, goal: Goal, budget: Budget
) -> Memo[Memo[bool]]:
    """Half cover has too many shapes for a set, so this only counts the cards that can have no partner."""
    cleared = clearable(ranks, replace(rules, goal="pyramid"), budget)
    cheapest_row = min(price for price in goal.rows)
    always, never = Memo(lambda shape: True), Memo(lambda shape: False)

    def by_shortage(shortage: int) -> Memo[bool]:
        spare = goal.spare - (shortage >> LOST)
        for rank in range(1, KING):
            short, mate_short = count(shortage, rank) - BIAS, count(shortage, KING - rank) - BIAS
            spare -= goal.cards[rank] * max(0, short - mate_short, 0 if rules.tops_pair else -mate_short)
        return never if spare < 0 else cleared[shortage] if spare < cheapest_row else always

    return Memo(by_shortage)


def _priced(shapes: int, price: int) -> list[tuple[int, int]]:
    return [(price, shapes), (0, EVERY_SHAPE ^ shapes)]


def _added(by_number: _Sorted, extras: list[tuple[int, int]], most: int) -> _Sorted:
    """The shapes by their number plus that of their set in `extras`, without those that go over `most`."""
    sums: dict[int, int] = defaultdict(int)
    for number, shapes in by_number.items():
        for extra, others in extras:
            if number + extra <= most and (both := shapes & others):
                sums[number + extra] |= both
    return sums


def _union(sets: Iterable[int]) -> int:
    shapes = 0
    for some in sets:
        shapes |= some
    return shapes
