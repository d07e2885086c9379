"""Facts about the harm that a move does. All are about the position before the move."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ...engine.cards import Card
from ...engine.moves import Move
from .causes import Cause
from .terms import Cards, Line


class Others(Enum):
    """Why a card's other partners are of no help to it."""

    NONE_LEFT = auto()
    UNDER_IT = auto()
    BLOCK_IT = auto()
    #: Some block it, and the rest lie under it.
    BLOCK_OR_UNDER = auto()
    #: Like it, they are outside the pyramid, where the rules do not let them meet.
    KEPT_APART = auto()
    #: They are fewer than the cards that need them.
    TOO_FEW = auto()
    BURIED = auto()
    COVERED = auto()
    #: Another card of the pyramid could use them too.
    WANTED = auto()
    IN_THE_STOCK = auto()
    #: They lie in various places.
    NOT_FREE = auto()


class Burial(Enum):
    """Where one card lies under another."""

    IN_THE_WASTE = auto()
    #: In one of several piles.
    IN_A_PILE = auto()
    #: The upper card has yet to be drawn.
    TO_COME = auto()


@dataclass(frozen=True)
class PartnerLost:
    """A pair spends a partner of `card`, or a draw or a redeal takes one off the top of its pile."""

    card: Card
    partner: Card
    #: The partners that it can still pair with or, if there are none, those that it cannot.
    others: Cards
    why_not: Others


@dataclass(frozen=True)
class PartnerBuried:
    """A partner of `card` lies under `cover`, or will once both are drawn, and the move leaves it there."""

    card: Card
    partner: Card
    cover: Card
    #: The pair's card that could have gone with `cover`. It is None for a draw or a redeal.
    spent: Card | None
    is_only_partner: bool
    burial: Burial


@dataclass(frozen=True)
class PartnerLate:
    """A draw turns several cards, so a removal from a pile changes when a partner of `card` next comes up."""

    card: Card
    partner: Card


Harm = PartnerLost | PartnerBuried | PartnerLate


class LostLine(NamedTuple):
    """A game that is lost after a move: the order of its unseen cards, and the best line that was found."""

    order: Cards
    line: Line
    #: At its end: how many cards were still to be cleared, and which of those were available.
    cards_left: int
    stuck: Cards


@dataclass(frozen=True)
class GetsStuck:
    """A move loses by a harm, and `card` is left. That is the harmed card, unless there is one `held_up`."""

    move: Move
    card: Card
    harm: Harm
    #: Cards of the same rank, any of which may be left in its place.
    rivals: Cards = ()
    #: The lost games in which that was found; none if the table itself proves it.
    endings: tuple[LostLine, ...] = ()
    #: Whether their orders are guesses.
    guessed: bool = False
    #: If the harmed card is cleared, but too late: the card that it blocks, `card` or a partner of that.
    held_up: Card | None = None


@dataclass(frozen=True)
class Leaves:
    """`cause` is true of the position after a move, and is not a matter of one card."""

    move: Move
    cause: Cause


@dataclass(frozen=True)
class NoSingleCause:
    """No one card was found to explain why a move is worse. `endings` are games that it loses."""

    move: Move
    endings: tuple[LostLine, ...]
    #: The card at which most of them stop, if there is one.
    card: Card | None
    #: Whether their orders are guesses.
    guessed: bool


@dataclass(frozen=True)
class Avoided:
    """A move that was not played would have lost, and `stuck` says how if one card was the cause."""

    move: Move
    stuck: GetsStuck | None


HarmFact = GetsStuck | Leaves | NoSingleCause | Avoided
