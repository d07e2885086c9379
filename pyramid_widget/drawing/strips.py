"""Rows of small cards that show what lies inside the piles: under the table, or in its free corner."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..engine.cards import Card
from .geometry import CARD_HEIGHT, CARD_WIDTH, MARGIN, WIDTH, Point

_LARGEST_SCALE = 0.52
#: From one card to the next at full size: where there is room, and in a crowded row.
_PITCH, _CROWDED_PITCH = 112, 104
_TITLE_HEIGHT = 32
#: How much a row of strips adds to the table's height.
ROW_HEIGHT = _TITLE_HEIGHT + round(CARD_HEIGHT * _LARGEST_SCALE) + MARGIN - 6
#: Where the free corner beside the apex starts, and how many cards of one pile it has room for.
_CORNER_LEFT, CORNER_CAPACITY = 562, 6


class Strip(NamedTuple):
    """Small cards from inside a pile, nearest first. `x` and `y` are the first card's."""

    title: str
    cards: Sequence[Card]
    x: float
    y: float
    step: float
    scale: float
    #: Whether it keeps to the right, and its title with it.
    right: bool

    def points(self) -> Iterator[tuple[Card, Point]]:
        """Yield each card with its top left corner."""
        for index, card in enumerate(self.cards):
            yield card, (self.x + self.step * index, self.y)


def strips_under_table(piles: Mapping[str, Sequence[Card]], top: int) -> list[Strip]:
    """Return a strip for each titled pile that has cards, in one row that starts at the height `top`.

    The row has room for a whole stock. Two strips keep to the two sides. More follow each other, each at
    least as wide as its title.
    """
    filled = {title: cards for title, cards in piles.items() if cards}
    # The widths are counted in cards, and include the gap after each strip.
    if len(piles) <= 2:
        widths = [len(cards) + 0.4 for cards in filled.values()]
    else:
        widths = [max(len(cards), 2.4) + 1 for cards in filled.values()]
    step = min(_PITCH * _LARGEST_SCALE, (WIDTH - 2 * MARGIN) / max(sum(widths) - 0.4, 1))
    scale = min(_LARGEST_SCALE, step / _CROWDED_PITCH)

    strips = []
    for index, (title, cards) in enumerate(filled.items()):
        keeps_right = len(piles) == 2 and index == 1
        left = None if keeps_right else MARGIN + step * sum(widths[:index])
        strips.append(_strip(title, cards, left, top + _TITLE_HEIGHT - 8, step, scale))
    return strips


def strips_in_corner(piles: Mapping[str, Sequence[Card]]) -> list[Strip]:
    """Return a strip for each titled pile that has cards, one under another, in the top right corner."""
    filled = {title: cards for title, cards in piles.items() if cards}
    longest = max(len(cards) for cards in filled.values())
    step = min(_PITCH * _LARGEST_SCALE, (WIDTH - MARGIN - _CORNER_LEFT) / longest)
    return [
        _strip(title, cards, None, MARGIN + 26 + 112 * index, step, step / _PITCH)
        for index, (title, cards) in enumerate(filled.items())
    ]


def _strip(title: str, cards: Sequence[Card], left: float | None, y: int, step: float, scale: float) -> Strip:
    """Return a strip that starts at `left` or, if that is None, ends at the table's right margin."""
    x = WIDTH - MARGIN - CARD_WIDTH * scale - step * (len(cards) - 1) if left is None else left
    return Strip(title, cards, round(x, 1), y, round(step, 1), round(scale, 3), right=left is None)
