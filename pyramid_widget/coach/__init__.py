"""A coach that never peeks: hints with reasons, a guard, and a review of each game."""

from .assessments import Assessment, Assessments, assess, chance
from .decisions import Decision
from .grades import Grade
from .hints import Hint, hint, proved_lost, warning
from .judge import best_move
from .reviews import Review, review
from .tables import partner_table, tip_table
from .verdicts import Verdict

__all__ = [
    "Assessment",
    "Assessments",
    "Decision",
    "Grade",
    "Hint",
    "Review",
    "Verdict",
    "assess",
    "best_move",
    "chance",
    "hint",
    "partner_table",
    "proved_lost",
    "review",
    "tip_table",
    "warning",
]
