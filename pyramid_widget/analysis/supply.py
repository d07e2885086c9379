"""For each two ranks that pair, the cards that are left of them."""

from typing import NamedTuple

from ..engine.cards import Card
from ..engine.pairs import LOW_RANKS, PARTNER
from ..engine.position import Position
from .facts.terms import Place
from .partners import Partners, place_of


class Supply(NamedTuple):
    """The cards left of two ranks that pair. The stock's are sorted, so their order does not show."""

    ranks: tuple[int, int]
    #: For each of the two ranks, where each of its cards is; the pyramid's come first.
    cards: tuple[dict[Card, Place], dict[Card, Place]]
    #: The cards that must go, and that have too few partners between them.
    short: tuple[Card, ...]
    #: Each card that must go and has only one partner left, with that partner.
    only: dict[Card, Card]


def supplies(position: Position) -> tuple[Supply, ...]:
    """Return the supply of each kind of pair, from Ace and Queen to 6 and 7."""
    partners = Partners(position)
    return tuple(_supply_of(low, position, partners) for low in LOW_RANKS)


def _supply_of(low: int, position: Position, partners: Partners) -> Supply:
    high = PARTNER[low]
    lows = {card: place_of(card, position) for card in partners.of_rank[low]}
    highs = {card: place_of(card, position) for card in partners.of_rank[high]}
    cards = [*lows, *highs]
    must_go = cards if position.rules.goal == "deck" else partners.in_pyramid(cards)
    short = {card for group in partners.short_groups(must_go, cards) for card in group}
    only = {}
    for card in must_go:
        its_partners = partners.of(card)
        if len(its_partners) == 1:
            only[card] = its_partners[0]
    return Supply((low, high), (lows, highs), tuple(sorted(short)), only)
