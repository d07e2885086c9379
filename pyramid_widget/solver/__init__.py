"""The exact solver. Unlike a player, it sees the order of the stock."""

from .budgets import DEFAULT_BUDGET
from .dealing import grade, winnable_deal
from .scores import BestScore, best_score
from .solution import Solution
from .solving import solve

__all__ = [
    "DEFAULT_BUDGET",
    "BestScore",
    "Solution",
    "best_score",
    "grade",
    "solve",
    "winnable_deal",
]
