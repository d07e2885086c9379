"""Facts about what became of a game."""

from dataclasses import dataclass

from ...engine.cards import Card
from ...engine.challenge import Challenge
from ...engine.moves import Move
from ...engine.outcome import Outcome
from .terms import Cards, Line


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
    """The game can still be won."""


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
class TooHardToSee:
    """No unseen card is known to have mattered, but the coach could not tell that the move loses."""


@dataclass(frozen=True)
class CoachPlays:
    """The coach's move and, if that only puts the choice off, those that follow it."""

    line: Line
    #: If the line stops before the choice is made, a good move that makes it now.
    instead: Move | None = None


@dataclass(frozen=True)
class WellPlayed:
    """This move was graded good, and `worse` would not have been."""

    move: Move
    worse: Move | None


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
    | TooHardToSee
    | CoachPlays
    | WellPlayed
    | Unpaired
    | RanOut
    | MustSeeMore
    | OnlyCardsGiven
)
