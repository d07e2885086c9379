"""Work on lessons as rows of a profile. A row's name is the lesson's `work_name`.

Each row is one small fact, so to merge two files or tabs it is enough to keep the later row of each key.
What happens to an exercise is never rewritten: each event is a new row, and their times tell the order.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ..engine.errors import PyramidError
from ..engine.moves import Move
from ..lessons.catalogue import built_in_exercises
from ..lessons.marking import Progress, progress_of
from ..lessons.work import Event, StepId, StepPlay, Work
from .old_lesson_work import old_work_in
from .rows import Row, Rows, new_id

_KINDS = ("outline", "exercise", "lesson_end", "open_step", "step")


def progress_in(rows: Rows) -> dict[str, Progress]:
    """Return the marks of each lesson and puzzle that was begun, by name. The last worked on is last."""
    return {name: progress_of(work) for name, work in all_work(rows).items()}


def progress_by_first_answer(rows: Rows) -> dict[str, Progress]:
    """Return the marks of each lesson and puzzle in which an exercise was tried, in the order of those tries.

    Unlike that of `progress_in`, this order stays the same when an old one is opened again.
    """
    oldest_first = _work_rows(rows, None)
    works = _read_work(rows, oldest_first)
    tried = dict.fromkeys(row.name for row in oldest_first if row.kind == "exercise")
    return {name: progress_of(works[name]) for name in tried}


def all_work(rows: Rows) -> dict[str, Work]:
    """Return the work on each lesson and puzzle that was begun, by name. The last worked on is last."""
    return _read_work(rows, _work_rows(rows, None))


def work_on(rows: Rows, name: str) -> Work | None:
    """Return the work on one lesson, or None if it was never begun."""
    return _read_work(rows, _work_rows(rows, name)).get(name)


def save_changes(rows: Rows, name: str, before: Work, after: Work) -> None:
    """Save what differs between two states of the work on a lesson, and leave all else as it is stored."""
    changes = _changes_as_rows(name, before, after)
    if not changes:
        return
    # A row from a device whose clock was ahead still happened before these.
    dated = [row._replace(at=max(row.at, before.saved_at + count)) for count, row in enumerate(changes, 1)]
    rows.save(*dated)


def tick(rows: Rows, name: str) -> None:
    """Count a lesson as finished, though it is not known how its exercises went."""
    save_changes(rows, name, Work(), Work(ticked=True))


def add_try(rows: Rows, exercise: str, *, solved: bool) -> None:
    """Save how an exercise went in a round of practice."""
    rows.save(Row.of("tried", exercise, solved, part=new_id()))


def tries_in(rows: Rows) -> dict[str, list[tuple[int, bool]]]:
    """Return, by each exercise's key, when it was practised and whether it was solved, oldest first."""
    tries: dict[str, list[tuple[int, bool]]] = {}
    for row in rows.rows("tried"):
        tries.setdefault(row.name, []).append((row.at, rows.value(row)))
    return tries


def _work_rows(rows: Rows, name: str | None) -> list[Row]:
    """Return the rows of one lesson or of all, oldest first, with those of older formats converted."""
    found = []
    for old in old_work_in(rows, name):
        found += [row._replace(at=old.at) for row in _changes_as_rows(old.name, Work(), old.work)]
    found += rows.rows_of_kinds(_KINDS, name)
    return sorted(found, key=lambda row: row.at)


def _changes_as_rows(name: str, before: Work, after: Work) -> list[Row]:
    changes = []
    if after.exercises != before.exercises:
        changes.append(Row.of("outline", name, after.exercises))
    for exercise, event in after.events:
        if (exercise, event) not in before.events:
            changes.append(Row.of("exercise", name, {"id": exercise, "event": event}, part=new_id()))
    if after.reached_end and not before.reached_end:
        changes.append(Row.of("lesson_end", name, True, part="reached"))
    if after.ticked and not before.ticked:
        changes.append(Row.of("lesson_end", name, True, part="ticked"))
    played = {step: play for step, play in after.plays.items() if play != before.plays.get(step, StepPlay())}
    for step, play in played.items():
        value = _step_fields(step) | _play_fields(play)
        changes.append(Row.of("step", name, value, part=" ".join(map(str, step))))
    if after.open_step and (played or after.open_step != before.open_step):
        changes.append(Row.of("open_step", name, _step_fields(after.open_step)))
    return changes


def _step_fields(step: StepId) -> dict[str, object]:
    return {"key": step.key, "words": step.text_key, "index": step.step_index}


def _play_fields(play: StepPlay) -> dict[str, object]:
    return {
        "moves": " ".join(play.moves),
        "shown": play.shown,
        "free_game": " ".join(play.free_game),
        "free": play.free,
    }


def _read_work(rows: Rows, oldest_first: Iterable[Row]) -> dict[str, Work]:
    works: dict[str, Work] = {}
    for row in oldest_first:
        if row.name not in works:
            works[row.name] = Work()
        _apply(works[row.name], row, rows.value(row))
        works[row.name].saved_at = row.at
        if row.kind != "outline":  # which changes when a lesson is only opened
            works[row.name] = works.pop(row.name)
    for name, work in works.items():
        work.exercises = work.exercises or built_in_exercises(name)
    return works


def _apply(work: Work, row: Row, value: Any) -> None:
    """Add what a row says to the work. An event or a move that means nothing is left out."""
    if row.kind == "outline":
        work.exercises = tuple(value)
    elif row.kind == "exercise":
        with suppress(ValueError):
            work.events.append((value["id"], Event(value["event"])))
    elif row.kind == "lesson_end" and row.part == "ticked":
        work.ticked = value
    elif row.kind == "lesson_end":
        work.reached_end = value
    elif row.kind == "open_step":
        work.open_step = _read_step(value)
    else:
        step = _read_step(value)
        work.plays.pop(step, None)  # so that the latest is last
        with suppress(PyramidError):
            work.plays[step] = _read_play(value)


def _read_step(value: Any) -> StepId:
    return StepId(value["key"], value["words"], value["index"])


def _read_play(value: Any) -> StepPlay:
    moves = tuple(map(Move, value["moves"].split()))
    free_game = tuple(map(Move, value["free_game"].split()))
    return StepPlay(moves, value["shown"], free_game, value["free"])
