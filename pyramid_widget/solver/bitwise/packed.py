"""A position and a goal as numbers, with the tables that every search needs."""

from collections.abc import Sequence

from ...engine.layout import ROW, SLOTS
from ...engine.pairs import LONE_RANK, PARTNER
from ...engine.position import Position
from ..budgets import Budget
from ..goal import WINS, Goal
from .counts import BIASES, ONE_OF, PRICE_SHIFT, RANK_INDEXES
from .endings import Endings, reach_table_for_half_cover
from .masks import Memo, bits, mask_of, sum_over_mask
from .offers import Offer, offer_table
from .pairing import ReachTable, TalonPairs, masks_by_rank, reach_table_for_win
from .shapes import HOLDING, LAST_SLOTS, NUMBER, ROW_MASKS

#: More redeals than a line can use, since each pass that matters removes a card.
_UNLIMITED_REDEALS = 52
#: The first half of a talon's places.
_FIRST_HALF = 0xFFF


class Packed:
    """The start of a search: a position, what is to be achieved from it, and the budget for that.

    With no `goal` it is the win.
    """

    def __init__(self, position: Position, budget: Budget, goal: Goal | None = None) -> None:
        rules = position.rules
        goal = goal or WINS[rules.goal]
        self.position = position
        self.rules = rules
        self.goal = goal
        self.budget = budget
        self.open_stock = rules.open_stock
        self.whole_deck = rules.goal == "deck"
        self.redeals = rules.passes - position.pass_number if rules.passes else _UNLIMITED_REDEALS

        #: The rank in each slot (0 if it is empty), and at each place of the talon.
        self.ranks = tuple([card.rank if card else 0 for card in position.pyramid])
        self.talon_ranks = [card.rank for card in position.waste + position.stock]
        #: By rank, the mask of the slots that hold it, and that of the talon's places.
        self.slots_of_rank = masks_by_rank(self.ranks)
        self.places_of_rank = masks_by_rank(self.talon_ranks)
        #: By rank, the talon cards that it can pair with when one of the two is on top of an open stock.
        self.stock_partners = [0] * len(RANK_INDEXES)
        if rules.open_stock:
            self.stock_partners = [self.places_of_rank[partner] for partner in PARTNER]
        self.shape = sum(self.slots_of_rank[1:])
        self.waste = (1 << len(position.waste)) - 1
        self.stock = sum(self.places_of_rank) ^ self.waste

        #: For each talon card, the counts that hold one card of its partners' rank.
        self.one_partner = [ONE_OF[PARTNER[rank]] for rank in self.talon_ranks]
        self.shortage = BIASES + sum([ONE_OF[rank] for rank in self.ranks]) - sum(self.one_partner)
        #: By rank, what writing off a talon card adds to the shortage: one partner fewer, and its price.
        self.write_off_by_rank = [
            ONE_OF[PARTNER[rank]] + (goal.talon_price(rank) << PRICE_SHIFT) for rank in RANK_INDEXES
        ]
        #: The same for a mask of talon cards.
        self.write_off = sum_over_mask([self.write_off_by_rank[rank] for rank in self.talon_ranks])
        self.order_number = OrderNumbers(self.talon_ranks)

        #: `in_reach[shortage][shape]` says whether the goal could be met with unlimited passes.
        self.in_reach: ReachTable
        #: The set of shapes in which the goal might be met.
        self.endings = 1 << NUMBER[0]
        #: The slots that are empty in all of those.
        self.must_go = self.shape
        #: The pyramid's Kings that may as well go as soon as they are free.
        self.kings_at_once = self.slots_of_rank[LONE_RANK]
        #: The talon's Kings that a search may leave out.
        self.ignored_kings = self.places_of_rank[LONE_RANK]
        self._talon_pairs = None
        if goal.is_win:
            self.in_reach = reach_table_for_win(self.ranks, rules, budget)
            if self.whole_deck and self.open_stock:
                self._talon_pairs = TalonPairs(self.talon_ranks, budget)
        else:
            self._set_up_challenge()
        self.offers = self.offers_taking(self.kings_at_once)

    def _set_up_challenge(self) -> None:
        """Change the tables for a goal that may leave cards behind."""
        goal = self.goal
        slots = bits(self.shape)
        if self.rules.cover == "half":
            self.in_reach = reach_table_for_half_cover(self.ranks, self.rules, goal, self.budget)
            prices = {slot: goal.card_prices[self.ranks[slot]] + goal.row_prices[ROW[slot]] for slot in slots}
            may_stay = mask_of(slot for slot in slots if prices[slot] <= goal.spare)
            may_be_last = self.shape
        else:
            endings = Endings(self.ranks, self.rules, goal, self.budget)
            endings.shapes_leading_to_an_ending(self.shortage)
            self.in_reach = endings.reach_table()
            self.endings = endings.found
            may_stay = mask_of(slot for slot in slots if self.endings & HOLDING[slot])
            may_be_last = LAST_SLOTS
        self.must_go -= may_stay
        if not self.whole_deck:  # the pyramid's last card ends the game, perhaps too soon
            self.kings_at_once &= ~may_be_last
        if goal.card_prices[LONE_RANK]:
            self.ignored_kings = 0
        self._price_of_slots = sum_over_mask([goal.card_prices[rank] for rank in self.ranks])

    def offers_taking(self, kings_at_once: int) -> Memo[Offer]:
        """Return a new table of offers, in which just these Kings go as soon as they are free."""
        return offer_table(self.ranks, self.places_of_rank, self.rules.cover, kings_at_once, self.budget)

    def price_over_goal(self, shape: int, talon: int, shortage: int) -> int:
        """Return by how much the price of all that is left or written off is more than the goal allows.

        The goal is met if that is 0 or less.
        """
        goal = self.goal
        if goal.is_win:
            return shape.bit_count() + (talon.bit_count() if goal.counts_talon else 0)
        rows = sum([price for price, row in zip(goal.row_prices, ROW_MASKS, strict=True) if shape & row])
        outside = (shortage + self.write_off(talon)) >> PRICE_SHIFT
        return rows + self._price_of_slots(shape) + outside - goal.spare

    def could_meet_goal(self) -> bool:
        """Return False if a quick test shows that even unlimited passes cannot meet the goal."""
        if not self.in_reach[self.shortage][self.shape]:
            return False
        return self.talon_can_pair_off(self.waste | self.stock, self.shortage)

    def talon_can_pair_off(self, talon: int, shortage: int) -> bool:
        """Return whether the talon cards that must go, and that the pyramid cannot take, can pair up."""
        return self._talon_pairs is None or self._talon_pairs.are_enough(talon, shortage)

    def must_remove_before_redeal(self) -> bool:
        """Return whether drawing to the stock's end would lose, where an idle pass ends the game."""
        if self.rules.passes or not self.rules.idle_pass_ends or self.position.removed_this_pass:
            return False
        # A redeal is also legal while some removal is.
        offer = self.offers[self.shape]
        has_free_king = offer.shape != self.shape
        last_place = max(len(self.talon_ranks) - 1, 0)
        last_card_can_go = (offer.wanted | self.places_of_rank[LONE_RANK]) >> last_place
        return not (has_free_king or offer.removals or last_card_can_go)


class OrderNumbers(dict[int, int]):
    """A number for each mask of talon cards. Masks with the same ranks in the same order share a number.

    Suits never matter, so a search treats such talons as one. The number starts at bit 28, so that a shape
    fits below it.
    """

    def __init__(self, ranks: Sequence[int]) -> None:
        self._ranks_of = Memo(lambda cards: bytes([ranks[place] for place in bits(cards)]))
        self._numbers: dict[bytes, int] = {}

    def __missing__(self, cards: int) -> int:
        # Half a talon has few enough values to be remembered.
        ranks = self._ranks_of[cards & ~_FIRST_HALF] + self._ranks_of[cards & _FIRST_HALF]
        number = self[cards] = self._numbers.setdefault(ranks, len(self._numbers) << SLOTS)
        return number
