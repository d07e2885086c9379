"""The limit on a search. It counts positions, not seconds, so results are the same on every machine."""

from ..engine.errors import whole_number

DEFAULT_BUDGET = 600_000


class OutOfBudget(Exception):
    """A search has used up its budget, and stops with no answer."""


class Budget:
    """How many more positions a search may look at. Several searches can share one."""

    __slots__ = ("left",)

    def __init__(self, positions: int) -> None:
        self.left = positions

    def spend(self, positions: int = 1) -> None:
        """Count these positions as looked at, and raise OutOfBudget if that is too many."""
        self.left -= positions
        if self.left < 0:
            raise OutOfBudget


def checked_budget(budget: int) -> int:
    """Return a user's budget, or raise unless it is a whole number of 1 or more."""
    return whole_number(budget, "The budget, a number of positions,", 1)
