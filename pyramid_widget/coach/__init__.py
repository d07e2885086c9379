"""A coach that never peeks: hints with reasons, a guard, and a review of each game."""

from .assessments import Assessment, Assessments, assess
from .guard import warning
from .hints import Hint, hint
from .judge import best_move
from .reviews import Review, review

__all__ = ["Assessment", "Assessments", "Hint", "Review", "assess", "best_move", "hint", "review", "warning"]
