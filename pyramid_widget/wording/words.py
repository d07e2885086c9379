"""The parts that sentences are made of: cards and moves as words, and `Wording` for the result."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, Self

from ..engine.cards import Card, rank_label
from ..engine.followed import FollowedPosition, invented_suits
from ..engine.moves import DRAW, Move
from ..engine.position import Position
from ..language import _, all_of


class Wording(NamedTuple):
    """A fact in a headline of at most 12 words with no full stop, and in whole sentences of at most 20."""

    headline: str
    sentences: Sequence[str] = ()

    @classmethod
    def of(cls, *sentences: str) -> Self:
        """Return the wording whose first sentence is its headline too."""
        return cls(sentences[0].removesuffix("."), sentences)


def card_list(cards: Iterable[Card]) -> str:
    """Return the cards as a list in words, such as "6♥, 7♠ and K♦"."""
    return all_of(card.label for card in cards)


def move_sentence(move: Move, removal: str, draw: str, redeal: str, /, **blanks: object) -> str:
    """Return the sentence `removal`, `draw` or `redeal`, whichever fits the move, translated and filled in.

    Mark each with `N_`. In `removal`, the blank `{move}` gets the move's label.

    >>> move_sentence(Move("6H+7S"), "Taking {move} wins.", "Drawing wins.", "Redealing wins.")
    'Taking 6♥ + 7♠ wins.'
    """
    if move.cards:
        return _(removal, move=move.label, **blanks)
    return _(draw if move is DRAW else redeal, **blanks)


def move_name(move: Move, times: int = 1) -> str:
    """Return a move's label, and for a run of it the count too: "draw ×3"."""
    return f"{move.label} ×{times}" if times > 1 else move.label


def label_on_table(move: Move, position: Position) -> str:
    """Return a legal move's label with no invented suit. Where two ranks are alike, it adds the place."""
    if not (move.cards and isinstance(position, FollowedPosition)):
        return move.label
    invented = invented_suits(position)
    in_moves = {card for legal in position.legal_moves for card in legal.cards}
    ranks = Counter(card.rank for card in in_moves)
    label = move.label
    for card in invented.intersection(move.cards):
        name = rank_label(card.rank)
        if ranks[card.rank] > 1:
            name = f"{name} ({position.place_of(card)})"
        label = label.replace(card.label, name)
    return label


def move_list(moves: Iterable[Move]) -> str:
    """Return the moves' labels in a row, with each run of draws as one.

    >>> move_list(map(Move, ["draw", "draw", "6H+7S", "KD"]))
    'draw ×2, 6♥ + 7♠, K♦'
    """
    return ", ".join(move_name(move, len(list(run))) for move, run in groupby(moves))
