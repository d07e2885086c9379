"""The exact solver. Unlike a player, it sees the order of the stock."""

from .budget import DEFAULT_BUDGET
from .causes import Obstacle, obstacle
from .solution import Solution
from .solving import short_solution, solve, winnable_deal

__all__ = ["DEFAULT_BUDGET", "Obstacle", "Solution", "obstacle", "short_solution", "solve", "winnable_deal"]
