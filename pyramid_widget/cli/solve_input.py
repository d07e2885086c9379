"""From the words after `pyramid-widget solve` to deals."""

import argparse
import os
import sys
from contextlib import suppress
from typing import NamedTuple

from ..engine.cards import split_words
from ..engine.deals import DEAL_NAME, Deal
from ..engine.errors import PyramidError
from ..engine.files import decode, path_text, read_text
from ..engine.layout import ROWS
from ..engine.notation.cards import give_suits
from ..engine.notation.deals import read_deal
from ..engine.saved_games import FORMAT
from ..reading.deal_lists import GivenDeal, Listing, could_be_cards, read_listing

_MAX_BYTES = 50_000_000


class Given(NamedTuple):
    """A deal, and how it was given."""

    deal: Deal
    line: int | None
    typed: bool = False
    suits_invented: bool = False


def find_deals(words: list[str]) -> Listing:
    """The deals that the words name, spell out, or hold as a file."""
    text = " ".join(words)
    if text == "-":
        return _in_file(decode(sys.stdin.buffer.read(), "The input"), "The input")
    with suppress(PyramidError):
        read_deal(text)
        return Listing([GivenDeal(text)], [])
    if all(map(DEAL_NAME.fullmatch, words)) and not could_be_cards(words):
        return Listing([GivenDeal(word) for word in words], [])
    # Text too short to be a try at a deal is most likely a mistyped path.
    short = (len(split_words(text)) < ROWS and len(text) < 52) or (os.sep in text and " " not in text)
    if not DEAL_NAME.fullmatch(text) and (os.path.exists(text) or short):  # noqa: PTH110  Path raises on a long name
        return _in_file(read_text(text, _MAX_BYTES), path_text(text))
    return Listing([GivenDeal(text)], [])


def read_entry(entry: GivenDeal, options: argparse.Namespace) -> Given:
    if entry.fault:
        raise PyramidError(entry.fault)
    if name := DEAL_NAME.fullmatch(entry.text.strip()):
        if options.reverse_stock:
            raise PyramidError(f"--reverse-stock is for typed cards, and {entry.text} is a deal's name.")
        deal = Deal.pysol(name["number"]) if options.pysol and name["number"] else entry.text
        return Given(Deal.of(deal, options.rows), entry.line)
    typed = read_deal(entry.text, reverse_stock=options.reverse_stock)
    deal = Deal.of(Deal(filter(None, give_suits(typed))), options.rows)
    return Given(deal, entry.line, typed=True, suits_invented=not all(card.suit for card in typed))


def _in_file(text: str, name: str) -> Listing:
    if f'"{FORMAT}"' in text[:200]:
        raise PyramidError(f"{name} is a saved game, not a list of deals. Give its deal's number or cards.")
    listing = read_listing(text)
    if not listing.entries:
        raise PyramidError(f"{name} has no deal. Put a deal's number, or its 52 cards, on each line.")
    return listing
