"""The exact solver. Unlike a player, it sees the order of the stock."""

from .budget import DEFAULT_BUDGET
from .obstacles import Obstacle, obstacle
from .solution import Solution
from .solving import solve, winnable_deal

__all__ = ["DEFAULT_BUDGET", "Obstacle", "Solution", "obstacle", "solve", "winnable_deal"]
