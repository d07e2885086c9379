"""Several controllers on one profile, as in two tabs or two cells."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_widget import Game, Profile, lessons, solve
from pyramid_widget.controller.board import Board
from pyramid_widget.controller.course import Course
from pyramid_widget.controller.links.address import Address
from pyramid_widget.controller.links.links import query_of
from pyramid_widget.profile.places import last_game_at
from pyramid_widget.site.browser.bridge import open_visit
from pyramid_widget.site.browser.visit import Arrival
from tests.profile.playing import WIN, lose
from tests.widget.front_end import FrontEnd


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ada.pyramid"


def work_through(course, steps=None):
    page = FrontEnd(course)
    for index in range(steps or len(course.player.lesson.steps)):
        if index:
            page.press("Next")
        if course.player.step.kind == "ask":
            page.play(course.player.step.moves)


def win(board):
    FrontEnd(board).play(solve(board.game.position).moves)


def test_an_idle_view_takes_no_work_back(path):
    busy, idle = (Course("pairs", profile=Profile(path)) for _tab in range(2))
    work_through(busy, 4)
    FrontEnd(idle).act("hello")
    idle.set_option("four_colour", True)
    later = Course("pairs", profile=Profile(path))
    assert (later.step, later.player.marksheet.results) == (3, busy.player.marksheet.results)


def test_the_menu_sees_a_lesson_that_is_finished_beside_it(path):
    menu = Course(profile=Profile(path))
    work_through(Course("pairs", profile=Profile(path)))
    assert [line.label for line in menu.snapshot.panel.menu if line.done] == [lessons.get("pairs").title]


def test_a_glance_at_a_lesson_does_not_reopen_the_course_there(path):
    Course(profile=Profile(path)).open_lesson("scarce")
    assert Course(profile=Profile(path)).state == "menu"


def test_an_upload_restores_the_open_lesson_the_record_and_the_game(path, tmp_path):
    home = Profile(tmp_path / "home.pyramid")
    work_through(Course("pairs", profile=home), 4)
    win(there := Board(1, rows=3, profile=home))
    there.new_game(3)
    there.game.play("draw")
    profile = Profile(path)
    course, page = Course("pairs", profile=profile), FrontEnd(board := Board(profile=profile))
    profile.merge(home)
    assert (course.step, board.game.title, board.moves) == (3, "Deal 3", ("draw",))
    assert board.history.record["medium"].alone.played == 0
    page.act("record")
    win(Board(2, "hard", rows=3, profile=home, place="another"))
    assert "Hard rules, 3 rows" not in page.table["sheet"]["html"]
    profile.merge(home)
    assert "Hard rules, 3 rows" in page.table["sheet"]["html"]


def test_a_game_left_after_its_cell_was_run_again_ends_the_streak(path):
    first = Board(1, rows=3, profile=Profile(path))
    win(first)
    first.new_game(3, rows=3)
    first.game.play("draw")
    again = Board(profile=Profile(path))
    again.new_game()
    assert again.history.record["medium", 3].alone[:3] == (1, 1, 1)
    win(again)
    assert again.history.record["medium", 3].alone[:3] == (3, 2, 1)


@pytest.mark.parametrize("in_review", [False, True])
def test_a_friends_link_leaves_the_record_and_the_games_as_they_were(path, in_review):
    Board(3, profile=Profile(path)).game.play_all(WIN)
    friend = Board(lose(Game(5, rows=4)))
    if in_review:
        FrontEnd(friend).press("Review")
    before = dict(Profile(path).record), Profile(path).games
    page = FrontEnd(open_visit(Address(query_of(friend)), Arrival(Profile(path)), {}).controller)
    page.wait()
    assert page.widget.moves == friend.moves
    assert (dict(Profile(path).record), Profile(path).games) == before


def test_moves_that_a_cell_gives_a_board_are_not_the_players(path):
    board = Board(3, moves=WIN, profile=Profile(path))
    assert (board.status, board.profile.games) == ("won", [])


@pytest.mark.parametrize("asked", [{}, {"rules": "hard"}, {"level": 2}])
def test_the_next_game_keeps_the_rules_and_the_level_when_the_cell_is_run_again(path, asked):
    first = Board(profile=Profile(path))
    first.new_game(rules="hard", level=2)
    lose(first.game)
    again = Board(profile=Profile(path), **asked)
    assert (again.game.rules.name, again.level, again.moves) == ("hard", 2, ())
    assert again.game.deal != first.game.deal


def test_a_board_that_asks_for_other_rules_keeps_nothing_of_the_last_game(path):
    lose(Board(1, rules="hard", rows=4, challenge="1-K", profile=Profile(path)).game)
    other = Board(rules="medium", profile=Profile(path))
    assert (other.game.deal.rows, other.challenge) == (7, None)


@pytest.mark.slow
def test_a_last_game_that_no_fresh_deal_is_like_does_not_stop_a_new_board(path):
    lose(Board(1, rows=3, challenge="9000-points", profile=Profile(path)).game)
    assert Board(profile=Profile(path)).challenge is None


def test_previous_game_reaches_the_games_of_an_upload(path, tmp_path):
    home = Profile(tmp_path / "home.pyramid")
    Board(3, profile=home, place="a page").game.play_all(WIN)
    page = FrontEnd(Board(profile=Profile(path)))
    page.act("new")
    assert not page.table["tools"]["previous"]
    Profile(path).merge(home)
    page.act("previous")
    assert page.widget.moves == WIN


def test_a_move_is_not_told_to_boards_that_cannot_show_it(path):
    profile, told = Profile(path), []
    idle, reading, playing = (Board(deal, profile=profile) for deal in (1, 2, 3))
    FrontEnd(reading).act("record")
    idle.on_change = lambda: told.append("idle")
    reading.on_change = lambda: told.append("reading")
    playing.game.play("draw")
    assert told == ["reading"]


def test_a_reload_restores_its_own_line_and_displaces_no_other_game(path):
    one, other = (Board(7, profile=Profile(path), place="page") for _tab in range(2))
    one.game.play("draw")
    other.game.play("6C+7S")
    reloaded = Board(7, profile=Profile(path), place="page")
    assert not reloaded.restore("no such game", "")
    assert reloaded.restore(one.history.present.id, one.history.present.part)
    latest = last_game_at(Profile(path).store, "page")
    is_latest = [board.history.present.stamp == latest.stamp for board in (reloaded, other)]
    assert (reloaded.moves, *is_latest) == (("draw",), False, True)


def test_the_screen_has_the_move_before_the_disk(path):
    board, stored = Board(1, profile=Profile(path)), []
    message = {"type": "stock", "view": "v", "id": 1, "game": board.snapshot.game}
    before = path.read_bytes()
    board.act(message, lambda answer: stored.append((board.snapshot.moves, path.read_bytes() == before)))
    assert (stored, path.read_bytes() == before) == ([(1, True)], False)


def any_action(page, chance):
    """One thing that the snapshot offers."""
    table = page.table
    panels = filter(None, (table["sheet"], table["panel"], table["ending"]))
    buttons = [b for panel in panels for row in ("menu", "buttons", "playback", "footer") for b in panel[row]]
    offers = [
        *((tool, {}) for tool, usable in table["tools"].items() if usable),
        *(("press", {"key": button["key"]}) for button in buttons * 2),
        *(("remove", {"cards": cards}) for cards in table["removals"] * 12),
        *[("stock", {})] * 5,
        ("close", {}),
        ("tick", {"revision": table["revision"]}),
    ]
    action, fields = chance.choice(offers)
    assert "Something went wrong in Python:" not in (page.attempt(action, **fields) or "")


def play_on_two(path, seed, make, check):
    chance = random.Random(seed)
    pages = [FrontEnd(make(Profile(path))) for _tab in range(2)]
    for _turn in range(60):
        at = chance.randrange(2)
        if chance.random() < 0.08:  # a reload
            pages[at].widget.close()
            pages[at] = FrontEnd(make(Profile(path)))
        else:
            any_action(pages[at], chance)
        check(Profile(path), pages[at].widget)


@pytest.mark.slow
@settings(max_examples=10)
@given(st.integers())
def test_two_boards_lose_no_result_and_count_none_twice(tmp_path_factory, seed):
    results, wins = set(), {}

    def check(profile, board):
        games = profile.games
        now = {(played.game.deal.text, played.result) for played in games if played.stored.ended}
        assert results <= now
        results.update(now)
        for kind, (alone, helped) in profile.record.items():
            won = [played for played in games if played.stored.kind == kind and played.result == "won"]
            assert wins.get(kind, 0) <= alone.won + helped.won <= len(won)
            assert alone.won <= len({played.stored.deal for played in won})
            wins[kind] = alone.won + helped.won
        assert tuple(board.snapshot.pyramid) == board.mode.game_so_far().position.pyramid

    path = tmp_path_factory.mktemp("boards") / "ada.pyramid"
    play_on_two(path, seed, lambda profile: Board(rows=3, profile=profile), check)
