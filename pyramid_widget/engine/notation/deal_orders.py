"""The orders in which people type a deal's rows and its stock, and the breaks in a text that show which."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..cards import DECK, Typed
from ..layout import ROWS, SLOTS, STOCK_SIZE

ROW_SIZES = list(range(1, ROWS + 1))


class Order(NamedTuple):
    """Where the stock and each row, from the apex, lie among the cards as typed."""

    stock: range
    rows: list[range]

    @classmethod
    def of(cls, rows_before_stock: int, *, apex_first: bool = True) -> "Order":
        """Return the order in which the stock is typed after so many rows."""
        sizes = ROW_SIZES[:] if apex_first else ROW_SIZES[::-1]
        sizes.insert(rows_before_stock, STOCK_SIZE)
        rows = _ranges(sizes)
        stock = rows.pop(rows_before_stock)
        return cls(stock, rows if apex_first else rows[::-1])

    @property
    def apex_first(self) -> bool:
        """Whether the rows are typed from the apex down."""
        return self.rows[0].start < self.rows[1].start

    def arrange(self, cards: list[Typed]) -> list[Typed]:
        """Return typed cards in a deal's order: the pyramid from its apex, and then the stock."""
        return [cards[index] for piece in (*self.rows, self.stock) for index in piece]

    def describe(self, cards: list[Typed]) -> str:
        """Return words that name the apex and the first card drawn, if the cards are read in this order."""
        apex = cards[self.rows[0].start]
        first_drawn = cards[self.stock.start]
        return f"{apex.label} at the apex and {first_drawn.label} drawn first"

    def rows_among(self, sizes: list[int]) -> int:
        """Return how many of its rows are exactly one group of cards, in groups of these sizes."""
        return len(set(self.rows).intersection(_ranges(sizes)))

    def is_shown_by(self, sizes: list[int]) -> bool:
        """Return whether cards that are typed in groups of these sizes have a group for each of its rows."""
        if self == STRAIGHT and any(Order.of(rows).is_shown_by(sizes) for rows in range(2, ROWS)):
            return True  # what looks like a stock amid the rows may be only a wrapped line
        stock_at_an_end = self.stock.start in (0, SLOTS)
        return self.rows_among(sizes) == ROWS and (stock_at_an_end or STOCK_SIZE in sizes)


def _ranges(sizes: list[int]) -> list[range]:
    """Return the range of indexes of each group, for groups of these sizes that follow one another."""
    return [range(start, end) for start, end in pairwise([0, *accumulate(sizes)])]


STRAIGHT = Order.of(ROWS)
STOCK_FIRST = Order.of(0)
#: Every order, the more usual first.
ORDERS = [Order.of(rows) for rows in range(ROWS, -1, -1)]
ORDERS += [Order.of(rows, apex_first=False) for rows in range(ROWS, -1, -1)]


class Cutting(NamedTuple):
    """One way to split a text's cards into groups, at the spaces and punctuation between them."""

    sizes: list[int]
    #: False if it rests only on double spaces, which may be there to line the cards up.
    is_firm: bool


class _Strength(NamedTuple):
    """How clearly the text between two cards separates them. An earlier field outweighs all later ones."""

    lines: int = 0
    brackets: int = 0
    semicolons: int = 0
    commas: int = 0
    spaces: int = 0


def cuttings(gaps: list[str]) -> Iterator[Cutting]:
    """Yield the ways to split 52 cards into groups: at every gap, then only at clearer and clearer ones."""
    strengths = [_strength(gap) for gap in gaps]
    for weakest in sorted(set(strengths)):
        cuts = [index for index, strength in enumerate(strengths, 1) if strength >= weakest]
        sizes = [end - start for start, end in pairwise([0, *cuts, len(DECK)])]
        yield Cutting(sizes, is_firm=weakest != _Strength(spaces=2))


def _strength(gap: str) -> _Strength:
    """Count the separators in a gap. Each kind counts up to two, except brackets, which can nest."""

    def count(marks: str) -> int:
        return sum(map(gap.count, marks))

    if "\n" in gap:
        return _Strength(lines=min(count("\n"), 2))
    return _Strength(
        brackets=count("()[]{}/\\"),
        semicolons=min(count(";|"), 2),
        commas=min(count(",\t.–—-"), 2),
        spaces=min(count(" "), 2),
    )
