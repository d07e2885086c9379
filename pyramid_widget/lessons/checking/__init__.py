"""Putting a strategy through exercises, with the judge that marks a learner's clicks."""

from .report import Check, Trial
from .trials import check

__all__ = ["Check", "Trial", "check"]
