"""Telling one game under way from a deal, or from a list of deals."""

import re

from ..engine.cards import DECK
from ..engine.errors import PyramidError
from ..engine.layout import ROWS, SLOTS
from ..engine.notation.boards import MAX_LENGTH, read_board
from .cells import count_cards

#: "**" or a dot that stands alone, or the label of a part that no deal has.
_SIGN_OF_PLAY = re.compile(r"""(?i)(?<![^\s,;|/"'])(\*\*|[.·])(?![^\s,;|/"'])|\b(waste|gone) *:""")


def is_game_under_way(text: str) -> bool:
    """Return whether a text is meant as one board with gaps, a waste or removed cards, even if mistyped."""
    if len(text) > MAX_LENGTH:
        return False
    try:
        table = read_board(text)
    except PyramidError:
        return _SIGN_OF_PLAY.search(text) is not None and ROWS <= count_cards(text) <= len(DECK)
    # Some lists of deals' numbers, such as "1" and "2 3", would make the top of a pyramid too.
    has_gaps = table.gaps and (
        table.stock or table.stock_count is not None or not re.fullmatch(r"[\d\s,;]*", text)
    )
    return len(table.slots) == SLOTS and bool(has_gaps or any(table.piles) or table.gone)


def has_only_the_cards_in_view(text: str) -> bool:
    """Return whether a text is a whole pyramid, with at most the stock's top card."""
    try:
        table = read_board(text)
    except PyramidError:
        return False
    return len(table.slots) == SLOTS and len(table.stock or ()) <= 1
