"""What every sentence is made with: cards and moves as they stand in a blank."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, Self

from ..engine.cards import Card
from ..engine.moves import DRAW, Move
from ..language import _, all_of


class Wording(NamedTuple):
    """A fact in a headline of at most 12 words with no full stop, and in whole sentences of at most 20."""

    headline: str
    sentences: Sequence[str] = ()

    @classmethod
    def of(cls, *sentences: str) -> Self:
        """The first sentence is the headline too."""
        return cls(sentences[0].removesuffix("."), sentences)


def card_list(cards: Iterable[Card]) -> str:
    return all_of(card.label for card in cards)


def move_sentence(move: Move, removal: str, draw: str, redeal: str, /, **blanks: object) -> str:
    """The one of three marked sentences that fits a move. The first has the blank `{move}`.

    >>> move_sentence(Move("6H+7S"), "Taking {move} wins.", "Drawing wins.", "Redealing wins.")
    'Taking 6♥ + 7♠ wins.'
    """
    return _(removal if move.cards else draw if move is DRAW else redeal, move=move.label, **blanks)


def move_name(move: Move, times: int = 1) -> str:
    """A move, or a run of it, as a list or a table gives it."""
    return f"{move.label} ×{times}" if times > 1 else move.label


def move_list(moves: Iterable[Move]) -> str:
    """Moves in a row, for a blank.

    >>> move_list(map(Move, ["draw", "draw", "6H+7S", "KD"]))
    'draw ×2, 6♥ + 7♠, K♦'
    """
    return ", ".join(move_name(move, len(list(run))) for move, run in groupby(moves))


told, about = move_list, move_sentence  # TEMP
