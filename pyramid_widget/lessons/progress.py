"""A learner's work on one lesson, in a form that can be stored and that outlives edits to the lesson."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..engine.game import Game
from ..engine.moves import Move
from .step import Step


class Progress(NamedTuple):
    """`answered` holds the keys of exercises. `place` is JSON: the open step, and how each step was left."""

    finished: bool = False
    answered: frozenset[str] = frozenset()
    place: str = ""

    def merged(self, later: "Progress") -> "Progress":
        """Answers add up, and a finished lesson stays so. The later place stands."""
        return Progress(
            self.finished or later.finished, self.answered | later.answered, later.place or self.place
        )


class Spot(NamedTuple):
    """How a step was left. Moves are from the step's position."""

    moves: tuple[Move, ...] = ()
    #: Whether `moves` are those of an answer that was being shown.
    shown: bool = False
    #: The learner's game in free play, and whether it was on the table.
    free_game: tuple[Move, ...] = ()
    free: bool = False


@dataclass
class Work:
    """What a learner has done in a lesson, by the index of each step."""

    index: int = 0
    reached_end: bool = False
    answered: set[int] = field(default_factory=set)
    #: The answered exercises whose answer was shown, and never played by the learner.
    revealed: set[int] = field(default_factory=set)
    #: Whether each exercise was right at the first try.
    results: dict[int, bool] = field(default_factory=dict)
    spots: dict[int, Spot] = field(default_factory=dict)
    #: Whether the step that was open is no longer in the lesson.
    displaced: bool = False
    #: Whether the lesson was started again, so that the answers from before then do not stand.
    again: bool = False

    def take_changes(self, before: "Work", after: "Work") -> None:
        """Take in what another view of the lesson changed, step by step, and nothing that it left alone."""
        for at in before.spots.keys() | after.spots.keys():
            if (spot := after.spots.get(at, Spot())) != before.spots.get(at, Spot()):
                self.spots[at] = spot
        solved = (self.answered - self.revealed) | (after.answered - after.revealed) - (
            before.answered - before.revealed
        )
        self.answered |= after.answered - before.answered | solved
        self.revealed = self.answered - solved
        self.results = {
            at: right for at, right in after.results.items() if at not in before.results
        } | self.results
        self.index, self.reached_end = after.index, self.reached_end or after.reached_end

    def unanswered(self, steps: Sequence[Step]) -> list[int]:
        return [at for at, step in enumerate(steps) if step.kind == "ask" and at not in self.answered]

    def finished(self, steps: Sequence[Step]) -> bool:
        return self.reached_end and not self.unanswered(steps)


def write_work(work: Work, steps: Sequence[Step]) -> Progress:
    place = {
        "step": _name(steps, work.index),
        "reached_end": work.reached_end,
        "results": {steps[at].key: solved for at, solved in sorted(work.results.items())},
        "revealed": sorted(steps[at].key for at in work.revealed),
        # For a gradebook, which may not have the lesson.
        "exercises": [step.key for step in steps if step.kind == "ask"],
        **({"answered": sorted(steps[at].key for at in work.answered)} if work.again else {}),
        "spots": [
            [_name(steps, at), " ".join(spot.moves), spot.shown, " ".join(spot.free_game), spot.free]
            for at, spot in sorted(work.spots.items())
            if any(spot)
        ],
    }
    return Progress(work.finished(steps), frozenset(steps[at].key for at in work.answered), json.dumps(place))


def read_work(progress: Progress, steps: Sequence[Step]) -> Work:
    """As much as still fits the lesson. A place may come from a stranger's file, so it is not trusted."""
    work = Work(answered={at for at, step in enumerate(steps) if step.key in progress.answered})
    if progress.place:
        index = None
        with suppress(ValueError, TypeError, LookupError, AttributeError, RecursionError):
            index = _read_place(json.loads(progress.place), steps, work)
        work.displaced = index is None
        work.index = _after_the_answers(work, steps) if index is None else index
    return work


def _read_place(place: Mapping[str, Any], steps: Sequence[Step], work: Work) -> int | None:
    work.reached_end = place["reached_end"] is True
    if "answered" in place:
        work.again, work.answered = True, {at for at in work.answered if steps[at].key in place["answered"]}
    results = place["results"]
    work.results = {at: results[step.key] is True for at, step in enumerate(steps) if step.key in results}
    work.revealed = {at for at in work.answered if steps[at].key in place.get("revealed", ())}
    for name, moves, shown, free_game, free in place["spots"]:
        if (at := _find(steps, *name)) is not None:
            step = steps[at]
            work.spots[at] = Spot(_line(step, moves), shown is True, _line(step, free_game), free is True)
    return _find(steps, *place["step"])


def _name(steps: Sequence[Step], index: int) -> tuple[str, str, int]:
    return steps[index].key, steps[index].text_key, index


def _find(steps: Sequence[Step], key: str, words: str, index: int) -> int | None:
    """Steps that only talk about one table share a key, so their words tell them apart."""
    alike = [at for at, step in enumerate(steps) if step.key == key]
    if same := [at for at in alike if steps[at].text_key == words]:
        return min(same, key=lambda at: abs(at - index))
    if index in alike:  # reworded
        return index
    return alike[0] if len(alike) == 1 and steps[alike[0]].kind != "say" else None


def _after_the_answers(work: Work, steps: Sequence[Step]) -> int:
    """The step after the last answered exercise that comes before any unanswered one."""
    gap = min(work.unanswered(steps), default=len(steps) - 1)
    return max((at + 1 for at in work.answered if at < gap), default=0)


def _line(step: Step, moves: str) -> tuple[Move, ...]:
    game = Game(step.position)
    game.replay(moves.split())
    return game.moves
