"""A link shows the same thing as the board that wrote it, and no address can do harm."""

import random
import zlib
from base64 import urlsafe_b64encode
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_widget import Game, Lesson, Position, Pyramid, PyramidError, Tutorial, lessons, puzzle, review
from pyramid_widget.controller.board import Board
from pyramid_widget.controller.course import Course
from pyramid_widget.controller.links.address import Address
from pyramid_widget.controller.links.course_links import course_at, course_query
from pyramid_widget.controller.links.links import controller_at, query_of
from pyramid_widget.controller.options import BOARD_OPTIONS
from pyramid_widget.engine.rules import PRESETS
from tests.widget.front_end import FrontEnd


def seen(controller):
    """The screen, but for what tells of how it came about."""
    table = FrontEnd(controller).table
    return {name: part for name, part in table.items() if name not in ("revision", "game", "told", "tools")}


def followed(controller):
    return controller_at(Address(query_of(controller)))


def own_lesson(title="Week 1: ¿50% + más & #1?"):
    lesson = Lesson(title).setup("K / 6 7", stock="2 J", rules="hard")
    lesson.say("Look at **these** & <b>those</b>.", marks={"6": "red"}, arrows=[("6", "7")])
    return lesson.show("Watch.", "draw draw").ask("Clear it.", "6+7 K", right="A secret.")


def packed(data):
    return "#data=" + urlsafe_b64encode(zlib.compress(data, 9)).decode()


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.sampled_from(list(PRESETS)), st.integers(1, 99), st.booleans(), st.text(max_size=300), st.data())
def test_a_board_is_the_same_at_its_link(rules, seed, set_position, caption, data):
    chance, game = random.Random(seed), Game(seed, rules)
    for _ in range(chance.randrange(30)):
        if game.legal_moves:
            game.play(chance.choice(game.legal_moves))
        if set_position and len(game.moves) == 3 and game.deal:
            game = Game(game.position)
    first, second = chance.sample(game.positions[0].cards, 2)
    board = Board(
        game,
        marks={first: "red", second: "gold", "stock": "blue"},
        arrows=[(first, second), (second, "waste", "red")],
        caption=caption,
        **data.draw(st.dictionaries(st.sampled_from(list(BOARD_OPTIONS)), st.booleans())),
    )
    there = followed(board)
    assert there.game.positions == game.positions
    assert (there.annotations, there.options.changed()) == (board.annotations, board.options.changed())
    assert there.annotations.caption == caption


def test_a_followed_game_is_still_followed_at_its_link():
    game = Game.follow("Q / 9 7 / A 4 2 / 8 6 J 3 / 5 10 K 9 A / 2 7 Q 4 8 J / 6 3 10 5 K 9 2")
    game.play("draw", turns_up="7H")
    there = followed(board := Board(game))
    assert there.game.followed
    assert len(there.game.position.unknown) == 23
    assert seen(there) == seen(board)


def test_a_link_does_not_hold_the_moves_that_were_taken_back():
    board = Board(Position.setup("K / 6 7"), moves=["6+7", "K"])
    board.game.restart()
    assert followed(board).game.undone == ()


@pytest.mark.parametrize("set_position", [False, True])
def test_a_link_to_a_review_opens_the_review_there(set_position):
    lost = Game(1)
    while lost.legal_moves:
        lost.play(lost.legal_moves[0])
    assert review(lost).turning_point > 1
    board = Board(Game(lost.positions[1]) if set_position else lost.deal, moves=lost.moves[set_position:])
    with board.changing():
        board.playing.open_review()
    assert seen(followed(board)) == seen(board)
    FrontEnd(board).act("seek", index=1)
    assert Address(query_of(board)).game().moves == board.moves[:1]
    assert seen(followed(board)) == seen(board)


def test_a_link_from_the_moves_tab_is_to_the_position_on_the_table():
    board = Board(1, moves=["KS", "draw", "draw"])
    page = FrontEnd(board)
    page.act("tab", name="moves")
    page.act("seek", index=1)
    assert query_of(board) == "deal=1&rules=medium&moves=KS"


def test_the_query_stays_short_whatever_the_link_holds():
    board = Board(1, "easy", moves=["draw"] * 24, caption="Ünïcode and more. " * 500, guard=True)
    query, _, fragment = query_of(board).partition("#")
    assert query == "deal=1&rules=easy&guard=1"
    assert len(fragment) < 300
    assert seen(followed(board)) == seen(board)


def test_a_lesson_is_the_same_at_its_link_at_each_step():
    course = Course(own_lesson(), show_values=True)
    player = course.player
    for change in (
        player.retry,
        partial(player.go, 1),
        player.advance,
        partial(player.go, 2),
        player.explore,
    ):
        change()
        assert followed(course).player.lesson == player.lesson
        assert seen(followed(course)) == seen(course)


