"""The 102 moves that exist: 96 pairs, four Kings, draw and redeal."""

import re
from collections.abc import Sequence
from itertools import combinations, permutations
from typing import TYPE_CHECKING, Literal

from ..language import ngettext, one_of, pgettext
from ..wrong_guesses import OF_A_MOVE
from .cards import DECK, MAX_SHORT_TEXT, Card, Constant, Typed, by_code, new_constant, read_word, split_words
from .errors import UnreadableMoveError, no_attribute, quote
from .pairs import goes_alone, is_pair

Kind = Literal["pair", "king", "draw", "redeal"]
#: What people and other programs call a draw and a redeal.
_SPELLINGS = {
    "draw": re.compile(r"(draw|flip)( (a|one|the|next|from))*( (card|stock))?( from( the)? stock)?"),
    "redeal": re.compile(r"(re ?deal|recycle)( the)?( (waste|stock))?( pile)?"),
}
#: The words that they put round the cards of a removal.
_FILLERS = {"remove", "match", "pair", "take", "play", "the", "and", "with"}

#: A move as a program may give it: a Move, text such as "6H+7S" or "K", or the cards that it removes.
MoveText = str | tuple[str, ...] | list[str]


class Move(Constant):
    """A pair, a King, a draw or a redeal. It is a string, such as "6H+7S" or "draw".

    >>> move = Move("7♠ 6h")
    >>> str(move), move.kind, move.cards, move.label
    ('6H+7S', 'pair', (Card('6H'), Card('7S')), '6♥ + 7♠')
    """

    __slots__ = ("cards", "kind")
    #: The cards that it removes: two, a King, or none.
    cards: tuple[Card, ...]
    #: "pair", "king", "draw" or "redeal".
    kind: Kind

    def __new__(cls, notation: MoveText) -> "Move":
        if isinstance(notation, str) and notation in MOVES:
            return MOVES[notation]
        typed = typed_move(notation)
        if isinstance(typed, Move):
            return typed
        with_suits = "+".join(card.card or "" for card in typed)
        if with_suits in MOVES:
            return MOVES[with_suits]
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
        """Return the move that removes these cards."""
        return Move("+".join(cards))

    if not TYPE_CHECKING:  # or mypy would allow any attribute

        def __getattr__(self, name: str) -> object:
            raise no_attribute(self, name, OF_A_MOVE.get(name))

    def _repr_svg_(self) -> str:
        from ..drawing.picture import cards_picture

        return str(cards_picture(self.cards))


def _new_move(kind: Kind, *cards: Card) -> Move:
    return new_constant(Move, "+".join(cards) or kind, kind=kind, cards=cards)


DRAW = _new_move("draw")
REDEAL = _new_move("redeal")
_KINGS = [_new_move("king", card) for card in DECK if goes_alone(card.rank)]
#: A pair is written with its cards in alphabetical order.
_PAIRS = [_new_move("pair", a, b) for a, b in combinations(by_code(DECK), 2) if is_pair(a.rank, b.rank)]

#: Every move by its notation, a pair in either order.
MOVES: dict[str, Move] = {move: move for move in (DRAW, REDEAL, *_KINGS, *_PAIRS)}
MOVES.update({f"{move.cards[1]}+{move.cards[0]}": move for move in _PAIRS})


def typed_move(text: object) -> Move | list[Typed]:
    """Return a draw, a redeal, or the one or two cards that a text names, whether or not they can go."""
    line = text
    if isinstance(text, tuple | list) and len(text) <= 2 and all(isinstance(card, str) for card in text):
        line = "+".join(text)
    if isinstance(line, str) and len(line) < MAX_SHORT_TEXT:
        words = split_words(line.lower().replace("-", " ").rstrip(".! \n"))
        for notation, spellings in _SPELLINGS.items():
            if spellings.fullmatch(" ".join(words)):
                return MOVES[notation]
        cards = _read_cards([word for word in words if word not in _FILLERS])
        if 1 <= len(cards) <= 2:
            return cards
    raise UnreadableMoveError(
        f"{quote(text)} is not a move. Write a pair (6H+7S or 6+7), a King (KD or K), draw or redeal."
    )


def moves_that_fit(text: object, moves: Sequence[Move]) -> list[Move]:
    """Return those of the moves that a text may mean. Ranks alone can fit several."""
    wanted = typed_move(text)
    if isinstance(wanted, Move):
        return [wanted] if wanted in moves else []
    return [move for move in moves if _removes_just(move, wanted)]


def ask_for_suits(text: object, fitting: Sequence[Move]) -> str:
    """Return the sentences that refuse a text because it fits several moves."""
    return ngettext(
        "{typed} fits {count} move. Add suits to choose: {moves}.",
        "{typed} fits {count} moves. Add suits to choose: {moves}.",
        len(fitting),
        typed=quote(text),
        moves=one_of(fitting),
    )


def _removes_just(move: Move, wanted: list[Typed]) -> bool:
    """Return whether a move removes just the typed cards or ranks, in either order."""
    if len(wanted) != len(move.cards):
        return False
    return any(all(map(Typed.fits, wanted, order)) for order in permutations(move.cards))


def _read_cards(words: list[str]) -> list[Typed]:
    """Return the cards that these words spell, or none if any word is something else."""
    cards = []
    for word in words:
        spelt = read_word(word)
        if spelt is None:
            return []
        cards += spelt
    return cards


def starts_with(moves: Sequence[Move], start: Sequence[Move]) -> bool:
    """Return whether a line of moves begins with all of another."""
    return tuple(moves[: len(start)]) == tuple(start)
