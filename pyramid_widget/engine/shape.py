"""What a pyramid offers by itself. Draws leave it as it is, so positions share it."""

from .cards import KING, Card
from .layout import COVERS, SLOTS
from .moves import MOVES, Move

_UPWARD = tuple((slot, *(COVERS[slot] or (SLOTS, SLOTS))) for slot in reversed(range(SLOTS)))


class Shape:
    """A pyramid's cards, those that are available, and the removals that need no other card."""

    __slots__ = ("available", "cover", "partners", "removals", "size", "slots")

    def __init__(self, slots: tuple[Card | None, ...], cover: str) -> None:
        self.slots, self.cover = slots, cover
        padded = (*slots, None)  # the bottom row's covers
        if cover == "half":
            free = [card for s, a, b in _UPWARD if (card := slots[s]) and not (padded[a] and padded[b])]
        else:
            free = [card for s, a, b in _UPWARD if not (padded[a] or padded[b]) and (card := slots[s])]
        removals: list[Move] = []
        #: The available cards by the rank that they need.
        self.partners: dict[int, list[Card]] = {}
        for card in free:
            if card.rank == KING:
                removals.append(MOVES[card])
            else:
                for other in self.partners.get(card.rank, ()):
                    removals.append(MOVES[f"{card}+{other}"])
                self.partners.setdefault(13 - card.rank, []).append(card)
        if cover == "overlap":
            for s, a, b in _UPWARD:
                under, left, right = slots[s], padded[a], padded[b]
                last = None if left and right else left or right
                if under and last and under.rank + last.rank == 13 and last in free:
                    removals.append(MOVES[f"{under}+{last}"])
        self.available, self.removals = tuple(free), tuple(removals)
        self.size = SLOTS - slots.count(None)

    def without(self, cards: list[Card]) -> "Shape":
        slots = list(self.slots)
        for card in cards:
            slots[slots.index(card)] = None
        return Shape(tuple(slots), self.cover)

    def removals_with(self, card: Card) -> tuple[Move, ...]:
        """The removals that a card on top of the stock or the waste has here."""
        if card.rank == KING:
            return (MOVES[card],)
        partners = self.partners.get(card.rank)
        return tuple([MOVES[f"{card}+{other}"] for other in partners]) if partners else ()
