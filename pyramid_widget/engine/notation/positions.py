"""A table as text: the pyramid's rows, the stock and the piles."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from ..cards import Card, Typed
from ..checks.setups import Cards, Setup
from ..errors import PyramidError, counted
from ..layout import ROWS, SLOTS
from ..rules import Rules
from .cards import CardsText, give_suits, read_places, texts


class TypedTable(NamedTuple):
    """A table's cards as they were typed, perhaps without suits."""

    slots: list[Typed | None]
    stock: list[Typed]
    piles: list[list[Typed]]

    def places(self) -> list[Typed | None]:
        """Return the slots, the stock and the piles as one list."""
        places = [*self.slots, *self.stock]
        for pile in self.piles:
            places += pile
        return places

    def filled_with(self, cards: Sequence[Card | None]) -> Setup:
        """Return real cards, given in the order of `places`, split into the same parts."""
        slots = tuple(cards[: len(self.slots)])
        others = (card for card in cards[len(self.slots) :] if card)
        stock = tuple(islice(others, len(self.stock)))
        piles = tuple(tuple(islice(others, len(pile))) for pile in self.piles)
        return Setup(slots, stock, piles)

    def with_suits(self) -> Setup:
        """Return the table as real cards, with an unused suit for each that has none."""
        return self.filled_with(give_suits(self.places()))


@dataclass
class SeenTable:
    """What the player of a game on another table has told of it. None is a thing that they have not told."""

    slots: list[Typed | None]
    #: The stock's first cards, or all of them.
    stock: list[Typed] | None = None
    #: Each from its bottom card. None is a card that the player cannot see.
    piles: list[list[Typed | None]] = field(default_factory=list)
    gone: list[Typed] | None = None
    stock_count: int | None = None
    pass_number: int | None = None
    #: Whether more cards may lie under those that are given for the waste.
    waste_is_hidden: bool = False

    @property
    def gaps(self) -> int:
        """How many cards have left the pyramid."""
        return SLOTS - len([card for card in self.slots if card])

    def cards(self) -> list[Typed]:
        """Return every card that is given: the pyramid's, the stock's, the piles', and those gone."""
        parts = (self.slots, self.stock or (), *self.piles, self.gone or ())
        return [card for part in parts for card in part if card]


def read_table(pyramid: CardsText, stock: CardsText, waste: CardsText, rules: Rules) -> TypedTable:
    """Return the cards of a typed table. Several piles are separated as the pyramid's rows are."""
    return TypedTable(_read_pyramid(pyramid), read_pile(stock, "the stock"), _read_piles(waste, rules))


def read_pile(text: CardsText, where: str) -> list[Typed]:
    """Return the cards of a pile, which can have no gaps. One dot or dash is an empty pile."""
    places = read_places(text, where)
    if places == [None] and not re.search(r"\.\.|…", "".join(text)):
        return []
    if None in places:
        raise PyramidError(
            f"There is a gap in {where}: dots and dashes cannot stand for unknown cards. "
            f"Write every card of {where}, or only those that matter."
        )
    return [card for card in places if card]


def piles_text(piles: Sequence[Cards]) -> str:
    """Return piles as `read_table` reads them. A lone waste is just its cards."""
    if not any(piles):
        return ""
    return " / ".join(" ".join(pile) or "." for pile in piles)


def _read_pyramid(pyramid: CardsText) -> list[Typed | None]:
    """Return the slots from the apex. They are typed in rows that end with a new line or "/", or all 28."""
    text = "\n".join(texts(pyramid, "the pyramid"))
    lines = [line for line in re.split(r"[\n/]", text) if line.strip()]
    if len(lines) == 1:
        places = read_places(lines, "the pyramid")
        if len(places) == SLOTS:
            return places
    if len(lines) > ROWS:
        raise PyramidError(f"A pyramid has at most {ROWS} rows, not {len(lines)}.")
    slots: list[Typed | None] = []
    for number, line in enumerate(lines, 1):
        row = read_places(line, f"row {number} of the pyramid")
        if len(row) != number:
            raise PyramidError(
                f"Row {number} of the pyramid needs {counted(number, 'place')}, not {len(row)}. "
                'Start at the apex, end each row with "/" and write "." for a gap: "K / 6 7 / . 3 10".'
            )
        slots += row
    return slots


def _read_piles(waste: CardsText, rules: Rules) -> list[list[Typed]]:
    if rules.pile_count == 1:
        return [read_pile(waste, "the waste")]
    lines = []
    for text in texts(waste, "the piles"):
        lines += re.split(r"\s*[\n/]\s*", text.strip())
    return [read_pile(line, f"pile {number}") for number, line in enumerate(lines, 1)]
