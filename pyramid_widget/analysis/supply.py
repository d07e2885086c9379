"""For each two ranks that pair, the cards that are left of them."""

from typing import NamedTuple

from ..engine.cards import KING, Card
from ..engine.position import Position
from .facts import Place
from .partners import Partners, place_of


class Supply(NamedTuple):
    """The cards left of two ranks that total 13. The stock's are sorted, so their order does not show."""

    ranks: tuple[int, int]
    #: For each of the two ranks, where each of its cards is; the pyramid's come first.
    cards: tuple[dict[Card, Place], dict[Card, Place]]
    #: The cards that must go, and that have too few partners between them.
    short: tuple[Card, ...]
    #: The cards that can never pair again if they do not get one certain partner, with that partner.
    only: dict[Card, Card]


def supplies(position: Position) -> tuple[Supply, ...]:
    partners, found = Partners(position), []
    for low in range(1, KING // 2 + 1):
        lows, highs = partners.of_rank[low], partners.of_rank[KING - low]
        needy = lows + highs if position.rules.goal == "deck" else partners.in_pyramid(lows + highs)
        short = {card for group in partners.shortages(needy, lows + highs) for card in group}
        places = [{card: place_of(card, position) for card in cards} for cards in (lows, highs)]
        only = {card: mates[0] for card in needy if len(mates := partners.of(card)) == 1}
        found.append(Supply((low, KING - low), (places[0], places[1]), tuple(sorted(short)), only))
    return tuple(found)
