"""Whether a learner's play is as good as an exercise's answer."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ..engine.moves import Move
from ..engine.position import Position, Status
from ..solver import solve
from .dead_ends import furthest
from .step import Step


class Finding(Enum):
    SOUND_SO_FAR = auto()
    THE_ANSWER = auto()
    #: Not the lesson's own moves, but as good.
    AS_GOOD = auto()
    NOT_ASKED_FOR = auto()
    LOSES = auto()
    CLEARS_LESS = auto()


WRONG = (Finding.NOT_ASKED_FOR, Finding.LOSES, Finding.CLEARS_LESS)


class Grade(NamedTuple):
    finding: Finding
    #: How many of the moves it took to decide.
    moves: int


def grade(step: Step, moves: tuple[Move, ...], positions: Sequence[Position]) -> Grade:
    """The verdict on the moves played so far in an exercise. `positions` has the start and one for each."""
    if moves and moves[0] in step.also:
        return Grade(Finding.THE_ANSWER, 1)
    shared = in_common(moves, step.moves)
    if shared == len(step.moves):
        return Grade(Finding.THE_ANSWER, shared)
    if shared == len(moves):
        return Grade(Finding.SOUND_SO_FAR, shared)
    if step.only:
        mistake: int | None = shared + 1
    else:
        end = _first(shared + 1, len(moves), lambda count: _is_complete(step, positions[count], count))
        mistake = _first(shared + 1, end or len(moves), lambda count: _is_worse(positions[count], step.end))
    if mistake is None:
        return Grade(Finding.AS_GOOD, end) if end else Grade(Finding.SOUND_SO_FAR, len(moves))
    if step.only and (step.verbatim or not _is_worse(positions[mistake], step.end)):
        return Grade(Finding.NOT_ASKED_FOR, mistake)
    return Grade(Finding.CLEARS_LESS if winnable(step.end) is False else Finding.LOSES, mistake)


def in_common(moves: Sequence[Move], line: Sequence[Move]) -> int:
    """How many moves follow the line from its start."""
    pairs = enumerate(zip(moves, line, strict=False))
    return next((at for at, (mine, theirs) in pairs if mine != theirs), min(len(moves), len(line)))


def throws_away(step: Step) -> Move | None:
    """The move of the step's own answer that loses a game that could be won, if one does."""
    if winnable(step.end) is not False or not winnable(step.position):
        return None
    positions = list(accumulate(step.moves, Position.after, initial=step.position))
    count = _first(1, len(step.moves), lambda count: winnable(positions[count]) is False)
    return step.moves[count - 1] if count else None


@lru_cache(maxsize=512)
def winnable(position: Position) -> bool | None:
    return solve(position).winnable


def _first(low: int, high: int, holds: Callable[[int], bool]) -> int | None:
    """The first count at which something holds that then holds for good. So a sound move costs one test."""
    if not holds(high):
        return None
    if low == high or not holds(high - 1):
        return high
    return low + bisect_left(range(low, high), True, key=holds)


def _is_worse(played: Position, expected: Position) -> bool:
    """A loss is worse than a win; of two losses, the one that leaves more cards. Doubt helps the learner."""
    if winnable(played) is not False:
        return False
    if winnable(expected) is not False:
        return True
    mine, theirs = furthest(played), furthest(expected)
    if mine and theirs:
        return mine.end.cards_left > theirs.end.cards_left
    return played.status is Status.LOST and played.cards_left > expected.cards_left


def _is_complete(step: Step, position: Position, count: int) -> bool:
    """One move answers for one move. A longer answer is matched by clearing as much of the pyramid."""
    end = step.end
    if position.status is not Status.PLAYING or end.status is Status.WON:
        return position.status is not Status.PLAYING or len(step.moves) == 1
    if len(step.moves) == 1 or end.cards_left == step.position.cards_left:
        return count >= len(step.moves)
    return position.cards_left <= end.cards_left
