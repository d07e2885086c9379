"""The part of a position that draws leave as it is: the pyramid, and the removals that it offers."""

from itertools import compress

from .cards import Card
from .layout import COVERS, COVERS_ALLOWED, SLOTS
from .moves import MOVES, Move
from .pairs import LONE_RANK, PARTNER, is_pair

# Each removal makes a new shape, so sets of slots are numbers here, with one bit for each slot.
_BITS = tuple(1 << slot for slot in range(SLOTS))
#: From the bottom up, each slot with the slots that lie on it.
_COVER_BITS = tuple((slot, sum(_BITS[cover] for cover in COVERS[slot])) for slot in reversed(range(SLOTS)))


class Shape:
    """A pyramid's cards, those that are available, and the removals that need no other card."""

    __slots__ = ("available", "cover", "partners", "removals", "size", "slots")

    def __init__(self, slots: tuple[Card | None, ...], cover: str) -> None:
        filled = sum(compress(_BITS, slots))
        allowed = COVERS_ALLOWED[cover]
        available = []
        for slot, covers in _COVER_BITS:
            card = slots[slot]
            if card is not None and (filled & covers).bit_count() <= allowed:
                available.append(card)

        partners: dict[int, list[Card]] = {}
        removals = []
        for card in available:
            if card.rank == LONE_RANK:
                removals.append(MOVES[card])
            else:
                for other in partners.get(card.rank, ()):
                    removals.append(MOVES[f"{card}+{other}"])
                partners.setdefault(PARTNER[card.rank], []).append(card)
        if cover == "overlap":
            removals += _pairs_with_last_cover(slots, filled, available)

        self.slots = slots
        self.cover = cover
        self.size = filled.bit_count()
        self.available = tuple(available)
        #: The available cards, by the rank that they need.
        self.partners = partners
        self.removals = tuple(removals)

    def without(self, cards: list[Card]) -> "Shape":
        """Return the shape that is left when these cards of the pyramid are removed."""
        slots = list(self.slots)
        for card in cards:
            slots[slots.index(card)] = None
        return Shape(tuple(slots), self.cover)

    def removals_with(self, card: Card) -> tuple[Move, ...]:
        """Return the removals that a card on top of the stock or a pile has here."""
        if card.rank == LONE_RANK:
            return (MOVES[card],)
        partners = self.partners.get(card.rank)
        return tuple([MOVES[f"{card}+{other}"] for other in partners]) if partners else ()


def _pairs_with_last_cover(slots: tuple[Card | None, ...], filled: int, available: list[Card]) -> list[Move]:
    """Return the pairs of a card with the only card that still lies on it, where that one is available."""
    pairs = []
    for slot, covers in _COVER_BITS:
        card = slots[slot]
        covers_left = filled & covers
        if card is not None and covers_left.bit_count() == 1:
            last = slots[covers_left.bit_length() - 1]
            if last is not None and is_pair(card.rank, last.rank) and last in available:
                pairs.append(MOVES[f"{card}+{last}"])
    return pairs
