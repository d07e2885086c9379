"""95% intervals for a win rate, and for the difference of two on the same deals."""

from dataclasses import dataclass
from math import sqrt

from ..drawing.markup import paragraph
from ..engine.errors import counted

NOISE = "could be noise"
_Z = 1.959963984540054


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's score interval for a share.

    >>> [round(end, 3) for end in wilson(30, 100)]
    [0.219, 0.396]
    """
    middle = wins + _Z**2 / 2
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    low, high = (middle - reach) / (games + _Z**2), (middle + reach) / (games + _Z**2)
    return (low if wins else 0.0), (high if wins < games else 1.0)


def paired(gained: int, lost: int, games: int) -> tuple[float, float]:
    """Bonett and Price's interval for a paired difference of shares.

    It is the normal interval after one deal is added each way, which keeps it honest when few deals differ.
    """
    up, down = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    reach = _Z * sqrt((up + down - (up - down) ** 2) / (games + 2))
    return max(up - down - reach, -1.0), min(up - down + reach, 1.0)


def points(share: float) -> str:
    """A difference of shares in percentage points, with its sign.

    >>> points(0.0312), points(-0.0004), points(0)
    ('+3.1', '−0.04', '0')
    """
    decimals = 2 if abs(share) < 0.001 else 1  # or an interval that leaves out zero would seem to touch it
    return f"{100 * share:+.{decimals}f}".replace("-", "−") if share else "0"


@dataclass(frozen=True, repr=False)
class Difference:
    """How much more often `strategy` won than `baseline` did, on the same deals."""

    strategy: str
    baseline: str
    #: How many deals only the strategy won, and how many only the baseline won.
    gained: int
    lost: int
    games: int

    @property
    def value(self) -> float:
        """The difference of the win rates, as a share."""
        return (self.gained - self.lost) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% paired interval, as shares."""
        return paired(self.gained, self.lost, self.games)

    @property
    def verdict(self) -> str:
        """Either "better" or "worse", or "could be noise" when the interval holds zero."""
        low, high = self.interval
        return "better" if low > 0 else "worse" if high < 0 else NOISE

    def __str__(self) -> str:
        low, high = self.interval
        return f"{points(self.value)} points ({points(low)} to {points(high)}), {self.verdict}"

    def __repr__(self) -> str:
        return f"<Difference: {self.strategy} against {self.baseline}, {self}>"

    def _repr_html_(self) -> str:
        split = (
            f"Of {counted(self.games, 'deal')}, {self.gained:,} were won only by {self.strategy} "
            f"and {self.lost:,} only by {self.baseline}."
        )
        return paragraph(f"{self}. {split}", f"{self.strategy} against {self.baseline}:")
