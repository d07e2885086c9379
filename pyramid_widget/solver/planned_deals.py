"""Deals that are made to be won: first a winning line is planned on blank cards, and then they get ranks.

The day's deal is made here, so no result may ever change. The engine cannot play blank cards, so `_Plan`
draws for itself, and the tests hold it to the engine.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..engine.cards import DECK, Card
from ..engine.layout import LIES_ON, SLOTS, STOCK_SIZE, is_uncovered, size_of
from ..engine.pairs import LONE_RANK, PARTNER
from ..engine.rules import Rules
from ..engine.shuffles import pick, shuffled

#: A blank card, by its index in the deal: the pyramid's slots, and then the stock from its top.
Place = int
Chance = Callable[[], float]

_KINGS = 4
_PAIRS = 24
#: The passes that a line may use under rules with no limit.
_MOST_PASSES = 5


class Style(NamedTuple):
    """What makes a planned deal easier or harder."""

    #: The chance that the line draws, where it could remove cards.
    draws: float
    #: The chance that a card pairs within the pyramid, where it could pair with a pile's top card.
    within_pyramid: float
    #: Among how many ranks each pair takes the one that offers the fewest wrong pairs.
    ranks_compared: int


def planned_cards(rules: Rules, rows: int, style: Style, chance: Chance) -> list[Card]:
    """Return a pyramid and its stock that can be won under these rules. `chance` is a `Random().random`."""
    while True:
        plan = _Plan(rules, rows, style, chance)
        if plan.play_to_the_win():
            return _cards_for(plan, style, chance)


class _Plan:
    """A game with blank cards, in which any two available cards pair and any one may be a King."""

    def __init__(self, rules: Rules, rows: int, style: Style, chance: Chance) -> None:
        self._rules = rules
        self._style = style
        self._chance = chance
        size = size_of(rows)
        self.card_count = size + size * STOCK_SIZE // SLOTS
        self._king_count = _KINGS * self.card_count // len(DECK)
        self._king_count += (self.card_count - self._king_count) % 2  # so that all the others can pair
        self._pyramid = set(range(size))
        self._uncovered = list(range(size - rows, size))
        self._stock = list(range(size, self.card_count))
        self._piles: list[list[Place]] = [[] for _pile in range(rules.pile_count)]
        self._passes_left = (rules.passes or _MOST_PASSES) - 1
        self._removed_this_pass = False
        self.kings: list[Place] = []
        self.pairs: list[tuple[Place, Place]] = []
        #: The available cards, before each move.
        self.offers: list[list[Place]] = []
        if not rules.cards_a_draw:
            self._turn_cards(len(self._stock))

    def play_to_the_win(self) -> bool:
        """Play random moves. Return whether they won, with no more Kings and pairs than a deck has."""
        while self._pyramid or (self._rules.goal == "deck" and self._outside_count()):
            tops = [pile[-1] for pile in self._piles if pile]
            if self._rules.open_stock:
                tops += self._stock[:1]
            self.offers.append(self._uncovered + tops)
            wants_to_draw = self._chance() < self._style.draws
            if not ((wants_to_draw and self._draw()) or self._remove(tops) or self._draw()):
                return False
        return len(self.pairs) <= _PAIRS

    def _remove(self, tops: list[Place]) -> bool:
        """Remove a King or a pair. Return false if none is chosen."""
        chance = self._chance
        if not self._uncovered and not tops:
            return False
        cards_left = len(self._pyramid) + self._outside_count()
        kings_left = self._king_count - len(self.kings)
        # Where every card must go, those outside need the pyramid's as their partners.
        can_spare_two = self._rules.goal != "deck" or len(self._pyramid) - 2 >= self._outside_count()
        if chance() * cards_left < 2 * kings_left:
            may_be_kings = self._uncovered + tops if can_spare_two else tops or self._uncovered
            self.kings.append(pick(chance, may_be_kings))
            self._take_away(self.kings[-1])
            return True

        first = pick(chance, self._uncovered or tops)
        in_pyramid = [place for place in self._uncovered if place != first and can_spare_two]
        outside = [place for place in tops if place != first]
        if chance() < self._style.within_pyramid or not (outside or self._stock):
            partners = in_pyramid or outside
        else:
            partners = outside
        if not partners:
            return False
        second = pick(chance, partners)
        self.pairs.append((first, second))
        self._take_away(first)
        self._take_away(second)
        return True

    def _draw(self) -> bool:
        """Draw or redeal. Return false if neither may be done: a pass with no removal may lose."""
        if self._stock:
            self._turn_cards(self._rules.cards_a_draw)
            return True
        if not (self._passes_left and self._removed_this_pass and any(self._piles)):
            return False
        self._stock = [place for pile in reversed(self._piles) for place in pile]
        self._piles = [[] for _pile in self._piles]
        self._passes_left -= 1
        self._removed_this_pass = False
        return True

    def _turn_cards(self, count: int) -> None:
        for index, place in enumerate(self._stock[:count]):
            self._piles[index % len(self._piles)].append(place)
        del self._stock[:count]

    def _take_away(self, place: Place) -> None:
        self._removed_this_pass = True
        if place in self._pyramid:
            self._pyramid.remove(place)
            self._uncovered.remove(place)
            for slot in LIES_ON[place]:
                is_covered = slot in self._pyramid and slot not in self._uncovered
                if is_covered and is_uncovered(slot, self._pyramid, self._rules.cover):
                    self._uncovered.append(slot)
        for pile in (self._stock, *self._piles):
            if place in pile:
                pile.remove(place)

    def _outside_count(self) -> int:
        return len(self._stock) + sum(map(len, self._piles))


def _cards_for(plan: _Plan, style: Style, chance: Chance) -> list[Card]:
    """Return a card for each place, such that the plan's Kings are Kings and its pairs total 13."""
    deck = shuffled(chance)
    seen_with: dict[Place, set[Place]] = {place: set() for place in range(plan.card_count)}
    for offer in plan.offers:
        for place in offer:
            seen_with[place].update(offer)
    cards: dict[Place, Card] = {}

    def give(place: Place, rank: int) -> None:
        cards[place] = next(card for card in deck if card.rank == rank)
        deck.remove(cards[place])

    def least_misleading_rank(ranks: Iterable[int], place: Place, partner: Place | None = None) -> int:
        """Return the rank for a place that lets it, and its partner, pair with the fewest other cards."""
        compared = list(dict.fromkeys(ranks))[: style.ranks_compared]
        wrong = [PARTNER[cards[other].rank] for other in seen_with[place] if other in cards]
        if partner is not None:
            wrong += [cards[other].rank for other in seen_with[partner] if other in cards]
        return min(compared, key=wrong.count)

    for place in plan.kings:
        give(place, LONE_RANK)
    for place, partner in plan.pairs:
        rank = least_misleading_rank((card.rank for card in deck if card.rank != LONE_RANK), place, partner)
        give(place, rank)
        give(partner, PARTNER[rank])
    for place in range(plan.card_count):
        if place not in cards:
            give(place, least_misleading_rank((card.rank for card in deck), place))
    return [cards[place] for place in range(plan.card_count)]
