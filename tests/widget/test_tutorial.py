import re
from html import unescape

import pytest

from pyramid_widget import Game, Lesson, Profile, PyramidError, Tutorial, lessons, puzzle, solve
from tests.widget.front_end import FrontEnd


@pytest.fixture
def lesson():
    return (
        Lesson("<b>Scarce</b>")
        .setup("6C / 6H 7S", waste="7D", rules="hard")
        .say("Two **sevens**. <script>alert(1)</script>")
        .ask("Which one?", "6H+7S")
        .show("And the last pair.", "6C+7D")
    )


def test_steps_are_driven_and_observed_from_python(lesson):
    page, heard = FrontEnd(tutorial := Tutorial(lesson)), []
    tutorial.observe(lambda _: heard.append((tutorial.step, tutorial.state)), "step")
    tutorial.next()
    tutorial.step = 2
    page.press("Back")
    assert heard == [(1, "your move"), (2, "showing moves"), (1, "your move")]
    assert solve(tutorial.game).winnable
    tutorial.game.play("6H+7S")
    assert (tutorial.state, page.panel["tone"]) == ("right", "good")


def test_a_lessons_text_stays_text(lesson):
    tutorial = Tutorial(lesson)
    for html in (FrontEnd(tutorial).panel["html"], tutorial._repr_mimebundle_()[0]["text/html"]):
        assert "<strong>sevens</strong>" in html
        assert "<script>" not in html
        assert "<b>Scarce" not in html


def still_of(tutorial):
    return tutorial._repr_mimebundle_()[0]["text/html"]


def test_a_saved_notebook_holds_no_answer(lesson, tmp_path):
    html = still_of(Tutorial(lesson.setup("K").ask("Last?", "K", right="Secret")))
    assert "Which one?" in html
    assert not re.search("<details|The answer|last pair|Secret", html)
    assert "Last?" in still_of(Tutorial(lesson, step=3))
    found, profile = puzzle(1), Profile(tmp_path / "ada.pyramid")
    fresh = still_of(Tutorial(found))
    assert found.explanation.splitlines()[0] not in unescape(fresh)
    Tutorial(found, profile=profile).game.play_all(found.steps[0].moves + found.steps[1].moves)
    assert still_of(Tutorial(found, profile=profile)) == fresh


def test_free_play_and_back(lesson):
    page = FrontEnd(tutorial := Tutorial(lesson, step=1))
    page.act("explore")
    page.play("6H+7D")
    assert tutorial.state == "playing freely"
    page.press("Back to the lesson")
    assert (tutorial.state, tutorial.moves) == ("your move", ())


def test_bad_input_changes_nothing(lesson):
    tutorial = Tutorial(lesson)
    for name, value in (("step", 3), ("step", "1"), ("game", Game(1)), ("done", "pairs")):
        with pytest.raises(PyramidError):
            setattr(tutorial, name, value)
    with pytest.raises(PyramidError, match="not a built-in lesson"):
        tutorial.open_lesson("scare")
    assert (tutorial.step, tutorial.lesson, tutorial.done) == (0, lesson, ())


def answer_every_step(page, tutorial):
    for index, step in enumerate(tutorial.lesson.steps):
        if index:
            page.press("Next")
        if step.kind == "ask":
            page.play(step.moves)
            assert tutorial.state == "right"
        page.wait()


def test_the_whole_course_from_its_menu():
    page = FrontEnd(course := Tutorial())
    page.press(lessons.get(lessons.names()[0]).title)
    for name in lessons.names():
        assert course.lesson.name == name
        answer_every_step(page, course)
        page.press("Finish" if name == lessons.names()[-1] else "Next lesson")
    assert course.done == tuple(lessons.names())
    assert all(entry["done"] for entry in page.panel["menu"])


def test_the_menu_keeps_the_learners_place():
    page = FrontEnd(course := Tutorial())
    course.open_lesson("passes")
    course.next()
    page.act("lessons")
    assert (page.attempt("stock"), course.state) == ("Choose a lesson first.", "menu")
    page.press(course.lesson.title)
    assert course.step == 1


def test_progress_can_be_handed_back():
    page = FrontEnd(Tutorial(done=lessons.names()[:2]))
    assert [entry["primary"] for entry in page.panel["menu"]].index(True) == 2


def test_a_puzzle():
    page = FrontEnd(tutorial := Tutorial(puzzle(1)))
    answer_every_step(page, tutorial)
    assert tutorial.done == (tutorial.lesson.name,)


def test_the_menu_is_in_parts_unless_the_course_is_ones_own(lesson):
    groups = [entry["group"] for entry in FrontEnd(Tutorial(lessons.course([lesson]))).panel["menu"]]
    assert list(dict.fromkeys(groups)) == ["The rules", "The tips", "Other games", "More lessons"]
    assert not any(entry["group"] for entry in FrontEnd(Tutorial([lesson, "pairs"])).panel["menu"])


def test_an_example_waits_and_can_be_paused_and_stepped_either_way():
    page = FrontEnd(tutorial := Tutorial("scarce", step=2))
    page.wait()
    assert (tutorial.moves, len(page.table["arrows"])) == ((), 2)
    page.press("Show me")
    page.press("Pause")
    page.wait()
    page.press("Step")
    assert (len(tutorial.moves), page.panel["headline"]) == (2, "Move 2 of 5: 4♦ + 9♥ go.")
    page.press("Step back")
    assert len(tutorial.moves) == 1
    page.press("Show me")
    page.wait()
    assert tutorial.status == "won"


def test_a_practice_deal_has_hints_and_is_kept():
    page = FrontEnd(tutorial := Tutorial("scarce", step=4))
    assert "hint" not in page.table["tools"]
    page.press("Next")
    page.act("hint")
    page.act("close")
    assert page.panel["title"] == "Step 6 of 6"
    page.act("hint")
    page.press("Play it")
    assert (tutorial.state, tutorial.moves) == ("playing freely", ("KS",))
    page.press("Back to the lesson")
    page.press("Back to my game")
    assert tutorial.moves == ("KS",)
    tutorial.hints = False
    assert "hint" not in page.table["tools"]


def test_leaving_asks_about_an_unanswered_exercise():
    page = FrontEnd(course := Tutorial(["scarce", "pairs"], step=5))
    page.press("Next lesson")
    assert (course.lesson.name, page.panel["title"]) == ("scarce", "Steps 4 and 5 have no answer yet")
    page.press("Go to step 4")
    page.play("5C+8H")
    course.open_lesson("pairs")
    course.open_lesson("scarce")
    assert (course.step, course.state) == (3, "right")


def test_a_profile_keeps_the_place_and_the_options(tmp_path):
    page = FrontEnd(first := Tutorial(profile=Profile(tmp_path / "ada.pyramid")))
    first.open_lesson("covered")
    page.press("Next")
    first.four_colour = True
    second = Tutorial(profile=Profile(tmp_path / "ada.pyramid"))
    assert (second.lesson.name, second.step, second.four_colour) == ("covered", 1, True)
    with pytest.raises(PyramidError, match="must be a Profile"):
        Tutorial(profile="ada.pyramid")


def test_python_starts_an_example_and_an_answer_playing(lesson):
    page = FrontEnd(tutorial := Tutorial(lesson, step=1))
    tutorial.reveal()
    page.wait()
    assert tutorial.moves == ("6H+7S",)
    page = FrontEnd(tutorial := Tutorial("scarce", step=2))
    tutorial.play()
    page.wait()
    assert tutorial.status == "won"
