"""A coach that never peeks: hints with reasons, a guard, and a review of each game."""

from .assessments import Assessment, Assessments, assess, chance
from .grades import Grade
from .hints import Hint, hint, proved_lost, warning
from .judge import best_move
from .reviewing.decisions import Decision
from .reviewing.reviews import Review, review
from .reviewing.verdicts import Verdict
from .tables import partner_table, tip_table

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
