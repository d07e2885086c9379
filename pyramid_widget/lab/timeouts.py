"""Games with a time limit. Only a process can be stopped whatever it is doing, so each game runs in one."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..engine.moves import Move
from .contest import TOO_SLOW, Contest, FailedGame, Round
from .deal_keys import DealKey, game_from, start_of
from .scoresheet import FinishedGame
from .workers import import_joblib

#: Elsewhere forking is unsafe or unknown, and joblib's loky sends the strategies to a new Python.
_FORKS = sys.platform == "linux"
_KILL = getattr(signal, "SIGKILL", signal.SIGTERM)  # Windows has only the second, and it is as sure


def timed_rounds(
    contest: Contest, deals: Sequence[DealKey], workers: int, seconds: float
) -> Generator[Round, None, None]:
    """Yield a round for each deal, as `contest.play_round` would, but fail any game that takes too long."""
    folder = TemporaryDirectory(ignore_cleanup_errors=True)
    processes = [_GameProcess(contest, seconds, Path(folder.name, str(number))) for number in range(workers)]
    try:
        for first in range(0, len(deals), workers):
            batch = deals[first : first + workers]
            rounds: list[Round] = [{} for _deal in batch]
            for name in contest.players:
                for index, deal in enumerate(batch):
                    processes[index].start_game(name, deal)
                for index, deal in enumerate(batch):
                    rounds[index][name] = processes[index].wait_for_game(name, deal)
            yield from rounds
    finally:
        for process in processes:
            process.kill()
        folder.cleanup()


class _GameProcess:
    """A process that plays one game at a time, and is replaced when it must be killed.

    It writes each move to `moves_file`, which is all that is left of a game that was stopped.
    """

    def __init__(self, contest: Contest, seconds: float, moves_file: Path) -> None:
        self._contest = contest
        self._seconds = seconds
        self._moves_file = moves_file
        self._process: Any = None

    def start_game(self, name: str, deal: DealKey) -> None:
        """Tell the process to play a deal with a strategy, and start the clock."""
        if self._process is None:
            self._start_process()
        self._moves_file.write_bytes(b"")
        self._pipe.send((name, deal))
        self._deadline = time.monotonic() + self._seconds

    def wait_for_game(self, name: str, deal: DealKey) -> FinishedGame | FailedGame:
        """Return the game that was started, or a failure if its time runs out or the process dies."""
        try:
            if self._pipe.poll(max(0, self._deadline - time.monotonic())):
                game: FinishedGame | FailedGame = self._pipe.recv()
                return game
            problem = TOO_SLOW.format(self._seconds)
        except (EOFError, OSError):
            problem = "crashed Python, or ended it."
        self.kill()
        start = game_from(deal, self._contest.rules, self._contest.rows)
        moves = tuple(Move(word) for word in self._moves_file.read_text().split())
        return FailedGame(name, problem, start, moves)

    def kill(self) -> None:
        """End the process, if there is one."""
        process = self._process
        if process is None:
            return
        self._process = None
        with suppress(OSError):  # it may have ended by itself
            os.kill(process.pid, _KILL)
        process.join()
        self._pipe.close()

    def _start_process(self) -> None:
        if not _FORKS:
            import_joblib(needed_by="timeout=")  # it brings the "loky" way to start a process
        context: Any = multiprocessing.get_context("fork" if _FORKS else "loky")
        self._pipe, childs_end = context.Pipe()
        process = context.Process(
            target=_play_games, args=(self._contest, childs_end, self._pipe, self._moves_file), daemon=True
        )
        process.start()
        self._process = process
        childs_end.close()
        self._pipe.recv()  # wait until it is ready, so that its start counts against no strategy


def _play_games(contest: Contest, pipe: Connection, parents_end: Connection, moves_file: Path) -> None:
    """In the child process: play each game that the parent asks for, and send it back."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # an interrupt is the parent's to handle
    parents_end.close()  # so that this process ends if its parent does

    with suppress(EOFError, OSError), moves_file.open("ab", buffering=0) as file:

        def write_move(move: Move) -> None:
            file.write(f"{move} ".encode())

        pipe.send("ready")
        while True:
            name, key = pipe.recv()
            game = contest.play(name, key, start_of(key, contest.rules, contest.rows), write_move)
            sys.stdout.flush()  # the process is killed, never left to exit
            pipe.send(game)
