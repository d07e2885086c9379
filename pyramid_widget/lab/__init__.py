"""The strategy lab: play many deals with a strategy, and measure it."""

from .comparison import Comparison
from .result import Result
from .simulation import compare, simulate
from .statistics import Difference

__all__ = ["Comparison", "Difference", "Result", "compare", "simulate"]
