"""Whether a learner's play is as good as an exercise's answer."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ..engine.cards import Card
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..solver import solve
from .dead_ends import furthest, why_stuck
from .prose import doing, told
from .step import Step


class Grade(NamedTuple):
    feedback: str
    complete: bool = False
    #: The index of the move that was wrong, if one was.
    mistake: int | None = None
    #: Moves that play a wrong answer out, and the cards that show why it fails.
    sequel: tuple[Move, ...] = ()
    stuck: tuple[Card, ...] = ()


def grade(step: Step, moves: tuple[Move, ...]) -> Grade:
    """The verdict on the moves played so far in an exercise."""
    if moves == step.moves[: len(moves)]:
        if moves == step.moves:
            return Grade(f"Right. {step.right}".rstrip(), complete=True)
        return Grade("Good so far. Keep going." if moves else "")
    positions = list(accumulate(moves, Position.after, initial=step.position))
    for count in range(1, len(moves) + 1):
        if moves[:count] == step.moves[:count]:
            if count == len(step.moves):
                return grade(step, step.moves)
        elif step.only or _is_worse(positions[count], step.end):
            verdict = _refute(step, moves[count - 1], positions[count])
            return verdict._replace(mistake=count - 1, sequel=verdict.sequel if count == len(moves) else ())
        elif _is_complete(step, positions[count], count):
            return Grade(_praise(step, positions[count]), complete=True)
    return Grade("Good so far. Keep going.")


@lru_cache(maxsize=512)
def _winnable(position: Position) -> bool | None:
    return solve(position).winnable


def _is_worse(played: Position, expected: Position) -> bool:
    """A loss is worse than a win; of two losses, the one that leaves more cards. Doubt helps the learner."""
    if _winnable(played) is not False:
        return False
    if _winnable(expected) is not False:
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


def _praise(step: Step, position: Position) -> str:
    if position.status is Status.WON and len(step.moves) > 1:
        return f"Right. {step.right}".rstrip()
    worth = {
        True: "Right: the game can still be won.",
        False: "Right: that is no worse, since this game is lost either way.",
        None: "Accepted: the solver found no fault in the time it had.",
    }[_winnable(position)]
    return f"{worth} The lesson plays {told(step.moves)}. {step.right}".rstrip()


def _refute(step: Step, move: Move, position: Position) -> Grade:
    if _winnable(position) is not False or (step.only and not _is_worse(position, step.end)):
        return Grade(f"{doing(move)} is legal, but it is not what this step asks for. {step.wrong}".rstrip())
    ending = furthest(position)
    reason, cards = why_stuck(position)
    result = "clears less" if _winnable(step.end) is False else "loses"
    feedback = f"{doing(move)} {result}. {reason} {step.wrong}".rstrip()
    return Grade(feedback, sequel=ending.moves if ending else (), stuck=cards)
