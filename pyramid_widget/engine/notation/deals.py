"""A whole deal as people type it: from its cards, in the order typed, to their places.

Each order that people use is tried against the labels and the breaks in the text. Two that fit are refused.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..cards import DECK, Typed
from ..duplicates import check_whole_deck
from ..errors import PyramidError, counted, listed, quote
from ..files import MAX_BYTES
from ..layout import ROWS, SLOTS, STOCK_SIZE
from .deal_words import DealWords, Label, part_named, read_words
from .tables import read_cells

_BACKWARDS = re.compile(
    r"\b(revers\w+|backwards?|inverted|upside.down|right.to.left|from (the )?(bottom|base|end|right)"
    r"|(bottom|base)( \w+)?[ -](first|up|upwards?|to[ -]top)|(top|apex|first)\b[\w ]{0,15} (last|at the end)"
    r"|last\b[\w ]{0,15} (first|top))\b",
    re.IGNORECASE,
)
MAX_LETTERS = 10_000
_WAY_OUT = 'Put each row on a line of its own, from the apex, and then the stock after "Stock:".'


class _Order(NamedTuple):
    """Where the stock and each row, from the apex, lie among the cards as typed."""

    stock: range
    rows: list[range]

    @classmethod
    def of(cls, rows_before_stock: int, step: int = 1) -> "_Order":
        sizes = list(range(1, ROWS + 1))[::step]
        sizes.insert(rows_before_stock, STOCK_SIZE)
        pieces = _pieces(sizes)
        return cls(pieces.pop(rows_before_stock), pieces[::step])

    def arrange(self, cards: list[Typed]) -> list[Typed]:
        return [cards[at] for piece in (*self.rows, self.stock) for at in piece]

    def describe(self, cards: list[Typed]) -> str:
        return f"{cards[self.rows[0][0]].label} at the apex and {cards[self.stock[0]].label} drawn first"


def _pieces(sizes: list[int]) -> list[range]:
    return [range(*ends) for ends in pairwise([0, *accumulate(sizes)])]


_ORDERS = [_Order.of(rows, step) for step in (1, -1) for rows in range(ROWS, -1, -1)]
_STRAIGHT, _STOCK_FIRST = _Order.of(ROWS), _Order.of(0)


def read_deal(text: str, *, reverse_stock: bool = False) -> list[Typed]:
    """The 52 cards of a typed deal, the pyramid from its apex and then the stock as it is drawn."""
    if not isinstance(text, str):
        raise PyramidError(f"A typed deal is text, not {quote(text)}. Give its 52 cards: 'QS 9H 7S ...'.")
    if len(text) > MAX_BYTES or len(re.sub(r"[^\w\n]+", "", text)) > MAX_LETTERS:
        raise PyramidError(f"That is over 1 MB or {MAX_LETTERS:,} letters. Give just the deal's 52 cards.")
    words = read_words(_by_columns(text))
    parts = _parts(words)
    if len(words.cards) != len(DECK) or words.broken:
        if words.slips:
            raise words.slips[0]
        if text.strip() and not words.cards:
            raise PyramidError(f"{quote(text)} is not a deal. Give its number or its 52 cards.")
        start = min((at for at, label in parts.items() if label.part == "pyramid"), default=0)
        check_whole_deck(words.cards[start:] + words.cards[:start])
    order, drawn = _choose(words, parts)
    _check_labels(words, order, drawn, reverse_stock)
    cards = order.arrange(words.cards)
    check_whole_deck(cards)
    return cards[:SLOTS] + cards[SLOTS:][:: -1 if reverse_stock else 1]


def _by_columns(text: str) -> str:
    """A table whose header names the pyramid's columns and the stock's, as one after the other."""
    table = [row.cells for row in read_cells(text)] if part_named(text) else []
    for at, header in enumerate(table[:ROWS]):
        if {"pyramid", "stock"} <= set(map(part_named, header)) and not read_words("\n".join(header)).cards:
            lines = [" ".join(cells) for cells in table[:at]]
            for start, end in pairwise([*(column for column, cell in enumerate(header) if cell), MAX_BYTES]):
                if part_named(header[start]):
                    lines += [f"{header[start]}:", *(",".join(cells[start:end]) for cells in table[at + 1 :])]
            return "\n".join(lines)
    return text


def _parts(words: DealWords) -> dict[int, Label]:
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


def _choose(words: DealWords, parts: dict[int, Label]) -> tuple[_Order, bool]:
    """The one order that both the breaks and the labels allow, and whether its rows are drawn."""
    cuttings = list(_cuttings(words.gaps[1:-1]))
    drawn = [order for order in _ORDERS if any(_is_drawn(order, sizes) for sizes, _ in cuttings)]
    apart = len(parts) < 2 and ([STOCK_SIZE, SLOTS], True) in cuttings
    allowed = drawn or ([_STOCK_FIRST] if apart else [_STRAIGHT, _STOCK_FIRST])
    fitting = [order for order in allowed if _fits(order, parts)]
    if not fitting:
        ends = pairwise([*parts, len(DECK)])
        counts = [f"{_cite(parts[at])} has {counted(end - at, 'card')}" for at, end in ends]
        raise PyramidError(
            f"The labels do not fit the cards: {listed(counts[:4])}. "
            f"The pyramid has 28 and the stock 24. {_WAY_OUT}"
        )
    order, *others = fitting
    if drawn and others:
        raise _two_orders("The rows fit in more than one way", words, order, others[0])
    if drawn:
        return order, True
    # A label at the very start may be a title, so it takes a break as well to put the stock first.
    marked = STOCK_SIZE in parts or any(STOCK_SIZE in accumulate(sizes) for sizes, _ in cuttings[1:])
    if order == _STOCK_FIRST and not marked:
        raise _two_orders(f"Nothing shows where {_cite(parts[0])} ends", words, order, _STRAIGHT)
    for sizes, firm in cuttings:
        wrapped = sizes[1] in (SLOTS - STOCK_SIZE, *range(20, SLOTS))
        if others and (sizes[-1] == SLOTS or (sizes[0] == STOCK_SIZE and not wrapped)):
            raise _two_orders("The first 24 cards stand apart", words, order, _STOCK_FIRST)
        nearest = max(order, *_ORDERS, key=lambda other: _rows_among(other, sizes))
        shuffled_rows = set(sizes) >= set(range(1, ROWS + 1)) and _rows_among(order, sizes) < ROWS - 1
        two_columns = sizes == [2] * STOCK_SIZE + [1] * (SLOTS - STOCK_SIZE)
        if firm and ((nearest != order and _rows_among(nearest, sizes) > 3) or shuffled_rows or two_columns):
            raise PyramidError(
                f"Read straight through, this has {order.describe(words.cards)}. But its lines, of "
                f"{listed(map(str, sizes))} cards, look like rows or columns in another order. {_WAY_OUT}"
            )
    return order, False


def _cuttings(gaps: list[str]) -> Iterator[tuple[list[int], bool]]:
    """The sizes of the pieces, cut at ever stronger gaps; and whether more than extra spaces cut them."""
    strengths = [_strength(gap) for gap in gaps]
    for level in sorted(set(strengths)):
        cuts = [0, *(at for at, strength in enumerate(strengths, 1) if strength >= level), len(DECK)]
        yield [end - start for start, end in pairwise(cuts)], any(level[:-1]) or level[-1] < 2


def _strength(gap: str) -> tuple[int, ...]:
    """How firmly a gap parts two cards: lines, then brackets, then punctuation, then spaces."""
    if lines := gap.count("\n"):
        return min(lines, 2), 0, 0, 0, 0
    brackets, *weaker = (sum(map(gap.count, marks)) for marks in ("()[]{}/\\", ";|", ",\t.–—-", " "))
    return 0, brackets, *(min(count, 2) for count in weaker)


def _rows_among(order: _Order, sizes: list[int]) -> int:
    return len(set(order.rows).intersection(_pieces(sizes)))


def _is_drawn(order: _Order, sizes: list[int]) -> bool:
    """Is each row a piece? A stock amid the rows must be one too, and then may be only a wrapped line."""
    if order == _STRAIGHT and any(_is_drawn(_Order.of(rows), sizes) for rows in range(2, ROWS)):
        return True
    return _rows_among(order, sizes) == ROWS and (order.stock[0] in (0, SLOTS) or STOCK_SIZE in sizes)


def _fits(order: _Order, parts: dict[int, Label]) -> bool:
    """Does each label stand in its own part, and the first of each where that part starts?"""
    firsts = {label.part: at for at, label in reversed(parts.items())}
    starts = {"stock": order.stock[0], "pyramid": min(row[0] for row in order.rows)}
    return firsts.items() <= starts.items() and all(
        (at in order.stock) == (label.part == "stock") for at, label in parts.items()
    )


def _check_labels(words: DealWords, order: _Order, drawn: bool, reverse_stock: bool) -> None:
    """Refuse a label that speaks against the order: by its words, by its number, or by where it stands."""
    apex, stock = order.rows[0][0], order.stock[0]
    breaks, last = {stock, len(DECK), *(row[0] for row in order.rows)}, 0
    for label in words.labels:
        doubt = ""
        if found := _BACKWARDS.search(label.text):
            of_stock = label.part == "stock" or label.before in order.stock or "stock" in label.text.lower()
            if not (
                reverse_stock if of_stock else apex > order.rows[1][0] and "right" not in found[0].lower()
            ):
                doubt = f"{quote(found[0])} (line {label.line}) says that the cards run backwards"
        if label.pointed and not (drawn and label.before not in order.stock):
            number = re.search("[0-9]{1,3}$", label.text)
            in_step = int(number[0]) > last if number else label.part
            if not in_step and label.before not in ((stock, apex) if number else breaks):
                doubt = f"{_cite(label)} may put the cards in another order"
            last = int(number[0]) if number and not (label.part and label.before in breaks) else 0
        if doubt:
            raise PyramidError(
                f"{doubt}. Read forwards, this has {order.describe(words.cards)}. If that is right, take "
                f"the label out. If the stock's top card is last, have the stock reversed. {_WAY_OUT}"
            )


def _two_orders(cause: str, words: DealWords, one: _Order, other: _Order) -> PyramidError:
    return PyramidError(
        f"{cause}, so this can be read with {one.describe(words.cards)}, "
        f"or with {other.describe(words.cards)}. {_WAY_OUT}"
    )


def _cite(label: Label) -> str:
    return f"{quote(label.text)} (line {label.line})"
