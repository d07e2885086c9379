"""The exact solver. Unlike a player, it sees the order of the stock."""

from .budgets import DEFAULT_BUDGET
from .causes import Obstacle, obstacle
from .scores import BestScore, best_score
from .solution import Solution
from .solving import grade, short_solution, solve, winnable_deal

__all__ = [
    "DEFAULT_BUDGET",
    "BestScore",
    "Obstacle",
    "Solution",
    "best_score",
    "grade",
    "obstacle",
    "short_solution",
    "solve",
    "winnable_deal",
]
