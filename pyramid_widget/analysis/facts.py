"""What analysis finds. A fact holds cards, moves and numbers; `wording` and `drawing` present it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple

from ..engine.cards import Card
from ..engine.challenge import Challenge
from ..engine.moves import Move
from ..engine.outcome import Outcome

Place = Literal["pyramid", "stock", "waste", "gone"]
Cards = tuple[Card, ...]
Line = tuple[Move, ...]


# Why a position cannot be won.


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


# What a move does, and how it stands against another.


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
    score: int
    rival: Move
    rival_score: int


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
    """A removal to leave for now. With `stays` it is still legal after the coach's move."""

    move: Move
    #: One of its cards, another partner that may need it, and where that is.
    kept: tuple[Card, Card, Place] | None = None
    stays: bool = True


@dataclass(frozen=True)
class FreeLook:
    """Drawing through the stock and redealing leads back to this table, where `move` can still be made."""

    move: Move


class Method(Enum):
    """How a move's odds were found."""

    EXACT = auto()
    SAMPLES = auto()
    QUICK_GAMES = auto()
    UNDECIDED = auto()


class Odds(NamedTuple):
    """A move's chance of winning. `merit` ranks the moves: it is that chance, or the quick games' grade."""

    method: Method
    chance: float | None
    merit: float
    #: How many guesses at the stock's order an estimate comes from.
    trials: int = 0


@dataclass(frozen=True)
class NoBetter:
    """From what can be seen, a move's odds are no higher than those of the best."""

    move: Move
    odds: Odds
    best: Odds


@dataclass(frozen=True)
class Loses:
    """No win follows a move. `cause` is true of the position after it."""

    move: Move
    cause: Cause | None = None


@dataclass(frozen=True)
class NeededFor:
    """Every win pairs `card` with one of `cards`."""

    card: Card
    cards: Cards


@dataclass(frozen=True)
class PairedOtherwise:
    """`line` wins without `move`, by pairing the move's cards with others.

    `partners` has for each of the move's cards its partner in `line` and where that lies now, or None. If
    just one has a partner, `digs_out` is any card that their pair uncovers in a pile and `line` then uses.
    """

    move: Move
    partners: tuple[tuple[Card, Place] | None, ...]
    line: Line
    digs_out: Card | None = None


@dataclass(frozen=True)
class PutOff:
    """`line` wins, and makes `move` only later."""

    move: Move
    line: Line


@dataclass(frozen=True)
class TakenFirst:
    """`line` wins, and removes a pile's top card by `removal` before any draw or redeal.

    `freed` is a card that waits for that removal, and `follow_up` the later move of `line` that takes it.
    """

    card: Card
    removal: Move
    line: Line
    #: Whether a redeal is left, which could bring `card` back once it is buried.
    comes_back: bool
    freed: Card | None = None
    follow_up: Move | None = None


MoveFact = (
    Play
    | Gains
    | Preferred
    | BeforeADraw
    | LookOutFor
    | Coming
    | CanWait
    | FreeLook
    | NoBetter
    | Loses
    | NeededFor
    | PairedOtherwise
    | PutOff
    | TakenFirst
)


# What became of a game.


@dataclass(frozen=True)
class CannotBeWon:
    """The game cannot be won. With `from_the_start`, no way of playing could have won."""

    from_the_start: bool = False


@dataclass(frozen=True)
class Ended:
    """The game is over."""

    outcome: Outcome


@dataclass(frozen=True)
class StillWinnable:
    """The game can still be won. It has had so many moves."""

    moves: int


@dataclass(frozen=True)
class WonIn:
    """The game was won in so many moves. `fewest` is None if the search for the shortest win ran out."""

    moves: int
    fewest: int | None


@dataclass(frozen=True)
class Scored:
    """A game's score, and the best that was found from its start. With `proved`, none is higher."""

    score: int
    best: int
    proved: bool


@dataclass(frozen=True)
class TurningPoint:
    """The game could be won before this move, counted from 1, and not after it."""

    number: int
    move: Move
    bad_luck: bool


@dataclass(frozen=True)
class KeepsTheWin:
    """These moves keep the game winnable. Those before the last only make that one legal."""

    line: Line


@dataclass(frozen=True)
class Unlucky:
    """No move was clearly better from what could be seen. `order` of the unseen cards wins after this one."""

    move: Move
    order: Cards | None
    coach_agrees: bool


@dataclass(frozen=True)
class Unpaired:
    """A card that is left when no move is, and what became of every partner that the game had for it."""

    card: Card
    #: Each partner that is gone, and the card that it went with.
    taken: tuple[tuple[Card, Card], ...]
    #: In the pyramid: under the card itself, or under others.
    blocked: Cards
    covered: Cards
    #: Buried in a pile: those that were available only before the card was, and the rest.
    early: Cards
    buried: Cards


@dataclass(frozen=True)
class RanOut:
    """A search stopped after so many positions. With `has_win` it was looking for the shortest."""

    budget: int
    has_win: bool = False


@dataclass(frozen=True)
class MustSeeMore:
    """The answer may depend on the order of a followed game's stock, of which so many cards are unknown."""

    cards: int


@dataclass(frozen=True)
class OnlyCardsGiven:
    """A set position has fewer cards than any real game, so its verdict may not hold for a real one."""


@dataclass(frozen=True)
class OutOfReach:
    """A challenge cannot be met. `most` is the highest score, or count of the rank, if that is known."""

    challenge: Challenge
    most: int | None


@dataclass(frozen=True)
class ChallengeMet:
    """The challenge was met by this move, counted from 1."""

    number: int


@dataclass(frozen=True)
class ChallengeOpen:
    """The challenge is not met yet, and still can be."""


@dataclass(frozen=True)
class ChallengeMissed:
    """The challenge could be met before this move, counted from 1, and not after it."""

    number: int


GameFact = (
    ChallengeMet
    | ChallengeOpen
    | ChallengeMissed
    | CannotBeWon
    | OutOfReach
    | Ended
    | StillWinnable
    | WonIn
    | Scored
    | TurningPoint
    | KeepsTheWin
    | Unlucky
    | Unpaired
    | RanOut
    | MustSeeMore
    | OnlyCardsGiven
)

Fact = Cause | MoveFact | GameFact
