"""Whether a learner's play is as good as an exercise's answer, by what the learner can see."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from ..coach.certainty import order_is_known
from ..coach.grades import Grade, grade_of
from ..coach.judge import judge_of
from ..coach.sequel import furthest_line
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..solver import solve
from .step import Step, positions_along


class Finding(Enum):
    """What the judge found of a learner's moves. The first three are no fault."""

    SOUND_SO_FAR = auto()
    THE_ANSWER = auto()
    #: Not the lesson's own moves, but as good.
    AS_GOOD = auto()
    NOT_ASKED_FOR = auto()
    #: In every order of the unseen cards.
    LOSES = auto()
    WORSE_CHANCE = auto()
    CLEARS_LESS = auto()


class Ruling(NamedTuple):
    """A finding, and the move at which it was reached."""

    finding: Finding
    #: How many of the moves it took to decide.
    move_count: int


def is_mistake(position: Position, move: Move) -> bool:
    """Return whether a move is graded an inaccuracy or worse. The order of unseen cards plays no part."""
    return _is_clearly_worse(position, move, None)


def judge_answer(step: Step, moves: tuple[Move, ...], positions: Sequence[Position]) -> Ruling:
    """Judge the moves played so far in an exercise. `positions` has the start, and then one for each move."""
    if moves and moves[0] in step.also:
        return Ruling(Finding.THE_ANSWER, 1)
    shared = count_in_common(moves, step.moves)
    if shared == len(step.moves):
        return Ruling(Finding.THE_ANSWER, shared)
    if shared == len(moves):
        return Ruling(Finding.SOUND_SO_FAR, shared)
    if step.only:
        fault = None if step.verbatim else _first_fault(step, moves[: shared + 1], positions, shared)
        return fault or Ruling(Finding.NOT_ASKED_FOR, shared + 1)
    complete_at = _first_count(
        shared + 1, len(moves), lambda count: _completes_answer(step, positions[count], count)
    )
    fault = _first_fault(step, moves[:complete_at], positions, shared)
    if fault:
        return fault
    if complete_at is None:
        return Ruling(Finding.SOUND_SO_FAR, len(moves))
    return Ruling(Finding.AS_GOOD, complete_at)


def count_in_common(moves: Sequence[Move], line: Sequence[Move]) -> int:
    """Return how many moves two lines share at their start."""
    count = 0
    for move, other in zip(moves, line, strict=False):
        if move != other:
            break
        count += 1
    return count


def losing_move_in_answer(step: Step) -> Move | None:
    """Return the move of an exercise's own answer that throws a win away, unless that is only bad luck."""
    if winnable(step.end) is not False or not winnable(step.position):
        return None
    positions = positions_along(step.position, step.moves)
    count = _first_count(1, len(step.moves), lambda count: winnable(positions[count]) is False) or 1
    before, move = positions[count - 1], step.moves[count - 1]
    return move if order_is_known(before) or is_mistake(before, move) else None


@lru_cache(maxsize=512)
def winnable(position: Position) -> bool | None:
    """Return whether a position can be won, or None if the solver could not tell."""
    return solve(position).winnable


def _first_fault(
    step: Step, moves: Sequence[Move], positions: Sequence[Position], shared: int
) -> Ruling | None:
    """Return the first fault after the `shared` moves of the answer, if there is one.

    The coach judges while the stock's order is hidden, and the solver once it is known.
    """
    index = shared
    while index < len(moves) and not order_is_known(positions[index]):
        position, move = positions[index], moves[index]
        rival = None
        if index == shared and is_mistake(position, step.moves[index]):
            rival = step.moves[index]  # where the lesson's own move is a mistake, it is enough to do as well
        if _is_clearly_worse(position, move, rival):
            always_loses = judge_of(position).exact_chance(move) == 0
            return Ruling(Finding.LOSES if always_loses else Finding.WORSE_CHANCE, index + 1)
        index += 1
    if index == len(moves):
        return None
    # A learner who left the answer before the cards were known is not blamed for how they fell.
    expected = step.end if index == shared else positions[index]
    count = _first_count(index + 1, len(moves), lambda count: _ends_worse(positions[count], expected))
    if count is None:
        return None
    return Ruling(Finding.CLEARS_LESS if winnable(expected) is False else Finding.LOSES, count)


@lru_cache(maxsize=512)
def _is_clearly_worse(position: Position, move: Move, rival: Move | None) -> bool:
    """Return whether a move is an inaccuracy or worse, beside its rival or else the coach's move."""
    return grade_of(judge_of(position), move, rival) is not Grade.GOOD


def _first_count(low: int, high: int, holds: Callable[[int], bool]) -> int | None:
    """Return the lowest count from `low` to `high` for which `holds` is true, or None if there is none.

    It is a binary search: once `holds` is true, it must be true for all higher counts.
    """
    # The last is tried first, so that a sound move costs one search.
    if not holds(high):
        return None
    if low == high or not holds(high - 1):
        return high
    return low + bisect_left(range(low, high), True, key=holds)


def _ends_worse(played: Position, expected: Position) -> bool:
    """Return whether `played` loses where `expected` does not, or leaves more cards. In doubt, no."""
    if winnable(played) is not False:
        return False
    if winnable(expected) is not False:
        return True
    played_line, expected_line = furthest_line(played), furthest_line(expected)
    if played_line and expected_line:
        return played_line.end.cards_left > expected_line.end.cards_left
    return played.status is Status.LOST and played.cards_left > expected.cards_left


def _completes_answer(step: Step, position: Position, count: int) -> bool:
    """Return whether `count` moves that lead to `position` have gone as far as the exercise's answer."""
    if position.status is not Status.PLAYING or len(step.moves) == 1:
        return True
    if step.end.status is Status.WON:
        return False
    if step.end.cards_left == step.position.cards_left:
        return count >= len(step.moves)
    return position.cards_left <= step.end.cards_left
