"""A depth-first search of the last pass. With no redeal to come, buried cards are written off."""

from collections.abc import Callable, Container

from ...engine.layout import BENEATH, SLOTS, STOCK_SIZE
from ...engine.pairs import LONE_RANK, PARTNER
from .counts import BIASES, ONE_OF, PAIR_OF, PRICE_MASK
from .masks import Memo, bits, mask_of
from .packed import Packed

#: A position's key keeps this many low bits for the size of its stock.
_STOCK_SIZE_BITS = 5
#: For each slot, the cards that have gone once its card has: itself, and those that block it.
_GONE_WITH_SLOT = [mask_of([slot, *BENEATH[slot]]) for slot in range(SLOTS)]
#: For each place, the cards that have left the stock once its card has: itself, and those before it.
_GONE_WITH_PLACE = [mask_of(range(place + 1)) << SLOTS for place in range(STOCK_SIZE)]


class LastPass:
    """A search of the last pass for any line that meets the goal. Lost positions are kept between calls."""

    def __init__(self, packed: Packed) -> None:
        self._packed = packed
        self._buried_cards = buried_card_finder(packed)
        #: By a talon card's bit: its rank, and the cards that it can pair with on top of an open stock.
        self._rank = {1 << place: rank for place, rank in enumerate(packed.talon_ranks)}
        self._stock_partners = {card: packed.stock_partners[rank] for card, rank in self._rank.items()}
        self._stock_partners[0] = 0  # an empty waste
        self._tried: set[int] = set()
        #: The steps of the line that was found, the last one first.
        self._steps: list[int] = []

    def steps_from(self, shape: int, waste: int, stock: int, shortage: int) -> list[int] | None:
        """Return the steps of a line that meets the goal from this position, or None if there is none."""
        kings = self._packed.ignored_kings
        if self._search(shape, waste & ~kings, stock & ~kings, shortage, ()):
            return self._steps[::-1]
        return None

    def _search(
        self, shape: int, waste: int, stock: int, shortage: int, old_removals: Container[int]
    ) -> bool:
        """Return whether the goal can be met, and if so record the steps.

        `old_removals` are the removals inside the pyramid that were tried before the last step, and lost.
        """
        packed, tried, stock_partners = self._packed, self._tried, self._stock_partners
        shape, removals, partners, wanted, counts = packed.offers[shape]
        if not shape & packed.must_go:
            if packed.price_over_goal(shape, waste | stock, shortage) <= 0:
                return True
            if not (shape or packed.whole_deck):  # the game has ended short of the goal
                return False
        in_reach = packed.in_reach
        shape_in_reach = in_reach[shortage]
        kings = packed.places_of_rank[LONE_RANK]
        wanted |= kings
        waste_top = 1 << (waste.bit_length() - 1) if waste else 0
        cards_key = (packed.order_number[waste | stock] | shape) << _STOCK_SIZE_BITS | shortage & PRICE_MASK
        has_drawn = False
        # Each turn of this loop tries the removals that are possible, and then draws a card.
        while True:
            stock_top = stock & -stock
            if not has_drawn or waste_top & wanted or stock_top & stock_partners[waste_top]:
                key = cards_key | stock.bit_count()
                if key in tried:
                    return False
                tried.add(key)
                packed.budget.spend()
                if not has_drawn:
                    if packed.whole_deck and not packed.talon_can_pair_off(waste | stock, shortage):
                        return False
                    for slots, used in removals.items():
                        # An old removal was tried before the last step, and lost. Only the one that
                        # empties the pyramid can do better now.
                        if (
                            (slots not in old_removals or slots == shape)
                            and in_reach[shortage - used][shape ^ slots]
                            and self._search(shape ^ slots, waste, stock, shortage - used, ())
                        ):
                            self._steps.append(slots)
                            return True
                else:
                    buried = self._buried_cards(shape, counts, waste, stock)
                    if buried:
                        shortage += packed.write_off(buried)
                        shape_in_reach = in_reach[shortage]
                        if not shape_in_reach[shape]:
                            return False
                        waste ^= buried
                        cards = packed.order_number[waste | stock] | shape
                        cards_key = cards << _STOCK_SIZE_BITS | shortage & PRICE_MASK
                        key = cards_key | stock.bit_count()
                        if key in tried:
                            return False
                        tried.add(key)
                if waste_top & kings:
                    found = self._search(shape, waste ^ waste_top, stock, shortage, removals)
                    if found:
                        self._steps.append(waste_top << SLOTS)
                    return found
                if waste_top & wanted:
                    for slot in partners[self._rank[waste_top]]:
                        rest = shape ^ slot
                        if shape_in_reach[rest] and self._search(
                            rest, waste ^ waste_top, stock, shortage, removals
                        ):
                            self._steps.append(waste_top << SLOTS | slot)
                            return True
                if stock_top & stock_partners[waste_top]:
                    shorter = shortage + PAIR_OF[self._rank[waste_top]]
                    if in_reach[shorter][shape] and self._search(
                        shape, waste ^ waste_top, stock ^ stock_top, shorter, removals
                    ):
                        self._steps.append((waste_top | stock_top) << SLOTS)
                        return True
            if not stock_top:
                return False
            waste_top = stock_top
            waste |= stock_top
            stock ^= stock_top
            has_drawn = True


def buried_card_finder(packed: Packed) -> Callable[[int, int, int, int], int]:
    """Return a function that finds the waste's cards that cannot be played again in this pass.

    The function takes a shape, that shape's counts, a waste and a stock, and returns a mask. It goes down the
    waste from the top, and gives each card a partner that the cards above it have not used up. The first card
    that gets none is buried, and so is every card under it.
    """
    ranks = packed.talon_ranks
    # These two are indexed by a talon card's `bit_length`. Partners are a mask like a step's.
    one_partner = [0, *packed.one_partner]
    possible_partners = [0] + [
        packed.slots_of_rank[PARTNER[rank]] | packed.stock_partners[rank] << SLOTS for rank in ranks
    ]
    if packed.rules.cover == "half":  # no card has to go before another
        gone_with = [1 << slot for slot in range(SLOTS)] + _GONE_WITH_PLACE
    else:
        gone_with = _GONE_WITH_SLOT + _GONE_WITH_PLACE

    def count_partners_in(stock: int) -> int:
        """Return the counts, with their bias, of the stock's cards that can pair with the waste's."""
        if not packed.open_stock:
            return BIASES
        return BIASES + sum([ONE_OF[ranks[place]] for place in bits(stock)])

    def cards_left_after(choices: int) -> int:
        """Return the cards that can still be in play after one of these partners has been used."""
        gone_in_any_case = -1
        for choice in bits(choices):
            gone_in_any_case &= gone_with[choice]
        return ~gone_in_any_case

    stock_counts = Memo(count_partners_in)
    left_after = Memo(cards_left_after)

    def buried_cards(shape: int, counts: int, waste: int, stock: int) -> int:
        in_play = stock << SLOTS | shape
        unused = counts + stock_counts[stock]
        while waste:
            top = waste.bit_length()
            partner = one_partner[top]
            if partner:  # a King needs none
                unused -= partner
                choices = in_play & possible_partners[top]
                if not choices or unused & BIASES != BIASES:
                    break
                in_play &= left_after[choices]
            waste ^= 1 << (top - 1)
        return waste

    return buried_cards
