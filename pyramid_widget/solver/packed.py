"""A position and a goal as numbers, with what every search needs to know about them."""

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.cards import KING
from ..engine.layout import ROW, SLOTS
from ..engine.position import Position
from .budgets import Budget
from .endings import Endings, in_reach, in_reach_half_covered
from .goal import WINS, Goal
from .pairing import LOST, ONE, ZERO, TalonPairs, clearable
from .search import Memo, adder
from .shapes import COVER_MASKS, HOLDING, NUMBER, ROW_MASKS, available, bits

#: More redeals than a line can use, since each pass that matters removes a card.
_NO_LIMIT = 52
_APEX = 1


class Packed:
    """The talon is the waste from its bottom, then the stock from its top; its cards are bits, like slots.

    A *step* is one removal with the draws that lead to it: its slots, then its talon cards from bit 28.
    Drawing any further can wait, since it changes nothing in the pyramid.
    """

    def __init__(self, position: Position, budget: Budget, goal: Goal | None = None) -> None:
        self.position, self.budget = position, budget
        self.rules = rules = position.rules
        self.goal = goal = goal or WINS[rules.goal]
        self.open_stock, self.whole_deck = rules.open_stock, rules.goal == "deck"
        self.redeals = rules.passes - position.pass_number if rules.passes else _NO_LIMIT
        #: The rank in each slot (0 if it is empty) and at each place of the talon.
        self.ranks = tuple([card.rank if card else 0 for card in position.pyramid])
        self.talon = [card.rank for card in position.waste + position.stock]
        #: For each rank, the slots and the places that hold it.
        self.slots, self.places = _masks(self.ranks), _masks(self.talon)
        self.shape = sum(self.slots[1:])
        self.waste = (1 << len(position.waste)) - 1
        self.stock = sum(self.places) ^ self.waste
        #: For each talon card, one card of the rank that it pairs with.
        self.partner = [ONE[KING - rank] for rank in self.talon]
        self.shortage = ZERO + sum([ONE[rank] for rank in self.ranks]) - sum(self.partner)
        #: What giving up some talon cards adds to the shortage: their partners, and their price.
        self.write_off = adder(self.partner)
        if goal.talon:
            self.write_off = adder([ONE[KING - rank] + (goal.cards[rank] << LOST) for rank in self.talon])
        #: Suits never matter, so talons with the same ranks in the same order share a number, from bit 28.
        self.order = Orders(self.talon)
        #: `in_reach[shortage][shape]`: could the goal be met with unlimited passes?
        self.in_reach: Memo[Memo[bool]]
        #: The set of shapes in which the goal might be met, and the slots that are empty in them all.
        self.endings, self.must_go = 1 << NUMBER[0], self.shape
        #: The pyramid's Kings that may as well go at once, and the talon's that may be forgotten.
        self.loose_kings, self.idle_kings = self.slots[KING], self.places[KING]
        self._talon_pairs = None
        if goal.is_win:
            self.in_reach = clearable(self.ranks, rules, budget)
            if self.whole_deck and self.open_stock:
                self._talon_pairs = TalonPairs(self.talon, budget)
        else:
            self._take_challenge()
        self.offers = offers(self.ranks, self.slots, self.places, rules.cover, self.loose_kings, budget)

    def _take_challenge(self) -> None:
        goal, half = self.goal, self.rules.cover == "half"
        if half:
            self.in_reach = in_reach_half_covered(self.ranks, self.rules, goal, self.budget)
            kept = [
                s for s in bits(self.shape) if goal.cards[self.ranks[s]] + goal.rows[ROW[s]] <= goal.spare
            ]
        else:
            endings = Endings(self.ranks, self.rules, goal, self.budget)
            endings.reaching(self.shortage)
            self.in_reach, self.endings = in_reach(endings), endings.found
            kept = [slot for slot in bits(self.shape) if self.endings & HOLDING[slot]]
        self.must_go -= sum(1 << slot for slot in kept)
        if not self.whole_deck:
            # The pyramid's last card ends the game. Under half cover any card can be the last.
            self.loose_kings &= 0 if half else ~_APEX
        if goal.cards[KING]:
            self.idle_kings = 0
        self._card_prices = adder([goal.cards[rank] for rank in self.ranks])

    def over_by(self, shape: int, talon: int, shortage: int) -> int:
        """How far the price of what is left, and of what was written off, is above what the goal spares."""
        goal = self.goal
        if goal.is_win:
            return shape.bit_count() + talon.bit_count() * goal.talon
        rows = sum([price for price, row in zip(goal.rows, ROW_MASKS, strict=True) if shape & row])
        return rows + self._card_prices(shape) + (shortage + self.write_off(talon) >> LOST) - goal.spare

    def pairs_off(self) -> bool:
        """Could the goal be met with unlimited passes?"""
        talon = self.waste | self.stock
        return self.in_reach[self.shortage][self.shape] and self.talon_pairs_off(
            self.shape, talon, self.shortage
        )

    def talon_pairs_off(self, shape: int, talon: int, shortage: int) -> bool:
        """Can the talon cards that must go, and that the pyramid cannot take, pair with each other?"""
        return self._talon_pairs is None or self._talon_pairs.enough(talon, shortage)

    def must_remove(self) -> bool:
        """Is a redeal out of reach until something is removed, as it is when an idle pass ends the game?"""
        if self.rules.passes or not self.rules.idle_pass_ends or self.position.removed_this_pass:
            return False
        offered = self.offers[self.shape]
        last_card_can_go = (offered.wanted | self.places[KING]) >> max(len(self.talon) - 1, 0)
        return not (offered.shape != self.shape or offered.removals or last_card_can_go)


