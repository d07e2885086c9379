"""Facts about what a move does, and how it stands against another."""

from dataclasses import dataclass
from enum import Enum, auto

from ...engine.cards import Card
from ...engine.moves import Move
from .odds import Odds
from .terms import Cards, Place


@dataclass(frozen=True)
class Play:
    """The move to make, and where each of its cards is. A draw `turns` so many cards onto the `piles`."""

    move: Move
    places: tuple[Place, ...]
    turns: int = 1
    piles: int = 1


@dataclass(frozen=True)
class Gains:
    """What a move does to the table: it wins, uncovers cards, or changes a pile's top card."""

    move: Move
    wins: bool
    uncovers: Cards
    #: The card that is on top of a pile again once the move has taken the one above it.
    brings_back: Card | None
    #: The waste's top card, if the move is a draw.
    buries: Card | None


@dataclass(frozen=True)
class Preferred:
    """A tip scores a move higher than `rival`, which is the best of the others by that tip."""

    tip: str
    move: Move
    rival: Move


@dataclass(frozen=True)
class BeforeADraw:
    """A draw would bury this card."""

    card: Card


@dataclass(frozen=True)
class LookOutFor:
    """Nothing can be removed. The stock has these ranks, which have an available partner in the pyramid."""

    ranks: tuple[int, ...]


@dataclass(frozen=True)
class Coming:
    """Nothing can be removed. The coach will draw so many times, and then make this move."""

    draws: int
    move: Move


@dataclass(frozen=True)
class CanWait:
    """A removal to leave while cards are unseen. With `stays` it is still legal after the coach's move."""

    move: Move
    #: One of its cards, another partner that may need it, and where that is.
    kept: tuple[Card, Card, Place] | None = None
    stays: bool = True
    #: Whether the coach draws only to see the next card, since the stock's card can pair from the waste too.
    to_look: bool = False


@dataclass(frozen=True)
class CloseCall:
    """The coach leaves a removal for an estimated gain that is small, or may be luck."""

    move: Move


class Change(Enum):
    """What is different since a hint left a move or kept a card. Each has its own `WaitIsOver.cards`."""

    #: The partner that a card was kept for has gone.
    PARTNER_GONE = auto()
    #: That partner has been buried in a pile.
    PARTNER_BURIED = auto()
    #: The first card has become available, and can pair with that partner, which is the second.
    OTHER_PARTNER = auto()
    #: The first card has become available, and can pair with the second, which the move uncovers.
    CARD_UNDER_IS_WANTED = auto()
    #: The move's card has gone from the stock to the waste, where a draw would bury it.
    LAST_CHANCE = auto()
    #: The move's card has become available.
    NOW_FREE = auto()
    #: The stock's order has become known.
    ORDER_KNOWN = auto()
    #: One draw has shown this card, and the chances were proved both before and after it.
    CARD_SEEN = auto()
    #: No cause is claimed, since the move was left in a `CloseCall`.
    WAS_CLOSE = auto()
    #: No cause was found. Estimates vary from one position to the next, so there may be none.
    WEIGHED_AGAIN = auto()


@dataclass(frozen=True)
class WaitIsOver:
    """An earlier hint left this move, or kept one of its cards for another partner, and now it does not."""

    move: Move
    change: Change
    cards: Cards = ()
    #: The card that was kept and that partner, if it is still on the table.
    kept: tuple[Card, Card] | None = None

    @property
    def on_the_table(self) -> Cards:
        """Those of `kept` and `cards` that have not been removed."""
        have_gone = self.change is Change.PARTNER_GONE
        return (*(self.kept or ()), *(() if have_gone else self.cards))


@dataclass(frozen=True)
class FreeLook:
    """Drawing through the stock and redealing leads back to this table, where `move` can still be made."""

    move: Move


@dataclass(frozen=True)
class NoBetter:
    """From what can be seen, a move's odds are no higher than those of the best."""

    move: Move
    odds: Odds
    best: Odds


@dataclass(frozen=True)
class Loses:
    """No win follows a move."""

    move: Move


MoveFact = (
    Play
    | Gains
    | Preferred
    | BeforeADraw
    | LookOutFor
    | Coming
    | CanWait
    | CloseCall
    | WaitIsOver
    | FreeLook
    | NoBetter
    | Loses
)
