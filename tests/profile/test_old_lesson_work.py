"""Lesson work of the older formats, in the cases that the sample profiles lack."""

import json

import pytest

from pyramid_widget import Tutorial, lessons
from pyramid_widget.profile.old_lesson_work import keep_browser_progress
from pyramid_widget.profile.rows import Row, new_id
from tests.profile.test_marks import grades, one_exercise, take, two_exercises


def store_old(profile, lesson, results, *, name=None, finished=True, leave_out=(), **place):
    """Write a lesson's rows as format 2 did. `results` has the first verdict of each answered step."""
    name, steps = name or lesson.name, lesson.steps
    place = {
        "step": [steps[-1].key, "", len(steps) - 1],
        "reached_end": True,
        "results": {steps[index].key: right for index, right in results.items()},
        "revealed": [],
        "exercises": [step.key for step in steps if step.kind == "ask"],
        "spots": [],
    } | place
    for index, right in results.items():
        profile.store.save(Row.of("answered", name, True, part=steps[index].key))
        profile.store.save(Row.of("tried", steps[index].key, right, part=new_id()))
    if finished:
        profile.store.put("finished", name, True)
    profile.store.put("lesson", name, json.dumps({key: place[key] for key in place.keys() - leave_out}))


def test_a_miss_in_one_lesson_is_not_carried_into_another(profile):
    store_old(profile, one_exercise("Week 1"), {0: False})
    store_old(profile, one_exercise("Test"), {0: True})
    assert grades(profile) == {"week-1": (True, 1, 1, 0), "test": (True, 1, 1, 1)}


def test_a_lesson_that_was_started_again_keeps_its_first_marks(profile):
    store_old(profile, one_exercise(), {0: False})
    store_old(profile, one_exercise(), {0: True}, answered=[])
    assert grades(profile) == {"week-1": (True, 1, 1, 0)}


@pytest.mark.parametrize("own_last", [True, False])
def test_a_teachers_lesson_and_the_built_in_one_of_its_name_are_parted(profile, own_last):
    own = one_exercise("Passes")
    works = [(lessons.get("passes"), {3: True, 5: False}), (own, {0: True})]
    for lesson, results in works if own_last else reversed(works):
        store_old(profile, lesson, results, name="passes")
    assert grades(profile) == {"passes": (True, 2, 2, 1), "passes-own": (True, 1, 1, 1)}
    assert Tutorial(own, profile=profile).results == {0: True}


def test_a_teachers_lesson_is_not_finished_by_the_built_in_ones_tick(profile):
    own = two_exercises().renamed("passes")
    store_old(profile, lessons.get("passes"), {3: True, 5: True})
    store_old(profile, own, {0: True})
    store_old(profile, lessons.get("passes"), {3: True, 5: True})
    assert grades(profile) == {"passes": (True, 2, 2, 2), "passes-own": (False, 2, 1, 1)}
    assert take(own, profile).done == ("passes",)


def test_a_lesson_that_had_gained_an_exercise_is_unfinished(profile):
    store_old(profile, two_exercises(), {0: True})
    assert grades(profile) == {"week-1": (False, 2, 1, 1)}


def test_two_files_that_each_answered_one_exercise_finish_the_lesson(profile):
    store_old(profile, two_exercises(), {1: True}, finished=False)
    store_old(profile, two_exercises(), {0: True}, finished=False, reached_end=False)
    assert grades(profile) == {"week-1": (True, 2, 2, 2)}


def test_format_1_does_not_finish_a_lesson_with_a_skipped_exercise(profile):
    store_old(profile, two_exercises(), {1: True}, finished=False, leave_out=("exercises", "revealed"))
    assert grades(profile) == {"week-1": (False, 2, 1, 1)}


def test_a_lesson_that_was_only_declared_finished_stays_so(profile):
    keep_browser_progress(profile.store, "passes", [True, [], ""])
    Tutorial("passes", profile=profile).next()
    assert grades(profile) == {"passes": (True, 2, 0, 0)}


def test_new_work_adds_to_the_old(profile):
    store_old(profile, two_exercises(), {0: False}, finished=False)
    assert take(two_exercises(), profile).results == {0: False, 1: True}
    assert grades(profile) == {"week-1": (True, 2, 2, 1)}


@pytest.mark.parametrize("part", ["step", "reached_end", "results", "revealed", "spots"])
@pytest.mark.parametrize("value", [None, 7, "x", [1, 2, 3], [[["a"], 1, 2, 3, 4]], {"a": []}])
def test_a_damaged_place_costs_no_answer(profile, part, value):
    lesson = two_exercises()
    store_old(profile, lesson, {0: True}, finished=False)
    place = json.dumps(json.loads(profile.store.get("lesson", lesson.name)) | {part: value})
    for damaged in (place, place[:-9], "[" * 5000):
        profile.store.put("lesson", lesson.name, damaged)
        tutorial = Tutorial(lesson, profile=profile)
        assert (tutorial.results, tutorial.done) == ({0: True}, ())
        tutorial.close()


def test_work_on_a_teachers_longer_copy_of_a_built_in_lesson_stays_with_that_copy(profile):
    longer = lessons.get("passes").setup("K").ask("One more.", "K")
    store_old(profile, longer, {3: True, 5: False}, finished=False)
    assert grades(profile) == {"passes-own": (False, 3, 2, 1)}
    assert Tutorial(longer, profile=profile).results == {3: True, 5: False}
