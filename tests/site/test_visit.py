"""What an address opens, and the way back to a position."""

import json
import re
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_widget import Deal, Game, Lesson, PyramidError, Rules, lessons, puzzle, solve
from pyramid_widget.controller.links.address import PARAMETERS, Address
from pyramid_widget.site.browser.bridge import open_visit
from pyramid_widget.site.browser.visit import Arrival
from tests.helpers import ROOT, games

OWN = Lesson("Mine").setup("KS / 6D 7S").ask("Clear it.", "6+7 K").say("Done.")
MANUAL = (ROOT / "docs" / "site.md").read_text("utf-8").partition("## URL")[2].partition("\n## ")[0]
NAMES = re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\|(.*?)\|", MANUAL)))


def visit(query, memory=None, own=OWN, **arrival):
    return open_visit(Address(query), Arrival(memory=memory, **arrival), {"mine": own.to_text()})


@pytest.mark.parametrize(
    ("query", "deal", "rules"),
    [
        ("deal=7&rules=microsoft,passes=2", Deal.numbered(7), Rules(passes=2, open_stock=True)),
        ("deal=7&passes=none", Deal.numbered(7), Rules(passes=None)),
        ("deal=7&rows=4", Deal.numbered(7, rows=4), "medium"),
        ("deal=pysol-617&rules=hard", Deal.pysol(617), "hard"),
        ("deal=ms24", Deal.pysol("ms24"), "medium"),
        ("deal=2027-01-31", Deal.daily("2027-01-31"), "medium"),
    ],
)
def test_an_address_names_any_deal_under_any_rules(query, deal, rules):
    opened = visit(query)
    for game in (opened.controller.game, visit(opened.link()).controller.game):
        assert (game.deal, game.rules) == (deal, Rules.of(rules))


def test_rows_alone_deal_a_short_game_and_no_hints_leave_undo():
    board = visit("rows=3&hints=0&show_values=1").controller
    assert (board.game.deal.rows, board.options["hints"], board.options["show_values"]) == (3, False, True)


def test_the_manual_and_the_pages_know_the_same_parameters():
    assert sorted(NAMES) == sorted(PARAMETERS)


def test_no_address_is_a_fresh_winnable_deal():
    boards = [visit("rules=hard").controller for _ in range(4)]
    assert all(solve(board.game).winnable for board in boards)
    assert len({board.game.deal for board in boards}) > 1


def test_switches_reach_the_board_and_its_link():
    query = "deal=7&rules=medium&controls=0&read_only=1&four_colour=1&winnable=0&guard=1&scheme=dark"
    opened = visit(query)
    assert (
        opened.controller.options["controls"],
        opened.controller.options["guard"],
        opened.controller.options["show_partners"],
    ) == (
        False,
        True,
        False,
    )
    assert opened.link() == query


@pytest.mark.parametrize(
    ("query", "lesson", "link"),
    [
        ("lesson=scarce&step=2", lessons.get("scarce"), "lesson=scarce&step=2"),
        ("course=pairs", lessons.get("pairs"), "course=pairs&step=1"),
        ("course", lessons.get("pairs"), "course="),
        ("lesson=mine&moves=6+7", OWN, "lesson=mine&step=1&moves=6D+7S"),
        ("puzzle=3&theme=kings", puzzle(3, "kings"), "puzzle=3&theme=kings&difficulty=medium&step=1"),
    ],
)
def test_lessons_and_puzzles(query, lesson, link):
    opened = visit(query)
    assert (opened.controller.player.lesson, opened.link()) == (lesson, link)
    assert visit(link).link() == link


