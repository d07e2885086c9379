"""What a profile keeps of one learner's work on one lesson. It outlives edits to the lesson."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.moves import Move
from ..language import ENGLISH, speaking
from .step import Step, digest


class Event(StrEnum):
    """What can happen to an exercise. Profiles hold the values."""

    #: The learner's own answer was judged.
    RIGHT = "right"
    WRONG = "wrong"
    #: The learner asked to be shown the answer.
    SHOWN = "shown"
    #: The board gave the answer away by other means, such as a hint.
    HELPED = "helped"


class StepId(NamedTuple):
    """Enough to find a step again after its lesson was edited."""

    key: str
    text_key: str
    step_index: int


class StepPlay(NamedTuple):
    """What has been played in a step, from its position."""

    moves: tuple[Move, ...] = ()
    #: Whether `moves` are those of an answer that is being shown.
    shown: bool = False
    #: The learner's game in free play, and whether it is on the table.
    free_game: tuple[Move, ...] = ()
    free: bool = False


@dataclass
class Work:
    """One learner's work on one lesson. `marking.progress_of` works out the marks from it."""

    #: The ids of the lesson's exercises, as they were when the learner last opened it.
    exercises: tuple[str, ...] = ()
    #: Each is an exercise's id and what happened to it, oldest first.
    events: list[tuple[str, Event]] = field(default_factory=list)
    reached_end: bool = False
    #: Whether a program declared it finished, as `Tutorial(done=...)` does.
    ticked: bool = False
    open_step: StepId | None = None
    #: The latest is last.
    plays: dict[StepId, StepPlay] = field(default_factory=dict)
    #: The time of its latest row in a profile.
    saved_at: int = field(default=0, compare=False)

    def copy(self) -> "Work":
        return replace(self, events=list(self.events), plays=dict(self.plays))


def exercise_ids(steps: Iterable[Step]) -> tuple[str, ...]:
    """Return an id for each exercise among the steps. It survives new words, new steps and a new order."""
    return numbered_keys(step.key for step in steps if step.kind == "ask")


def numbered_keys(keys: Iterable[str]) -> tuple[str, ...]:
    """Return the keys with a number on each repeat, since a lesson may set one exercise twice.

    >>> numbered_keys(["a", "b", "a"])
    ('a', 'b', 'a#2')
    """
    counts = Counter[str]()
    ids = []
    for key in keys:
        counts[key] += 1
        ids.append(key if counts[key] == 1 else f"{key}#{counts[key]}")
    return tuple(ids)


def step_id(steps: Sequence[Step], index: int) -> StepId:
    return StepId(steps[index].key, _text_key(steps[index]), index)


def _text_key(step: Step) -> str:
    """Return a digest of a step's text, which is the same in every language."""
    with speaking(ENGLISH):
        return digest(step.text)


def find_step(steps: Sequence[Step], wanted: StepId) -> int | None:
    """Return the index that a step has now, or None if it has gone."""
    old_index = wanted.step_index
    # Steps that only talk about one table share a key, so their words tell them apart.
    same_key = [index for index, step in enumerate(steps) if step.key == wanted.key]
    same_words = [index for index in same_key if _text_key(steps[index]) == wanted.text_key]
    if same_words:
        return min(same_words, key=lambda index: abs(index - old_index))
    if old_index in same_key:
        return old_index
    if len(same_key) == 1 and steps[same_key[0]].kind != "say":
        return same_key[0]
    return None


def fitted(work: Work, steps: Sequence[Step]) -> Work:
    """Return a copy of the work that matches the lesson's present steps, which may have been edited.

    Moves are left out if their step has gone, or if they are not legal in it.
    """
    plays = {}
    for old_id, play in work.plays.items():
        index = find_step(steps, old_id)
        if index is not None and _is_legal(play, steps[index]):
            plays[step_id(steps, index)] = play
    return replace(work.copy(), exercises=exercise_ids(steps), plays=plays)


def _is_legal(play: StepPlay, step: Step) -> bool:
    """Return whether the moves can be played. They may come from a stranger's file."""
    try:
        Game(step.position).replay(play.moves)
        Game(step.position).replay(play.free_game)
    except PyramidError:
        return False
    return True
