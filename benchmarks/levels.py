"""The levels against players that the grading does not use, and how long a deal of each takes to find.

`--write` looks for the deals of the levels that are too rare to find quickly, and stores them. Seeds choose
among the stored deals, so it only adds the levels that the file lacks.
"""

import statistics
import sys
import time
from pathlib import Path

from pyramid_widget import (
    Deal,
    Move,
    Position,
    Rules,
    compare,
    grade,
    solver,
    strategies,
    winnable_deal,
)
from pyramid_widget.engine.layout import ROWS
from pyramid_widget.engine.rules import PRESETS
from pyramid_widget.solver.levels import LEVELS, levels_of, may_have_level, rare_deals

DEALS, SEEDS, TARGET_SECONDS = 100, 12, 0.5
RARE = {"hard": (1, 2, 3, 4, 5), "relaxed": (2, 3, 4, 5), "tut": (2, 3, 4, 5), "giza": (1, 2, 3, 5)}
STORED, LOOKED_AT = 100, 200_000


def lowest_first(view: strategies.View) -> Move:
    """Return the removal whose cards lie lowest, but one time in ten any. No grading player plays so."""
    if not view.removals:
        return view.legal_moves[-1]
    if view.random.random() < 0.1:
        return view.random.choice(view.removals)
    return max(view.removals, key=lambda move: sum(map(view.row, move.cards)))


def check_levels() -> bool:
    """Print how often three players win each level, and return whether harder levels are won less."""
    players = {"careless": strategies.random, "independent": lowest_first, "best tips": strategies.best_tips}
    print("Level", *players, sep=" | ")
    rates = []
    for level in LEVELS:
        deals = [winnable_deal(level=level, seed=seed) for seed in range(DEALS)]
        runs = [compare(players, deals, seed=seed, progress=False) for seed in range(1, 6)]
        rates.append({name: statistics.mean(run[name].win_rate for run in runs) for name in players})
        print(level, *(f"{rate:.1%}" for rate in rates[-1].values()), sep=" | ")
    independent = [rate["independent"] for rate in rates]
    falls = independent == sorted(independent, reverse=True)
    return falls and rates[0]["careless"] >= 0.9 and rates[-1]["best tips"] < 0.1


def check_speed() -> bool:
    """Print how long a deal of each level takes to find, and return whether all meet the target."""
    print(f"Seconds to find a deal, in processor time: median (slowest) of {SEEDS}")
    slowest = 0.0
    for name, rules in PRESETS.items():
        times = {level: [_seconds(rules, level, seed) for seed in range(SEEDS)] for level in levels_of(rules)}
        print(
            name, *(f"{at}: {statistics.median(t):.2f} ({max(t):.2f})" for at, t in times.items()), sep=" | "
        )
        slowest = max(slowest, *map(max, times.values()))
    return slowest < TARGET_SECONDS


def _seconds(rules: Rules, level: int, seed: int) -> float:
    start = time.process_time()
    winnable_deal(rules, level=level, seed=seed)
    return time.process_time() - start


def store_rare_deals() -> None:
    """Add to rare_deals.txt the deals of each rare level that it lacks."""
    lines = []
    for name, rare in RARE.items():
        levels = [level for level in rare if rare_deals(PRESETS[name], ROWS, level) is None]
        found: dict[int, list[int]] = {level: [] for level in levels}
        for number in range(1, LOOKED_AT + 1):
            wanted = [level for level in levels if len(found[level]) < STORED]
            if not wanted:
                break
            start = Position.start(Deal.numbered(number), name)
            if any(may_have_level(start, level) for level in wanted):
                graded = grade(start)
                if graded is not None and graded in wanted:
                    found[graded].append(number)
        lines += [" ".join(map(str, (name, level, *numbers))) for level, numbers in found.items()]
        print(name, {level: len(numbers) for level, numbers in found.items()}, flush=True)
    with Path(solver.__file__).with_name("rare_deals.txt").open("a", encoding="ascii") as file:
        file.writelines(f"{line}\n" for line in lines)


if __name__ == "__main__":
    if "--write" in sys.argv:
        store_rare_deals()
    elif not all([check_levels(), check_speed()]):
        sys.exit("A target was MISSED.")
