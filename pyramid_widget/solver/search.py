"""What every search works with: a budget, a frontier, and tables that fill themselves."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from heapq import heappop, heappush
from typing import Any, TypeVar

from .budgets import Budget as Budget  # TEMP
from .budgets import OutOfBudget as OutOfBudget  # TEMP
from .shapes import bits

#: A position's numbers, then the step that led to it (0 if it removed nothing) and the node before.
Node = tuple[Any, ...]


class Frontier(dict[int, list[Node]]):
    """Nodes by priority: `frontier[priority].append(node)` adds one."""

    def __init__(self) -> None:
        self._priorities: list[int] = []

    def __missing__(self, priority: int) -> list[Node]:
        heappush(self._priorities, priority)
        return self.setdefault(priority, [])

    @property
    def lowest(self) -> int:
        """The priority of the node that has just come out, until another is added."""
        return self._priorities[0]

    def best_first(self) -> Iterator[Node]:
        """Every node, and those added meanwhile: the lowest priority first, and of equals the newest."""
        priorities = self._priorities
        while priorities:
            if equals := self[priorities[0]]:
                yield equals.pop()
            else:
                del self[heappop(priorities)]


@contextmanager
def gc_paused() -> Iterator[None]:
    """The collector would take a sixth of a long search's time, looking through nodes that are in use."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


uncollected = gc_paused  # TEMP


def steps_to(node: Node | None) -> list[int]:
    steps = []
    while node:
        *_, step, node = node
        steps.append(step)
    return [step for step in reversed(steps) if step]


_T = TypeVar("_T")


class Memo(dict[int, _T]):
    """A function's results by argument. A known one costs a look-up, where `functools.cache` costs a call."""

    __slots__ = ("_function",)

    def __init__(self, function: Callable[[int], _T]) -> None:
        self._function = function

    def __missing__(self, key: int) -> _T:
        value = self[key] = self._function(key)
        return value


def adder(values: Sequence[int]) -> Callable[[int], int]:
    """A function that sums the values of the cards in a mask, seven cards at a time."""
    sums = Memo(lambda cards: sum([values[place] for place in bits(cards)]))
    return lambda m: sums[m & 0x7F] + sums[m & 0x7F << 7] + sums[m & 0x7F << 14] + sums[m & 0x7F << 21]
