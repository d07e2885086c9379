"""The 102 moves that exist: 96 pairs, four Kings, draw and redeal."""

from typing import Literal

from .cards import DECK, KING, Card, Typed, read_word, split_words
from .errors import UnreadableMoveError, quote

Kind = Literal["pair", "king", "draw", "redeal"]
_RANK_WORDS = {"ace": "A", "jack": "J", "queen": "Q", "king": "K"}


class Move(str):
    """A move. It is the string of its notation, so it equals that string.

    >>> move = Move("7S+6H")
    >>> str(move), move.kind, move.cards, move.label
    ('6H+7S', 'pair', (Card('6H'), Card('7S')), '6♥ + 7♠')
    """

    __slots__ = ("cards", "kind", "label")
    cards: tuple[Card, ...]
    kind: Kind
    label: str

    def __new__(cls, notation: str) -> "Move":
        if isinstance(notation, str) and notation in MOVES:
            return MOVES[notation]
        raise UnreadableMoveError(
            f"{quote(notation)} is not a move. Write a pair of 13 (6H+7S), a King (KD), draw or redeal."
        )

    @staticmethod
    def of(*cards: str) -> "Move":
        """The move that removes these cards."""
        return Move("+".join(cards))

    def __reduce__(self) -> tuple[type["Move"], tuple[str]]:
        return Move, (str(self),)

    def __repr__(self) -> str:
        return f"Move('{self}')"

    def _repr_svg_(self) -> str:
        from ..drawing.picture import cards_picture

        return str(cards_picture(self.cards))


def _define(kind: Kind, *cards: Card) -> Move:
    move = str.__new__(Move, "+".join(cards) or kind)
    move.kind, move.cards = kind, cards
    move.label = " + ".join(card.label for card in cards) or kind
    return move


DRAW = _define("draw")
REDEAL = _define("redeal")
_KINGS = [_define("king", card) for card in DECK if card.rank == KING]
_PAIRS = [_define("pair", a, b) for a in DECK for b in DECK if a.rank + b.rank == 13 and a < b]

#: Every move by its notation, a pair in either order.
MOVES: dict[str, Move] = {move: move for move in (DRAW, REDEAL, *_KINGS, *_PAIRS)}
MOVES.update({f"{move.cards[1]}+{move.cards[0]}": move for move in _PAIRS})


def typed_move(text: object) -> Move | list[Typed]:
    if isinstance(text, str) and len(text) < 100:
        words = [word for word in split_words(text.lower().replace("-", " ")) if word != "and"]
        if words in ([DRAW], [REDEAL]):
            return Move(words[0])
        runs = [read_word(_RANK_WORDS.get(word, word)) for word in words]
        cards = [card for run in runs for card in run or ()]
        if None not in runs and 1 <= len(cards) <= 2:
            return cards
    raise UnreadableMoveError(
        f"{quote(text)} is not a move. Write a pair (6H+7S or 6+7), a King (KD or K), draw or redeal."
    )
