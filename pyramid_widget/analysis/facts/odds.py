"""A move's chance of winning, and how it was found."""

from enum import Enum, auto
from typing import NamedTuple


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
