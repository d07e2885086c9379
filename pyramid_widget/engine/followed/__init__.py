"""The position of a followed game, which is played on another table.

It holds 52 real cards, so that the rules and the coach need know nothing of it. The cards that nobody has
named lie at the end of the stock in an arbitrary order, and a card that was named by its rank alone has an
invented suit. `naming` deals these afresh as cards are named.

The class stands in this file because pickled games name it by this path.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

from ...language import _
from ..cards import Card, Typed, by_code
from ..errors import PyramidError
from ..layout import COLUMN, ROW
from ..moves import REDEAL, Move, MoveText
from ..position import Position
from ..rules import Rules

#: A card in a sentence. Every language writes it alike.
_CARD_LABEL = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]")
_SENTENCE = re.compile(r"[^.]+")


class FollowedPosition(Position):
    """A position whose `unknown` cards have not been named, and whose `suitless` ones have invented suits."""

    __slots__ = ("_hidden", "suitless", "unknown")
    #: After pass 1, how many cards at the end of the stock are unseen by a player who joined in this pass.
    _hidden: int

    @classmethod
    def of(cls, position: Position, unknown: Iterable[Card], suitless: Iterable[Card], hidden: int) -> Self:
        """Return a followed position with the cards of another.

        After pass 1, the last `hidden` cards of the stock count as unseen, as far as they are face down.
        """
        followed = cls.__new__(cls)
        for name in Position.__slots__:
            setattr(followed, name, getattr(position, name))
        followed.unknown = tuple(unknown)
        followed.suitless = frozenset(suitless)
        followed._hidden = min(hidden, face_down_count(position)) if position.pass_number > 1 else 0
        return followed

    @property
    def unseen(self) -> tuple[Card, ...]:
        if self._hidden:
            return self.stock[-self._hidden :]
        return super().unseen

    def after(self, move: MoveText) -> Self:
        position = super().after(move)
        hidden = self._hidden if position.pass_number == self.pass_number else 0
        return self.of(position, self.unknown, self.suitless, hidden)

    def under(self, rules: Rules | str) -> Self:
        position = self.of(super().under(rules), self.unknown, self.suitless, len(self.unseen))
        position.check_unknown_cards()
        return position

    def with_unseen(self, order: Sequence[Card]) -> Position:
        """Return a guess at the order of the unseen cards, in which no card is unknown."""
        guess = super().with_unseen(order)
        return self.of(guess, (), (), self._hidden) if self._hidden else guess

    def as_seen(self) -> Position:
        return self.with_unseen(by_code(self.unseen))

    def check_unknown_cards(self) -> None:
        """Raise unless the unknown cards are the face-down end of the stock."""
        if self.unknown and self.unseen[-len(self.unknown) :] != self.unknown:
            raise PyramidError("The cards that are not known must be the face-down end of the stock.")

    def turned_by(self, move: Move) -> tuple[Card, ...]:
        """Return the cards that a legal move turns face up, in order."""
        face_up = 1 if self.rules.open_stock else 0
        stock_after = self.after(move).stock
        if move is REDEAL:
            return stock_after[:face_up]
        still_face_down = stock_after[face_up:]
        return tuple(card for card in self.stock[face_up:] if card not in still_face_down)

    def told(self, card: Card) -> Typed | None:
        """Return a card as the player typed it, without any invented suit; None if it has not been named."""
        if card in self.unknown:
            return None
        return Typed(card.rank, "" if card in self.suitless else card.suit)

    def place_of(self, card: Card) -> str:
        """Return where a card lies, in a few words for a list."""
        if card in self.pyramid:
            slot = self.pyramid.index(card)
            return _("row {row} card {card}", row=ROW[slot] + 1, card=COLUMN[slot] + 1)
        if card in self.unknown:
            return _("the stock")
        if card in self.stock:
            return _("stock card {card}", card=self.stock.index(card) + 1)
        return _("the waste") if card in self.waste else _("the cards that have gone")

    def list_with_places(self, cards: Iterable[Card]) -> str:
        """Return these cards, each with its place, since no picture shows an invented suit."""
        return "; ".join(f"{card} ({self.place_of(card)})" for card in cards)

    def _key(self) -> tuple[object, ...]:
        if self.unknown or self._hidden:
            return (*super()._key(), self.unknown, self._hidden)
        return super()._key()

    def __str__(self) -> str:
        return without_suits(super().__str__(), self)


def face_down_count(position: Position) -> int:
    """Return how many of the stock's cards lie face down."""
    return len(position.stock) - 1 if position.stock_top else len(position.stock)


def invented_suits(position: Position) -> frozenset[Card]:
    """Return the cards to show without a suit.

    They are those named by rank alone, and the unknown cards of the same ranks, whose suits are as uncertain.
    """
    ranks = {card.rank for card in position.suitless}
    return position.suitless.union(card for card in position.unknown if card.rank in ranks)


def without_suits(text: str, position: Position | None) -> str:
    """Return a text about a position with each invented suit taken off its card."""
    if position is None or not position.suitless:
        return text
    for card in invented_suits(position):
        text = text.replace(card.label, card.label[:-1])
    return text


def with_places(text: str, position: Position | None) -> str:
    """Return a text with places added wherever a sentence has cards that differ only by an invented suit."""
    if not isinstance(position, FollowedPosition) or not position.suitless:
        return text
    return _SENTENCE.sub(lambda sentence: _sentence_with_places(sentence[0], position), text)


def _sentence_with_places(sentence: str, position: FollowedPosition) -> str:
    mentioned = {Card(label) for label in _CARD_LABEL.findall(sentence)}
    cards = mentioned & invented_suits(position)
    rank_counts = Counter(card.rank for card in cards)
    for card in cards:
        if rank_counts[card.rank] > 1:
            sentence = sentence.replace(card.label, f"{card.label} ({position.place_of(card)})", 1)
    return sentence
