"""Each kind of link that the third release wrote shows what it showed."""

import pytest

from pyramid_widget.controller.links.address import Address
from pyramid_widget.controller.links.links import controller_at
from tests.released.pinned import THIRD, assert_same_game, read_json

LINKS = read_json(THIRD / "links.json")
BOARDS = [kind for kind, noted in LINKS.items() if "board" in noted]
LESSONS = [kind for kind in LINKS if kind not in BOARDS]
ADDED_SINCE = ("dig",)


def open_link(link):
    """What the site makes of a link for a new visitor."""
    return controller_at(Address(link.removeprefix("https://example.org/pyramid/")))


@pytest.mark.parametrize("kind", BOARDS)
def test_a_link_to_a_board(kind):
    noted = LINKS[kind]
    board = open_link(noted["link"])
    assert_same_game(board.game, noted["game"])
    assert (board.challenge and board.challenge.text) == noted["challenge"]
    found = {name: board.options[name] for name in board.options.declared} | vars(board.annotations)
    found["arrows"] = [list(arrow) for arrow in found["arrows"]]
    found = {name: found[name] if name in found else getattr(board, name) for name in noted["board"]}
    assert found == noted["board"]


def test_a_link_to_a_review_opens_the_review():
    assert open_link(LINKS["review"]["link"]).snapshot.line


@pytest.mark.parametrize("kind", LESSONS)
def test_a_link_to_a_lesson_a_course_or_a_puzzle(kind):
    noted = LINKS[kind]
    course = open_link(noted["link"])
    assert course.state == noted["state"]
    if "course" in noted:
        # A link to the whole course also opens the built-in lessons that have been added since.
        lessons = [lesson for name, lesson in course.learner.course.items() if name not in ADDED_SINCE]
        assert [lesson.title for lesson in lessons] == noted["course"]
    if noted["state"] != "menu":
        assert (course.player.lesson.title, course.step) == (noted["title"], noted["step"])
        assert_same_game(course.game, noted["game"])
