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
from ..engine.position import Position
from ..extras import import_extra
from .contest import Contest, Failure, Round
from .scoresheet import DealKey, Played, deal_of

#: Elsewhere forking is unsafe or unknown, and joblib's loky sends the strategies to a new Python.
_FORKS = sys.platform == "linux"
_KILL = getattr(signal, "SIGKILL", signal.SIGTERM)  # Windows has only the second, and it is as sure


def timed_rounds(
    contest: Contest, deals: Sequence[DealKey], workers: int, seconds: float
) -> Generator[Round, None, None]:
    """What `contest.play_all` gives for each deal, with a failure for a game that takes too long."""
    folder = TemporaryDirectory(ignore_cleanup_errors=True)
    seats = [_Seat(contest, seconds, Path(folder.name, str(number))) for number in range(workers)]
    try:
        for at in range(0, len(deals), workers):
            few = list(zip(seats, deals[at : at + workers], strict=False))
            rounds: list[Round] = [{} for _ in few]
            for name in [name for name, playing in contest.playing.items() if playing]:
                for seat, deal in few:
                    seat.start(name, deal)
                for (seat, deal), games in zip(few, rounds, strict=True):
                    games[name] = seat.finish(name, deal)
            yield from rounds
    finally:
        for seat in seats:
            seat.close()
        folder.cleanup()


class _Seat:
    """A process that plays one game at a time, and is replaced when it must be stopped."""

    def __init__(self, contest: Contest, seconds: float, trail: Path) -> None:
        """The process writes each move to the file `trail`, which is all that is left of a stopped game."""
        self._contest, self._seconds, self._trail = contest, seconds, trail
        self._process: Any = None

    def start(self, name: str, deal: DealKey) -> None:
        if self._process is None:
            self._open()
        self._trail.write_bytes(b"")
        self._pipe.send((name, deal))
        self._deadline = time.monotonic() + self._seconds

    def finish(self, name: str, deal: DealKey) -> Played | Failure:
        try:
            if self._pipe.poll(max(0, self._deadline - time.monotonic())):
                game: Played | Failure = self._pipe.recv()
                return game
            deed = f"was stopped: the game took more than {self._seconds:g} s."
        except (EOFError, OSError):
            deed = "crashed Python, or ended it."
        self.close()
        moves = map(Move, self._trail.read_text().split())
        return self._contest.failure(name, deal_of(deal, self._contest.rows), deed, moves)

    def close(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError):  # it may have ended by itself
                os.kill(process.pid, _KILL)
            process.join()
            self._pipe.close()

    def _open(self) -> None:
        if not _FORKS:
            import_extra(
                "joblib", extra="parallel", needed_by="timeout="
            )  # it brings the "loky" way to start a process
        context: Any = multiprocessing.get_context("fork" if _FORKS else "loky")
        self._pipe, far_end = context.Pipe()
        process = context.Process(
            target=_serve, args=(self._contest, far_end, self._pipe, self._trail), daemon=True
        )
        process.start()
        self._process = process
        far_end.close()
        self._pipe.recv()  # the time that it takes to start is no strategy's


def _serve(contest: Contest, pipe: Connection, parents_end: Connection, trail: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # an interrupt is the parent's to handle
    parents_end.close()  # so that this process ends if its parent does

    with suppress(EOFError, OSError), trail.open("ab", buffering=0) as file:

        def tell(move: Move) -> None:
            file.write(f"{move} ".encode())

        pipe.send(None)
        while True:
            name, key = pipe.recv()
            deal = deal_of(key, contest.rows)
            game = contest.play(name, deal, Position.start(deal, contest.rules), tell)
            sys.stdout.flush()  # the process is killed, never left to exit
            pipe.send(game)
