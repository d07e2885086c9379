"""Deals: 52 cards in order, by number or as typed."""

import random
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from .cards import DECK, Card
from .errors import PyramidError, quote, whole_number
from .layout import SLOTS
from .text.card_text import Typed
from .text.deal_text import check_deck, read_deal

if TYPE_CHECKING:
    from ..drawing.marks import Marks
    from ..drawing.picture import Picture

MAX_NUMBER = 2**53 - 1


class Deal:
    """The 28 cards of the pyramid from its apex, then the stock in the order it is drawn.

    >>> deal = Deal.numbered(1)
    >>> str(deal)[:17]
    'QS 9H 7S AS 4S 2S'
    >>> Deal.parse(str(deal).lower()) == deal
    True
    """

    __slots__ = ("_cards", "_number")

    def __init__(self, cards: Iterable[str]) -> None:
        if isinstance(cards, str) or not isinstance(cards, Iterable):
            raise PyramidError("Deal() takes a list of 52 cards. Use Deal.parse(text) or Deal.numbered(7).")
        self._cards = tuple(map(Card, cards))
        self._number: int | None = None
        check_deck([Typed(card.rank, card.suit) for card in self._cards])

    @classmethod
    def numbered(cls, number: int) -> Self:
        """Deal `number`, from 1 to 2**53 - 1: the same on every machine and in every release."""
        deal = cls.__new__(cls)
        deal._number = whole_number(number, "A deal's number", 1, MAX_NUMBER)
        # random() is the one method whose sequence Python promises to keep.
        chance, cards = random.Random(deal._number).random, list(DECK)
        for i in range(51, 0, -1):
            j = int(chance() * (i + 1))
            cards[i], cards[j] = cards[j], cards[i]
        deal._cards = tuple(cards)
        return deal

    @classmethod
    def random(cls) -> Self:
        """Any deal with a number short enough to pass on."""
        return cls.numbered(random.SystemRandom().randrange(1, 1_000_000))

    @classmethod
    def parse(cls, text: str) -> Self:
        """A deal as typed: on one line or in rows, with or without suits."""
        return cls(read_deal(text))

    @staticmethod
    def of(deal: "Deal | int | str") -> "Deal":
        """A deal from its number, its number as text, or its typed cards. A Deal passes through."""
        if isinstance(deal, Deal):
            return deal
        if isinstance(deal, str):
            number = re.fullmatch(r"#?(-?[0-9]{1,25})", deal.strip())
            return Deal.numbered(int(number[1])) if number else Deal.parse(deal)
        if isinstance(deal, float) or hasattr(deal, "__index__"):
            return Deal.numbered(deal)
        raise PyramidError(f"{quote(deal)} is not a deal. Give its number, a Deal, or its 52 cards as text.")

    @property
    def number(self) -> int | None:
        """Its number; None for a typed deal."""
        return self._number

    @property
    def cards(self) -> tuple[Card, ...]:
        return self._cards

    @property
    def pyramid(self) -> tuple[Card, ...]:
        return self._cards[:SLOTS]

    @property
    def stock(self) -> tuple[Card, ...]:
        return self._cards[SLOTS:]

    def svg(self, marks: "Marks" = ()) -> "Picture":
        """A picture of all 52 cards, the stock's order included."""
        from ..drawing.picture import deal_picture

        return deal_picture(self, marks)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deal) and self._cards == other._cards

    def __hash__(self) -> int:
        return hash(self._cards)

    def __str__(self) -> str:
        return " ".join(self._cards)

    def __repr__(self) -> str:
        return f"Deal.numbered({self._number})" if self._number else f"<Deal {str(self)[:17]} ...>"

    def _repr_svg_(self) -> str:
        return str(self.svg())
