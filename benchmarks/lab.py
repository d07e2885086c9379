"""The lab's speed and memory against its targets. Run it on a quiet machine with two cores or more."""

import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator

from pyramid_widget.analysis.tips import TIPS
from pyramid_widget.lab import simulate
from pyramid_widget.strategies import Strategy, blockers, combine

DEALS = 1000


def seconds(
    strategy: Strategy, deals: int, workers: int = 1, clock: Callable[[], float] = time.process_time
) -> float:
    start = clock()
    simulate(strategy, deals, "medium", workers=workers, progress=False)
    return clock() - start


def peak_bytes(deals: int) -> int:
    tracemalloc.start()
    simulate(blockers, deals, "medium", progress=False)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def figures() -> Iterator[tuple[str, str, str, bool]]:
    """What was measured, the figure, its target, and whether that is met."""
    for tip in TIPS.values():
        if tip.score:
            speed = DEALS / min(seconds(combine(tip), DEALS) for _ in range(3))
            yield f"`{tip.name}`, games a second", f"{speed:,.0f}", "1,000 or more", speed >= 1000

    seconds(blockers, 100, workers=2)  # joblib keeps its workers between runs
    one, two = (seconds(blockers, 10 * DEALS, workers, time.perf_counter) for workers in (1, 2))
    yield "Two workers against one", f"{one / two:.2f} times", "1.6 or more", one / two >= 1.6

    # Half of the short runs come before the long one and half after, to even out a drift in the machine.
    few = sum(seconds(blockers, DEALS) for _ in range(3))
    many = seconds(blockers, 10 * DEALS)
    growth = many / ((few + sum(seconds(blockers, DEALS) for _ in range(3))) / 6)
    yield "Time for ten times the deals", f"{growth:.1f} times", "10, at most 11.5", growth <= 11.5

    size = (peak_bytes(3000) - peak_bytes(300)) / 2700
    yield "Peak memory, bytes a game", f"{size:.0f}", "under 200", size < 200


def main() -> int:
    print("| On medium | Measured | Target |\n|---|---|---|")
    missed = False
    for what, figure, target, met in figures():
        print(f"| {what} | {figure} | {target}{'' if met else ': MISSED'} |", flush=True)
        missed |= not met
    return missed


if __name__ == "__main__":
    sys.exit(main())
