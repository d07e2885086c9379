"""The one rule for marks and for "finished". The course and the gradebook both call `progress_of`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from .lesson import Lesson
from .work import Event, Work, exercise_ids


class Mark(StrEnum):
    """How an exercise went."""

    NOT_TRIED = "not tried"
    #: The first answer was right, and nothing had given it away.
    RIGHT_FIRST_TIME = "right first time"
    #: The first answer was wrong, with or without help.
    MISSED = "missed"
    #: The first answer was right but had been given away, or the answer was shown and then played.
    HELPED = "helped"
    #: The answer was shown, and the learner has never played it.
    ONLY_SHOWN = "only shown"


class Progress(NamedTuple):
    """How far a learner has got with a lesson or a puzzle. Exercises are known by their ids."""

    #: Whether the last step has been reached, with every exercise answered.
    finished: bool
    #: The mark of each of the lesson's exercises, in order.
    marks: Mapping[str, Mark]
    #: The exercises that have been answered rightly in the end, or whose answer was shown.
    answered: frozenset[str]

    @property
    def right_first_time(self) -> int:
        """How many exercises were right at the first try, with no help."""
        return list(self.marks.values()).count(Mark.RIGHT_FIRST_TIME)


def progress_of(work: Work) -> Progress:
    """Return the marks for a learner's work, and whether the lesson is finished.

    >>> events = [("a", Event.RIGHT), ("b", Event.HELPED), ("b", Event.RIGHT)]
    >>> progress = progress_of(Work(("a", "b"), events, reached_end=True))
    >>> progress.finished, progress.right_first_time
    (True, 1)
    """
    events: dict[str, list[Event]] = {exercise: [] for exercise in work.exercises}
    for exercise, event in work.events:
        if exercise in events:
            events[exercise].append(event)
    marks = {exercise: _mark(events[exercise]) for exercise in events}
    answered = frozenset(exercise for exercise in events if _is_answered(events[exercise]))
    finished = work.ticked or (work.reached_end and len(answered) == len(events))
    return Progress(finished, marks, answered)


class Marksheet:
    """The marks in an open lesson, by the index of each exercise's step. It adds events to the work."""

    def __init__(self, lesson: Lesson, work: Work) -> None:
        self._lesson, self._work = lesson, work

    @property
    def finished(self) -> bool:
        return self.progress.finished

    @property
    def marks(self) -> dict[int, Mark]:
        marks = self.progress.marks
        return {index: marks[exercise] for index, exercise in self._ids().items()}

    @property
    def results(self) -> dict[int, bool]:
        """Whether each exercise that has been tried was right at the first try."""
        tried = {index: mark for index, mark in self.marks.items() if mark is not Mark.NOT_TRIED}
        return {index: mark is Mark.RIGHT_FIRST_TIME for index, mark in tried.items()}

    @property
    def unanswered(self) -> list[int]:
        answered = self.progress.answered
        return [index for index, exercise in self._ids().items() if exercise not in answered]

    def add(self, index: int, event: Event) -> None:
        """Note what happened to an exercise, unless that has happened to it before."""
        entry = (self._ids()[index], event)
        if entry not in self._work.events:
            self._work.events.append(entry)

    def add_help(self, indexes: Iterable[int]) -> None:
        """Note that these steps were given away, if they are exercises that have yet to be tried."""
        marks = self.marks
        for index in indexes:
            if marks.get(index) is Mark.NOT_TRIED:
                self.add(index, Event.HELPED)

    # Both are worked out anew, since a notebook can add steps to a lesson that is open.

    def _ids(self) -> dict[int, str]:
        steps = self._lesson.steps
        indexes = [index for index, step in enumerate(steps) if step.kind == "ask"]
        return dict(zip(indexes, exercise_ids(steps), strict=True))

    @property
    def progress(self) -> Progress:
        return progress_of(replace(self._work, exercises=exercise_ids(self._lesson.steps)))


def _is_answered(events: Sequence[Event]) -> bool:
    return Event.RIGHT in events or Event.SHOWN in events


def _mark(events: Sequence[Event]) -> Mark:
    """Return the mark for what happened to one exercise, oldest first."""
    tries = [event for event in events if event is not Event.HELPED]
    if not tries:
        return Mark.NOT_TRIED
    if events[0] is Event.RIGHT:
        return Mark.RIGHT_FIRST_TIME
    if Event.SHOWN in tries and Event.RIGHT not in tries:
        return Mark.ONLY_SHOWN
    return Mark.MISSED if tries[0] is Event.WRONG else Mark.HELPED
