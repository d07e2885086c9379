"""A board on a profile that holds many games: python -m benchmarks.profile"""

import random
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pyramid_widget import Profile, Pyramid, simulate, strategies
from pyramid_widget.profile.rows import new_id, now
from pyramid_widget.profile.store import Store
from pyramid_widget.profile.stored import Attempt, fields_at_start, fields_of_result

#: The whole games that are played. A larger profile holds copies of them, under other ids.
_PLAYED = 200


def fill(path: Path, count: int) -> None:
    result, rows = simulate(strategies.best_tips, deals=range(101, 101 + _PLAYED), progress=False), []
    for deal in range(101, 101 + _PLAYED):
        game = result.game(deal)
        times = {"started_at": now(), "moved_at": now(), "changed_at": now()}
        fields: dict[str, Any] = times | fields_at_start(game) | fields_of_result(game)
        row = Attempt(has_own_move=True, move_count=len(game.moves), score=game.score, **fields).to_row(game)
        rows += [row._replace(name=new_id(), part=new_id()) for _ in range(count // _PLAYED)]
    Store(path).take(rows)


def median_time(work: Callable[[], object], times: int = 11) -> str:
    """Of the processor's time, which a busy machine does not change."""
    seconds = []
    for _ in range(times):
        start = time.process_time()
        work()
        seconds.append(time.process_time() - start)
    return f"{statistics.median(seconds) * 1e3:,.0f} ms"


def moves(board: Pyramid) -> list[str]:
    """For each move of ten random games: the time until the screen has it, and until the disk has too."""
    chance, sent, shown, saved = random.Random(1), list[float](), [], []
    board.comm.send = lambda data, buffers=None: sent.append(time.process_time())
    for deal in range(1, 11):
        board.new_game(deal)
        while board.game.legal_moves:
            sent.clear()
            start, clock = time.process_time(), time.perf_counter()
            board.game.play(chance.choice(board.game.legal_moves))
            shown.append(sent[0] - start)
            saved.append(time.perf_counter() - clock)
    return [
        f"{statistics.median(seconds) * 1e3:.1f} ms, {statistics.quantiles(seconds, n=100)[-1] * 1e3:.1f} ms"
        for seconds in (shown, saved)
    ]


def open_boards(count: int) -> str:
    """Return the time to open so many boards on one profile, and to make a move on each."""
    with tempfile.TemporaryDirectory() as folder:
        profile, boards = Profile(Path(folder, "boards.pyramid")), []

        def work() -> None:
            for deal in range(1, count + 1):
                boards.append(Pyramid(deal, profile=profile))
                boards[-1].game.play("draw")

        return median_time(work, 1)


def measure(path: Path) -> list[str]:
    size, profile = path.stat().st_size, Profile(path)
    Pyramid(100, profile=profile).game.play_all("draw " * 20)
    opening = median_time(lambda: Pyramid(profile=Profile(path)).close())
    answers, record = moves(Pyramid(1, profile=profile)), median_time(lambda: profile.record)
    merging = median_time(lambda: Profile(path.with_name("empty")).merge(path), 1)
    return [opening, *answers, record, merging, f"{size / 1e6:.1f} MB"]


def main() -> None:
    columns = []
    for count in (1_000, 10_000):
        with tempfile.TemporaryDirectory() as folder:
            fill(path := Path(folder, "many.pyramid"), count)
            columns.append(measure(path))
    works = (
        "Open and check the file, and open a board on its unfinished game",
        "A move is on the screen: median, 99th percentile",
        "It is synced to the disk too, by the clock: median, 99th percentile",
        "Work out the record",
        "Merge it into an empty profile",
        "The file",
    )
    print("| Work | 1,000 games | 10,000 games | Target |\n|---|---|---|---|")
    for row in zip(works, *columns, ("100 ms", "10 ms", "", "", "", ""), strict=True):
        print(f"| {' | '.join(row)} |")
    print()
    for count in (50, 200, 800):
        print(f"{count} boards on one profile, with a move on each: {open_boards(count)}")


if __name__ == "__main__":
    main()
