"""A board on a profile that holds many games: python -m benchmarks.profile"""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.board import answers
from pyramid_widget import Profile, Pyramid, simulate, strategies
from pyramid_widget.profile.played import PlayedGame
from pyramid_widget.profile.rows import new_id, now

#: The whole games that are played. A larger profile holds copies of them, under other ids.
_PLAYED = 200


def fill(path: Path, count: int) -> None:
    result, rows = simulate(strategies.best_tips, deals=range(101, 101 + _PLAYED), progress=False), []
    for deal in range(101, 101 + _PLAYED):
        row = PlayedGame.of(result.game(deal), began=now(), changed=now(), moved=True).row()
        rows += [row._replace(name=new_id(), part=new_id()) for _ in range(count // _PLAYED)]
    Profile(path)._store.take(rows)


def median_time(work: Callable[[], object]) -> str:
    seconds = []
    for _ in range(11):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return f"{statistics.median(seconds) * 1e3:.0f} ms"


def measure(path: Path) -> list[str]:
    size, profile = path.stat().st_size, Profile(path)
    Pyramid(100, profile=profile).game.play_all("draw " * 20)
    opening = median_time(lambda: Pyramid(profile=Profile(path)).close())
    seconds, _ = answers(10, Pyramid(1, profile=profile))
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=100)[-1]
    answer = f"{median * 1e3:.1f} ms, {slow * 1e3:.1f} ms"
    return [opening, answer, median_time(lambda: profile.record), f"{size / 1e6:.1f} MB"]


def main() -> None:
    columns = []
    for count in (1_000, 10_000):
        with tempfile.TemporaryDirectory() as folder:
            fill(path := Path(folder, "many.pyramid"), count)
            columns.append(measure(path))
    works = (
        "Open and check the file, and open a board on its unfinished game",
        "Answer to a move, saved: median, 99th percentile",
        "Work out the record",
        "The file",
    )
    print("| Work | 1,000 games | 10,000 games | Target |\n|---|---|---|---|")
    for row in zip(works, *columns, ("100 ms", "10 ms", "", ""), strict=True):
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
