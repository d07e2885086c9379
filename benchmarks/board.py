"""The engine's and the board's speed and size: python -m benchmarks.board"""

import compileall
import json
import random
import statistics
import subprocess
import sys
import time
from importlib.resources import files
from typing import Any

from pyramid_widget import Game, Pyramid
from pyramid_widget.controller.snapshot import Tab


def import_time(statement: str) -> str:
    """The median of fresh interpreters."""
    script = f"from time import perf_counter as now; start = now(); {statement}; print(now() - start)"
    seconds = [float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(21)]
    return f"{statistics.median(seconds) * 1e3:.0f} ms"


def moves_a_second(deals: int = 3000) -> float:
    chance, moves, start = random.Random(1), 0, time.perf_counter()
    for deal in range(1, deals + 1):
        game = Game(deal)
        while game.status == "playing":
            game.play(chance.choice(game.legal_moves))
        moves += len(game.moves)
    return moves / (time.perf_counter() - start)


def answers(deals: int = 50, board: Pyramid | None = None) -> tuple[list[float], list[int]]:
    """The seconds and the bytes of Python's answer to each click of random games, JSON encoding included."""
    chance, board = random.Random(1), board or Pyramid(1)
    seconds: list[float] = []
    sizes: list[int] = []

    def count(data: dict[str, Any], buffers: object = None) -> None:
        sizes[-1] += len(json.dumps(data, ensure_ascii=False).encode())

    board.comm.send = count
    for deal in range(1, deals + 1):
        sizes.append(0)
        board.new_game(deal)
        sizes.pop()
        envelope = {"view": "benchmark", "id": 1, "game": board._controller.snapshot.game}
        while board.game.legal_moves:
            cards = chance.choice(board.game.legal_moves).cards
            action = {"type": "remove", "cards": list(cards)} if cards else {"type": "stock"}
            message = {"content": {"data": {"method": "custom", "content": envelope | action}}, "buffers": []}
            sizes.append(0)
            start = time.perf_counter()
            board.comm.handle_msg(message)
            seconds.append(time.perf_counter() - start)
    return seconds, sizes


def long_game(tab: Tab, moves: int = 5000) -> int:
    """The most bytes sent for a move, in a game that goes round and round with this tab open."""
    board, sizes = Pyramid(1, "unlimited"), [0]
    board._controller.screen.tab = tab

    def count(data: dict[str, Any], buffers: object = None) -> None:
        sizes.append(len(json.dumps(data, ensure_ascii=False).encode()))

    board.comm.send = count
    for _ in range(moves):
        board.game.play(board.game.legal_moves[-1])
    return max(sizes)


def main() -> None:
    seconds, sizes = answers()
    sizes += long_game("moves"), long_game("partners")
    compileall.compile_dir(str(files("pyramid_widget")), quiet=1)  # as pip does
    bundle = sum(len(file.read_bytes()) for file in (files("pyramid_widget.widget") / "static").iterdir())
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=100)[-1]
    rows = [
        ("Answer to a move: median, 99th percentile", f"{median * 1e3:.2f} ms, {slow * 1e3:.2f} ms", "2 ms"),
        ("Sent for a move, at most, in games of up to 5,000 moves", f"{max(sizes) / 1e3:.1f} KB", "4 KB"),
        ("Script and styles, unminified", f"{bundle / 1e3:.0f} KB", "130 KB"),
        ("`import pyramid_widget`", import_time("import pyramid_widget"), "50 ms"),
        ("With the engine, loaded on first use", import_time("from pyramid_widget import Game"), ""),
        ("Random play, moves a second", f"{moves_a_second():,.0f}", "100,000 or more"),
    ]
    print("| Work | Measured | Target |\n|---|---|---|")
    for row in rows:
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
