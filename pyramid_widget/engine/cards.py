"""The 52 cards, and how people spell them: TH, 10h, 10♥, H10, or just a rank."""

import re
import unicodedata
from dataclasses import FrozenInstanceError
from typing import NamedTuple, Self

from ..language import N_, _
from .errors import PyramidError, quote

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = 13
#: Ace to King.
ALL_RANKS = range(1, KING + 1)
SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_CARD_NAMES = {
    "C": N_("{rank} of clubs"),
    "D": N_("{rank} of diamonds"),
    "H": N_("{rank} of hearts"),
    "S": N_("{rank} of spades"),
}
RANK_NAMES = {1: N_("Ace"), 11: N_("Jack"), 12: N_("Queen"), 13: N_("King")}

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".upper().split()
_VALUES = {"0": 10, "X": 10} | {
    spelling: rank
    for rank in range(1, 14)
    for spelling in (str(rank), RANKS[rank - 1], _RANK_WORDS[rank - 1])
}
_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH") | {
    # Unicode's playing cards, which have a Knight between the Jack and the Queen.
    0x1F0A0 + 16 * block + rank + (rank > 11): RANKS[rank - 1] + suit
    for block, suit in enumerate("SHDC")
    for rank in range(1, 14)
}
_RANK = "1[0-3]|[0-9ATJQKX]"
_FORMS = [
    re.compile(f"(?P<rank>{_RANK})(?P<suit>[CDHS])"),
    re.compile(f"(?P<suit>[CDHS])(?P<rank>{_RANK})"),
    # A bare X is no ten here, since people also write it for a card that they do not know.
    re.compile(f"(?P<rank>^(?:1[1-3]|{'|'.join(_RANK_WORDS)})$|10|[0-9ATJQK])(?P<suit>)"),
]
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060]")
_SEPARATOR = r"""[\s,;|+&()\[\]{}'"‘’“”`]"""  # noqa: RUF001
_SUIT_APART = re.compile(
    rf"(?<![\w♠-♧❤])({_RANK}|{'|'.join(_RANK_WORDS)})(?: of |{_SEPARATOR}{{1,4}})"
    r"([CDHS♠-♧❤]|(?:club|diamond|heart|spade)s?)(?!\w)",
    re.IGNORECASE,
)


def rank_label(rank: int) -> str:
    """A rank as a card shows it: A, 2 to 10, J, Q, K."""
    return "10" if rank == 10 else RANKS[rank - 1]


def rank_name(rank: int) -> str:
    """A rank as a player says it: Ace, 2 to 10, Jack, Queen, King."""
    return _(RANK_NAMES[rank]) if rank in RANK_NAMES else str(rank)


class Constant(str):
    """A string with attributes. The whole process shares each one, so none may change."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object = None) -> None:
        raise FrozenInstanceError(f"{self!r} cannot be changed: every game shares it.")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)

    def __repr__(self) -> str:
        return f"{type(self).__name__}('{self}')"

    @classmethod
    def _define(cls, text: str, **attributes: object) -> Self:
        made = str.__new__(cls, text)
        for name, value in attributes.items():
            object.__setattr__(made, name, value)
        return made


class Card(Constant):
    """A card. It is the string that files hold, so it equals that string.

    >>> card = Card("10♥")
    >>> card.rank, card.suit, card.label, card.name
    (10, 'H', '10♥', '10 of hearts')
    """

    __slots__ = ("label", "rank", "suit")
    rank: int
    suit: str
    label: str

    def __new__(cls, code: str) -> "Card":
        if isinstance(code, str):
            if code in _BY_CODE:
                return _BY_CODE[code]
            words = split_words(code) if len(code) < 100 else []
            if len(words) == 1 and len(typed := read_word(words[0]) or []) == 1 and typed[0].card:
                return typed[0].card
        raise PyramidError(f"{quote(code)} is not a card. Write a rank and a suit, such as 7S, TH or 10♥.")

    @property
    def name(self) -> str:
        """The card as a player says it."""
        return _(_CARD_NAMES[self.suit], rank=rank_name(self.rank))

    def _repr_html_(self) -> str:
        from ..drawing.markup import card_chips

        return card_chips(self.label)


def _print_card(rank: int, suit: str) -> Card:
    label = rank_label(rank) + SYMBOLS[suit]
    return Card._define(RANKS[rank - 1] + suit, rank=rank, suit=suit, label=label)


DECK = tuple(_print_card(rank, suit) for rank in range(1, 14) for suit in SUITS)
_BY_CODE: dict[str, Card] = {card: card for card in DECK}


class Typed(NamedTuple):
    """A card as typed: its suit is "" when only the rank was given."""

    rank: int
    suit: str

    @property
    def card(self) -> Card | None:
        return Card(RANKS[self.rank - 1] + self.suit) if self.suit else None

    @property
    def label(self) -> str:
        return rank_label(self.rank) + SYMBOLS.get(self.suit, "")

    def fits(self, card: Card) -> bool:
        return card.rank == self.rank and self.suit in ("", card.suit)


def join_suits(text: str) -> str:
    """The text in plain characters, with each suit that stands apart ("10 ♥", "ten of hearts") joined on."""
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    return _SUIT_APART.sub(lambda found: rank_label(_VALUES[found[1].upper()]) + found[2][0], plain)


def split_words(text: str) -> list[str]:
    """The words of a text, a card being one word."""
    return [word for word in re.split(_SEPARATOR, join_suits(text)) if word]


def read_word(word: str) -> list[Typed] | None:
    """The card or run of cards that a word spells, or None."""
    plain = word.translate(_PLAIN).upper()
    for form in _FORMS:
        if not form.sub("", plain):
            return [Typed(_VALUES[found["rank"]], found["suit"]) for found in form.finditer(plain)]
    return None
