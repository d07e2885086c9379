"""The 52 cards."""

from .errors import PyramidError, quote

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = 13
SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_NAMES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}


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
