"""Whether a learner's play is as good as an exercise's answer, by what the learner can see."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ..coach.certainty import order_is_known
from ..coach.judge import clearly_worse, judge_of
from ..coach.sequel import furthest
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..solver import solve
from .step import Step


class Finding(Enum):
    SOUND_SO_FAR = auto()
    THE_ANSWER = auto()
    #: Not the lesson's own moves, but as good.
    AS_GOOD = auto()
    NOT_ASKED_FOR = auto()
    #: In every order of the unseen cards.
    LOSES = auto()
    WORSE_CHANCE = auto()
    CLEARS_LESS = auto()


WRONG = (Finding.NOT_ASKED_FOR, Finding.LOSES, Finding.WORSE_CHANCE, Finding.CLEARS_LESS)


class Ruling(NamedTuple):
    finding: Finding
    #: How many of the moves it took to decide.
    moves: int


def is_mistake(position: Position, move: Move) -> bool:
    """Whether a move is clearly worse than the coach's. The order of the unseen cards plays no part."""
    return _is_behind(position, move, None)


def rule_on(step: Step, moves: tuple[Move, ...], positions: Sequence[Position]) -> Ruling:
    """The verdict on the moves played so far in an exercise. `positions` has the start and one for each."""
    if moves and moves[0] in step.also:
        return Ruling(Finding.THE_ANSWER, 1)
    shared = in_common(moves, step.moves)
    if shared == len(step.moves):
        return Ruling(Finding.THE_ANSWER, shared)
    if shared == len(moves):
        return Ruling(Finding.SOUND_SO_FAR, shared)
    if step.only:
        fault = None if step.verbatim else _fault(step, moves[: shared + 1], positions, shared)
        return fault or Ruling(Finding.NOT_ASKED_FOR, shared + 1)
    end = _first(shared + 1, len(moves), lambda count: _is_complete(step, positions[count], count))
    sound = Ruling(Finding.AS_GOOD, end) if end else Ruling(Finding.SOUND_SO_FAR, len(moves))
    return _fault(step, moves[:end], positions, shared) or sound


def in_common(moves: Sequence[Move], line: Sequence[Move]) -> int:
    """How many moves follow the line from its start."""
    pairs = enumerate(zip(moves, line, strict=False))
    return next((at for at, (mine, theirs) in pairs if mine != theirs), min(len(moves), len(line)))


def throws_away(step: Step) -> Move | None:
    """The move of the step's own answer that loses a game that could be won, unless that is bad luck."""
    if winnable(step.end) is not False or not winnable(step.position):
        return None
    positions = list(accumulate(step.moves, Position.after, initial=step.position))
    count = _first(1, len(step.moves), lambda count: winnable(positions[count]) is False) or 1
    before, move = positions[count - 1], step.moves[count - 1]
    return move if order_is_known(before) or is_mistake(before, move) else None


@lru_cache(maxsize=512)
def winnable(position: Position) -> bool | None:
    return solve(position).winnable


def _fault(step: Step, moves: Sequence[Move], positions: Sequence[Position], shared: int) -> Ruling | None:
    """The first fault after the `shared` moves of the answer.

    The coach rules while the stock's order is hidden, and the solver once it is known.
    """
    at = shared
    while at < len(moves) and not order_is_known(positions[at]):
        here, move = positions[at], moves[at]
        # Where the lesson's own move is a mistake, it is enough to do as well.
        lenient = at == shared and is_mistake(here, step.moves[at])
        if _is_behind(here, move, step.moves[at] if lenient else None):
            return Ruling(Finding.LOSES if judge_of(here).sure(move) == 0 else Finding.WORSE_CHANCE, at + 1)
        at += 1
    # A learner who left the answer before the cards were known is not blamed for how they fell.
    target = step.end if at == shared else positions[at]
    if at == len(moves) or not (
        count := _first(at + 1, len(moves), lambda n: _is_worse(positions[n], target))
    ):
        return None
    return Ruling(Finding.CLEARS_LESS if winnable(target) is False else Finding.LOSES, count)


@lru_cache(maxsize=512)
def _is_behind(position: Position, move: Move, rival: Move | None) -> bool:
    judge = judge_of(position)
    return move is not rival and clearly_worse(judge, move, rival or judge.best)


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