def test_any_puzzle_stays_the_same_through_a_reload():
    opened = visit("puzzle&difficulty=easy")
    assert (
        visit("puzzle&difficulty=easy", opened.memory()).controller.player.lesson
        == opened.controller.player.lesson
    )


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("deal=0", "from 1 to"),
        ("deal=__import__('os').getcwd()", "deal must be a number"),
        ("deal=7&deal=8", "deal= twice"),
        ("rules=nightmare", "not a rule set"),
        ("passes=10", "from 1 to 9, or unlimited"),
        ("cover=none", "cover must be"),
        ("moves=draw", "needs deal="),
        ("deal=7&moves=draw,KS", "Move 2"),
        pytest.param("deal=7&moves=" + "draw," * 10_001, "limit is 10,000", id="many moves"),
        pytest.param("deal=" + "7" * 100_001, "too long", id="long"),
        ("deal=7&lesson=pairs", "deal= does not go with lesson="),
        ("lesson=../../etc/passwd", "no lesson '../../etc/passwd'. Choose mine, pairs"),
        ("lesson=mine&step=3", "from 1 to 2"),
        ("lessons=mine,nine", "no lesson 'nine'"),
        ("lessons=mine&course=pairs", "not among the lessons="),
        ("rows=2", "from 3 to 7"),
        ("course&step=2", "need a lesson"),
        ("difficulty=easy", "needs puzzle="),
        ("puzzle=one", "whole number"),
        ("puzzle=1&theme=cats", "not a puzzle's theme"),
        ("theme=dark", "scheme=dark"),
        ("scheme=pink", "light, dark or auto"),
        ("guard=maybe", "1 for on or 0 for off"),
    ],
)
def test_a_bad_address_says_why(query, words):
    with pytest.raises(PyramidError) as caught:
        visit(query)
    assert words in str(caught.value)


@settings(max_examples=150)
@given(
    st.dictionaries(st.sampled_from(NAMES), st.text(max_size=6) | st.sampled_from(["1", "pairs"]), max_size=3)
)
def test_any_address_opens_and_links_to_itself_or_is_refused(parameters):
    try:
        link = visit(urlencode(parameters)).link()
    except PyramidError:
        return
    assert visit(link).link() == link


@settings(max_examples=40)
@given(games(), st.booleans())
def test_a_link_and_a_memory_lead_back_to_the_game(game, typed):
    opened = visit("deal=7")
    opened.controller.game = Game(str(game.deal) if typed else game.deal, game.rules)
    opened.controller.moves = game.moves
    linked = visit(opened.link()).controller.game
    assert (linked.deal, linked.moves, linked.legal_moves) == (game.deal, game.moves, game.legal_moves)
    opened.controller.moves = game.moves[:3]
    again = visit("deal=7", opened.memory()).controller.game
    assert (again.moves, again.undone) == (game.moves[:3], game.moves[3:])


@pytest.mark.parametrize(
    "memory",
    ["{", "[]", "7", '{"link": 7}', '{"link": "deal=0", "more": []}', '{"link": "deal=1", "more": [{}]}'],
)
def test_a_damaged_memory_is_passed_over(memory):
    assert visit("deal=7", memory).link() == "deal=7&rules=medium"


def test_a_memory_of_a_lesson_that_has_since_lost_steps_is_passed_over():
    memory = json.dumps({"link": "lesson=mine&step=5", "more": [3]})
    assert visit("lesson=mine", memory).link() == "lesson=mine&step=1"


def test_a_link_from_free_play_leads_to_that_position():
    opened = visit("lesson=scarce&step=4")
    tutorial = opened.controller
    tutorial.player.explore()
    tutorial.game.play(tutorial.game.legal_moves[-1])
    twin = visit(opened.link()).controller
    assert (twin.state, twin.step, twin.game.position) == ("playing freely", 3, tutorial.game.position)


def test_a_teachers_lesson_is_in_the_course_and_replaces_a_built_in_of_its_name():
    own = {"mine": OWN.to_text(), "covered": OWN.renamed("covered").to_text()}
    tutorial = open_visit(Address("course=covered"), Arrival(), own).controller
    assert tutorial.player.lesson.title == "Mine"
    tutorial.open_lesson("mine")
    assert tutorial.player.lesson == OWN


def test_a_teacher_lists_a_course_of_their_own():
    opened = visit("lessons=mine,pairs")
    assert list(opened.controller.learner.course) == ["mine", "pairs"]
    opened.controller.open_lesson("pairs")
    assert opened.link() == "course=pairs&lessons=mine,pairs&step=1"
    assert visit(opened.link()).link() == opened.link()
