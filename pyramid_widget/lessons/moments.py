"""What the learner sees in a step after some moves. It depends on those moves alone."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

from ..engine.moves import Move
from ..engine.position import Position
from . import remarks
from .dead_ends import furthest
from .grading import WRONG, Finding, Grade, grade, in_common
from .remarks import Remark
from .step import Step


class State(StrEnum):
    EXPLAINING = "explaining"
    SHOWING = "showing moves"
    YOUR_MOVE = "your move"
    RIGHT = "right"
    WRONG = "wrong"
    FREE = "playing freely"


class Moment(NamedTuple):
    state: State
    remark: Remark
    #: How many of the moves are the learner's own, and how many the step has a use for.
    own: int
    reach: int
    pending: tuple[Move, ...] = ()


def moment_of(step: Step, moves: tuple[Move, ...], shown: bool, positions: Sequence[Position] = ()) -> Moment:
    """`shown` is whether the answer was asked for. `positions`, if at hand, are the moves' and the start."""
    positions = positions or list(accumulate(moves, Position.after, initial=step.position))
    if step.kind != "ask" or shown:
        return _example(step, moves, positions)
    verdict = grade(step, moves, positions)
    if verdict.finding in WRONG:
        return _wrong(step, verdict, moves, positions)
    if verdict.finding is Finding.SOUND_SO_FAR:
        return Moment(
            State.YOUR_MOVE, remarks.encouragement(step) if moves else Remark(), len(moves), len(moves)
        )
    praise = remarks.praise(step, verdict.finding, positions[verdict.moves])
    return Moment(State.RIGHT, praise, len(moves), verdict.moves)


def _example(step: Step, moves: tuple[Move, ...], positions: Sequence[Position]) -> Moment:
    count, total = in_common(moves, step.moves), len(step.moves)
    remark = remarks.commentary(count, total, moves[count - 1], positions[count]) if count else Remark()
    if step.kind == "ask":
        remark = remarks.solution(step, remark if total > 1 else Remark())
    pending = step.moves[count:] if count == len(moves) else ()
    return Moment(State.SHOWING if pending else State.EXPLAINING, remark, 0, count, pending)


def _wrong(step: Step, verdict: Grade, moves: tuple[Move, ...], positions: Sequence[Position]) -> Moment:
    """The wrong move, then as much of its play-out as `moves` has."""
    finding, own = verdict
    ending = None if finding is Finding.NOT_ASKED_FOR else furthest(positions[own])
    sequel = ending.moves if ending else ()
    count = in_common(moves[own:], sequel)
    pending = sequel[count:] if own + count == len(moves) else ()
    move = moves[own - 1]
    if own == len(moves) or finding is Finding.NOT_ASKED_FOR:
        remark = remarks.refutation(step, finding, move, positions[own - 1])
    elif pending:
        progress = remarks.commentary(count, len(sequel), moves[-1], positions[-1])
        remark = remarks.sequel(step, finding, move, progress)
    else:
        remark = remarks.dead_end(step, finding, move, positions[-1])
    return Moment(State.WRONG, remark, own, own + count, pending)
