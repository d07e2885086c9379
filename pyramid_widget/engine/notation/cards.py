"""Several cards or moves on a line, as people type them."""

import re
from collections.abc import Iterable, Sequence

from ..cards import RANKS, SUITS, Card, Typed, read_word, split_words
from ..checks.duplicates import check_no_duplicates
from ..errors import PyramidError, quote

#: Cards as one text, or as a list of texts.
CardsText = str | Iterable[str]
GAP = re.compile(r"[-._·–—*]+")


def read_places(text: CardsText, where: str) -> list[Typed | None]:
    """Return the cards in a text, with None for each gap (".", "-" or "**"). An error names `where`."""
    places: list[Typed | None] = []
    for word in split_words(" ".join(texts(text, where))):
        cards = [None] if GAP.fullmatch(word) else read_word(word)
        if cards is None:
            raise PyramidError(f"{quote(word)} in {where} is not a card. Write cards like 7S, 10♥ or Q.")
        places += cards
    return places


def give_suits(places: Sequence[Typed | None]) -> list[Card | None]:
    """Return real cards for typed ones, with an unused suit for each bare rank. A gap stays None."""
    cards = [typed.card if typed else None for typed in places]
    bare_ranks = {index: typed.rank for index, typed in enumerate(places) if typed and not typed.suit}
    if bare_ranks:
        check_no_duplicates(places)  # so that a suit is left for each
    for index, rank in bare_ranks.items():
        # Starting each rank on another suit mixes the colours, as a real deal does.
        first = rank % len(SUITS)
        choices = [Card(RANKS[rank - 1] + suit) for suit in SUITS[first:] + SUITS[:first]]
        cards[index] = next(card for card in choices if card not in cards)
    return cards


def texts(given: object, where: str) -> list[str]:
    """Return a text, or several texts, as a list. Raise for anything else."""
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    strings = [item for item in items if isinstance(item, str)]
    if len(strings) < len(items):
        raise PyramidError(f'Give {where} as text, such as "7S 10H Q", not {quote(given)}.')
    return strings


def split_moves(line: str) -> list[str]:
    """Return the moves of a typed line, in which spaces or commas separate them.

    >>> split_moves("K, draw 3 + 10")
    ['K', 'draw', '3+10']
    """
    spaced = " ".join(line.replace(",", " ").split())
    return re.sub(" ?[+] ?", "+", spaced).split()
