"""The keys that name a card, on the screen and on a keyboard."""

from collections.abc import Callable, Iterable
from functools import partial

from ...engine.cards import RANKS, SUITS, Typed, rank_label, rank_name
from ...engine.checks.duplicates import find_duplicates
from ...engine.errors import PyramidError
from ...language import _
from ..snapshot import Button

#: An Ace has a letter, so a 1 can only begin a 10.
_RANK_OF_KEY = {key: rank for rank, key in enumerate(RANKS.lower(), 1)} | {"0": 10, "1": 10}
RANK_KEYS = list(_RANK_OF_KEY)
SUIT_KEYS = list(SUITS.lower())


class Keypad:
    """Reads ranks from keys. It remembers the last key, so that 1 and then 0 are a single 10."""

    def __init__(self) -> None:
        self._last_key = ""

    def ends_a_ten(self, key: str) -> bool:
        """Return whether this next key is the 0 of a 10."""
        return self._last_key == "1" and key == "0"

    def read_rank(self, key: str) -> int | None:
        """Return the rank that this next key names, if it names one."""
        ends_a_ten = self.ends_a_ten(key)
        self._last_key = key
        return None if ends_a_ten else _RANK_OF_KEY.get(key)


def rank_buttons(entered: list[Typed], press: Callable[[int], object]) -> list[Button]:
    """Return a button for each rank, greyed if all four of its cards have been entered."""
    buttons = []
    for rank, letter in enumerate(RANKS, 1):
        is_left = not find_duplicates([*entered, Typed(rank, "")])
        buttons.append(Button(f"rank {letter}", rank_label(rank), partial(press, rank), enabled=is_left))
    return buttons


def digit_buttons(digits: Iterable[int], press: Callable[[int], object]) -> list[Button]:
    """Return a button for each of these digits."""
    return [Button(f"digit {digit}", str(digit), partial(press, digit)) for digit in digits]


def check_not_entered(card: Typed, entered: list[Typed]) -> None:
    """Raise if this card, or all four of its rank, have been entered already."""
    for duplicate in find_duplicates([*entered, card]):
        if duplicate.suit:
            raise PyramidError(_("{card} has been entered already.", card=card.label))
        raise PyramidError(_("All four {rank}s have been entered already.", rank=rank_name(card.rank)))