def test_a_link_keeps_the_language():
    for controller in (Board(1, language="de"), Course("pairs", language="es")):
        assert "data=" not in query_of(controller)
        assert followed(controller).language == controller.language


def test_a_link_never_opens_on_an_answer_that_was_revealed():
    course = Course(own_lesson(), step=2)
    before = seen(course)
    course.learning.reveal()
    course.player.advance()
    assert seen(followed(course)) == before


@pytest.mark.parametrize(
    ("subject", "query"),
    [
        (lambda: "pairs", "lesson=pairs&step=1"),
        (lambda: lessons.get("pairs"), "lesson=pairs&step=1"),
        (lambda: None, "course="),
        (lambda: ["kings", "pairs"], "course=&lessons=kings,pairs"),
        (lambda: puzzle(3, "kings", "easy"), "puzzle=3&theme=kings&difficulty=easy&step=1"),
    ],
)
def test_what_every_site_has_goes_by_its_name(subject, query):
    course = Course(subject())
    assert query_of(course) == query
    assert seen(followed(course)) == seen(course)


def test_a_course_carries_only_the_lessons_that_the_site_lacks():
    changed, mine = lessons.get("pairs").say("One more."), own_lesson().renamed("a, b")
    there = own_lesson().renamed("week-1")
    site = {"week-1": there.to_text()}
    course = Course([changed, "kings", mine, there])
    course.open_lesson("a, b")
    address = Address(course_query(course, site))
    assert len(address.own) == 2
    twin = course_at(address, at_site=site)
    assert twin.learner.course == course.learner.course
    assert twin.player.lesson == mine


@pytest.mark.parametrize(
    ("site", "start"),
    [
        ("https://example.org/pyramid/", "https://example.org/pyramid/?"),
        (" https://example.org/pyramid\n", "https://example.org/pyramid/?"),
        ("https://example.org", "https://example.org/?"),
        ("http://localhost:8000/embed.html?deal=3#top", "http://localhost:8000/embed.html?"),
        ("pyramid", "pyramid/?"),
        ("../my site/", "../my%20site/?"),
        ("/", "/?"),
        (".", "./?"),
    ],
)
def test_a_site_as_people_type_it(site, start):
    assert Pyramid(7).link(site) == f"{start}deal=7&rules=medium"
    assert Tutorial("pairs").link(site) == f"{start}lesson=pairs&step=1"


@pytest.mark.parametrize(
    "site", ["", None, "javascript:alert(1)", "example.org/pyramid", "http://[", "https:"]
)
def test_what_is_no_site_is_refused(site):
    with pytest.raises(PyramidError, match="https://"):
        Pyramid(7).link(site)


def test_a_lesson_too_large_for_a_link_is_refused_where_it_is_written():
    chance, lesson = random.Random(1), Lesson("Long").setup("K")
    for _ in range(40):
        lesson.say(chance.randbytes(2400).hex())
    with pytest.raises(PyramidError, match="build that into the site"):
        query_of(Course(lesson))


@pytest.mark.parametrize(
    ("address", "complaint"),
    [
        (lambda: packed(b"caption=" + bytes(60_000_000)), "limit is 1 MB"),
        (lambda: packed(b"own=&" * 1000), "200 parameters"),
        (lambda: packed(b"game=" + b"[" * 900_000), "nested"),
        (lambda: "lesson=x" + packed(b"own=x=" + b"[" * 900_000), "nested"),
        (lambda: packed(b"caption=" + b"x" * 20_000), "10,000 characters"),
        (lambda: packed(b"deal=1&moves=" + b"draw," * 20_000), "limit is 10,000"),
        (lambda: packed(b"caption=\xff"), "damaged"),
        (lambda: packed(b"deal=1&caption=Hello")[:-6], "cut off"),
        (lambda: "#data=", "cut off"),
        (lambda: "#data=é", "cut off"),
        (lambda: "deal=1" + packed(b"deal=2"), "twice"),
        (lambda: "deal=1&game={}", "deal= does not go with game="),
        (lambda: "marks=KS", "needs deal="),
        (lambda: "deal=1&marks=KS:pink", "not a mark's colour"),
        (lambda: "deal=1&arrows=KS", "arrows=AC-QH"),
        (lambda: "deal=1&review=6H+7S", "Move 1"),
        (lambda: "lesson=pairs&shown=9", "shown"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(address, complaint):
    with pytest.raises(PyramidError, match=complaint):
        controller_at(Address(address()))


def test_another_fragment_is_ignored():
    assert controller_at(Address("?deal=7#comments")).game.deal.number == 7
