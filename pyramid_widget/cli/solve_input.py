"""From the words after `pyramid-widget solve` to deals."""

import argparse
import os
import sys
from contextlib import suppress
from typing import NamedTuple

from ..engine.cards import DECK, split_words
from ..engine.deals import DEAL_NAME, Deal
from ..engine.errors import PyramidError, counted
from ..engine.files import decode, path_text, read_text
from ..engine.followed import buried_unknown
from ..engine.followed.joining import followed_start
from ..engine.layout import ROWS
from ..engine.notation.boards import check_whole_rows, read_board
from ..engine.notation.cards import give_suits
from ..engine.notation.deals import read_deal
from ..engine.position import Position
from ..engine.rules import Rules
from ..engine.saved_games import FORMAT
from ..reading.cells import why_no_deal
from ..reading.entries import Entry
from ..reading.listing import Listing, could_be_cards, read_listing
from ..reading.under_way import has_only_the_cards_in_view, is_game_under_way

_MAX_BYTES = 50_000_000
_FOLLOW_INSTEAD = (
    'To be coached with only what you can see, run "pyramid-widget play" and choose Follow a game.'
)


class GivenDeal(NamedTuple):
    """A deal, and how it was given."""

    #: A position, if it is a game under way.
    deal: Deal | Position
    line: int | None
    typed: bool = False
    suits_invented: bool = False


def find_deals(words: list[str]) -> Listing:
    """Return the deals that the words name or spell out, or those of the file that they name."""
    text = " ".join(words)
    if text == "-":
        return _deals_in_file(decode(sys.stdin.buffer.read(), "The input"), "The input")
    with suppress(PyramidError):
        read_deal(text)
        return Listing([Entry(text)])
    if is_game_under_way(text):
        return Listing([Entry(text)])
    if all(DEAL_NAME.fullmatch(word) for word in words) and not could_be_cards(words):
        return Listing([Entry(word) for word in words])
    if DEAL_NAME.fullmatch(text):
        return Listing([Entry(text)])
    exists = os.path.exists(text)  # noqa: PTH110 (Path's own raises for a long name)
    fault = why_no_deal(text)
    if exists or (fault is None and _looks_like_a_path(text)):
        return _deals_in_file(read_text(text, _MAX_BYTES), path_text(text))
    return Listing([Entry(text, fault=fault)])


def read_given_deal(entry: Entry, rules: Rules, options: argparse.Namespace) -> GivenDeal:
    """Return the deal that an entry names or spells out, read as the command's options say."""
    if entry.fault:
        raise PyramidError(entry.fault)
    name = DEAL_NAME.fullmatch(entry.text.strip())
    if name:
        if options.reverse_stock:
            raise PyramidError(f"--reverse-stock is for typed cards, and {entry.text} is a deal's name.")
        named = Deal.pysol(name["number"]) if options.pysol and name["number"] else entry.text
        return GivenDeal(Deal.of(named, options.rows, rules=rules), entry.line)
    try:
        typed = read_deal(entry.text, reverse_stock=options.reverse_stock)
    except PyramidError as error:
        if is_game_under_way(entry.text):
            return _read_game_under_way(entry, rules, options)
        if has_only_the_cards_in_view(entry.text):
            raise PyramidError(f"{error} {_FOLLOW_INSTEAD}") from None
        raise
    deal = Deal(card for card in give_suits(typed) if card)
    suits_invented = not all(card.suit for card in typed)
    return GivenDeal(Deal.of(deal, options.rows), entry.line, typed=True, suits_invented=suits_invented)


def _read_game_under_way(entry: Entry, rules: Rules, options: argparse.Namespace) -> GivenDeal:
    """Return the position of a board with gaps or a waste. Raise unless every card's place is known."""
    if options.rows or options.grade:
        raise PyramidError("This is a game under way, but --rows and --grade are for whole deals.")
    seen = read_board(entry.text, reverse_stock=options.reverse_stock)
    check_whole_rows(seen)
    needed = 'To solve it, give the whole stock after "Stock:", and the waste from its bottom after "Waste:".'
    try:
        start = followed_start(seen, rules)
    except PyramidError as error:
        cause = f" {error}" if len(seen.stock or ()) > 1 or not rules.cards_a_draw else ""
        raise PyramidError(f"This is a game under way.{cause} {needed} {_FOLLOW_INSTEAD}") from None
    if start.unknown:
        part = "waste" if buried_unknown(start) else "stock"
        unknown = f"the order of {counted(len(start.unknown), 'card')} of its {part} is not given"
        raise PyramidError(f"This is a game under way, and {unknown}. {needed} {_FOLLOW_INSTEAD}")
    suits_invented = not start.suitless.isdisjoint(start.cards)
    # A plain position, whose reasons name suits: the output gives each such card's place.
    position = Position(
        start.pyramid, start.stock, start.piles, rules, start.pass_number, start.removed_this_pass
    )
    return GivenDeal(position, entry.line, typed=True, suits_invented=suits_invented)


def _looks_like_a_path(text: str) -> bool:
    """Return whether a text is too short to be a try at a deal, or is one word with a folder in it."""
    too_short = len(split_words(text)) < ROWS and len(text) < len(DECK)
    return too_short or (os.sep in text and " " not in text)


def _deals_in_file(text: str, name: str) -> Listing:
    """Return the deals in a file's text. Raise if it has none."""
    if f'"{FORMAT}"' in text[:200]:
        raise PyramidError(f"{name} is a saved game, not a list of deals. Give its deal's number or cards.")
    listing = Listing([Entry(text)]) if is_game_under_way(text) else read_listing(text)
    if not listing.entries:
        way_out = "Put a deal's number, or its 52 cards, on each line."
        raise PyramidError(" ".join([f"{name} has no deal.", *listing.passed_over[:3], way_out]))
    return listing
