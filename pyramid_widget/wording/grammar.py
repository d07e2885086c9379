"""Cards, ranks and moves as parts of a sentence."""

from collections.abc import Iterable, Sequence, Sized
from itertools import groupby
from typing import NamedTuple

from ..engine.cards import Card, rank_name
from ..engine.errors import listed
from ..engine.moves import DRAW, Move

NUMBERS = ("no", "one", "two", "three", "four")


class Words(NamedTuple):
    """A fact in at most 12 words, and in full as clauses of at most 20. Neither has its capital yet."""

    headline: str
    clauses: Sequence[str] = ()
    #: Whole sentences of the engine's.
    quoted: Sequence[str] = ()

    def sentences(self) -> list[str]:
        return [*(f"{capital(clause)}." for clause in self.clauses), *self.quoted]


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def labels(cards: Iterable[Card], last: str = "and") -> str:
    return listed((card.label for card in cards), last)


def agreeing(things: Sized, one: str, many: str) -> str:
    return one if len(things) == 1 else many


def any_of(*ranks: int) -> str:
    """Ranks as a choice.

    >>> any_of(12, 8, 9, 9)
    'an 8, 9 or Queen'
    """
    return ("an " if min(ranks) in (1, 8) else "a ") + listed(map(rank_name, sorted(set(ranks))), "or")


def doing(move: Move) -> str:
    """A move as the subject of a sentence."""
    return f"taking {move.label}" if move.cards else "drawing" if move is DRAW else "redealing"


def runs(moves: Iterable[Move]) -> list[tuple[Move, int]]:
    """Moves with how often each comes in a row."""
    return [(move, len(list(run))) for move, run in groupby(moves)]


def told(moves: Iterable[Move]) -> str:
    """Moves in a row, as a sentence gives them.

    >>> told(map(Move, ["draw", "draw", "6H+7S", "KD"]))
    'draw twice, 6♥ + 7♠, K♦'
    """
    return ", ".join(move.label + {1: "", 2: " twice"}.get(n, f" {n} times") for move, n in runs(moves))


def run_label(move: Move, times: int) -> str:
    """A run of one move, as a list of moves gives it."""
    return f"{move.label} ×{times}" if times > 1 else move.label
