"""The positions that a search has found and not yet looked into."""

from heapq import heappop, heappush

from .budget import Budget, OutOfBudget

State = tuple[int, ...]
#: A position, the last step to it, and the trail of the position before. Trails share their beginnings.
_Trail = tuple[State, int, "_Trail"] | None


class Frontier:
    """The lowest priority comes out first, and of equals the newest. Each position is charged for."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._waiting: dict[int, list[tuple[State, int, _Trail]]] = {}
        self._priorities: list[int] = []
        self._trail: _Trail = None
        #: The priority of the position that came out last.
        self.priority = 0

    def __bool__(self) -> bool:
        return bool(self._priorities)

    def add(self, priority: int, state: State, step: int = 0) -> None:
        """Add what `step` makes of the position that came out last. Step 0 removes nothing."""
        budget = self._budget
        budget.left -= 1  # `spend` without its call
        if budget.left < 0:
            raise OutOfBudget
        if equals := self._waiting.get(priority):
            equals.append((state, step, self._trail))
        else:
            self._waiting[priority] = [(state, step, self._trail)]
            heappush(self._priorities, priority)

    def pop(self) -> State:
        self.priority = priority = self._priorities[0]
        equals = self._waiting[priority]
        self._trail = trail = equals.pop()
        if not equals:
            heappop(self._priorities)
        return trail[0]

    def steps(self) -> list[int]:
        """The steps that lead to the position that came out last."""
        steps, trail = [], self._trail
        while trail:
            _, step, trail = trail
            steps.append(step)
        return [step for step in reversed(steps) if step]
