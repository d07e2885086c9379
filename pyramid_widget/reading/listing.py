"""A file of deals: one deal, a deal on each row of a list or table, or deals typed over several rows."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..engine.cards import DECK, KING
from ..engine.deals import DEAL_NAME
from ..engine.errors import PyramidError, listed, quote
from ..engine.layout import SLOTS
from ..engine.notation.deal_words import MOST_CARDS_IN_A_TITLE
from ..engine.notation.deals import read_deal
from .cells import THOUSANDS, count_cards, deal_name
from .entries import NEARLY_ALL_CARDS, Entry, read_entry
from .sections import Sections, deals_column, is_total, read_sections

#: What kind of file it is, is judged by this many of its rows.
_ROWS_SAMPLED = 200
#: Digits, of which three in a row make it no list of cards' values.
_LONG_NUMBERS = re.compile(r"(?=.*[0-9]{3})[#0-9. ]*")
_SMALL_NUMBER = re.compile(r"[0-9]{1,2}(\.0)?")


class Listing(NamedTuple):
    """The deals of a text, and a sentence for each line or column that was passed over."""

    entries: list[Entry]
    passed_over: Sequence[str] = ()


def read_listing(text: str) -> Listing:
    """Return the deals in a file's text, which are still to be read one by one."""
    sections = read_sections(text)
    header, body = sections.header, sections.body
    why_not_one_deal = _why_not_one_deal(text)
    card_counts = [count_cards(row.text) for row in body[:_ROWS_SAMPLED] if not _is_a_deals_number(row.text)]
    no_row_is_a_deal = len(body) > 1 and max(card_counts, default=0) < NEARLY_ALL_CARDS
    if no_row_is_a_deal and why_not_one_deal is None:
        return Listing([Entry(text)])

    column = deals_column(header)
    entries = [read_entry(row, header, column) for row in body if not is_total(row)]
    if deals_column(header, sure=True) is None and could_be_cards([entry.text for entry in entries]):
        fault = (
            f"These are one deal's cards, or else deals' numbers. As cards: {why_not_one_deal or ''} "
            'If they are deals\' numbers, head them "deal".'
        )
        return Listing([Entry(text, fault=fault)])
    if no_row_is_a_deal and _are_parts_of_deals(sections, card_counts):
        several = sum(card_counts) >= 2 * NEARLY_ALL_CARDS
        return Listing(list(_deals_over_several_lines(text)) if several else [Entry(text)])
    if len(body) == 1 and not header and _are_several_names(body[0].text.split()):
        entries = [Entry(name, body[0].number) for name in body[0].text.split()]
    return Listing(entries, _passed_over(sections, entries))


def could_be_cards(names: Sequence[str]) -> bool:
    """Return whether deals' numbers might be one deal's cards: their values, or a shuffle of 1 to 52."""
    numbers = [int(float(name)) for name in names if _SMALL_NUMBER.fullmatch(name)]
    values = [number for number in numbers if number <= KING]
    if len(values) >= SLOTS - 1 and len(values) >= 0.8 * len(names):
        return True
    # It may count from 0, and have a slip or two.
    about_a_deck = abs(len(names) - len(DECK)) <= 2
    different = {number for number in numbers if number <= len(DECK)}
    in_order = sorted(numbers) in (numbers, numbers[::-1])
    return about_a_deck and len(different) >= len(DECK) - 2 and not in_order


def _why_not_one_deal(text: str) -> str | None:
    """Return why the whole text is not one typed deal, or None if it is."""
    try:
        read_deal(text)
    except PyramidError as error:
        return str(error)
    return None


def _is_a_deals_number(text: str) -> bool:
    """Return whether a row is a deal's name, or is digits that were surely meant as one."""
    return deal_name(text) is not None or _LONG_NUMBERS.fullmatch(text) is not None


def _are_parts_of_deals(sections: Sections, card_counts: list[int]) -> bool:
    """Return whether the rows are those of one or more typed deals, perhaps with a slip in them.

    `card_counts` are those of the sampled rows that are no deal's number.
    """
    rows_with_cards = len([count for count in card_counts if count > 0])
    rows_with_numbers = min(len(sections.body), _ROWS_SAMPLED) - len(card_counts)
    cards = sum(card_counts)
    if rows_with_cards < 2 or cards < SLOTS - 1 or cards < 3 * rows_with_numbers:
        return False
    if not sections.header:
        return True
    every_row_is_long = min(card_counts) > MOST_CARDS_IN_A_TITLE
    return deals_column(sections.header) is None and not every_row_is_long


def _deals_over_several_lines(text: str) -> Iterator[Entry]:
    """Yield the deals of a text, cut after each 52nd card, or at a blank line once a deal is nearly whole."""
    lines = [*text.splitlines(), ""]
    first = 0
    cards = 0
    for index, line in enumerate(lines):
        if index == first and not line.strip():
            first += 1
        cards += count_cards(line)
        at_a_break = cards >= NEARLY_ALL_CARDS and not line.strip(" \t,;")
        at_the_end = cards > 0 and index == len(lines) - 1
        if cards == len(DECK) or at_a_break or at_the_end:
            yield Entry("\n".join(lines[first : index + 1]), first + 1)
            first = index + 1
            cards = 0


def _are_several_names(words: list[str]) -> bool:
    """Return whether words are three or more deals' names, and not cards or one number: 1 234 567."""
    if len(words) <= 2 or not all(DEAL_NAME.fullmatch(word) for word in words):
        return False
    return not THOUSANDS.fullmatch(" ".join(words)) and not could_be_cards(words)


def _passed_over(sections: Sections, entries: list[Entry]) -> list[str]:
    """Return a sentence for each title and each total, and one for the columns that no deal came from."""
    notes = [f"Line {row.number} is taken for a title: {quote(row.text)}." for row in sections.titles]
    for row in sections.body:
        if is_total(row):
            notes.append(f"Line {row.number} is taken for a total: {quote(row.text)}.")
    used = {column for entry in entries for column in entry.columns}
    unused = [quote(cell) for column, cell in enumerate(sections.header) if cell and column not in used]
    if entries and unused:
        notes.append(f"Columns not used: {listed(unused)}.")
    return notes
