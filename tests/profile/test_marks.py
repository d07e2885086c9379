"""Marks are true, and the course and the gradebook agree on them."""

import itertools
import random
import time

import pytest

from pyramid_widget import Game, Lesson, Profile, Tutorial, gradebook, hint, lessons, puzzle, solve
from pyramid_widget.controller.course import Course
from pyramid_widget.lessons.player import LinkedStep
from pyramid_widget.profile import rows
from tests.controller.test_one_profile import any_action
from tests.widget.front_end import FrontEnd

RIGHT, WRONG = "4S+9C", "4H+9C"


def table(title="Week 1", **name):
    return Lesson(title, **name).setup("9D / 4S 9C", waste="4H", rules="hard")


def one_exercise(title="Week 1", **name):
    return table(title, **name).ask("Which 4?", RIGHT)


def two_exercises():
    return one_exercise().setup("KS / 6H 7S").ask("Pair them.", "6+7")


def grades(profile):
    """Whether each lesson is finished; its exercises, those answered, and those right the first time."""
    return {
        row.lesson: (row.finished, row.exercises, row.answered, row.right_first_time)
        for row in gradebook(profile).rows
        if row.begun
    }


def take(lesson, profile):
    tutorial = Tutorial(lesson, profile=profile)
    for index, step in enumerate(tutorial.lesson.steps):
        tutorial.step = index
        if step.kind == "ask":
            tutorial.game.play_all(step.moves)
    return tutorial


# Whose lesson it is.


@pytest.mark.parametrize("name", [{}, {"name": "passes"}], ids=["by its title", "by its name"])
def test_a_teachers_lesson_has_neither_the_tick_nor_the_marks_of_a_built_in_one(profile, name):
    take("passes", profile)
    own = one_exercise("Passes", **name)
    course = Tutorial([own], profile=profile)
    assert own.name not in course.done
    assert [line["done"] for line in FrontEnd(course).panel["menu"]] == [False]
    course.open_lesson(own.name)
    course.game.play(WRONG)
    course.retry()
    course.game.play(RIGHT)
    assert own.name in course.done
    assert grades(profile) == {"passes": (True, 2, 2, 2), "passes-own": (True, 1, 1, 0)}


def test_a_title_takes_no_name_from_the_course_or_a_puzzle():
    kings = one_exercise("Kings")
    assert [lesson.name for lesson in lessons.course([kings])] == [*lessons.names(), "kings-own"]
    assert Lesson(puzzle(7).name).name != puzzle(7).name


def test_a_built_in_lesson_keeps_its_marks_with_new_words_but_not_with_other_exercises(profile):
    take("passes", profile)
    assert Tutorial(lessons.get("passes").say("Well done."), profile=profile).results == {3: True, 5: True}
    longer = lessons.get("passes").setup("K").ask("One more.", "K")
    assert Tutorial(longer, profile=profile).results == {}
    assert grades(profile) == {"passes": (True, 2, 2, 2)}


def test_an_exercise_is_marked_in_each_lesson_by_itself(profile):
    Tutorial(one_exercise("Week 1"), profile=profile).game.play(WRONG)
    take(one_exercise("Test"), profile)
    assert grades(profile) == {"week-1": (False, 1, 0, 0), "test": (True, 1, 1, 1)}


def test_an_exercise_that_is_set_twice_is_two(profile):
    lesson = one_exercise().setup(one_exercise().steps[0].position).ask("Again?", RIGHT)
    tutorial = Tutorial(lesson, profile=profile)
    tutorial.game.play(RIGHT)
    tutorial.next()
    assert (tutorial.done, grades(profile)) == ((), {"week-1": (False, 2, 1, 1)})


# Finished.


@pytest.mark.parametrize("subject", [two_exercises(), [two_exercises()]], ids=["alone", "in a course"])
def test_a_lesson_that_gains_an_exercise_is_unfinished_until_that_is_answered(profile, subject):
    assert take(one_exercise(), profile).done == ("week-1",)
    tutorial = Tutorial(subject, profile=profile)
    assert (tutorial.done, grades(profile)) == ((), {"week-1": (False, 2, 1, 1)})
    tutorial.step = 1
    tutorial.game.play("6+7")
    assert (tutorial.done, grades(profile)) == (("week-1",), {"week-1": (True, 2, 2, 2)})


def test_a_lesson_may_gain_an_exercise_while_it_is_open(profile):
    lesson = one_exercise()
    tutorial = take(lesson, profile)
    lesson.ask("And the top.", "4H+9D")
    tutorial.next()
    assert (tutorial.done, grades(profile)) == ((), {"week-1": (False, 2, 1, 1)})


