"""Reading the lesson work of profile formats 1 and 2. Its rows stay in the file, and nothing adds to them.

A lesson had an "answered" row for each exercise, perhaps a "finished" row, and a "lesson" row whose text
was JSON: the learner's place. "tried" rows had each first verdict, but not the lesson that it was given in.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..engine.moves import Move
from ..lessons.built_in import OWN_SUFFIX, PUZZLE_NAME
from ..lessons.catalogue import built_in_exercises, get
from ..lessons.puzzles.puzzle import STEPS_IN_A_PUZZLE
from ..lessons.work import Event, StepId, StepPlay, Work, numbered_keys
from .rows import Row, Rows

#: Stands for an exercise that was never met, until the lesson is next opened.
_UNKNOWN = "unknown"


class OldWork(NamedTuple):
    name: str
    work: Work
    at: int


@dataclass
class _Place:
    """The JSON of a "lesson" row. Exercises are known by their steps' keys."""

    open_step: StepId | None = None
    reached_end: bool = False
    #: Whether each exercise was right at once, since the lesson was last started again.
    results: dict[str, bool] = field(default_factory=dict)
    started_again: bool = False
    only_shown: list[str] = field(default_factory=list)
    #: Format 1 did not list them.
    exercises: list[str] | None = None
    plays: dict[StepId, StepPlay] = field(default_factory=dict)


def old_work_in(rows: Rows, name: str | None) -> list[OldWork]:
    """Return the work that the older formats hold on one lesson or, with None, on all."""
    if name is None:
        lessons = rows.rows("lesson")
    else:
        lessons = rows.rows("lesson", name)
        if name.endswith(OWN_SUFFIX):
            lessons += rows.rows("lesson", name.removesuffix(OWN_SUFFIX))
    if not lessons:
        return []
    old_rows = _OldRows(rows)
    found = [old for row in lessons for old in old_rows.convert(row)]
    return [old for old in found if name in (None, old.name)]


def keep_browser_progress(rows: Rows, name: str, progress: Any) -> None:
    """Save the `[finished, answered, place]` that the site once kept in a tab, as that release would have."""
    finished, answered, place = progress
    old_rows = [Row.of("answered", name, True, part=str(key)) for key in answered]
    if finished is True:
        old_rows.append(Row.of("finished", name, True))
    rows.save(*old_rows, Row.of("lesson", name, str(place)))


