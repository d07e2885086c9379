"""The positions that a search has found and not yet looked into."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Any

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


def steps_to(node: Node | None) -> list[int]:
    steps = []
    while node:
        *_, step, node = node
        steps.append(step)
    return [step for step in reversed(steps) if step]