class Orders(dict[int, int]):
    """From a mask of cards to a number that stands for their ranks in order, clear of a shape's bits."""

    def __init__(self, ranks: Sequence[int]) -> None:
        self._ranks = Memo(lambda cards: bytes([ranks[place] for place in bits(cards)]))
        self._numbers: dict[bytes, int] = {}

    def __missing__(self, cards: int) -> int:
        ranks, numbers = self._ranks, self._numbers
        number = self[cards] = numbers.setdefault(
            ranks[cards & ~0xFFF] + ranks[cards & 0xFFF], len(numbers) << SLOTS
        )
        return number


def _masks(ranks: Sequence[int]) -> list[int]:
    masks = [0] * (KING + 1)
    for place, rank in enumerate(ranks):
        masks[rank] |= 1 << place
    return masks


class Offer(NamedTuple):
    """What a pyramid allows once the Kings that go at once have gone."""

    shape: int
    #: The slots of each removal inside the pyramid, with what it takes off the shortage.
    removals: dict[int, int]
    #: For a talon card's rank, the slots that it can take.
    takes: dict[int, list[int]]
    #: The talon cards that can take something.
    wanted: int
    #: The pyramid's cards by rank.
    counts: int


def offers(
    ranks: tuple[int, ...], slots: list[int], places: list[int], cover: str, at_once: int, budget: Budget
) -> Memo[Offer]:
    """From a shape to its offer. The Kings in the slots `at_once` go as soon as they are free."""
    half, overlap = cover == "half", cover == "overlap"
    counts = adder([ONE[rank] for rank in ranks])

    def offer(shape: int) -> Offer:
        budget.spend(3)
        free = available(shape, half)
        while shape & at_once and (kings := [1 << slot for slot in free if at_once >> slot & 1]):
            shape -= sum(kings)
            free = available(shape, half)
        removals: dict[int, int] = {}
        takes: dict[int, list[int]] = {}
        wanted = 0
        for slot in free:
            rank, card = ranks[slot], 1 << slot
            if rank == KING:
                removals[card] = 0
                continue
            mate = KING - rank
            for other in takes.get(rank, ()):
                removals[other | card] = ONE[rank] + ONE[mate]
            takes.setdefault(mate, []).append(card)
            wanted |= places[mate]
            if overlap:
                for covered in bits(slots[mate] & shape):
                    if COVER_MASKS[covered] & shape == card:
                        removals[1 << covered | card] = ONE[rank] + ONE[mate]
        return Offer(shape, removals, takes, wanted, counts(shape))

    return Memo(offer)
