"""How long puzzles take to make, and how many a simple rule solves: python -m benchmarks.puzzles [COUNT]"""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from statistics import mean
from time import process_time

from pyramid_widget import strategies
from pyramid_widget.analysis.tips import TIPS
from pyramid_widget.analysis.view import View
from pyramid_widget.engine.moves import DRAW
from pyramid_widget.engine.rules import PRESETS
from pyramid_widget.lessons import Puzzle, get, names, puzzle
from pyramid_widget.lessons.puzzles.positions import THEMES
from pyramid_widget.lessons.puzzles.puzzle import DIFFICULTIES
from pyramid_widget.lessons.puzzles.real_decisions import search_for_deal

TARGET_SECONDS = 1.0
#: The most that any simple rule may find of the expert puzzles' answers.
TARGET_SHARE = 0.5


def seconds(number: int, theme: str, difficulty: str) -> float:
    start = process_time()
    puzzle(number, theme, difficulty)
    return process_time() - start


def shares(puzzles: Sequence[Puzzle]) -> dict[str, float]:
    """Return how often each rule gives the answer. A tip gets the better of two ways to break its ties."""
    found = Counter[str]()
    for one in puzzles:
        view = View(one.position)
        moves = {"the first move": view.legal_moves[0], "a draw": "draw"}
        for name in (name for name, tip in TIPS.items() if tip.score):
            moves[f"{name}, then the first move"] = TIPS[name].prefers(view)[0]
            moves[f"{name}, then any removal"] = strategies.combine(name)(view)
        found.update(rule for rule, move in moves.items() if move == one.answer)
    return {rule: count / len(puzzles) for rule, count in found.most_common()}


def time_decisions(rules: str, difficulty: str, count: int) -> float:
    """Search as Next does, print how that went, and return the most seconds that one deal took.

    A search shows its progress between deals, so that is how long a board may stand still.
    """
    chance, times, pauses, found = Random(1), [], [0.0], []
    for _search in range(count):
        clock = [process_time()]
        for deal in search_for_deal(PRESETS[rules], difficulty, chance):
            clock.append(process_time())
            if deal:
                found.append(puzzle(deal, difficulty=difficulty, rules=rules))
        times.append(process_time() - clock[0])
        pauses += [after - before for before, after in pairwise(clock)]
    draws = sum(one.answer == DRAW for one in found)
    print(
        f"{rules} rules, {difficulty}: {len(found)} of {count} key decisions found, "
        f"mean {mean(times) * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms, "
        f"longest pause {max(pauses) * 1000:.0f} ms; a draw is the answer in {draws}"
    )
    return max(pauses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=40, help="puzzles of each theme and difficulty")
    parser.add_argument("--decisions", type=int, default=10, help="searches of each rule set and difficulty")
    arguments = parser.parse_args()
    count = arguments.count
    start = process_time()
    course = [get(name) for name in names()]
    print(f"Loading all {len(course)} lessons: {(process_time() - start) * 1000:.0f} ms")
    missed = []
    for difficulty in DIFFICULTIES:
        times = {(theme, n): seconds(n, theme, difficulty) for theme in THEMES for n in range(1, count + 1)}
        (theme, number), worst = max(times.items(), key=lambda item: item[1])
        print(
            f"{difficulty}: {len(times)} puzzles, mean {mean(times.values()) * 1000:.0f} ms, "
            f"slowest {worst * 1000:.0f} ms ({theme} {number})"
        )
        if worst >= TARGET_SECONDS:
            missed.append(f"A puzzle took {worst:.2f} s; the target is under {TARGET_SECONDS:.0f} s.")
    for rules in PRESETS:
        for difficulty in DIFFICULTIES:
            took = time_decisions(rules, difficulty, arguments.decisions)
            if took >= TARGET_SECONDS:
                missed.append(
                    f"A search stood still for {took:.2f} s; the target is under {TARGET_SECONDS:.0f} s."
                )
    found = shares([puzzle(n, difficulty="expert") for n in range(1, count * len(THEMES) + 1)])
    for rule, share in found.items():
        print(f"expert, {rule}: {share:.0%}")
        if share > TARGET_SHARE:
            missed.append(f"{rule} finds {share:.0%}; the target is {TARGET_SHARE:.0%} at most.")
    sys.exit("\n".join(missed) or None)


if __name__ == "__main__":
    main()
