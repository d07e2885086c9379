"""Rings on cards and arrows between them, as people give them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..engine.cards import Card, split_words
from ..engine.errors import PyramidError, listed, quote
from ..engine.notation.cards import read_places, texts

MARK_COLOURS = {"gold": "#ffc933", "green": "#4ade80", "red": "#ff5d5d", "blue": "#5cb8ff"}

#: Cards to mark in a picture: text, a collection of cards, or either mapped to a colour.
Marks = str | Iterable[str] | Mapping[str, str]
#: Each arrow's two ends, and its colour unless that is green.
Arrows = Iterable[Sequence[str]]


class Arrow(NamedTuple):
    """From one card or pile ("stock", "waste") to another."""

    source: str
    target: str
    colour: str = "green"


def read_marks(marks: Marks, on_table: Sequence[Card]) -> dict[str, str]:
    """Return the colour of each card or pile that typed marks name. A bare rank marks all its cards."""
    colours = marks if isinstance(marks, Mapping) else dict.fromkeys(texts(marks, "the marks"), "gold")
    found: dict[str, str] = {}
    for text, colour in colours.items():
        if not isinstance(colour, str) or colour not in MARK_COLOURS:
            raise PyramidError(f"{quote(colour)} is not a mark's colour. Use {listed(MARK_COLOURS, 'or')}.")
        for word in split_words(" ".join(texts(text, "the marks"))):
            found.update(dict.fromkeys(_named_by(word, on_table), colour))
    return found


def _named_by(word: str, on_table: Sequence[Card]) -> list[str]:
    """Return the pile or the cards that a word names, or raise if they are not on the table."""
    if word.lower() in ("stock", "waste"):
        return [word.lower()]
    named: list[str] = []
    for typed in read_places(word, "the marks"):
        if typed is None:
            continue
        cards = [card for card in on_table if typed.fits(card)]
        if not cards:
            raise PyramidError(f"{quote(word)} cannot be marked: it is not on the table.")
        named += cards
    return named


def read_arrows(arrows: Arrows, on_table: Sequence[Card]) -> tuple[Arrow, ...]:
    """Return typed arrows as Arrows, or raise unless each end is one card on the table, or a pile."""
    if isinstance(arrows, str) or not isinstance(arrows, Iterable):
        raise PyramidError(f'Give arrows as a list, such as [("AC", "QH")], not {quote(arrows)}.')
    return tuple(_read_arrow(arrow, on_table) for arrow in arrows)


def _read_arrow(given: Sequence[str], on_table: Sequence[Card]) -> Arrow:
    if isinstance(given, str) or not isinstance(given, Sequence) or len(given) not in (2, 3):
        raise PyramidError(
            f'{quote(given)} is not an arrow. Write two cards, and perhaps a colour: ("AC", "QH", "blue").'
        )
    arrow = Arrow(*given)
    ends: list[str] = []
    for text in texts(given[:2], "an arrow's ends"):
        found = read_marks({text: arrow.colour}, on_table)
        if len(found) != 1:
            raise PyramidError(
                f"An arrow's end is one card, and {quote(text)} fits {len(found)}. Add its suit."
            )
        ends += found
    return Arrow(ends[0], ends[1], arrow.colour)
