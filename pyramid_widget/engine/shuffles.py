"""From a number to cards in order. People keep these numbers, so no result here may ever change.

All use `random()`, the one method whose sequence Python promises to keep.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from .cards import DECK, KING, Card
from .layout import COVERS, size_of

_T = TypeVar("_T")

_PYSOL_DECK = tuple(card for suit in "CSHD" for card in DECK if card.suit == suit)


def pick(chance: Callable[[], float], items: Sequence[_T]) -> _T:
    """Return one of the items at random."""
    return items[int(chance() * len(items))]


def shuffled(chance: Callable[[], float], deck: tuple[Card, ...] = DECK) -> list[Card]:
    cards = list(deck)
    for i in range(51, 0, -1):
        j = int(chance() * (i + 1))
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def pysol_cards(number: int) -> list[Card]:
    """Return the cards of a PySolFC deal whose number is 32000 or more."""
    return shuffled(Random(number).random, _PYSOL_DECK)[::-1]


def freecell_cards(number: int) -> list[Card]:
    """Return the cards of a PySolFC deal under 32000, or one that starts with "ms", by FreeCell's shuffle."""
    cards = list(DECK)
    state = number % 2**32
    for i in range(51, 0, -1):
        state = (214013 * state + 2531011) % 2**32
        if number >= 2**32:
            roll = (state >> 16) + 1
        elif number >= 2**31:
            roll = ((state >> 16) & 0x7FFF) | 0x8000
        else:
            roll = (state >> 16) & 0x7FFF
        j = roll % (i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return cards[::-1]


def short_cards(number: int, rows: int) -> list[Card]:
    """Return a small pyramid and its stock, all of which one pass can clear with one card a draw."""
    chance = Random(10 * number + rows).random
    while True:
        pyramid, runs = _played_backwards(shuffled(chance), size_of(rows), chance)
        stock = [card for run in runs for card in run]
        if len(stock) >= rows:
            return pyramid + stock


def daily_cards(number: int) -> list[Card]:
    """Return a whole deck whose pyramid one pass can clear with one card a draw."""
    chance = Random(10 * number + 7).random
    deck = shuffled(chance)
    pyramid, runs = _played_backwards(deck, size_of(7), chance)
    for spare in deck:  # ahead of a run, a card buries none that is needed
        pick(chance, runs).insert(0, spare)
    return pyramid + [card for run in runs for card in run]


def _played_backwards(
    deck: list[Card], size: int, chance: Callable[[], float]
) -> tuple[list[Card], list[list[Card]]]:
    """Return a pyramid and a stock that can be cleared, built by playing a win from its end to its start.

    The cards are taken out of `deck`. The stock comes in runs, and the waste is empty after each run.
    """
    pyramid: dict[int, Card] = {}
    waste: list[Card] = []
    runs: list[list[Card]] = [[]]
    while len(pyramid) < size:
        waiting = {low for high in range(size) if high not in pyramid for low in COVERS[high]}
        free = [slot for slot in range(size) if slot not in pyramid and slot not in waiting]
        card = deck.pop(0)
        chosen = free.pop(int(chance() * len(free)))
        pyramid[chosen] = card
        if card.rank == KING:
            continue
        partner = next(other for other in deck if other.rank + card.rank == 13)
        deck.remove(partner)
        if free and chance() < 0.5:
            pyramid[pick(chance, free)] = partner
            continue
        waste.append(partner)
        while waste and chance() < 0.6:
            runs[0].insert(0, waste.pop())
        if not waste:
            runs.insert(0, [])
    runs[0][:0] = waste
    return [pyramid[slot] for slot in range(size)], runs