def test_a_lesson_that_loses_the_exercise_that_was_skipped_is_finished(profile):
    Tutorial(two_exercises(), profile=profile, step=1).game.play("6+7")
    shorter = Lesson("Week 1").setup("KS / 6H 7S").ask("Pair them.", "6+7")
    assert Tutorial(shorter, profile=profile).done == ("week-1",)
    assert grades(profile) == {"week-1": (True, 1, 1, 1)}


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_files_add_up_in_any_order_and_the_earliest_answer_is_marked(tmp_path, profile, order):
    files = [Profile(tmp_path / name) for name in "abc"]
    Tutorial(two_exercises(), profile=files[0]).game.play(WRONG)
    Tutorial(two_exercises(), profile=files[1]).game.play(RIGHT)
    Tutorial(two_exercises(), profile=files[2], step=1).game.play("6+7")
    for index in order:
        profile.merge(files[index])
    assert grades(profile) == {"week-1": (True, 2, 2, 1)}
    assert Tutorial([two_exercises()], profile=profile).done == ("week-1",)


def test_two_tabs_that_each_answer_one_exercise_finish_the_lesson(path):
    one, other = (Tutorial(two_exercises(), profile=Profile(path), step=step) for step in (0, 1))
    other.game.play("6+7")
    one.game.play(RIGHT)
    assert one.done == other.done == ("week-1",)


def test_a_clock_that_is_set_back_does_not_make_a_second_try_the_first(profile, monkeypatch):
    tutorial = Tutorial(one_exercise(), profile=profile)
    tutorial.game.play(WRONG)
    monkeypatch.setattr(time, "time_ns", lambda: 10**15)
    monkeypatch.setattr(rows, "_last_time", 0)
    tutorial.retry()
    tutorial.game.play(RIGHT)
    assert grades(profile) == {"week-1": (True, 1, 1, 0)}


# What the pupil had seen.


def press(page, *labels):
    for label in labels:
        page.press(label)


def hint_in_free_play(page):
    page.act("explore")
    page.act("hint")
    page.act("close")
    page.press("Back to the lesson")


def trying_it_in_free_play(page):
    page.act("explore")
    page.play(WRONG)
    page.press("Back to the lesson")


def looking_at_the_next_step(page):
    press(page, "Next", "Back")


def looking_further_on(page):
    page.widget.step = 3
    page.widget.step = 1


def hint_in_the_step_before(page):
    page.press("Back")
    hint_in_free_play(page)
    page.press("Next")


def losing_in_the_step_before(page):
    page.press("Back")
    page.play(WRONG)
    page.press("Next")


def showing_the_answer(page):
    press(page, "Show the answer", "Repeat")


def free_play_with_no_move(page):
    page.act("explore")
    page.press("Back to the lesson")


def winning_in_the_step_before(page):
    page.press("Back")
    page.play(f"{RIGHT} 4H+9D")
    page.press("Next")


def looking_at_another_table(page):
    page.widget.step = 4
    hint_in_free_play(page)
    page.widget.step = 1


def four_steps():
    lesson = table().say("Look.").ask("Which 4?", RIGHT).say("So.").say("And so.")
    return lesson.setup("KS / KH KD").say("Bye.")


@pytest.mark.parametrize("reloads", [False, True])
@pytest.mark.parametrize(
    ("before", "right_first_time"),
    [
        (hint_in_free_play, False),
        (trying_it_in_free_play, False),
        (looking_at_the_next_step, False),
        (looking_further_on, False),
        (hint_in_the_step_before, False),
        (losing_in_the_step_before, False),
        (showing_the_answer, False),
        (free_play_with_no_move, True),
        (winning_in_the_step_before, True),
        (looking_at_another_table, True),
    ],
)
def test_an_answer_is_right_first_time_only_if_nothing_gave_it_away(path, before, right_first_time, reloads):
    page = FrontEnd(Tutorial(four_steps(), profile=Profile(path), step=1))
    before(page)
    if reloads:
        page.widget.close()
        page = FrontEnd(Tutorial(four_steps(), profile=Profile(path)))
    page.play(RIGHT)
    assert page.widget.results == {1: right_first_time}
    assert grades(Profile(path))["week-1"][2:] == (1, right_first_time)
    assert ("You had help" in page.widget.feedback) is not right_first_time


def test_help_after_the_answer_changes_nothing(profile):
    page = FrontEnd(Tutorial(four_steps(), profile=profile, step=1))
    page.play(RIGHT)
    for afterwards in (hint_in_free_play, looking_at_the_next_step):
        afterwards(page)
    press(page, "Repeat", "Show the answer")
    assert page.widget.results == {1: True}


def test_next_and_back_in_a_puzzle_cost_only_its_first_exercise(profile):
    page = FrontEnd(Tutorial(found := puzzle(1), profile=profile))
    page.widget.next()
    page.widget.back()
    page.play(found.steps[0].moves + found.steps[1].moves)
    assert (page.widget.results, grades(profile)) == ({0: False, 1: True}, {found.name: (True, 2, 2, 1)})


