"""A position as numbers, with what both searches need to know about it."""

from collections.abc import Callable
from typing import NamedTuple

from ..cards import KING
from ..layout import SLOTS
from ..position import Position
from .budget import Budget
from .counts import LOW_RANKS, ONE, ZERO, count, pairs_needed
from .pairing import HalfCovered, TalonPairs, clearable_shapes
from .shapes import COVER_MASKS, NUMBER, available, bits

#: More redeals than a win can use, since each pass that matters removes a card.
_NO_LIMIT = 52


class Stage(NamedTuple):
    """A pyramid once its free Kings are gone: taking one at once costs nothing and can only free cards."""

    shape: int
    #: The slots of each pair inside the pyramid, with what it takes off the shortage.
    pairs: dict[int, int]
    #: For a talon card's rank, the slots that it can take.
    takes: dict[int, list[int]]
    #: The talon cards that can take something.
    wanted: int
    #: The pyramid's cards by rank.
    counts: int


class Table:
    """The talon is the waste from its bottom, then the stock from its top; its cards are bits, like slots.

    A *step* is one removal with the draws that lead to it: its slots, then its talon cards from bit 28.
    """

    def __init__(self, position: Position, budget: Budget) -> None:
        self.position, self.rules, self.budget = position, position.rules, budget
        rules = position.rules
        self.ranks = tuple([card.rank if card else 0 for card in position.pyramid])
        self.talon = [card.rank for card in position.waste + position.stock]
        self.turned = len(position.waste)
        self.redeals = rules.passes - position.pass_number if rules.passes else _NO_LIMIT
        self.slots = _masks(self.ranks)
        self.places = _masks(self.talon)
        self.shape = sum(self.slots[1:])
        #: For each talon card, one card of the rank that it pairs with.
        self.partner = [ONE[KING - rank] for rank in self.talon]
        self.shortage = ZERO + sum([ONE[rank] for rank in self.ranks]) - sum(self.partner)
        self.stages: dict[int, Stage] = {}
        self.possible = self._pairing_test()
        self.pairs_off = False

    def stage(self, shape: int) -> Stage:
        """Work out a stage that `stages` lacks."""
        self.budget.spend(2)
        ranks, cover, left = self.ranks, self.rules.cover, shape
        while True:
            free = available(left, cover == "half")
            kings = [1 << slot for slot in free if ranks[slot] == KING]
            if not kings:
                break
            left -= sum(kings)
        pairs: dict[int, int] = {}
        takes: dict[int, list[int]] = {}
        wanted = 0
        for slot in free:
            rank = ranks[slot]
            for other in takes.get(rank, ()):
                pairs[other | 1 << slot] = ONE[rank] + ONE[KING - rank]
            takes.setdefault(KING - rank, []).append(1 << slot)
            wanted |= self.places[KING - rank]
            if cover == "overlap":
                for under in bits(self.slots[KING - rank] & left):
                    if COVER_MASKS[under] & left == 1 << slot:
                        pairs[1 << under | 1 << slot] = ONE[rank] + ONE[KING - rank]
        counts = sum([ONE[ranks[slot]] for slot in range(SLOTS) if left >> slot & 1])
        stage = self.stages[shape] = Stage(left, pairs, takes, wanted, counts)
        return stage

    def may_pass_idle(self) -> bool:
        """May the next removal wait for the next pass? Where an idle pass ends the game, often not."""
        if self.rules.passes or not self.rules.idle_pass_ends or self.position.removed_this_pass:
            return True
        stage = self.stage(self.shape)
        last_card_goes = (stage.wanted | self.places[KING]) >> max(len(self.talon) - 1, 0)
        return bool(stage.shape != self.shape or stage.pairs or last_card_goes)

    def _pairing_test(self) -> Callable[[int, int, int], bool]:
        """Whether (shape, talon, shortage) could be won with unlimited passes."""
        in_pyramid = self._half_test() if self.rules.cover == "half" else self._set_test()
        if self.rules.goal == "pyramid":
            return in_pyramid
        if any(count(self.shortage, rank) != count(self.shortage, KING - rank) for rank in LOW_RANKS):
            return lambda shape, talon, shortage: False
        if not self.rules.open_stock:
            return lambda shape, talon, shortage: shortage & ZERO == ZERO and in_pyramid(shape, 0, shortage)
        neighbours = TalonPairs(self.budget)
        known: dict[tuple[int, int], bool] = {}

        def in_both(shape: int, talon: int, shortage: int) -> bool:
            if not in_pyramid(shape, talon, shortage):
                return False
            found = known.get((talon, shortage))
            if found is None:
                row = [self.talon[place] for place in bits(talon)]
                found = known[talon, shortage] = neighbours.can_supply(row, neighbours.needed(shortage))
            return found

        return in_both

    def _set_test(self) -> Callable[[int, int, int], bool]:
        clearable = clearable_shapes(self.ranks, self.rules.cover == "overlap")
        known: dict[int, int] = {}

        def test(shape: int, talon: int, shortage: int) -> bool:
            shapes = known.get(shortage)
            if shapes is None:
                shapes = known[shortage] = clearable[pairs_needed(shortage)]
            return shapes >> NUMBER[shape] & 1 == 1

        return test

    def _half_test(self) -> Callable[[int, int, int], bool]:
        search = HalfCovered(self.ranks, self.budget)
        known: dict[int, int] = {}

        def test(shape: int, talon: int, shortage: int) -> bool:
            needed = known.get(shortage)
            if needed is None:
                needed = known[shortage] = pairs_needed(shortage)
            return search.can_supply(shape, needed)

        return test


def _masks(ranks: tuple[int, ...] | list[int]) -> list[int]:
    """For each rank, the places that hold it."""
    masks = [0] * (KING + 1)
    for place, rank in enumerate(ranks):
        masks[rank] |= 1 << place
    return masks
