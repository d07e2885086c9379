"""The 52 cards, and how people spell them: TH, 10h, 10♥, H10, or just a rank."""

import re
import unicodedata
from typing import NamedTuple

from .errors import PyramidError, quote

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = 13
SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_NAMES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}

_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", "\ufe0e\ufe0f\ufeff\u200b")
_VALUES = {"0": 10, **{str(n): n for n in range(1, 14)}, **{r: n for n, r in enumerate(RANKS, 1)}}
_RANK = "1[0-3]|[0-9ATJQK]"
_FORMS = [
    re.compile(f"(?P<rank>{_RANK})(?P<suit>[CDHS])"),
    re.compile(f"(?P<suit>[CDHS])(?P<rank>{_RANK})"),
    re.compile("(?P<rank>^1[1-3]$|10|[0-9ATJQK])(?P<suit>)"),
]
_SEPARATORS = re.compile(r"""[\s,;|+&()\[\]{}'"‘’“”`]+""")  # noqa: RUF001


def rank_label(rank: int) -> str:
    """A rank as a card shows it: A, 2 to 10, J, Q, K."""
    return "10" if rank == 10 else RANKS[rank - 1]


def rank_name(rank: int) -> str:
    """A rank as a sentence says it: Ace, 2 to 10, Jack, Queen, King."""
    return _RANK_NAMES.get(rank, str(rank))


class Card(str):
    """A card. It is the string that files hold, so it equals that string.

    >>> card = Card("TH")
    >>> card.rank, card.suit, card.label, card.name
    (10, 'H', '10♥', '10 of hearts')
    """

    __slots__ = ("label", "name", "rank", "suit")
    rank: int
    suit: str
    label: str
    name: str

    def __new__(cls, code: str) -> "Card":
        if isinstance(code, str) and code in _BY_CODE:
            return _BY_CODE[code]
        raise PyramidError(f"{quote(code)} is not a card. Write a rank of {RANKS} and a suit of {SUITS}: TH.")

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def _repr_html_(self) -> str:
        ink = "#c0182f" if self.suit in "DH" else "#1c2230"
        look = f"color:{ink};background:#fffdf7;border:1px solid #999;border-radius:4px;padding:3px 6px"
        return f'<b style="{look}">{self.label}</b>'


def _print_card(rank: int, suit: str) -> Card:
    card = str.__new__(Card, RANKS[rank - 1] + suit)
    card.rank, card.suit = rank, suit
    card.label = rank_label(rank) + SYMBOLS[suit]
    card.name = f"{rank_name(rank)} of {_SUIT_NAMES[suit]}"
    return card


DECK = tuple(_print_card(rank, suit) for rank in range(1, 14) for suit in SUITS)
_BY_CODE: dict[str, Card] = {card: card for card in DECK}


class Typed(NamedTuple):
    """A card as typed: its suit is "" when only the rank was given."""

    rank: int
    suit: str

    @property
    def card(self) -> Card | None:
        return Card(RANKS[self.rank - 1] + self.suit) if self.suit else None

    def fits(self, card: Card) -> bool:
        return card.rank == self.rank and self.suit in ("", card.suit)


def split_words(text: str) -> list[str]:
    """The words of a text, with a suit that stands apart ("10 ♥") joined to its rank."""
    words: list[str] = []
    for word in _SEPARATORS.split(unicodedata.normalize("NFKC", text)):
        plain = _plain(word)
        if words and len(plain) == 1 and plain in SUITS and _plain(words[-1]) in _VALUES:
            words[-1] += word
        elif plain:
            words.append(word)
    return words


def read_word(word: str) -> list[Typed] | None:
    """The card or run of cards that a word spells, or None."""
    plain = _plain(word)
    for form in _FORMS:
        if not form.sub("", plain):
            return [Typed(_VALUES[found["rank"]], found["suit"]) for found in form.finditer(plain)]
    return None


def _plain(word: str) -> str:
    return word.translate(_PLAIN).upper()
