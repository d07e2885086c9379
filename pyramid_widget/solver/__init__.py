"""The exact solver. Unlike a player, it sees the order of the stock."""

from .budget import DEFAULT_BUDGET
from .causes import Obstacle, obstacle
from .scores import BestScore, best_score
from .solution import Solution
from .solving import short_solution, solve, winnable_deal

__all__ = [
    "DEFAULT_BUDGET",
    "BestScore",
    "Obstacle",
    "Solution",
    "best_score",
    "obstacle",
    "short_solution",
    "solve",
    "winnable_deal",
]
