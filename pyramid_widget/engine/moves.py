"""The 102 moves that exist: 96 pairs, four Kings, draw and redeal."""

import re
from typing import Literal

from ..language import pgettext
from .cards import DECK, KING, Card, Constant, Typed, read_word, split_words
from .errors import UnreadableMoveError, quote

Kind = Literal["pair", "king", "draw", "redeal"]
#: What other programs and people call a draw and a redeal, and the words that they put round a removal.
_TURNS = {
    "draw": re.compile(r"(draw|flip)( (a|one|the|next|from))*( (card|stock))?( from( the)? stock)?"),
    "redeal": re.compile(r"(re ?deal|recycle)( the)?( (waste|stock))?( pile)?"),
}
_FILLERS = {"remove", "match", "pair", "take", "play", "the", "and", "with"}


class Move(Constant):
    """A move. It is the string of its notation, so it equals that string.

    >>> move = Move("7♠ 6h")
    >>> str(move), move.kind, move.cards, move.label
    ('6H+7S', 'pair', (Card('6H'), Card('7S')), '6♥ + 7♠')
    """

    __slots__ = ("cards", "kind")
    cards: tuple[Card, ...]
    kind: Kind

    def __new__(cls, notation: str) -> "Move":
        if isinstance(notation, str) and notation in MOVES:
            return MOVES[notation]
        typed = typed_move(notation)
        if isinstance(typed, Move):
            return typed
        if move := MOVES.get("+".join(card.card or "" for card in typed)):
            return move
        raise UnreadableMoveError(
            f"{quote(notation)} is not a move. Write a pair of 13 with its suits (6H+7S), a King (KD), "
            "draw or redeal."
        )

    @property
    def label(self) -> str:
        """The move as a player reads it."""
        if self.cards:
            return " + ".join([card.label for card in self.cards])
        return pgettext("a move", "draw") if self.kind == "draw" else pgettext("a move", "redeal")

    @staticmethod
    def of(*cards: str) -> "Move":
        """The move that removes these cards."""
        return Move("+".join(cards))

    def _repr_svg_(self) -> str:
        from ..drawing.picture import cards_picture

        return str(cards_picture(self.cards))


def _define(kind: Kind, *cards: Card) -> Move:
    return Move._define("+".join(cards) or kind, kind=kind, cards=cards)


DRAW = _define("draw")
REDEAL = _define("redeal")
_KINGS = [_define("king", card) for card in DECK if card.rank == KING]
_PAIRS = [_define("pair", a, b) for a in DECK for b in DECK if a.rank + b.rank == 13 and a < b]

#: Every move by its notation, a pair in either order.
MOVES: dict[str, Move] = {move: move for move in (DRAW, REDEAL, *_KINGS, *_PAIRS)}
MOVES.update({f"{move.cards[1]}+{move.cards[0]}": move for move in _PAIRS})


def typed_move(text: object) -> Move | list[Typed]:
    """A draw, a redeal, or the one or two cards that a text names, whether or not they can be removed."""
    if isinstance(text, str) and len(text) < 100:
        words = split_words(text.lower().replace("-", " ").rstrip(".! \n"))
        for turn, spellings in _TURNS.items():
            if spellings.fullmatch(" ".join(words)):
                return MOVES[turn]
        runs = [read_word(word) for word in words if word not in _FILLERS]
        cards = [card for run in runs for card in run or ()]
        if None not in runs and 1 <= len(cards) <= 2:
            return cards
    raise UnreadableMoveError(
        f"{quote(text)} is not a move. Write a pair (6H+7S or 6+7), a King (KD or K), draw or redeal."
    )
