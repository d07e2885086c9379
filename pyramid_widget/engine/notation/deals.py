"""A whole deal as people type it: from its cards, in the order typed, to their places.

Each order that people use is tried against the labels and the breaks in the text. Two that fit are refused.
"""

import re
from itertools import accumulate, pairwise

from ..cards import DECK, Typed, split_words
from ..checks.duplicates import check_whole_deck
from ..errors import PyramidError, counted, listed, quote
from ..files import MAX_BYTES
from ..layout import ROWS, SLOTS, STOCK_SIZE
from .deal_orders import ORDERS, ROW_SIZES, STOCK_FIRST, STRAIGHT, Cutting, Order, cuttings
from .deal_words import BACKWARDS, MOST_CARDS_IN_A_TITLE, DealWords, Label, part_named, read_words
from .tables import read_rows

MAX_LETTERS = 10_000
#: Names for the stock that, over all 52 cards, mean the whole deal or its rules.
_NAME_OF_A_WHOLE_DEAL = re.compile("deck|pack|hand|draw [0-9]", re.IGNORECASE)
_WAY_OUT = 'Put each row on a line of its own, from the apex, and then the stock after "Stock:".'

#: The labels that head the pyramid or the stock, by the index of the first card under each.
_Headings = dict[int, Label]


def read_deal(text: str, *, reverse_stock: bool = False) -> list[Typed]:
    """Return the 52 cards of a typed deal: the pyramid from its apex, and then the stock as it is drawn."""
    if not isinstance(text, str):
        raise PyramidError(f"A typed deal is text, not {quote(text)}. Give its 52 cards: 'QS 9H 7S ...'.")
    if len(text) > MAX_BYTES or len(re.sub(r"[^\w\n]+", "", text)) > MAX_LETTERS:
        raise PyramidError(f"That is over 1 MB or {MAX_LETTERS:,} letters. Give just the deal's 52 cards.")
    words = read_words(_columns_in_turn(text))
    headings = _headings(words)
    _check_card_count(text, words, headings)

    pieces = list(cuttings(words.gaps[1:-1]))
    order = _order_of_rows(words, headings, pieces)
    in_rows = order is not None
    if order is None:
        order = _order_without_rows(words, headings, pieces)
    doubt = _doubt_from_labels(words.labels, order, in_rows, reverse_stock)
    if doubt:
        raise PyramidError(
            f"{doubt}. Read forwards, this has {order.describe(words.cards)}. If that is right, take "
            f"the label out. If the stock's top card is last, have the stock reversed. {_WAY_OUT}"
        )

    cards = order.arrange(words.cards)
    check_whole_deck(cards)
    if reverse_stock:
        cards[SLOTS:] = reversed(cards[SLOTS:])
    return cards


def _columns_in_turn(text: str) -> str:
    """Return a table that has a pyramid column and a stock column as lines, one column after the other.

    Any other text is returned as it is.
    """
    table = [row.cells for row in read_rows(text)] if part_named(text) else []
    for index, header in enumerate(table[:ROWS]):
        parts = {part_named(cell) for cell in header}
        if "pyramid" in parts and "stock" in parts and not read_words("\n".join(header)).cards:
            titles = [" ".join(cells) for cells in table[:index]]
            return "\n".join(titles + _lines_by_heading(header, table[index + 1 :]))
    return text


def _lines_by_heading(header: list[str], body: list[list[str]]) -> list[str]:
    """Return each heading that names a part, then the cells under it. It spans up to the next heading."""
    starts = [column for column, cell in enumerate(header) if cell]
    lines = []
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        if part_named(header[start]):
            lines.append(f"{header[start]}:")
            lines += [",".join(cells[start:end]) for cells in body]
    return lines


