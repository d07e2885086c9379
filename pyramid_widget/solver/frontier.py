"""The positions that a search has found and not yet looked into."""

from heapq import heappop, heappush

from .budget import Budget, OutOfBudget

State = tuple[int, ...]
#: The last step to a position and the trail before it. Positions share the start of their trails.
_Trail = tuple[int, "_Trail"] | None


class Frontier:
    """The lowest priority comes out first, and of equals the newest. Each position is charged for."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._heap: list[int] = []  # a heap of numbers is much quicker than one of tuples
        self._waiting: dict[int, tuple[State, _Trail]] = {}
        self._trail: _Trail = None
        self._added = 0
        #: The priority of the position that came out last.
        self.priority = 0

    def __bool__(self) -> bool:
        return bool(self._heap)

    def add(self, priority: int, state: State, step: int = 0) -> None:
        """Add what `step` makes of the position that came out last. Step 0 removes nothing."""
        budget = self._budget
        budget.left -= 1  # `spend` without its call
        if budget.left < 0:
            raise OutOfBudget
        self._added += 1
        ticket = (priority + 1 << 40) - self._added
        heappush(self._heap, ticket)
        self._waiting[ticket] = state, (step, self._trail) if step else self._trail

    def pop(self) -> State:
        ticket = heappop(self._heap)
        self.priority = ticket >> 40
        state, self._trail = self._waiting.pop(ticket)
        return state

    @property
    def at_start(self) -> bool:
        """Whether no step leads to the position that came out last."""
        return self._trail is None

    def steps(self) -> list[int]:
        """The steps that lead to the position that came out last."""
        steps, trail = [], self._trail
        while trail:
            step, trail = trail
            steps.append(step)
        return steps[::-1]
