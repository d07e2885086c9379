"""What the best-first searches share: their nodes, and the queue of those still to be looked at."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from heapq import heappop, heappush
from typing import Any

#: A position's numbers, then the step that led to it (0 if it removed nothing) and the node before.
#: It is a plain tuple, since a search makes up to a million of them.
Node = tuple[Any, ...]


class Frontier(dict[int, list[Node]]):
    """The nodes still to be looked at, by priority. `frontier[priority].append(node)` adds one."""

    def __init__(self) -> None:
        self._priorities: list[int] = []

    def __missing__(self, priority: int) -> list[Node]:
        heappush(self._priorities, priority)
        return self.setdefault(priority, [])

    @property
    def lowest(self) -> int:
        """The lowest priority in the queue: that of the node last taken out, if none was added since."""
        return self._priorities[0]

    def best_first(self) -> Iterator[Node]:
        """Take out every node, even those added meanwhile: the lowest priority first, then the newest."""
        priorities = self._priorities
        while priorities:
            nodes = self[priorities[0]]
            if nodes:
                yield nodes.pop()
            else:
                del self[heappop(priorities)]


def steps_to(node: Node | None) -> list[int]:
    """Return the steps that lead from the search's start to a node."""
    steps = []
    while node:
        steps.append(node[-2])
        node = node[-1]
    return [step for step in reversed(steps) if step]


@contextmanager
def gc_paused() -> Iterator[None]:
    """Turn off Python's garbage collector for a while. It would take a sixth of a long search's time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