def _headings(words: DealWords) -> _Headings:
    """Return the labels that head the pyramid or the stock. Raise if one heads a waste that has cards.

    Of several labels before one card, the last counts.
    """
    headings = {}
    for label in words.labels:
        if label.part and label.cards_before < len(words.cards):
            headings[label.cards_before] = label
    for label in headings.values():
        if label.part == "waste":
            raise PyramidError(
                f"{_label_with_line(label)} has cards, but a deal is the table before the first move. "
                "Give the whole pyramid, and the whole stock in the order it is drawn."
            )
    if 0 in headings:
        first = headings[0]
        names_the_deal = len(headings) == 1 and _NAME_OF_A_WHOLE_DEAL.search(first.text)
        is_title = first.part == "pyramid" and not first.has_colon and " " in first.text  # Pyramid Solitaire
        if names_the_deal or is_title:
            del headings[0]
    return headings


def _check_card_count(text: str, words: DealWords, headings: _Headings) -> None:
    """Raise, with the likeliest cause, unless the text has 52 cards."""
    cards = words.cards
    if len(cards) == len(DECK) and not words.has_sure_slip:
        return
    # A number or a word or two may spell some ranks, but was never meant as cards.
    few_ranks = len(cards) <= MOST_CARDS_IN_A_TITLE and not any(card.suit for card in cards)
    is_scrap = few_ranks and len(split_words(text)) < ROWS
    if words.slips and not is_scrap:
        raise words.slips[0]
    if text.strip() and (is_scrap or not cards):
        raise PyramidError(f"{quote(text)} is not a deal. Give its number or its 52 cards.")
    apex = min((index for index, label in headings.items() if label.part == "pyramid"), default=0)
    check_whole_deck(cards[apex:] + cards[:apex])


def _order_of_rows(words: DealWords, headings: _Headings, pieces: list[Cutting]) -> Order | None:
    """Return the one order whose rows the text sets apart; None if it does not show the rows."""
    shown = [order for order in ORDERS if any(order.is_shown_by(cutting.sizes) for cutting in pieces)]
    if not shown:
        return None
    fitting = _fitting_the_headings(shown, headings)
    if len(fitting) > 1:
        raise _two_orders("The rows fit in more than one way", words, fitting[0], fitting[1])
    return fitting[0]


def _order_without_rows(words: DealWords, headings: _Headings, pieces: list[Cutting]) -> Order:
    """Return whether the pyramid or the stock comes first, in a text that does not show the rows."""
    stock_then_pyramid = len(headings) < 2 and Cutting([STOCK_SIZE, SLOTS], is_firm=True) in pieces
    candidates = [STOCK_FIRST] if stock_then_pyramid else [STRAIGHT, STOCK_FIRST]
    fitting = _fitting_the_headings(candidates, headings)
    order = fitting[0]

    # A label at the very start may be a title, so it takes a break as well to put the stock first.
    break_after_stock = any(STOCK_SIZE in accumulate(cutting.sizes) for cutting in pieces[1:])
    if order == STOCK_FIRST and STOCK_SIZE not in headings and not break_after_stock:
        raise _two_orders(f"Nothing shows where {_label_with_line(headings[0])} ends", words, order, STRAIGHT)
    for cutting in pieces:
        if len(fitting) > 1 and _sets_the_first_24_apart(cutting.sizes):
            raise _two_orders("The first 24 cards stand apart", words, order, STOCK_FIRST)
        if cutting.is_firm and _looks_like_another_order(cutting.sizes, order):
            raise PyramidError(
                f"Read straight through, this has {order.describe(words.cards)}. But its lines, of "
                f"{listed(map(str, cutting.sizes))} cards, look like rows or columns in another order. "
                f"{_WAY_OUT}"
            )
    return order


def _sets_the_first_24_apart(sizes: list[int]) -> bool:
    """Return whether pieces of these sizes suggest a stock and then a pyramid, and no mere wrapped lines."""
    is_wrapped = sizes[1] == SLOTS - STOCK_SIZE or 20 <= sizes[1] < SLOTS
    return sizes[-1] == SLOTS or (sizes[0] == STOCK_SIZE and not is_wrapped)


