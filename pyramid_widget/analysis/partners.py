"""Which cards can ever pair with which, and when there are too few to go round."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache

from ..engine.cards import DECK, KING, Card
from ..engine.layout import BENEATH, COVERS, SLOTS
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rules import Rules
from .facts import Cards, Place

#: A card's spot is its slot, or this for the stock and the waste. Piles that are never dealt again count on.
PILES = SLOTS
_OF_RANK = [tuple(card for card in DECK if card.rank == rank) for rank in range(KING + 1)]
#: For each rank, its cards and their partners.
_RIVALS = [frozenset(_OF_RANK[rank] + _OF_RANK[KING - rank]) for rank in range(KING + 1)]


def place_of(card: Card, position: Position) -> Place:
    if card in position.pyramid:
        return "pyramid"
    return "waste" if card in position.waste else "stock" if card in position.stock else "gone"


class Partners:
    """The cards left in a position and who can pair with whom. The stock's order plays no part."""

    def __init__(self, position: Position) -> None:
        self.spots = {card: slot for slot, card in enumerate(position.pyramid) if card}
        self.spots.update(sorted(_outside(position).items()))
        self.of_rank: list[list[Card]] = [[] for _ in range(KING + 1)]
        for card in self.spots:
            self.of_rank[card.rank].append(card)
        self._meets = _meetings(position.rules)

    def of(self, card: Card) -> list[Card]:
        """The cards of its partners' rank that can be available along with a card."""
        meets = self._meets[self.spots.get(card, PILES)]
        return [other for other in self.of_rank[KING - card.rank] if self.spots[other] in meets]

    def in_pyramid(self, cards: Iterable[Card]) -> list[Card]:
        return [card for card in cards if self.spots[card] < PILES]

    def shortages(self, needy: Iterable[Card], free: Sequence[Card]) -> list[list[Card]]:
        return _shortages(needy, free, self.spots, self._meets)


def stranded(move: Move, position: Position) -> tuple[Card, ...]:
    """The cards that a pair leaves short of partners."""
    rivals = _RIVALS[move.cards[0].rank]
    if position.rules.cards_a_draw:
        piles = rivals.intersection(position.waste + position.stock)
        return _stranded(move, position.pyramid, piles, position.rules, ())
    return _stranded(
        move, position.pyramid, rivals.intersection(position.waste), position.rules, position.piles
    )


def _outside(position: Position) -> dict[Card, int]:
    if position.rules.cards_a_draw:
        return dict.fromkeys(position.waste + position.stock, PILES)
    return _by_pile(position.piles)


def _by_pile(piles: Sequence[Sequence[Card]]) -> dict[Card, int]:
    return {card: spot for spot, pile in enumerate(piles, PILES) for card in pile}


@cache
def _meetings(rules: Rules) -> list[set[int]]:
    """For each spot, the spots whose cards can be available along with its own."""
    cover = rules.cover

    def can_meet(high: int, low: int) -> bool:
        if low >= PILES:
            return high != low or (rules.tops_pair and rules.cards_a_draw > 0)
        return cover == "half" or low not in BENEATH[high] or (cover == "overlap" and low in COVERS[high])

    spots = range(PILES + rules.pile_count)
    return [{other for other in spots if can_meet(*sorted((spot, other)))} for spot in spots]


@lru_cache(maxsize=16)  # a pair that is refused is asked about again after every draw
def _stranded(
    move: Move, slots: tuple[Card | None, ...], piles: frozenset[Card], rules: Rules, fixed: tuple[Cards, ...]
) -> tuple[Card, ...]:
    """`piles` is the cards of the pair's two ranks outside the pyramid. `fixed` are piles that stay."""
    needy = _RIVALS[move.cards[0].rank].intersection(slots)
    if rules.goal == "deck":
        needy |= piles
    rest = needy.difference(move.cards)
    if rules.goal == "pyramid" and piles_suffice(rest, piles.difference(move.cards)):
        return ()
    outside = _by_pile(fixed)
    spots = {card: outside.get(card, PILES) if card in piles else slots.index(card) for card in needy | piles}
    free, meets = [card for card in spots if card not in move.cards], _meetings(rules)
    short = _shortages(rest, free, spots, meets)
    if not short or len(short) <= len(_shortages(needy, [*spots], spots, meets)):
        return ()
    return tuple(sorted({card for rivals in short for card in rivals}))


def piles_suffice(needy: Iterable[Card], piles: Iterable[Card]) -> bool:
    """Whether the piles hold a partner for each of the pyramid's needy cards: common, and quick to see."""
    ranks = [card.rank for card in piles]
    for card in needy:
        if KING - card.rank not in ranks:
            return False
        ranks.remove(KING - card.rank)
    return True


def _shortages(
    needy: Iterable[Card], free: Sequence[Card], spots: Mapping[Card, int], meets: list[set[int]]
) -> list[list[Card]]:
    """For each needy card that no sharing of the free cards can serve: it and its rivals."""
    holders: dict[Card, Card] = {}

    def finds_partner(card: Card, asked: list[Card]) -> bool:
        for other in free:
            if other.rank != card.rank and spots[other] in meets[spots[card]] and other not in asked:
                asked.append(other)
                if other not in holders or finds_partner(holders[other], asked):
                    holders[other] = card
                    return True
        return False

    shortages = []
    for card in needy:
        asked: list[Card] = []
        if not finds_partner(card, asked):
            shortages.append([card, *(holders[partner] for partner in asked)])
    return shortages
