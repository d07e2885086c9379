"""Calling a function that may never return, in this process, on any thread and in any Python."""

import inspect
import math
import sys
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import ContextVar, copy_context
from functools import partial
from numbers import Real
from threading import Thread
from types import FrameType
from typing import Any, TypeVar

from ..engine.errors import PyramidError, quote
from .tracebacks import own_lines, own_lines_of

_Answer = TypeVar("_Answer")

_MOST_SECONDS = 86_400
_SECONDS_TO_STOP = 0.5
#: Their loops end, and are not worth slowing. A browser's `sleep` that is stopped inside them never wakes.
_NEVER_STOPPED = {"pyramid_widget", "pyodide", "_pyodide", *sys.stdlib_module_names}
#: When the function that is running in this thread must have returned.
_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


class TimeIsUp(Exception):
    """A function did not return in time. `lines` are those of the user's code that it was running."""

    def __init__(self, lines: str) -> None:
        self.lines = lines


class _Stop(BaseException):
    """It is raised inside the function, where `except Exception` does not catch it."""

    def __del__(self) -> None:
        """If a bare `except` has swallowed this, raise another at each line until one gets out."""
        here = inspect.currentframe()
        catcher = here.f_back if here else None
        if catcher and time.monotonic() > _deadline.get():
            catcher.f_trace = _trace_call(catcher, "call", None)
            sys.settrace(_trace_call)


def checked_timeout(timeout: float | None, of_what: str) -> float | None:
    """Return the seconds that "a game" or "a move" may take, or None for no limit."""
    if timeout is None:
        return None
    is_number = isinstance(timeout, Real) and not isinstance(timeout, bool)
    if not is_number or not 0 < float(timeout) <= _MOST_SECONDS:
        raise PyramidError(
            f"timeout is the seconds that {of_what} may take, above 0 and at most {_MOST_SECONDS:,}, "
            f"not {quote(timeout)}. Give None for no limit."
        )
    return float(timeout)


def call_within(seconds: float, function: Callable[[], _Answer]) -> _Answer:
    """Return `function()`, or stop it and raise TimeIsUp once it has run for so many seconds."""
    context = copy_context()
    context.run(_deadline.set, time.monotonic() + seconds)
    call = partial(context.run, function)
    return _call_traced(call) if sys.platform == "emscripten" else _call_in_a_thread(call, seconds)


def _call_in_a_thread(function: Callable[[], _Answer], seconds: float) -> _Answer:
    """Run the function at full speed in a thread. One that is blocked, as by `sleep`, is left behind."""
    answer: Future[_Answer] = Future()

    def work() -> None:
        with suppress(_Stop):
            try:
                answer.set_result(function())
            except (Exception, SystemExit, KeyboardInterrupt) as error:
                answer.set_exception(error)

    thread = Thread(target=work, daemon=True)
    thread.start()
    try:
        thread.join(seconds)
        frame = sys._current_frames().get(thread.ident or 0)
        if not answer.done():
            raise TimeIsUp(own_lines(traceback.extract_stack(frame)) if frame else "")
    finally:  # also after an interrupt
        if not answer.done():
            _stop(thread)
    return answer.result()


def _stop(thread: Thread) -> None:
    """Raise _Stop in a thread, as soon as it next runs Python code."""
    import ctypes  # late: a browser's Python need not have it

    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(_Stop))
    thread.join(_SECONDS_TO_STOP)


def _call_traced(function: Callable[[], _Answer]) -> _Answer:
    """Run the function here, and look at the clock before each line. That is slower, but needs no thread."""
    earlier_tracer = sys.gettrace()
    sys.settrace(_trace_call)
    try:
        return function()
    except _Stop as stop:
        raise TimeIsUp(own_lines_of(stop)) from None
    finally:
        sys.settrace(earlier_tracer)


def _trace_call(frame: FrameType, event: str, argument: object) -> Any:
    if frame.f_globals.get("__name__", "").partition(".")[0] in _NEVER_STOPPED:
        return None
    frame.f_trace_opcodes = sys.version_info < (3, 12)  # which sees no new line in `while True: pass`
    return _trace_line


def _trace_line(frame: FrameType, event: str, argument: object) -> Any:
    if event in ("line", "opcode") and time.monotonic() > _deadline.get():
        raise _Stop
    return _trace_line
