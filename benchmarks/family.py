"""The solver's speed in King Tut, Apophis and Giza, against its targets. benchmarks.coach has the coach's."""

import argparse
import resource
import time
from statistics import mean, median

from benchmarks.solver import timed
from pyramid_widget import Deal, Rules, winnable_deal

#: The share of deals that the default budget must decide.
DECIDED = {"tut": 0.95, "apophis": 0.85, "giza": 0.95}
VERDICT_MS, DEALING_MS, SEEDS = 200, 1000, 100


def dealing_time(rules: Rules, seed: int) -> float:
    start = time.process_time()
    winnable_deal(rules, seed=seed)
    return (time.process_time() - start) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=300)
    deals, missed = parser.parse_args().deals, []
    print("| Rules | Verdict: median, mean, slowest | Decided | A new winnable deal: median, slowest |")
    print("|---|---|---|---|")
    for name, target in DECIDED.items():
        rules = Rules.of(name)
        solutions, times = zip(*(timed(Deal.numbered(n), rules) for n in range(1, deals + 1)), strict=True)
        decided = mean(solution.winnable is not None for solution in solutions)
        dealing = [dealing_time(rules, seed) for seed in range(SEEDS)]
        print(
            f"| `{name}` | {median(times):.0f} ms, {mean(times):.0f} ms, {max(times) / 1000:.1f} s "
            f"| {decided:.1%} | {median(dealing):.0f} ms, {max(dealing):.0f} ms |",
            flush=True,
        )
        if median(times) >= VERDICT_MS or decided < target or max(dealing) >= DEALING_MS:
            missed.append(name)
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB")
    if missed:
        raise SystemExit(f"A target is missed in {', '.join(missed)}.")


if __name__ == "__main__":
    main()
