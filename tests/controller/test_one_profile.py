"""Several controllers on one profile, as in two tabs or two cells."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_widget import Profile, lessons, solve
from pyramid_widget.controller.board import Board
from pyramid_widget.controller.course import Course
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
    assert (later.step, later.player.results) == (3, busy.player.results)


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
    assert "Hard, 3 rows" not in page.table["sheet"]["html"]
    profile.merge(home)
    assert "Hard, 3 rows" in page.table["sheet"]["html"]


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
        now = {(played.game.deal.text, played.result) for played in games if played.ended}
        assert results <= now
        results.update(now)
        for kind, (alone, helped) in profile.record.items():
            won = [played for played in games if played.kind == kind and played.result == "won"]
            assert wins.get(kind, 0) <= alone.won + helped.won <= len(won)
            assert alone.won <= len({played.deal for played in won})
            wins[kind] = alone.won + helped.won
        assert tuple(board.snapshot.pyramid) == board.mode.game_so_far().position.pyramid

    path = tmp_path_factory.mktemp("boards") / "ada.pyramid"
    play_on_two(path, seed, lambda profile: Board(rows=3, profile=profile), check)


@pytest.mark.slow
@settings(max_examples=10)
@given(st.integers())
def test_two_courses_lose_no_answer(tmp_path_factory, seed):
    answered = set()

    def check(profile, course):
        player, progress = course.player, profile.progress
        answered.update((player.lesson.name, step) for step in player.progress.answered)
        assert answered <= {(name, step) for name, kept in progress.items() for step in kept.answered}
        assert set(course.done) == {name for name, kept in progress.items() if kept.finished}

    path = tmp_path_factory.mktemp("courses") / "ada.pyramid"
    play_on_two(path, seed, lambda profile: Course(["pairs", "kings"], profile=profile), check)
