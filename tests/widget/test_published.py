"""With PYRAMID_SITE set, a cell shows plain HTML."""

import re
from html import unescape

import nbformat
import pytest
from nbclient import NotebookClient

from pyramid_widget import Lesson, Position, Profile, Pyramid, PyramidError, Tutorial, puzzle, review


@pytest.fixture(autouse=True)
def _publishing(monkeypatch):
    monkeypatch.setenv("PYRAMID_SITE", "../pyramid")


def html_of(widget):
    data, _ = widget._repr_mimebundle_()
    assert set(data) == {"text/plain", "text/html"}
    return data["text/html"]


def test_a_board_is_one_picture_that_links_to_the_site():
    html = html_of(Pyramid(7, moves=["draw"], caption="**Look** <script>"))
    assert re.findall(r'\b(?:src|href)="([^",?]*)', html) == [
        "../pyramid/embed.html",
        "data:image/svg+xml;base64",
    ]
    assert "deal=7&rules=medium" in unescape(html)
    assert "<strong>Look</strong> &lt;script&gt;" in html


def test_a_lesson_shows_its_question_and_no_answer():
    lesson = Lesson("Mine").setup("K / 6 7").ask("Which?", "6+7", right="Secret").say("Later")
    tutorial = Tutorial(lesson)
    html = html_of(tutorial)
    assert "Which?" in html
    assert not re.search("Secret|Later|The answer", html)
    tutorial.reveal()
    tutorial.play()
    assert html_of(tutorial) == html
    assert (found := puzzle(1)).explanation.splitlines()[0] not in unescape(html_of(Tutorial(found)))


@pytest.mark.parametrize("subject", ["covered", ["covered", "pairs"], puzzle(1)], ids=str)
def test_a_tutorial_shows_nothing_of_its_authors_work(tmp_path, monkeypatch, subject):
    profile = Profile(tmp_path / "author.pyramid")
    for_a_newcomer = html_of(Tutorial(subject))
    with monkeypatch.context() as at_home:
        at_home.delenv("PYRAMID_SITE")
        tutorial = Tutorial(subject, profile=profile)
        tutorial.step = next(index for index, step in enumerate(tutorial.lesson.steps) if step.kind == "ask")
        tutorial.game.play_all(tutorial.lesson.steps[tutorial.step].moves)
    published = Tutorial(subject, profile=profile)
    assert html_of(published) == for_a_newcomer
    published.step = tutorial.step
    assert "moves=" not in html_of(published)


def test_an_answer_that_a_cell_has_played_is_not_published():
    tutorial = Tutorial("pairs", step=3)
    unanswered = html_of(tutorial)
    tutorial.game.play("8+5")
    assert html_of(tutorial) == unanswered


def test_a_review_shows_the_move_that_lost():
    board = Pyramid(Position.setup("9D / 4S 9C", waste="4H"), moves=["4H+9C"])
    board.show(review(board))
    assert "move 1 lost the game" in html_of(board)


def test_a_course_lists_its_lessons():
    assert "Values and pairs" in html_of(Tutorial())


def test_a_bad_site_stops_the_notebook(monkeypatch):
    monkeypatch.setenv("PYRAMID_SITE", "example.org/pyramid")
    with pytest.raises(PyramidError, match=r"PYRAMID_SITE.*https://"):
        Pyramid(7)


def test_an_empty_site_is_none(monkeypatch):
    monkeypatch.setenv("PYRAMID_SITE", "")
    assert "application/vnd.jupyter.widget-view+json" in Pyramid(7)._repr_mimebundle_()[0]


@pytest.mark.slow
def test_a_board_in_a_box_is_html_too():
    cells = [
        "from ipywidgets import *\nfrom pyramid_widget import *\nboard = Pyramid(1)",
        "HBox([board, VBox([board.watch(tip_table), board.watch(lambda game: f'{game.cards_left} < 29')])])",
        "HBox([IntSlider()])",
    ]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    _, ours, others = NotebookClient(notebook).execute().cells
    (output,) = ours.outputs
    assert set(output.data) == {"text/plain", "text/html"}
    for part in ("embed.html?deal=1", "10♣</b>", "28 &lt; 29"):
        assert part in output.data["text/html"]
    assert "application/vnd.jupyter.widget-view+json" in others.outputs[0].data
