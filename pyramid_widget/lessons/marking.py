"""The one rule for marks and for "finished". The course and the gradebook both call `progress_of`."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from .work import Event, Work


class Mark(StrEnum):
    """How an exercise went."""

    NOT_TRIED = "not tried"
    #: The first answer was right, and nothing had given it away.
    RIGHT_FIRST_TIME = "right first time"
    #: The first answer was wrong.
    MISSED = "missed"
    #: The answer was given away or shown before the learner's first answer.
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