class _OldRows:
    """A profile's rows of the older formats."""

    def __init__(self, rows: Rows) -> None:
        self._places = {name: _read_place(text) for name, text in rows.values("lesson").items()}
        self._finished_at = {row.name: row.at for row in rows.rows("finished")}
        self._first_tries = {row.name: rows.value(row) for row in reversed(rows.rows("tried"))}
        #: For each lesson, when each exercise was answered.
        self._answered_at: dict[str, dict[str, int]] = {name: {} for name in self._places}
        for row in rows.rows("answered"):
            self._answered_at.setdefault(row.name, {})[row.part] = row.at
        #: The lessons in which each exercise has had a verdict.
        self._lessons_with: dict[str, set[str]] = {}
        for name, place in self._places.items():
            for key in [*place.results, *self._answered_at[name]]:
                self._lessons_with.setdefault(key, set()).add(name)

    def convert(self, row: Row) -> list[OldWork]:
        """Return the work that a "lesson" row stands for, in today's form.

        A teacher's lesson could share a built-in lesson's name. Its work is then a second item.
        """
        name, place = row.name, self._places[row.name]
        answered = list(self._answered_at[name])
        built_in = built_in_exercises(name)
        own_name, own_place, own_answered = name + OWN_SUFFIX, _Place(), []
        if built_in and place.open_step:
            if _is_in_built_in_lesson(place, name):
                own_answered = [key for key in answered if key not in (*built_in, *(place.exercises or ()))]
            else:
                own_answered = [
                    key for key in answered if key not in built_in or key in (place.exercises or ())
                ]
                own_place, place = place, own_place
        answered = [key for key in answered if key not in own_answered]
        found = []
        ticked = self._was_ticked(name)
        if ticked or answered or place.open_step or not own_place.open_step:
            work = self._work(name, place, answered, built_in)
            work.ticked = ticked
            found.append(OldWork(name, work, row.at))
        if own_answered or own_place.open_step:
            work = self._work(name, own_place, own_answered, ())
            last_answer_at = max((self._answered_at[name][key] for key in own_answered), default=0)
            # With its place lost, only a tick that followed its answers can be its own.
            if not own_place.open_step and last_answer_at > self._finished_at.get(name, 0):
                work.exercises += (_UNKNOWN,)
            found.append(OldWork(own_name, work, row.at))
        return found

    def _was_ticked(self, name: str) -> bool:
        """Return whether a lesson was declared finished, and did not become so by the learner's work."""
        if name not in self._finished_at:
            return False
        place = self._places[name]
        if not place.open_step:
            return True
        had_no_exercises = place.reached_end and not (place.exercises or place.results)
        had_answers = any(at <= self._finished_at[name] for at in self._answered_at[name].values())
        return not had_answers and not had_no_exercises

    def _work(self, name: str, place: _Place, answered: list[str], built_in: tuple[str, ...]) -> Work:
        finished = name in self._finished_at
        met = list(dict.fromkeys([*place.results, *answered]))
        if place.exercises is not None:
            keys = place.exercises
        elif built_in and (set(met) <= set(built_in) or not finished):
            keys = list(dict.fromkeys([*built_in, *met]))
        else:
            keys = met + [_UNKNOWN] * _exercises_never_met(name, place, met, answered, finished=finished)
        work = Work(numbered_keys(keys), open_step=place.open_step, plays=place.plays)
        # A merge kept only the later of two places, and the other may have been at the end.
        lost_a_place = place.exercises is not None and not set(answered) <= place.results.keys()
        work.reached_end = place.reached_end or finished or lost_a_place
        # Exercises that the lesson has lost keep their events, in case they come back.
        all_keys = [*keys, *(key for key in met if key not in keys)]
        for exercise, key in zip(numbered_keys(all_keys), all_keys, strict=True):
            if key in met:
                work.events += [(exercise, event) for event in self._events(key, place, key in answered)]
        return work

    def _events(self, key: str, place: _Place, is_answered: bool) -> list[Event]:
        """Return events that give an exercise the mark that it had earned."""
        right_first_time = self._first_tries.get(key, place.results.get(key, False))
        # The first try may have been in another lesson.
        if len(self._lessons_with[key]) > 1 and key in place.results and not place.started_again:
            right_first_time = place.results[key]
        if right_first_time:
            return [Event.RIGHT]
        if key in place.only_shown:
            return [Event.SHOWN]
        return [Event.WRONG, Event.RIGHT] if is_answered else [Event.WRONG]


def _is_in_built_in_lesson(place: _Place, name: str) -> bool:
    """Return whether a place is in the built-in lesson of this name, and not in a teacher's own."""
    if place.exercises:
        return set(numbered_keys(place.exercises)) == set(built_in_exercises(name))
    if place.results:
        return not set(place.results).isdisjoint(built_in_exercises(name))
    return any(place.open_step and step.key == place.open_step.key for step in get(name).steps)


def _exercises_never_met(
    name: str, place: _Place, met: list[str], answered: list[str], finished: bool
) -> int:
    """Return how many more exercises a lesson is known to have, where format 1 did not list them."""
    if PUZZLE_NAME.fullmatch(name):
        return STEPS_IN_A_PUZZLE - len(met)
    skipped_one = place.reached_end and not finished and len(answered) == len(met)
    return 1 if skipped_one else 0


def _read_place(text: str) -> _Place:
    """Return as much of a place as can be read. It may come from a stranger's file."""
    place = _Place()
    with suppress(ValueError, TypeError, LookupError, AttributeError, RecursionError):
        fields = json.loads(text)
        place.open_step = _read_step(*fields["step"])
        place.reached_end = fields["reached_end"] is True
        place.results = {key: right is True for key, right in fields["results"].items()}
        place.started_again = "answered" in fields
        if "exercises" in fields:
            place.exercises = [str(key) for key in fields["exercises"]]
        for step, moves, shown, free_game, free in fields["spots"]:
            play = StepPlay(_read_moves(moves), shown is True, _read_moves(free_game), free is True)
            place.plays[_read_step(*step)] = play
        shown_now = [step.key for step, play in place.plays.items() if play.shown]
        place.only_shown = list(fields.get("revealed", shown_now))
    return place


def _read_step(key: object, text_key: object, index: object) -> StepId:
    if type(index) is not int or not 0 <= index < 2**31:
        raise ValueError("That is no step's index.")
    return StepId(str(key), str(text_key), index)


def _read_moves(text: str) -> tuple[Move, ...]:
    return tuple(map(Move, text.split()))
