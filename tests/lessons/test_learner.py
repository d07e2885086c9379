"""Work on a lesson is never overwritten by an idle view, and starting again starts again."""

import pytest

from pyramid_widget import Lesson, Profile
from pyramid_widget.lessons.learner import Learner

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


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ada.pyramid"


def view(path, subject=LESSON):
    """A learner that keeps each change, as a tutorial's does."""
    learner = Learner(subject, path and Profile(path))
    learner.player.on_change = lambda _: learner.keep()
    learner.keep()
    return learner


def turn_to(learner, lesson, **how):
    learner.open(lesson, lambda _: learner.keep(), **how)


def answer(learner, *indexes):
    for index in indexes:
        learner.player.go(index)
        learner.player.game.play_all(learner.player.step.moves)


def test_an_idle_view_writes_nothing(path):
    idle = view(path)
    answer(view(path), 1, 2)
    before = path.read_bytes()
    idle.keep()
    turn_to(idle, LESSON)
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
    assert (player.finished, player.results, player.revealed) == (True, {1: True, 2: True, 3: False}, [3])
    player.go(1, afresh=False)
    assert player.state == "right"
    player.go(0, afresh=False)
    assert player.kept_game == ("KH",)


def test_a_view_takes_in_anothers_work_and_stays_on_its_step(path):
    one, other = view(path), view(path)
    answer(one, 1)
    assert not one.catch_up()
    assert (other.catch_up(), other.catch_up()) == (True, False)
    assert (other.player.index, other.player.results) == (0, {1: True})
    answer(other, 2)
    assert [len(tries) for tries in Profile(path).tries.values()] == [1, 1]


def test_an_upload_restores_the_open_lesson(tmp_path, path):
    answer(view(tmp_path / "laptop"), 1, 2)
    learner = view(path)
    Profile(path).merge(tmp_path / "laptop")
    assert (learner.catch_up(), learner.player.index, learner.player.state) == (True, 2, "right")


def test_a_course_sees_a_lesson_finished_elsewhere(path):
    course = view(path, [LESSON, OTHER])
    answer(view(path, OTHER), 1)
    assert course.finished() == ["other"]


def test_a_course_reopens_on_the_lesson_last_worked_on_not_one_glanced_at(path):
    course = view(path, [OTHER, LESSON])
    turn_to(course, "other")
    assert not view(path, [OTHER, LESSON]).under_way
    turn_to(course, LESSON)
    answer(course, 1)
    turn_to(course, "other")
    course.count_as_finished(["other"])
    again = view(path, [OTHER, LESSON])
    assert (again.under_way, again.player.lesson, again.player.index) == (True, LESSON, 1)


@pytest.mark.parametrize("kept", [True, False])
def test_starting_again_starts_again(path, kept):
    learner = view(path if kept else None)
    answer(learner, 1, 2, 3)
    turn_to(learner, LESSON, afresh=True)
    if kept:
        learner = view(path)
    assert (learner.player.index, learner.player.unanswered, learner.player.results) == (0, [1, 2, 3], {})
    learner.player.go(3, afresh=False)
    learner.player.game.play("4+9")
    assert (learner.player.state, learner.player.finished) == ("your move", False)
    assert learner.finished() == [LESSON.name]
    answer(learner, 1)
    turn_to(learner, LESSON)
    assert (learner.player.index, learner.player.unanswered) == (1, [2, 3])


def test_a_finished_lesson_opens_at_its_start_with_its_exercises_to_do(path):
    answer(learner := view(path), 1, 2, 3)
    before = path.read_bytes()
    turn_to(learner, LESSON)
    assert (learner.player.index, learner.catch_up(), path.read_bytes()) == (0, False, before)
    learner.player.go(1, afresh=False)
    assert (learner.player.state, learner.catch_up()) == ("your move", False)
