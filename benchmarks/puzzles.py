"""How long a puzzle takes to make, by theme and difficulty: python -m benchmarks.puzzles [COUNT]"""

import argparse
import sys
from statistics import mean
from time import process_time

from pyramid_widget.lessons import get, names, puzzle
from pyramid_widget.lessons.themes import THEMES

TARGET_SECONDS = 1.0


def seconds(number: int, theme: str, difficulty: str) -> float:
    start = process_time()
    puzzle(number, theme, difficulty)
    return process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=40, help="puzzles of each theme and difficulty")
    numbers = range(1, parser.parse_args().count + 1)
    start = process_time()
    course = [get(name) for name in names()]
    print(f"Loading all {len(course)} lessons: {(process_time() - start) * 1000:.0f} ms")
    slowest = 0.0
    for difficulty in ("easy", "medium", "hard"):
        times = {(theme, n): seconds(n, theme, difficulty) for theme in THEMES for n in numbers}
        (theme, number), worst = max(times.items(), key=lambda item: item[1])
        slowest = max(slowest, worst)
        print(
            f"{difficulty}: {len(times)} puzzles, mean {mean(times.values()) * 1000:.0f} ms, "
            f"slowest {worst * 1000:.0f} ms ({theme} {number})"
        )
    if slowest >= TARGET_SECONDS:
        sys.exit(f"The slowest puzzle took {slowest:.2f} s; the target is under {TARGET_SECONDS:.0f} s.")


if __name__ == "__main__":
    main()
