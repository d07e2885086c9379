"""Giving a message to an `assert value` that has none. Outside pytest, a grader shows nothing else."""

import dis
import traceback
from functools import partial
from types import FrameType

from ...strategies.tracebacks import own_lines

#: Instructions that some versions of Python put around a jump, and that decide nothing.
_FILLERS = ("TO_BOOL", "NOT_TAKEN", "EXTENDED_ARG", "NOP")


def is_in_bare_assert(frame: FrameType) -> bool:
    """Return whether a frame is testing a value, and will raise an empty AssertionError if that is false.

    It reads the frame's instructions, since a grader's cell may have no source to read.
    """
    code = [each for each in dis.get_instructions(frame.f_code) if each.opname not in _FILLERS]

    def starting_at(offset: int) -> list[dis.Instruction]:
        return [each for each in code if each.offset >= offset]

    jump, *following = starting_at(frame.f_lasti)
    if not jump.opname.startswith("POP_JUMP"):
        return False
    if_false = starting_at(jump.argval) if jump.opname.endswith("IF_FALSE") else following
    if len(if_false) < 2:
        return False
    load, then = if_false[:2]
    loads_the_error = load.opname == "LOAD_ASSERTION_ERROR" or (
        load.opname == "LOAD_COMMON_CONSTANT" and load.argrepr == "AssertionError"
    )
    return loads_the_error and then.opname == "RAISE_VARARGS"


def assertion_error(message: str, frame: FrameType) -> AssertionError:
    """Return the error for a failed assert in this frame. A notebook shows that line, and none of ours."""
    error = AssertionError(message)
    shown = f"{own_lines(traceback.extract_stack(frame, limit=1))}\nAssertionError: {message}"
    vars(error)["_render_traceback_"] = partial(str.splitlines, shown)
    return error
