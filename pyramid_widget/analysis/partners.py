"""Which cards can ever pair with which, and when there are too few to go round."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache

from ..engine.cards import ALL_RANKS, DECK, Card, by_code
from ..engine.layout import BENEATH, COVERS, SLOTS
from ..engine.moves import Move
from ..engine.pairs import PARTNER
from ..engine.position import Position
from ..engine.rules import Rules
from .facts.terms import Cards, Place

#: A card's *spot* is its slot, or this for the stock and the waste. Under rules with no draw, cards never
#: change piles, so each pile is a spot of its own, counted on from here.
OUTSIDE = SLOTS
#: For each rank, its cards and their partners.
_CARDS_AND_PARTNERS = {
    rank: frozenset(card for card in DECK if card.rank in (rank, PARTNER[rank])) for rank in ALL_RANKS
}


def place_of(card: Card, position: Position) -> Place:
    """Return where a card is. Every pile counts as the waste."""
    if card in position.pyramid:
        return "pyramid"
    if card in position.waste:
        return "waste"
    if card in position.stock:
        return "stock"
    return "gone"


class Partners:
    """The cards left in a position, and which can pair with which. The stock's order plays no part."""

    def __init__(self, position: Position) -> None:
        if position.rules.cards_a_draw:
            outside = dict.fromkeys(position.waste + position.stock, OUTSIDE)
        else:
            outside = _spots_of_piles(position.piles)
        #: Each card's spot: the pyramid's cards from the apex, and then the others, sorted.
        self.spots = {card: slot for slot, card in enumerate(position.pyramid) if card}
        self.spots.update((card, outside[card]) for card in by_code(outside))
        #: By rank, its cards in the same order. Rank 0, a King's partner, has none.
        self.of_rank: list[list[Card]] = [[] for _rank in PARTNER]
        for card in self.spots:
            self.of_rank[card.rank].append(card)
        self._can_meet = _spots_that_can_meet(position.rules)

    def of(self, card: Card) -> list[Card]:
        """Return the cards that could ever be removed together with a card."""
        can_meet = self._can_meet[self.spots.get(card, OUTSIDE)]
        return [other for other in self.of_rank[PARTNER[card.rank]] if self.spots[other] in can_meet]

    def in_pyramid(self, cards: Iterable[Card]) -> list[Card]:
        """Return those of these cards that are in the pyramid."""
        return [card for card in cards if self.spots[card] < OUTSIDE]

    def short_groups(self, must_go: Iterable[Card], usable: Sequence[Card]) -> list[list[Card]]:
        """Return the groups of cards in `must_go` that have one partner too few among the `usable` cards."""
        return _short_groups(must_go, usable, self.spots, self._can_meet)


def stranded(pair: Move, position: Position) -> Cards:
    """Return the cards that have too few partners after a pair, or nothing if it makes no shortage worse."""
    same_ranks = _CARDS_AND_PARTNERS[pair.cards[0].rank]
    outside = same_ranks.intersection(position.waste + position.stock)
    fixed_piles = () if position.rules.cards_a_draw else position.piles
    return _stranded(pair, position.pyramid, outside, fixed_piles, position.rules)


@lru_cache(maxsize=16)  # a pair that is refused is asked about again after every draw
def _stranded(
    pair: Move,
    pyramid: tuple[Card | None, ...],
    outside: frozenset[Card],
    fixed_piles: tuple[Cards, ...],
    rules: Rules,
) -> Cards:
    """Return what `stranded` does. `outside` is the cards of the pair's ranks in the stock and piles."""
    must_go = _CARDS_AND_PARTNERS[pair.cards[0].rank].intersection(pyramid)
    if rules.goal == "deck":
        must_go |= outside
    must_go_after = must_go.difference(pair.cards)
    if rules.goal == "pyramid" and has_partner_for_each(outside.difference(pair.cards), must_go_after):
        return ()

    pile_spots = _spots_of_piles(fixed_piles)
    spots = {}
    for card in must_go | outside:
        spots[card] = pile_spots.get(card, OUTSIDE) if card in outside else pyramid.index(card)
    can_meet = _spots_that_can_meet(rules)
    left = [card for card in spots if card not in pair.cards]
    short_after = _short_groups(must_go_after, left, spots, can_meet)
    if not short_after or len(short_after) <= len(_short_groups(must_go, list(spots), spots, can_meet)):
        return ()
    return tuple(by_code({card for group in short_after for card in group}))


def has_partner_for_each(supply: Iterable[Card], cards: Iterable[Card]) -> bool:
    """Return whether `supply` has a different card of the partners' rank for each of the `cards`."""
    ranks = [card.rank for card in supply]
    for card in cards:
        if PARTNER[card.rank] not in ranks:
            return False
        ranks.remove(PARTNER[card.rank])
    return True


def _spots_of_piles(piles: Sequence[Cards]) -> dict[Card, int]:
    return {card: spot for spot, pile in enumerate(piles, OUTSIDE) for card in pile}


@cache
def _spots_that_can_meet(rules: Rules) -> list[set[int]]:
    """Return for each spot the spots whose cards can be removed together with its own."""

    def keeps_apart(blocker: int, slot: int) -> bool:
        if rules.cover == "half":  # there is always a way round a card
            return False
        if rules.cover == "overlap" and blocker in COVERS[slot]:
            return False
        return blocker in BENEATH[slot]

    def can_meet(spot: int, other: int) -> bool:
        if spot < OUTSIDE and other < OUTSIDE:
            return not keeps_apart(spot, other) and not keeps_apart(other, spot)
        if spot == other:
            return rules.tops_pair and rules.cards_a_draw > 0
        return True

    spots = range(OUTSIDE + rules.pile_count)
    return [{other for other in spots if can_meet(spot, other)} for spot in spots]


def _short_groups(
    must_go: Iterable[Card], usable: Sequence[Card], spots: Mapping[Card, int], can_meet: list[set[int]]
) -> list[list[Card]]:
    """Share out the usable cards as partners. Return each card that gets none, with those it competes with.

    This is bipartite matching by augmenting paths. All the cards are of two ranks that pair.
    """
    taken_by: dict[Card, Card] = {}

    def find_partner(card: Card, tried: list[Card]) -> bool:
        """Give a card a partner, and return whether it got one. Other cards may have to change theirs."""
        for other in usable:
            if other.rank != card.rank and spots[other] in can_meet[spots[card]] and other not in tried:
                tried.append(other)
                if other not in taken_by or find_partner(taken_by[other], tried):
                    taken_by[other] = card
                    return True
        return False

    groups = []
    for card in must_go:
        tried: list[Card] = []
        if not find_partner(card, tried):
            groups.append([card, *(taken_by[partner] for partner in tried)])
    return groups