def test_an_example_before_an_exercise_is_no_help_but_one_after_it_is(profile):
    position = one_exercise().steps[0].position
    taught = table().show("Like so.", RIGHT).setup(position).ask("Now you.", RIGHT)
    assert take(taught, profile).results == {1: True}
    tutorial = Tutorial(one_exercise().setup(position).show("Like so.", RIGHT))
    tutorial.next()
    tutorial.back()
    tutorial.game.play(RIGHT)
    assert tutorial.results == {0: False}


def test_a_shown_answer_gives_away_an_exercise_that_is_part_of_it():
    lesson = table().ask("Win.", f"{RIGHT} 4H+9D").setup(Game(one_exercise().steps[0].end)).ask("End.", "4+9")
    tutorial = Tutorial(lesson)
    tutorial.reveal()
    tutorial.next()
    tutorial.game.play("4+9")
    assert tutorial.results == {0: False, 1: False}


def test_a_hint_or_a_solution_that_python_plays_is_help():
    hinted, solved = Tutorial(one_exercise()), Tutorial(puzzle(1))
    hinted.game.play(hint(hinted.game))
    solved.game.play_all(solve(solved.game, shortest=True))
    assert (hinted.results, solved.results) == ({0: False}, {0: False, 1: False})


# Moves that are not the pupil's.


def linked(profile, *moves, lesson=None, **how):
    course = Course(lesson or one_exercise(), profile=profile)
    course.open_linked_step(LinkedStep(0, moves, **how))
    return FrontEnd(course)


def test_a_links_wrong_move_is_not_the_receivers_miss(profile):
    page = linked(profile, WRONG)
    assert (page.widget.state, grades(profile)) == ("wrong", {})
    assert "came with a link" in page.panel["text"]
    page.act("undo")
    page.act("redo")
    page = linked(profile, WRONG)  # a reload
    page.press("Try again")
    page.play(RIGHT)
    assert grades(profile) == {"week-1": (True, 1, 1, 1)}


def test_the_same_wrong_move_is_a_miss_once_the_receiver_tries_it(profile):
    page = linked(profile, WRONG)
    page.press("Try again")
    page.play(WRONG)
    assert page.widget.player.marksheet.results == {0: False}


def test_a_links_right_move_answers_nothing_and_gives_the_answer_away(profile):
    page = linked(profile, RIGHT)
    assert (page.widget.state, grades(profile)) == ("right", {"week-1": (False, 1, 0, 0)})
    page.act("undo")
    page.play(RIGHT)
    assert grades(profile) == {"week-1": (True, 1, 1, 0)}


@pytest.mark.parametrize("how", [{}, {"free": True}])
def test_a_link_with_half_of_an_answer_is_help(profile, how):
    lesson = table().ask("Win.", f"{RIGHT} 4H+9D")
    linked(profile, RIGHT, lesson=lesson, **how)
    assert take(lesson, profile).results == {0: False}


def test_a_link_with_a_whole_puzzle_solves_none_of_it(profile):
    found = puzzle(1)
    page = linked(profile, *found.steps[0].moves, *found.steps[1].moves, lesson=found)
    assert (page.widget.status, grades(profile)) == ("won", {found.name: (False, 2, 0, 0)})
    assert take(found, profile).results == {0: False, 1: False}


def test_a_reload_with_ones_own_half_of_an_answer_is_no_help(profile):
    lesson = table().ask("Win.", f"{RIGHT} 4H+9D")
    Tutorial(lesson, profile=profile).game.play(RIGHT)
    linked(profile, RIGHT, lesson=lesson).play("4H+9D")
    assert grades(profile) == {"week-1": (True, 1, 1, 1)}


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_pressed_the_course_and_the_gradebook_agree_and_no_mark_changes(path, seed):
    chance, subject = random.Random(seed), [four_steps(), two_exercises().renamed("two")]
    pages = [FrontEnd(Course(subject, profile=Profile(path))) for _tab in range(2)]
    marked = {}
    for _turn in range(60):
        tab = chance.randrange(2)
        if chance.random() < 0.1:
            pages[tab].widget.close()
            pages[tab] = FrontEnd(Course(subject, profile=Profile(path)))
        any_action(pages[tab], chance)
        book = grades(Profile(path))
        for course in (page.widget for page in pages):
            results = course.player.marksheet.results
            assert set(course.done) == {name for name, grade in book.items() if grade[0]}
            assert sum(results.values()) == book.get(course.lesson.name, [0])[-1]
            for index, right in results.items():
                assert marked.setdefault((course.lesson.name, index), right) == right
    assert marked


def test_the_built_in_course_cannot_finish_a_teachers_longer_copy_of_its_lesson(profile):
    longer = lessons.get("kings").setup("K").ask("And this one.", "K")
    tutorial = Tutorial(longer, profile=profile)
    for index, step in enumerate(longer.steps[:-1]):
        tutorial.step = index
        if step.kind == "ask":
            tutorial.game.play_all(step.moves)
    tutorial.next()
    assert Tutorial(profile=profile).done == tutorial.done == ()
    assert grades(profile) == {"kings-own": (False, 3, 2, 2)}
