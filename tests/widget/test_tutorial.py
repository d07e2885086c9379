import pytest

from pyramid_widget import Game, Lesson, PyramidError, Tutorial, lessons, puzzle, solve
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


def test_free_play_and_back(lesson):
    page = FrontEnd(tutorial := Tutorial(lesson, step=1))
    page.press("Play freely")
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
        page.press("Menu" if name == lessons.names()[-1] else "Next lesson")
    assert course.done == tuple(lessons.names())
    assert all(entry["done"] for entry in page.panel["menu"])


def test_the_menu_keeps_the_learners_place():
    page = FrontEnd(course := Tutorial())
    course.open_lesson("passes")
    course.next()
    page.press("Menu")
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
