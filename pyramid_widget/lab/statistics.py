"""95% intervals for a win rate and for a difference of two."""

from dataclasses import dataclass
from math import sqrt

from ..drawing.markup import paragraph
from ..engine.errors import counted
from .scoresheet import Scoresheet

NOISE = "could be noise"
#: So many standard deviations each way hold 95% of a normal distribution.
_Z = 1.959963984540054


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Return the 95% interval of a win rate, by Wilson's score method.

    >>> [round(end, 3) for end in wilson(30, 100)]
    [0.219, 0.396]
    """
    middle = wins + _Z**2 / 2
    margin = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    # Rounding must not move an end that is exactly 0 or 1.
    low = 0.0 if wins == 0 else (middle - margin) / (games + _Z**2)
    high = 1.0 if wins == games else (middle + margin) / (games + _Z**2)
    return low, high


def paired_interval(gained: int, lost: int, games: int) -> tuple[float, float]:
    """Return the 95% interval of a difference of two win rates on the same deals, by Bonett and Price.

    `gained` deals were won only by the first strategy, and `lost` only by the second. It is the normal
    interval after one deal is added to each, which keeps it wide when few deals differ.
    """
    share_gained = (gained + 1) / (games + 2)
    share_lost = (lost + 1) / (games + 2)
    middle = share_gained - share_lost
    margin = _Z * sqrt((share_gained + share_lost - middle**2) / (games + 2))
    return max(middle - margin, -1.0), min(middle + margin, 1.0)


def as_points(share: float) -> str:
    """Return a difference of shares in percentage points, with its sign.

    >>> as_points(0.0312), as_points(-0.0004), as_points(0)
    ('+3.1', '−0.04', '0')
    """
    if share == 0:
        return "0"
    decimals = 2 if abs(share) < 0.001 else 1  # or an interval that leaves out zero would seem to touch it
    return f"{100 * share:+.{decimals}f}".replace("-", "−")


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
        return paired_interval(self.gained, self.lost, self.games)

    @property
    def verdict(self) -> str:
        """Either "better" or "worse", or "could be noise" when the interval holds zero."""
        low, high = self.interval
        if low > 0:
            return "better"
        if high < 0:
            return "worse"
        return NOISE

    def __str__(self) -> str:
        low, high = self.interval
        return f"{as_points(self.value)} points ({as_points(low)} to {as_points(high)}), {self.verdict}"

    def __repr__(self) -> str:
        return f"<Difference: {self.strategy} against {self.baseline}, {self}>"

    def _repr_html_(self) -> str:
        split = (
            f"Of {counted(self.games, 'deal')}, {self.gained:,} were won only by {self.strategy} "
            f"and {self.lost:,} only by {self.baseline}."
        )
        return paragraph(f"{self}. {split}", f"{self.strategy} against {self.baseline}:")


def difference(sheet: Scoresheet, baseline: Scoresheet) -> Difference:
    """Return how one strategy did against another on the same deals."""
    # As integers with one set bit for each win, millions of games are compared at once.
    wins = int.from_bytes(sheet.won)
    baseline_wins = int.from_bytes(baseline.won)
    gained = (wins & ~baseline_wins).bit_count()
    lost = (baseline_wins & ~wins).bit_count()
    return Difference(sheet.name, baseline.name, gained, lost, len(sheet.won))
