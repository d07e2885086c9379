"""The limit on a search's work."""

from ..engine.errors import whole_number

DEFAULT_BUDGET = 600_000


def check_budget(budget: int) -> int:
    return whole_number(budget, "The budget, a number of positions,", 1)


class OutOfBudget(Exception):
    """The search must stop with no verdict."""


class Budget:
    """How many more positions a search may look at."""

    __slots__ = ("left",)

    def __init__(self, positions: int) -> None:
        self.left = positions

    def spend(self, positions: int = 1) -> None:
        self.left -= positions
        if self.left < 0:
            raise OutOfBudget
