"""Work on a lesson is never overwritten by an idle view, and views of one lesson add up."""

import pytest

from pyramid_widget import Lesson, Profile, Tutorial
from pyramid_widget.profile.learner import Learner
from tests.widget.front_end import FrontEnd

LESSON = (
    Lesson("Three exercises")
    .setup("KS / KH KD")
    .say("Hello")
    .setup("KS / 6H 7S")
    .ask("One", "6+7")
    .setup("KS / 5H 8S")
    .ask("Two", "5+8")
    .setup("KS / 4H 9S")
    .ask("Three", "4+9 K")
)
OTHER = Lesson("Other").setup("KS / KH KD").say("Hello").ask("Kings", "KH KD KS")


def view(path, subject=LESSON):
    """A learner that keeps each change, but hears of no other's, as in a second program."""
    learner = Learner(subject, Profile(path))
    learner.on_change = learner.keep
    learner.keep()
    return learner


def answer(learner, *indexes):
    for index in indexes:
        learner.player.go(index)
        learner.player.game.play_all(learner.player.step.moves)


def test_an_idle_view_writes_nothing(path):
    idle = view(path)
    answer(view(path), 1, 2)
    before = path.read_bytes()
    idle.keep()
    idle.open(LESSON)
    assert (view(path).player.index, path.read_bytes()) == (2, before)


def test_two_views_of_one_lesson_keep_each_others_answers_and_games(path):
    one, other = view(path), view(path)
    one.player.explore()
    one.player.game.play("KH")
    answer(other, 2)
    answer(one, 1)
    other.player.go(3)
    other.player.reveal()
    player = view(path).player
    assert (player.marksheet.finished, player.marksheet.results) == (True, {1: True, 2: True, 3: False})
    player.go(1, afresh=False)
    assert player.step_status.state == "right"
    player.go(0, afresh=False)
    assert player.play.free_game == ("KH",)


def test_an_answer_that_another_program_has_shown_is_not_right_first_time(path):
    one, other = view(path), view(path)
    one.player.go(1)
    other.player.go(1)
    other.player.reveal()
    one.player.game.play("6+7")
    assert one.player.marksheet.results == {1: False}


def test_a_view_takes_in_anothers_work_and_stays_on_its_step(path):
    one, other = view(path), view(path)
    answer(one, 1)
    busy = one.player
    one.catch_up()
    other.catch_up()
    assert (one.player, other.player.index, other.player.marksheet.results) == (busy, 0, {1: True})
    other.player.go(1, afresh=False)
    assert other.player.step_status.state == "right"


def test_an_upload_restores_the_open_lesson(tmp_path, path):
    answer(view(tmp_path / "laptop"), 1, 2)
    tutorial = Tutorial(LESSON, profile=Profile(path))
    Profile(path).merge(tmp_path / "laptop")
    assert (tutorial.step, tutorial.state) == (2, "right")


def test_a_course_sees_a_lesson_finished_elsewhere(path):
    course = view(path, [LESSON, OTHER])
    answer(view(path, OTHER), 1)
    assert course.finished() == ("other",)


def test_a_course_reopens_on_the_lesson_last_worked_on_not_one_glanced_at(path):
    course = view(path, [OTHER, LESSON])
    course.open("other")
    assert not view(path, [OTHER, LESSON]).under_way
    course.open(LESSON)
    answer(course, 1)
    course.open("other")
    course.count_as_finished(["other"])
    again = view(path, [OTHER, LESSON])
    assert (again.under_way, again.player.lesson, again.player.index) == (True, LESSON, 1)


@pytest.mark.parametrize("kept", [True, False])
def test_starting_again_clears_the_tables_and_keeps_the_marks(path, kept):
    page = FrontEnd(tutorial := Tutorial(LESSON, profile=Profile(path) if kept else None))
    for moves in ("6H+7S", "5H+8S"):
        page.press("Next")
        page.play(moves)
    page.press("Next")
    page.press("Show the answer")
    page.press("Finish")
    page.press("Start again")
    if kept:
        page = FrontEnd(tutorial := Tutorial(LESSON, profile=Profile(path)))
    assert (tutorial.step, tutorial.done) == (0, (LESSON.name,))
    for _ in range(3):
        page.press("Next")
        assert (tutorial.state, tutorial.moves) == ("your move", ())
    page.play("4H+9S KS")
    page.press("Finish")
    assert (page.panel["title"], page.panel["figures"]) == (
        "Well done",
        [["Solved", "2"], ["With help", "1"]],
    )


def test_a_finished_lesson_opens_at_its_start_with_its_exercises_to_do(path):
    answer(learner := view(path), 1, 2, 3)
    before = path.read_bytes()
    learner.open(LESSON)
    learner.catch_up()
    assert (learner.player.index, path.read_bytes()) == (0, before)
    learner.player.go(1, afresh=False)
    learner.catch_up()
    assert learner.player.step_status.state == "your move"
