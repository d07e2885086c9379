"""The exercises in what `check` is given."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from ...engine.errors import PyramidError, quote
from ...engine.game import Game, HasPosition
from ...engine.position import Position
from ...strategies import coach
from ...strategies.referee import moves_from_choices, play_out
from ..catalogue import get
from ..lesson import Lesson
from ..step import Step, StepTexts

#: A lesson or a built-in one's name, a puzzle, or a position. A Game stands for its position.
Source = Lesson | str | Position | Game
_MOST_SOURCES = 1_000


class Exercise(NamedTuple):
    """A step of a lesson that asks for moves."""

    title: str
    lesson: Lesson
    step_index: int


class _GameFromHere(Lesson):
    """A lesson of one exercise: to play a position to its end, no worse than the coach does."""

    def __init__(self, position: Position) -> None:
        super().__init__("Position")
        _end, choices, _move_count = play_out(coach, position, seed=0)
        self._append(Step("ask", StepTexts(""), position, moves_from_choices(position, choices)))


def read_exercises(given: Source | Iterable[Source]) -> list[Exercise]:
    """Return every exercise, in order. Raise if anything that was given has none."""
    is_a_list = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)
    sources = list(islice(given, _MOST_SOURCES + 1)) if is_a_list else [given]  # type: ignore[arg-type]
    if not 0 < len(sources) <= _MOST_SOURCES:
        raise PyramidError(f"Give 1 to {_MOST_SOURCES:,} lessons, puzzles or positions to check.")
    exercises = []
    for number, source in enumerate(sources, 1):
        if isinstance(source, Lesson | str):
            exercises += _exercises_of(get(source) if isinstance(source, str) else source)
        else:
            title = f"Position {number}" if len(sources) > 1 else "Position"
            exercises.append(Exercise(title, _GameFromHere(_playable_position(source, title)), 0))
    return exercises


def _exercises_of(lesson: Lesson) -> list[Exercise]:
    title = lesson.title.rstrip("?!.")  # a comma follows it
    exercises = [
        Exercise(f"{title}, step {index + 1}", lesson, index)
        for index, step in enumerate(lesson.steps)
        if step.kind == "ask"
    ]
    if not exercises:
        raise PyramidError(f"{quote(lesson.title)} has no exercise to check. Add one with ask().")
    return exercises


def _playable_position(source: object, title: str) -> Position:
    """Return the source's position. Raise if it has none, or if its game is over."""
    position = source.position if isinstance(source, HasPosition) else source
    if not isinstance(position, Position):
        raise PyramidError(
            f'{quote(source)} is not an exercise. Give a lesson or its name, such as "scarce", a puzzle, a '
            "position, such as Game(deal=7).position, or a list of them."
        )
    if not position.legal_moves:
        raise PyramidError(
            f"{title} has no move to check: its game is {position.status}. Give an earlier one."
        )
    if position.unknown:
        raise PyramidError("A followed game cannot be played out until its whole stock has been seen.")
    return position
