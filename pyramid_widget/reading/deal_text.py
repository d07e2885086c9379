"""A whole deal as people type it. Its structure decides the order: labels, and the lengths of its pieces.

Where that leaves two readings, the text is refused.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..engine.cards import DECK, Typed
from ..engine.errors import PyramidError, counted, listed, quote
from ..engine.layout import ROWS, SLOTS, STOCK_SIZE, size_of
from .deal_words import Label, TypedCards, part_named, read_words
from .deck_faults import check_deck
from .files import MAX_BYTES
from .spreadsheets import read_cells

_BACKWARDS = re.compile(
    r"\b(revers\w+|backwards?|inverted|upside.down|right.to.left|from (the )?(bottom|base|end|right)"
    r"|(bottom|base)( \w+)?[ -](first|up|upwards?|to[ -]top)|(top|apex|first)\b[\w ]{0,15} (last|at the end)"
    r"|last\b[\w ]{0,15} (first|top))\b",
    re.IGNORECASE,
)
_MAX_LETTERS = 10_000
_STEPS = list(range(1, ROWS + 1))
_WAY_OUT = 'Put each row on a line of its own, from the apex, and then the stock after "Stock:".'


class _Reading(NamedTuple):
    """Where the stock starts among the cards as typed, and how the rest make the pyramid."""

    stock_at: int
    in_rows: bool = False
    bottom_first: bool = False

    @property
    def pyramid_at(self) -> int:
        return 0 if self.stock_at else STOCK_SIZE

    def in_stock(self, index: int) -> bool:
        return 0 <= index - self.stock_at < STOCK_SIZE

    def arrange(self, cards: list[Typed]) -> list[Typed]:
        pyramid = [card for index, card in enumerate(cards) if not self.in_stock(index)]
        if self.bottom_first:
            pyramid = [card for row in _STEPS for card in pyramid[SLOTS - size_of(row) :][:row]]
        return pyramid + cards[self.stock_at :][:STOCK_SIZE]

    def describe(self, cards: list[Typed]) -> str:
        deal = self.arrange(cards)
        return f"{deal[0].label} at the apex and {deal[SLOTS].label} drawn first"


_STRAIGHT, _STOCK_FIRST = _Reading(SLOTS), _Reading(0)


def read_deal(text: str, *, reverse_stock: bool = False) -> list[Typed]:
    """The 52 cards of a typed deal, the pyramid from its apex and then the stock as it is drawn."""
    if not isinstance(text, str):
        raise PyramidError(f"A typed deal is text, not {quote(text)}. Give its 52 cards: 'QS 9H 7S ...'.")
    if len(text) > MAX_BYTES:
        raise PyramidError("That text is over 1 MB, far too long for a deal. Give just its 52 cards.")
    if len(re.sub(r"[^\w\n]+", "", text)) > _MAX_LETTERS:
        raise PyramidError(
            f"That is over {_MAX_LETTERS:,} letters, too long for a deal. Give just its 52 cards."
        )
    words = read_words(_by_columns(text))
    parts = _parts(words)
    if len(words.cards) != len(DECK):
        if words.slip:
            raise words.slip
        if number := re.match(r"\s*#?([0-9]+) +[^\W\d]{3}.*$", text):
            raise PyramidError(
                f"{quote(text)} is deal {number[1][:25]} with a note, or else a remark. "
                'Put "# " before the words, or before the whole line.'
            )
        if text.strip() and not words.cards:
            raise PyramidError(f"{quote(text)} is not a deal. Give its number or its 52 cards.")
        start = min((at for at, label in parts.items() if label.part == "pyramid"), default=0)
        check_deck(words.cards[start:] + words.cards[:start])
    reading = _choose(words, parts)
    _check_labels(words, reading, reverse_stock=reverse_stock)
    cards = reading.arrange(words.cards)
    check_deck(cards)
    return cards[:SLOTS] + cards[SLOTS:][:: -1 if reverse_stock else 1]


def _by_columns(text: str) -> str:
    """A table whose header names the pyramid's columns and the stock's, as one after the other."""
    table = read_cells(text) if part_named(text) else []
    for at, (_, header) in enumerate(table[:ROWS]):
        parts = [part_named(cell) for cell in header]
        if {"pyramid", "stock"} <= set(parts) and not any(read_words(cell).cards for cell in header):
            starts = [column for column, cell in enumerate(header) if cell]
            above = [" ".join(cells) for _, cells in table[:at]]
            return "\n".join(
                above
                + [
                    f"{header[start]}:\n"
                    + "\n".join(",".join(cells[start:end]) for _, cells in table[at + 1 :])
                    for start, end in pairwise([*starts, None])
                    if start is not None and parts[start]
                ]
            )
    return text


def _parts(words: TypedCards) -> dict[int, Label]:
    """The labels that say what the next card belongs to, by that card. Of several, the nearest counts."""
    parts = {label.before: label for label in words.labels if label.part and label.before < len(words.cards)}
    if waste := next((label for label in parts.values() if label.part == "waste"), None):
        raise PyramidError(
            f"{_cite(waste)} has cards, but a deal is the table before the first move. "
            "Give the whole pyramid, and the whole stock in the order it is drawn."
        )
    if first := parts.get(0):
        # Some call a whole deal a deck, and "Pyramid Solitaire" is a title.
        whole = re.search("(?i)deck|pack|hand|draw [0-9]", first.text) and len(parts) == 1
        if whole or (first.part == "pyramid" and not first.pointed and " " in first.text):
            del parts[0]
    return parts


def _choose(words: TypedCards, parts: dict[int, Label]) -> _Reading:
    """The one reading that both the shape and the labels allow."""
    cuttings = list(_cuttings(words.gaps))
    shapes = {reading for sizes, _ in cuttings for reading in _in_rows(sizes)}
    if not shapes and len(parts) < 2 and ([STOCK_SIZE, SLOTS], False) in cuttings:
        shapes = {_STOCK_FIRST}
    fitting = sorted(reading for reading in shapes or (_STRAIGHT, _STOCK_FIRST) if _fits(reading, parts))
    if not fitting:
        raise _labels_misfit(words, parts)
    if shapes and len(fitting) > 1:
        raise _two_readings(words, fitting[0], fitting[1], "The rows fit in more than one way")
    reading = fitting[-1]
    if shapes and reading.in_rows:
        return reading
    # A label at the very start may be a title, so it takes a second sign to put the stock first.
    marked = STOCK_SIZE in parts or any(STOCK_SIZE in accumulate(sizes) for sizes, _ in cuttings[1:])
    if reading == _STOCK_FIRST and not marked:
        raise _two_readings(words, reading, _STRAIGHT, f"Nothing shows where {_cite(parts[0])} ends")
    for sizes, by_spaces in cuttings:
        if len(fitting) > 1 and _stock_may_lead(sizes):
            raise _two_readings(words, reading, _STOCK_FIRST, "The first 24 cards stand apart")
        if not by_spaces and _other_shape(sizes, reading.pyramid_at):
            raise PyramidError(
                f"Read straight through, this has {reading.describe(words.cards)}. But its lines, of "
                f"{listed(map(str, sizes))} cards, look like rows or columns in another order. {_WAY_OUT}"
            )
    return reading


def _stock_may_lead(sizes: list[int]) -> bool:
    """Is there a break after 24 cards that the wrapping of long lines does not explain?"""
    wrapped = sizes[1] in (SLOTS - STOCK_SIZE, *range(20, SLOTS))
    return sizes[-1] == SLOTS or (sizes[0] == STOCK_SIZE and not wrapped)


def _cuttings(gaps: list[str]) -> Iterator[tuple[list[int], bool]]:
    """The sizes of the pieces, cut at ever stronger gaps; and whether mere extra spaces did the cutting."""
    strengths = [_strength(gap) for gap in gaps[1:]]
    levels = sorted(set(strengths))
    for level in levels:
        cuts = [0, *(at for at, strength in enumerate(strengths, 1) if strength >= level), len(gaps)]
        yield [end - start for start, end in pairwise(cuts)], not any(level[:-1]) and level[-1] > 1


def _strength(gap: str) -> tuple[int, ...]:
    """How firmly a gap parts two cards: lines, then brackets, then punctuation, then spaces."""
    if lines := gap.count("\n"):
        return min(lines, 2), 0, 0, 0, 0
    brackets, bars, commas = (sum(map(gap.count, marks)) for marks in ("()[]{}/\\", ";|", ",\t.–—-"))
    return 0, brackets, min(bars, 2), min(commas, 2), min(gap.count(" "), 2)


def _in_rows(sizes: list[int]) -> Iterator[_Reading]:
    """Each way to take 24 cards in neighbouring pieces, so that the rest grow or shrink by a card."""
    starts = [0, *accumulate(sizes)]
    for first, start in enumerate(starts):
        if start + STOCK_SIZE in starts:
            rest = sizes[:first] + sizes[starts.index(start + STOCK_SIZE) :]
            # Amid the rows, a stock must be in one piece; and below the apex, it may be wrapped text.
            if rest in (_STEPS, _STEPS[::-1]) and (start in (0, SLOTS) or sizes[first] == STOCK_SIZE):
                yield _Reading(start, in_rows=True, bottom_first=rest != _STEPS)
                if 1 < start < SLOTS - 1 and rest == _STEPS:
                    yield _STRAIGHT


def _other_shape(sizes: list[int], apex_at: int) -> bool:
    """Are the pieces nearly a pyramid's rows, but not those that reading straight through would make?"""
    starts = [0, *accumulate(sizes)]
    for first in range(-2, len(sizes)):
        window = [(row, first + row - 1) for row in _STEPS if 0 <= first + row - 1 < len(sizes)]
        shifted = sum(sizes[at] == row and starts[at] != apex_at + size_of(row - 1) for row, at in window)
        shrinking = sum(sizes[at] == ROWS + 1 - row for row, at in window)
        found = [sizes[at] for _, at in window]
        if max(shifted, shrinking) >= 4 or found != sorted(found) == _STEPS:
            return True
    side_by_side = [2] * STOCK_SIZE + [1] * (SLOTS - STOCK_SIZE)
    return sizes == side_by_side


