"""One move of a strategy that someone is watching: what it chose, and what it printed meanwhile."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from functools import partial
from typing import NamedTuple, TextIO

from ..engine.errors import counted
from ..engine.moves import Move
from ..engine.position import Position
from .functions import Strategy
from .referee import Misplay, ask_for_move
from .time_limit import TimeIsUp, call_within
from .tracebacks import own_lines_of

#: How much is kept of what one move prints.
_MOST_CHARACTERS = 2_000
_MOST_LINES = 40


class Printed(NamedTuple):
    """The start of what was printed, and how many more characters there were."""

    text: str = ""
    left_out: int = 0

    def __str__(self) -> str:
        return (
            f"{self.text}\n… and {counted(self.left_out, 'more character')}" if self.left_out else self.text
        )


class Turn(NamedTuple):
    """A strategy's answer in one position: its move, or else what it did wrong."""

    answer: Move | Misplay
    printed: Printed


def take_turn(
    strategy: Strategy,
    position: Position,
    seed: int,
    idle_passes: int,
    seconds: float | None = None,
    *,
    on_interrupt: Callable[[Turn], None] | None = None,
) -> Turn:
    """Ask a strategy once for its move, and keep what it prints. It may take so many `seconds`.

    An interrupt is passed on, after `on_interrupt` has been told where the strategy was.
    """
    ask = partial(ask_for_move, strategy, position, seed, idle_passes)
    answer: Move | Misplay
    with _keeping_prints() as page:
        try:
            answer = ask() if seconds is None else call_within(seconds, ask)
        except Misplay as misplay:
            answer = misplay
        except TimeIsUp as late:
            problem = f"was stopped after {seconds:g} s with no move. Does a loop never end?"
            answer = Misplay(f"{problem} If it is only slow, give a longer timeout.", lines=late.lines)
        except KeyboardInterrupt as interrupt:
            if on_interrupt:
                on_interrupt(Turn(Misplay("was interrupted.", lines=own_lines_of(interrupt)), page.printed()))
            raise
    return Turn(answer, page.printed())


class _Page:
    """What a strategy has printed. Past a limit, it is only counted."""

    def __init__(self) -> None:
        self._start = ""
        self._length = 0

    def add(self, text: str) -> None:
        self._start += text[: _MOST_CHARACTERS - len(self._start)]
        self._length += len(text)

    def printed(self) -> Printed:
        kept = "".join(self._start.splitlines(keepends=True)[:_MOST_LINES])
        # Half of a surrogate pair can be printed, but not sent to a browser.
        return Printed(kept.rstrip().encode(errors="replace").decode(), self._length - len(kept))


#: The page of the strategy that is running in this thread, if one is.
_open_page: ContextVar[_Page | None] = ContextVar("page", default=None)


class _Stream(io.TextIOBase):
    """Writes a strategy's text to its page. A cell that runs meanwhile, in another thread, prints as ever."""

    def __init__(self, usual: TextIO) -> None:
        self._usual = usual

    def write(self, text: str) -> int:
        page = _open_page.get()
        if page is None:
            return self._usual.write(text)
        page.add(text)
        return len(text)


@contextmanager
def _keeping_prints() -> Iterator[_Page]:
    page = _Page()
    token = _open_page.set(page)
    try:
        with redirect_stdout(_Stream(sys.stdout)), redirect_stderr(_Stream(sys.stderr)):
            yield page
    finally:
        _open_page.reset(token)
