"""The position of a followed game, which is played on another table.

It holds 52 real cards, so that the rules and the coach need know nothing of it. The cards that nobody has
named lie in an arbitrary order: at the end of the stock or, if the player knew the whole stock but not the
waste, under the waste's top. A card that was named by its rank alone has an invented suit. `joining` makes
the first position, and `naming` deals these cards afresh as they are named.

The class stands in this file because pickled games name it by this path.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, Self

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

    __slots__ = ("_hidden", "suitless", "unknown", "unturned")
    #: The cards that lay under the waste's top when the player joined, could not be seen, and have not come
    #: up since. A name that is given later does not change that, so a review does not judge by them.
    unturned: frozenset[Card]
    #: After pass 1, how many cards at the end of the stock are unseen by a player who joined in this pass.
    _hidden: int

    @classmethod
    def of(
        cls,
        position: Position,
        unknown: Iterable[Card],
        suitless: Iterable[Card],
        hidden: int,
        unturned: Iterable[Card] = (),
    ) -> Self:
        """Return a followed position with the cards of another.

        After pass 1, the last `hidden` cards of the stock count as unseen, as far as they are face down.
        """
        followed = cls.__new__(cls)
        for name in Position.__slots__:
            setattr(followed, name, getattr(position, name))
        followed.unknown = tuple(unknown)
        followed.suitless = frozenset(suitless)
        followed.unturned = frozenset(unturned)
        followed._hidden = min(hidden, face_down_count(position)) if position.pass_number > 1 else 0
        return followed

    @property
    def unseen(self) -> tuple[Card, ...]:
        if self._hidden:
            return self.stock[-self._hidden :]
        return super().unseen

    def after(self, move: MoveText) -> Self:
        position = super().after(move)
        face_down = position.stock[1:] if position.stock_top else position.stock
        still_buried = self.unturned.intersection(self.waste, position.waste[:-1])
        come_round = self.unturned.intersection(face_down)
        if come_round:  # they lie among known cards, but only the stock's end can be unseen
            hidden = len(face_down)
        elif position.pass_number > self.pass_number or not self.unturned.isdisjoint(self.stock):
            hidden = 0
        else:
            hidden = self._hidden
        return self.of(position, self.unknown, self.suitless, hidden, still_buried | come_round)

    def under(self, rules: Rules | str) -> Self:
        position = self.of(super().under(rules), self.unknown, self.suitless, len(self.unseen), self.unturned)
        position.check_unknown_cards()
        return position

    def with_unseen(self, order: Sequence[Card]) -> Position:
        """Return a guess at the order of the unseen cards, in which no card is unknown."""
        guess = super().with_unseen(order)
        return self.of(guess, (), (), self._hidden) if self._hidden else guess

    def as_seen(self) -> Position:
        return self.with_unseen(by_code(self.unseen))

    def check_unknown_cards(self) -> None:
        """Raise unless the unknown cards all lie face down in the stock, or all under the waste's top."""
        unknown = set(self.unknown)
        is_buried = self.rules.pile_count == 1 and unknown <= self.unturned.intersection(self.waste[:-1])
        if not (is_buried or unknown <= set(self.unseen)):
            raise PyramidError(
                "The cards that are not known must be the face-down end of the stock, or buried in the waste."
            )

    def turned_by(self, move: Move) -> tuple[Card, ...]:
        """Return the cards that a legal move turns face up or uncovers in a lone waste, in order."""
        face_up = 1 if self.rules.open_stock else 0
        after = self.after(move)
        stock_after = after.stock
        if move is REDEAL:
            return stock_after[:face_up]
        still_face_down = stock_after[face_up:]
        turned = tuple(card for card in self.stock[face_up:] if card not in still_face_down)
        if self.rules.pile_count == 1 and self.waste_top in move.cards:
            return turned + after.waste[-1:]
        return turned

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
        if card in self.unknown and card in self.stock:
            return _("the stock")
        if card in self.stock:
            return _("stock card {card}", card=self.stock.index(card) + 1)
        return _("the waste") if card in self.waste else _("the cards that have gone")

    def list_with_places(self, cards: Iterable[Card]) -> str:
        """Return these cards, each with its place, since no picture shows an invented suit."""
        return "; ".join(f"{card} ({self.place_of(card)})" for card in cards)

    def _may_redeal(self, can_remove: bool) -> bool:
        rules = self.rules
        looks_ahead = rules.passes is None and not rules.idle_pass_ends
        order_matters = rules.open_stock or rules.cards_a_draw > 1
        # Whether another pass would bring up a removal is then for the other table to say.
        if looks_ahead and order_matters and self.unturned:
            return True
        return super()._may_redeal(can_remove)

    def _key(self) -> tuple[object, ...]:
        if self.unknown or self._hidden or self.unturned:
            return (*super()._key(), self.unknown, self._hidden, self.unturned)
        return super()._key()

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        super().__setstate__((None, {"unturned": frozenset(), **state[1]}))  # older pickles have none

    def __str__(self) -> str:
        text = super().__str__()
        for card in buried_unknown(self):
            text = text.replace(card.label, "?")
        return without_suits(text, self)


def buried_unknown(position: Position) -> tuple[Card, ...]:
    """Return the stand-ins under the waste's top card. Nothing that is said may depend on their order."""
    if not position.unknown:
        return ()
    return tuple(card for card in position.waste[:-1] if card in position.unknown)


def unturned_cards(position: Position) -> frozenset[Card]:
    """Return the cards of a hidden waste that have yet to come up. No move is graded while there are any."""
    if not isinstance(position, FollowedPosition):
        return frozenset()
    return position.unturned.union(buried_unknown(position))


def with_waste_guessed(position: Position) -> Position:
    """Return a position in which the unknown cards of the waste count as known, in one shuffled order."""
    buried = buried_unknown(position)
    becomes = dict(zip(buried, Random(len(buried)).sample(by_code(buried), len(buried)), strict=True))
    waste = [becomes.get(card, card) for card in position.waste]
    rules, removed = position.rules, position.removed_this_pass
    return Position(position.pyramid, position.stock, waste, rules, position.pass_number, removed)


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
    """Return a text with a place after each card that only its invented suit tells from another.

    The other is in the same sentence or, where the text first names a card that can be played, on the table.
    """
    if not isinstance(position, FollowedPosition) or not position.suitless:
        return text
    in_play = {*position.available, *(card for move in position.legal_moves for card in move.cards)}
    not_placed_yet = _alike(in_play, position)

    def placed(sentence: re.Match[str]) -> str:
        words = sentence[0]
        mentioned = {Card(label) for label in _CARD_LABEL.findall(words)}
        for card in _alike(mentioned, position) | (mentioned & not_placed_yet):
            words = words.replace(card.label, f"{card.label} ({position.place_of(card)})", 1)
            not_placed_yet.discard(card)
        return words

    return _SENTENCE.sub(placed, text)


def _alike(cards: set[Card], position: Position) -> set[Card]:
    """Return those of the cards that are shown without a suit, and have the rank of another."""
    rank_counts = Counter(card.rank for card in cards)
    return {card for card in cards & invented_suits(position) if rank_counts[card.rank] > 1}
