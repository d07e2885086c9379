"""The keys that name a card, on the screen and on a keyboard."""

from collections.abc import Callable, Iterable
from functools import partial

from ..engine.cards import KING, RANKS, SUITS, Typed, rank_label, rank_name
from ..engine.errors import PyramidError
from ..language import _
from .snapshot import Button

#: An Ace has a letter, so a 1 can only begin a 10.
_RANK_KEYS = {key: rank for rank, key in enumerate(RANKS.lower(), 1)} | {"0": 10, "1": 10}
RANK_KEYS, SUIT_KEYS = list(_RANK_KEYS), list(SUITS.lower())


class Keypad:
    """It remembers the last key, so that 1 and 0 are a single 10."""

    def __init__(self) -> None:
        self._last = ""

    def rank_of(self, key: str) -> int | None:
        last, self._last = self._last, key
        return None if (last, key) == ("1", "0") else _RANK_KEYS.get(key)


def rank_buttons(named: Iterable[Typed], press: Callable[[int], object]) -> list[Button]:
    """A button for each rank, greyed if all four have been named."""
    ranks = [card.rank for card in named]
    return [
        Button(
            f"rank {RANKS[rank - 1]}", rank_label(rank), partial(press, rank), enabled=ranks.count(rank) < 4
        )
        for rank in range(1, KING + 1)
    ]


def check_free(card: Typed, named: list[Typed]) -> None:
    if card.suit and card in named:
        raise PyramidError(_("{card} has been entered already.", card=card.label))
    if sum(other.rank == card.rank for other in named) > 3:
        raise PyramidError(_("All four {rank}s have been entered already.", rank=rank_name(card.rank)))
