"""Facts about why a position cannot be won."""

from dataclasses import dataclass
from enum import Enum, auto

from ...engine.cards import Card
from .terms import Cards


@dataclass(frozen=True)
class Wall:
    """Waste cards of one rank that outnumber their partners. In the last pass, one stays for good."""

    cards: Cards
    partners: Cards


@dataclass(frozen=True)
class TooFewPartners:
    """Cards of one rank that must all go, and the fewer partners that they can have.

    The other fields account for every other card of the partners' rank that is left.
    """

    cards: Cards
    partners: Cards
    #: Each is a blocker and the card that it blocks. One is in `cards`, and the other of the partners' rank.
    blocks: tuple[tuple[Card, Card], ...] = ()
    #: Those that can never meet `cards`, since both are outside the pyramid.
    piled: Cards = ()
    #: Those that are in the waste under `wall`.
    buried: Cards = ()
    wall: Wall | None = None
    #: Whether `piled` and `cards` are in one pile that is never dealt again.
    same_pile: bool = False


@dataclass(frozen=True)
class Deadlock:
    """Some pairs must be made inside the pyramid, and their cards block each other."""

    #: Each kind of pair by its lower rank, with how many are needed.
    pairs: tuple[tuple[int, int], ...]
    cards: Cards


@dataclass(frozen=True)
class IdlePass:
    """This pass has had no removal and can have none, which ends the game. `cards` are available."""

    cards: Cards


@dataclass(frozen=True)
class LatePartner:
    """`first` blocks `second`, but the partners of `second` are buried before one of `first` is drawn.

    `wall` is the card that buries them. It has no partner, and this is the last pass.
    """

    first: Card
    second: Card
    wall: Card


class Even(Enum):
    """The easier conditions under which a game would still be lost, as in "lost even with any passes"."""

    #: With no limit on passes, and the cards outside the pyramid in any order.
    WITH_ANY_PASSES = auto()
    #: With any card of the stock to be had at any time.
    WITH_THE_STOCK_IN_HAND = auto()
    #: With the unseen cards in any order.
    IN_ANY_ORDER = auto()
    #: No easier: the cards in their true order.
    AS_IT_LIES = auto()


@dataclass(frozen=True)
class NoLine:
    """Only search shows that no line wins. `passes` counts this one, and is None without a limit."""

    even: Even
    passes: int | None = None
    #: Whether it is proved that the cards, as they lie, could be won with no limit on passes.
    more_passes_win: bool = False


@dataclass(frozen=True)
class Stuck:
    """Available cards of one rank whose partners are all buried in a pile, covered or gone."""

    cards: Cards
    buried: Cards
    covered: Cards


Cause = Wall | TooFewPartners | Deadlock | IdlePass | LatePartner | NoLine | Stuck
