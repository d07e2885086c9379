"""The 52 cards, and how people spell them: TH, 10h, 10♥, H10, or just a rank."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import FrozenInstanceError
from typing import TYPE_CHECKING, NamedTuple, Self, TypeVar

from ..language import N_, _
from ..wrong_guesses import OF_A_CARD
from .errors import PyramidError, no_attribute, quote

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

#: No spelling of a card or a move is this long.
MAX_SHORT_TEXT = 100

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".upper().split()
#: The rank that each spelling means, in capitals.
_RANK_SPELLINGS = {
    **dict(zip(RANKS, ALL_RANKS, strict=True)),
    **dict(zip(_RANK_WORDS, ALL_RANKS, strict=True)),
    **{str(rank): rank for rank in ALL_RANKS},
    "0": 10,
    "X": 10,
}
_RANK = "1[0-3]|[0-9ATJQKX]"
_RANK_WORD = "|".join(_RANK_WORDS)
#: The ways to spell cards in one word: "7S6H", "S7H6", or ranks alone, where 11 to 13 must be a whole word.
_CARD_FORMS = [
    re.compile(f"(?P<rank>{_RANK})(?P<suit>[CDHS])"),
    re.compile(f"(?P<suit>[CDHS])(?P<rank>{_RANK})"),
    # A bare X is no ten here, since people also write it for a card that they do not know.
    re.compile(f"(?P<rank>^(?:1[1-3]|{_RANK_WORD})$|10|[0-9ATJQK])(?P<suit>)"),
]
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060]")
_SEPARATOR = r"""[\s,;|+&()\[\]{}'"‘’“”`]"""  # noqa: RUF001
#: A rank, and then its suit as a word of its own.
_RANK_THEN_SUIT = re.compile(
    rf"(?<![\w♠-♧❤])(?P<rank>{_RANK}|{_RANK_WORD})(?: of |{_SEPARATOR}{{1,4}})"
    r"(?P<suit>[CDHS♠-♧❤]|(?:club|diamond|heart|spade)s?)(?!\w)",
    re.IGNORECASE,
)


def _symbols_to_letters() -> dict[int, str]:
    """Return a table for `str.translate` that spells suit symbols and Unicode's playing cards in letters."""
    table = {ord(symbol): suit for symbol, suit in zip("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", strict=True)}
    for suit, ace in (("S", "🂡"), ("H", "🂱"), ("D", "🃁"), ("C", "🃑")):
        for offset, letter in enumerate("A23456789TJ-QK"):
            if letter != "-":  # Unicode has a Knight between the Jack and the Queen
                table[ord(ace) + offset] = letter + suit
    return table


_SYMBOLS_TO_LETTERS = _symbols_to_letters()


def rank_label(rank: int) -> str:
    """Return a rank as a card shows it: A, 2 to 10, J, Q, K."""
    return "10" if rank == 10 else RANKS[rank - 1]


def english_rank_name(rank: int) -> str:
    """Return a rank's name for a sentence that is never translated."""
    return RANK_NAMES.get(rank, str(rank))


def rank_name(rank: int) -> str:
    """Return a rank as a player says it: Ace, 2 to 10, Jack, Queen, King."""
    return _(RANK_NAMES[rank]) if rank in RANK_NAMES else str(rank)


class Constant(str):
    """The base of `Card` and `Move`: a string whose attributes cannot be set, since all games share it."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object = None) -> None:
        raise FrozenInstanceError(f"{self!r} cannot be changed: every game shares it.")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)

    def __repr__(self) -> str:
        return f"{type(self).__name__}('{self}')"


_C = TypeVar("_C", bound=Constant)


def new_constant(cls: type[_C], text: str, **attributes: object) -> _C:
    """Make the one object for a card or a move. `Card(text)` and `Move(text)` only look such objects up."""
    constant = str.__new__(cls, text)
    for name, value in attributes.items():
        object.__setattr__(constant, name, value)
    return constant


class Card(Constant):
    """A card. It is a string, such as "TH" for the ten of hearts. Cards sort by rank, then suit.

    >>> card = Card("10♥")
    >>> card.rank, card.suit, card.label, card.name
    (10, 'H', '10♥', '10 of hearts')
    >>> max(card, Card("KS"), Card("AS"))
    Card('KS')
    """

    __slots__ = ("label", "rank", "suit")
    #: From 1 for an Ace to 13 for a King.
    rank: int
    #: "C", "D", "H" or "S".
    suit: str
    #: The card as people see it: "10♥".
    label: str

    def __new__(cls, code: str) -> "Card":
        if isinstance(code, str):
            if code in _BY_CODE:
                return _BY_CODE[code]
            words = split_words(code) if len(code) < MAX_SHORT_TEXT else []
            spelt = read_word(words[0]) if len(words) == 1 else None
            if spelt and len(spelt) == 1 and spelt[0].card:
                return spelt[0].card
        raise PyramidError(f"{quote(code)} is not a card. Write a rank and a suit, such as 7S, TH or 10♥.")

    @property
    def name(self) -> str:
        """The card as a player says it."""
        return _(_CARD_NAMES[self.suit], rank=rank_name(self.rank))

    def __lt__(self, other: str) -> bool:
        if not isinstance(other, str):
            raise TypeError(f"A card cannot be compared with {quote(other)}. For its number, use card.rank.")
        if other in DECK_ORDER:
            return DECK_ORDER[self] < DECK_ORDER[other]
        return str(self) < other  # such as "stock", among the keys of marks

    def __le__(self, other: str) -> bool:
        return self < other or self == other

    def __gt__(self, other: str) -> bool:
        return not self <= other

    def __ge__(self, other: str) -> bool:
        return not self < other

    if not TYPE_CHECKING:  # or mypy would allow any attribute

        def __getattr__(self, name: str) -> object:
            raise no_attribute(self, name, OF_A_CARD.get(name))

    def _repr_html_(self) -> str:
        from ..drawing.markup import card_chips

        return card_chips(self.label)


def _new_card(rank: int, suit: str) -> Card:
    label = rank_label(rank) + SYMBOLS[suit]
    return new_constant(Card, RANKS[rank - 1] + suit, rank=rank, suit=suit, label=label)


DECK = tuple(_new_card(rank, suit) for rank in ALL_RANKS for suit in SUITS)
_BY_CODE: dict[str, Card] = {card: card for card in DECK}
#: Each card's place in `DECK`.
DECK_ORDER: dict[str, int] = {card: index for index, card in enumerate(DECK)}


def by_code(cards: Iterable[Card]) -> list[Card]:
    """Return cards in the alphabetical order of their codes, on which stored text and seeded guesses rest."""
    return sorted(cards, key=str)


class Typed(NamedTuple):
    """A card as typed: its suit is "" when only the rank was given."""

    rank: int
    suit: str

    @property
    def card(self) -> Card | None:
        """The real card; None if it has no suit."""
        return Card(RANKS[self.rank - 1] + self.suit) if self.suit else None

    @property
    def label(self) -> str:
        """The card or the rank as people see it."""
        return rank_label(self.rank) + SYMBOLS.get(self.suit, "")

    def fits(self, card: Card) -> bool:
        """Return whether a real card has this rank, and this suit if one was typed."""
        return card.rank == self.rank and self.suit in ("", card.suit)


def join_suits(text: str) -> str:
    """Return a text with each card's rank and suit written as one word, and without invisible characters.

    >>> join_suits("10 ♥, two of clubs")
    '10♥, 2c'
    """

    def joined(found: re.Match[str]) -> str:
        return rank_label(_RANK_SPELLINGS[found["rank"].upper()]) + found["suit"][0]

    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    return _RANK_THEN_SUIT.sub(joined, plain)


def split_words(text: str) -> list[str]:
    """Return the words of a text, a card being one word."""
    return [word for word in re.split(_SEPARATOR, join_suits(text)) if word]


def read_word(word: str) -> list[Typed] | None:
    """Return the cards that a word spells, such as "7S" or "7S6H", or None if it is any other word."""
    letters = word.translate(_SYMBOLS_TO_LETTERS).upper()
    for form in _CARD_FORMS:
        left_over = form.sub("", letters)
        if not left_over:
            return [Typed(_RANK_SPELLINGS[found["rank"]], found["suit"]) for found in form.finditer(letters)]
    return None
