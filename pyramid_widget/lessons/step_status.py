"""How a step stands after some moves. It depends on the moves alone."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ..coach.sequel import furthest_line
from ..engine.moves import Move
from ..engine.position import Position
from .judge import Finding, count_in_common, judge_answer
from .step import Step, positions_along
from .work import StepPlay


class State(StrEnum):
    """What a tutorial's step is doing."""

    EXPLAINING = "explaining"
    SHOWING = "showing moves"
    YOUR_MOVE = "your move"
    RIGHT = "right"
    WRONG = "wrong"
    FREE = "playing freely"


class StepStatus(NamedTuple):
    """How a step stands: its state, its verdict, and the moves on the table (`own_moves`, then `shown`)."""

    state: State
    #: The step's position, and then the one after each move.
    positions: Sequence[Position] = ()
    own_moves: tuple[Move, ...] = ()
    #: Of an example, an answer or the play-out of a wrong answer: the moves so far, and those to come.
    shown: tuple[Move, ...] = ()
    pending: tuple[Move, ...] = ()
    #: How many of the moves the step has a use for. With any more, the learner has played on.
    used_count: int = 0
    finding: Finding | None = None

    @property
    def judged_moves(self) -> tuple[Move, ...]:
        """The moves that were found right or wrong; none if there is no verdict."""
        return self.own_moves[: self.used_count] if self.state in (State.RIGHT, State.WRONG) else ()

    @property
    def sound_moves(self) -> tuple[Move, ...]:
        """The learner's moves, without a wrong one."""
        return self.own_moves[:-1] if self.state is State.WRONG else self.own_moves


def status_of_step(step: Step, play: StepPlay, positions: Sequence[Position] = ()) -> StepStatus:
    """Return how a step stands after `play`. Give the `positions` of its moves to save replaying them."""
    if play.free:
        return StepStatus(State.FREE, own_moves=play.free_game)
    moves = play.moves
    positions = positions or positions_along(step.position, moves)
    if step.kind != "ask" or play.shown:
        count = count_in_common(moves, step.moves)
        pending = step.moves[count:] if count == len(moves) else ()
        state = State.SHOWING if pending else State.EXPLAINING
        return StepStatus(state, positions, shown=moves, pending=pending, used_count=count)
    finding, count = judge_answer(step, moves, positions)
    if finding is Finding.SOUND_SO_FAR:
        return StepStatus(State.YOUR_MOVE, positions, moves, used_count=len(moves), finding=finding)
    if finding in (Finding.THE_ANSWER, Finding.AS_GOOD):
        return StepStatus(State.RIGHT, positions, moves, used_count=count, finding=finding)
    own_moves, shown = moves[:count], moves[count:]
    play_out = _play_out(finding, positions[count])
    followed = count_in_common(shown, play_out)
    pending = play_out[followed:] if followed == len(shown) else ()
    return StepStatus(State.WRONG, positions, own_moves, shown, pending, count + followed, finding)


def _play_out(finding: Finding, position: Position) -> tuple[Move, ...]:
    """Return the best play after a wrong move, if that shows what is wrong with it."""
    if finding not in (Finding.LOSES, Finding.CLEARS_LESS):
        return ()
    line = furthest_line(position)
    return line.moves if line else ()
