"""The gradebook's marks are true, and its "finished" is the course's tick."""

import pytest

from pyramid_widget import Profile, Tutorial, gradebook, lessons, puzzle
from pyramid_widget.controller.course import Course
from pyramid_widget.controller.links.address import Address
from pyramid_widget.site.browser.bridge import open_visit
from pyramid_widget.site.browser.visit import Arrival
from tests.reports.pupils import ONE, THREE, TRAP, TWO, answer, lesson_of, open_lesson
from tests.widget.front_end import FrontEnd


@pytest.fixture
def ada(tmp_path):
    return tmp_path / "Ada.pyramid"


def marks(source, lesson):
    """Whether it is finished, and how many exercises there are, are answered, and were right at once."""
    [row] = [row for row in gradebook(source).rows if row.lesson == lesson.name and row.player == "Ada"]
    return row.finished, row.exercises, row.answered, row.right_first_time


def is_ticked(path, lesson):
    return lesson.name in Tutorial([lesson, "covered"], profile=Profile(path)).done


def exercises_of(lesson):
    return [index for index, step in enumerate(lesson.steps) if step.kind == "ask"]


@pytest.mark.parametrize("title", ["Passes", "Kings"])
def test_a_teachers_lesson_with_a_built_in_title_has_marks_of_its_own(ada, title):
    built_in = lessons.get(title.lower())
    tutorial = answer(open_lesson(ada, built_in), *exercises_of(built_in))
    tutorial.step = len(built_in.steps) - 1
    count = len(exercises_of(built_in))
    own = lesson_of(title, TRAP)
    assert (is_ticked(ada, built_in), is_ticked(ada, own)) == (True, False)

    open_lesson(ada, own).game.play("4H+9C")
    assert marks(ada, built_in) == (True, count, count, count)
    assert marks(ada, own) == (False, 1, 0, 0)


def test_an_exercise_is_marked_afresh_in_another_lesson(ada):
    week, test = lesson_of("Week 1", TRAP), lesson_of("Test", TRAP)
    open_lesson(ada, week).game.play("4H+9C")
    answer(open_lesson(ada, test), 0)
    assert marks(ada, week) == (False, 1, 0, 0)
    assert marks(ada, test) == (True, 1, 1, 1)


def test_an_answer_after_a_hint_in_free_play_is_not_right_first_time(ada):
    lesson = lesson_of("Week 1", TRAP)
    page = FrontEnd(Course(lesson, profile=Profile(ada)))
    page.act("explore")
    page.act("hint")
    page.wait()
    page.act("close")
    page.press("Back to the lesson")
    page.play("4S+9C")
    assert marks(ada, lesson) == (True, 1, 1, 0)


def test_a_puzzles_move_that_the_next_step_gave_away_is_not_right_first_time(ada):
    lesson = puzzle(1, difficulty="easy")
    tutorial = open_lesson(ada, lesson)
    tutorial.next()
    tutorial.back()
    answer(tutorial, 0)
    assert marks(ada, lesson) == (False, 2, 1, 0)


def test_a_wrong_move_in_a_link_is_not_the_receivers_miss(ada):
    open_visit(Address("lesson=scarce&step=4&moves=3D+TH"), Arrival(Profile(ada)), {}).controller.close()
    lesson = lessons.get("scarce")
    tutorial = open_lesson(ada, lesson)
    answer(tutorial, 3)
    assert marks(ada, lesson)[2:] == (1, 1)


def test_a_lesson_that_gains_an_exercise_is_unfinished_again(ada):
    short, longer = lesson_of("Week 1", ONE), lesson_of("Week 1", ONE, TWO)
    answer(open_lesson(ada, short), 0)
    assert (marks(ada, short), is_ticked(ada, short)) == ((True, 1, 1, 1), True)
    assert not is_ticked(ada, longer)
    tutorial = open_lesson(ada, longer)
    assert marks(ada, longer) == (False, 2, 1, 1)
    answer(tutorial, 1)
    assert (marks(ada, longer), is_ticked(ada, longer)) == ((True, 2, 2, 2), True)


def test_each_pupil_is_marked_out_of_the_lesson_that_they_had(ada):
    short = lesson_of("Week 1", ONE, TWO)
    answer(open_lesson(ada, short), 0)
    answer(open_lesson(ada.with_stem("Ben"), lesson_of("Week 1", ONE, TWO, THREE)), 0)
    assert marks(ada.parent, short) == (False, 2, 1, 1)


def test_two_tabs_that_each_answer_one_exercise_finish_the_lesson(ada):
    lesson = lesson_of("Week 1", ONE, TWO)
    one, other = open_lesson(ada, lesson), open_lesson(ada, lesson)
    answer(one, 0)
    answer(other, 1)
    assert (marks(ada, lesson), is_ticked(ada, lesson)) == ((True, 2, 2, 2), True)


def test_two_files_that_each_answer_one_exercise_finish_the_lesson(tmp_path):
    lesson = lesson_of("Week 1", ONE, TWO)
    files = [tmp_path / "home.pyramid", tmp_path / "school.pyramid"]
    for index, file in enumerate(files):
        Profile(file).player = "Ada"
        answer(open_lesson(file, lesson), index)
    assert marks(tmp_path, lesson) == (True, 2, 2, 2)
    Profile(files[0]).merge(files[1])
    assert (marks(files[0], lesson), is_ticked(files[0], lesson)) == ((True, 2, 2, 2), True)


def test_an_answer_that_was_only_shown_is_answered_but_not_right(ada):
    lesson = lesson_of("Week 1", ONE)
    open_lesson(ada, lesson).reveal()
    assert marks(ada, lesson) == (True, 1, 1, 0)