def _looks_like_another_order(sizes: list[int], order: Order) -> bool:
    """Return whether pieces of these sizes suggest rows or columns that `order` does not have."""
    own_rows = order.rows_among(sizes)
    most_rows = max(other.rows_among(sizes) for other in ORDERS)
    another_fits_better = most_rows > own_rows and most_rows > ROWS // 2
    rows_are_shuffled = set(sizes) >= set(ROW_SIZES) and own_rows < ROWS - 1
    two_columns = sizes == [2] * STOCK_SIZE + [1] * (SLOTS - STOCK_SIZE)
    return another_fits_better or rows_are_shuffled or two_columns


def _fitting_the_headings(orders: list[Order], headings: _Headings) -> list[Order]:
    """Return those of the orders that the headings allow. Raise if they allow none."""
    fitting = [order for order in orders if _fits_the_headings(order, headings)]
    if fitting:
        return fitting
    counts = [
        f"{_label_with_line(headings[start])} has {counted(end - start, 'card')}"
        for start, end in pairwise([*headings, len(DECK)])
    ]
    raise PyramidError(
        f"The labels do not fit the cards: {listed(counts[:4])}. "
        f"The pyramid has 28 and the stock 24. {_WAY_OUT}"
    )


def _fits_the_headings(order: Order, headings: _Headings) -> bool:
    """Return whether each heading stands in its own part, and the first of each where that part starts."""
    starts = {"stock": order.stock.start, "pyramid": min(row.start for row in order.rows)}
    for part, start in starts.items():
        indexes = [index for index, label in headings.items() if label.part == part]
        if indexes and indexes[0] != start:
            return False
    return all((index in order.stock) == (label.part == "stock") for index, label in headings.items())


def _doubt_from_labels(labels: list[Label], order: Order, in_rows: bool, reverse_stock: bool) -> str | None:
    """Return why a label suggests that the cards are not in this order, or None if no label does.

    It may say that they run backwards, have a number that is out of turn, or stand in the middle of a part.
    """
    part_starts = {order.rows[0].start, order.stock.start}
    breaks = {order.stock.start, len(DECK), *(row.start for row in order.rows)}
    last_number = 0
    for label in labels:
        heads_a_row = in_rows and label.cards_before not in order.stock
        if label.has_colon and not heads_a_row:
            at_a_break = label.cards_before in breaks
            digits = re.search("[0-9]{1,3}$", label.text)
            if digits:  # numbers must rise, but may begin again with each part
                fits = int(digits[0]) > last_number or label.cards_before in part_starts
            else:
                fits = label.part is not None or at_a_break
            if not fits:
                return f"{_label_with_line(label)} may put the cards in another order"
            is_a_count = label.part is not None and at_a_break  # "Stock (24):"
            last_number = int(digits[0]) if digits and not is_a_count else 0

        backwards = BACKWARDS.search(label.text)
        if backwards and not _is_read_backwards(label, backwards[0], order, reverse_stock):
            return f"{quote(backwards[0])} (line {label.line}) says that the cards run backwards"
    return None


def _is_read_backwards(label: Label, phrase: str, order: Order, reverse_stock: bool) -> bool:
    """Return whether the cards under a label are being read backwards, as its `phrase` says they run."""
    if label.part == "stock" or label.cards_before in order.stock or "stock" in label.text.lower():
        return reverse_stock
    return not order.apex_first and "right" not in phrase.lower()


def _two_orders(cause: str, words: DealWords, one: Order, other: Order) -> PyramidError:
    """Return the error for a text that can be read in two orders."""
    return PyramidError(
        f"{cause}, so this can be read with {one.describe(words.cards)}, "
        f"or with {other.describe(words.cards)}. {_WAY_OUT}"
    )


def _label_with_line(label: Label) -> str:
    return f"{quote(label.text)} (line {label.line})"