def _fits(reading: _Reading, parts: dict[int, Label]) -> bool:
    """Does each label stand in its own part, and the first of each where that part starts?"""
    firsts = {label.part: at for at, label in reversed(parts.items())}
    starts = {"stock": reading.stock_at, "pyramid": reading.pyramid_at}
    return firsts.items() <= starts.items() and all(
        reading.in_stock(at) == (label.part == "stock") for at, label in parts.items()
    )


def _check_labels(words: TypedCards, reading: _Reading, *, reverse_stock: bool) -> None:
    """Refuse a label that speaks against the reading: by its words, by its number, or by where it stands."""
    apex_at = reading.pyramid_at
    breaks = {reading.stock_at, len(DECK), *(apex_at + size_of(row) for row in range(ROWS))}
    last = 0
    for label in words.labels:
        of_stock = label.part == "stock" or reading.in_stock(label.before) or "stock" in label.text.lower()
        if found := _BACKWARDS.search(label.text):
            heeded = reverse_stock if of_stock else reading.bottom_first and "right" not in found[0].lower()
            if not heeded:
                raise PyramidError(
                    f"{quote(found[0])} (line {label.line}) says that the cards run backwards. "
                    f"Read forwards, this has {reading.describe(words.cards)}. "
                    "Take those words out if that is right. "
                    + ("If not, have the stock reversed." if of_stock else _WAY_OUT)
                )
        if not label.pointed or (reading.in_rows and not reading.in_stock(label.before)):
            continue
        number = re.search("[0-9]{1,3}$", label.text)
        in_step = int(number[0]) > last if number else label.part
        if not in_step and label.before not in ((reading.stock_at, apex_at) if number else breaks):
            raise PyramidError(
                f"{_cite(label)} may put the cards in another order. Read straight through, this has "
                f"{reading.describe(words.cards)}. If that is right, take the labels out. {_WAY_OUT}"
            )
        last = int(number[0]) if number and not (label.part and label.before in breaks) else 0


def _labels_misfit(words: TypedCards, parts: dict[int, Label]) -> PyramidError:
    ends = [*list(parts)[1:], len(words.cards)]
    sizes = [
        f"{_cite(parts[at])} has {counted(end - at, 'card')}" for at, end in zip(parts, ends, strict=True)
    ]
    return PyramidError(
        f"The labels do not fit the cards: {listed(sizes[:4])}. "
        f"The pyramid has 28 and the stock 24. {_WAY_OUT}"
    )


def _two_readings(words: TypedCards, one: _Reading, other: _Reading, cause: str) -> PyramidError:
    return PyramidError(
        f"{cause}, so this can be read with {one.describe(words.cards)}, "
        f"or with {other.describe(words.cards)}. {_WAY_OUT}"
    )


def _cite(label: Label) -> str:
    return f"{quote(label.text)} (line {label.line})"
