"""The board's menu for the player's own games, with a profile and without."""

import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pyramid_widget import Position, Profile, lessons
from pyramid_widget.analysis.tips import TIPS
from pyramid_widget.controller.board import Board
from pyramid_widget.controller.course import Course
from tests.profile.playing import TRAP, WIN, lose
from tests.widget.front_end import FrontEnd


@pytest.fixture(params=["no profile", "a profile"])
def page(request, tmp_path):
    return FrontEnd(Board(3, profile=Profile(tmp_path / "a") if request.param == "a profile" else None))


def listed(page):
    page.act("games")
    return [line["label"] for line in page.table["sheet"]["menu"]]


def test_the_record_shows_the_present_rules_first(page):
    page.act("record")
    assert page.table["sheet"]["html"] == ""
    page.play(WIN)
    page.widget.new_game(7, "hard", rows=4)
    lose(page.widget.game)
    page.act("record")
    html = page.table["sheet"]["html"]
    assert html.index("Hard rules, 4 rows") < html.index("Medium") < html.index("1,255")


def test_the_record_names_the_typical_mistake_and_leads_to_its_lesson_and_practice(page):
    board = page.widget
    for low in range(2, 7):
        page.act("record")
        page.wait()
        assert not page.table["sheet"]["headline"]
        board.new_game(Position.setup(f"{13 - low}D / {low}S {13 - low}C", waste=f"{low}H"))
        page.play(f"{low}H+{13 - low}C")
    board.new_game(3)
    page.play(WIN[:2])
    page.act("record")
    assert "Looking" in page.table["sheet"]["text"]
    page.wait()
    assert f"“{TIPS['scarce'].title}” would have helped in 5 of 5 recent games" in page.table["sheet"]["text"]
    assert "Key decisions right: 0 of 5 (0%)." in page.table["sheet"]["html"]
    page.press("Take the lesson")
    assert (page.table["heading"]["title"], page.table["sheet"]) == (lessons.get("scarce").title, None)
    page.press("Next")
    page.act("close")
    assert (page.panel, board.mode.game_so_far().moves) == (None, WIN[:2])
    if board.profile:
        assert Course("scarce", profile=board.profile).step == 1
    page.act("record")
    page.wait()
    page.press("Practise it")
    page.wait()
    assert page.panel["title"] == "Mistake 1 of 5"


def test_the_record_gives_nothing_away_about_the_game_being_played(page):
    page.widget.set_option("tell_lost", False)
    page.widget.new_game(Position.setup("9D / 4S 9C", waste="4H", stock="KS KD"))
    page.play("4H+9C")
    page.act("record")
    page.wait()
    assert "Key decisions" not in page.table["sheet"]["html"]
    page.act("new")
    page.act("record")
    page.wait()
    assert "Key decisions right: 0 of 1" in page.table["sheet"]["html"]


def test_an_open_record_follows_another_board(tmp_path):
    page, other = (FrontEnd(Board(deal, profile=Profile(tmp_path / "a"))) for deal in (5, 3))
    page.act("record")
    other.widget.game.play_all(WIN)
    assert "1,255" in page.table["sheet"]["html"]


def test_a_listed_game_opens_as_itself_and_can_be_reviewed_or_played_on(page):
    board = page.widget
    page.play(WIN[:3])
    board.new_game(TRAP)
    page.play("4H+9C")
    board.new_game(5)
    assert listed(page) == ["Set position: Lost", "Deal 3: Unfinished"]
    page.press("Set position: Lost")
    page.press("Review")
    page.wait()
    assert page.panel["chart"]["grades"] == {"0": "blunder"}
    listed(page)
    page.press("Deal 3: Unfinished")
    page.play(WIN[3:])
    assert listed(page) == ["Set position: Lost", "Deal 3: Won"]
    assert board.history.record["medium"] == ((1, 1, 1, 51, 1255), (0, 0, 0, None, None))
    board.previous_game()
    assert board.moves == ("4H+9C",)


def test_a_restarted_attempt_can_be_opened_from_the_list(page):
    page.play(WIN[:3])
    page.act("restart")
    listed(page)
    page.press("Deal 3: Unfinished")
    page.play(WIN[3:])
    assert (listed(page), page.widget.history.record["medium"].alone.won) == (["Deal 3: Won"], 1)


def test_a_list_that_was_opened_before_a_move_does_not_take_that_move_back(page):
    page.play(WIN[:1])
    listed(page)
    page.play(WIN[1:3])
    page.press("Deal 3: Unfinished")
    assert page.widget.moves == WIN[:3]


def test_the_games_come_in_pages(page):
    for deal in range(11, 23):
        page.widget.new_game(deal)
        page.play("draw")
    assert len(listed(page)) == 10
    page.press("Older")
    assert [line["label"] for line in page.table["sheet"]["menu"]] == [
        "Deal 12: Unfinished",
        "Deal 11: Unfinished",
    ]


def test_practice_leaves_the_players_game_and_record_as_they_were(page):
    board = page.widget
    for start, move in ((TRAP, "4H+9C"), (Position.setup("8D / 5S 8C", waste="5H"), "5H+8C")):
        board.new_game(start)
        page.play(move)
    board.new_game(3)
    page.play(WIN[:2])
    page.act("practise")
    page.wait()
    assert (page.panel["title"], page.table["pyramid"][0]) == ("Mistake 1 of 2", "8D")
    assert not page.table["tools"]["restart"]
    page.play("5S+8C")
    assert page.panel["tone"] == "good"
    page.press("Next")
    page.play("4H+9C")
    assert page.panel["tone"] == "bad"
    page.press("Try again")
    page.play("4S+9C")
    page.press("Finish")
    assert "1 of 2" in page.panel["text"]
    page.press("Back to my game")
    page.play(WIN[2:])
    assert (len(listed(page)), board.history.record["medium"].alone.won) == (3, 1)
    page.act("practise")
    page.wait()
    assert page.panel["title"] == f"Mistake 1 of {1 if board.profile else 2}"


def test_with_no_mistake_practice_leads_back_to_the_game(page):
    page.act("practise")
    page.wait()
    page.press("Back to my game")
    assert page.panel is None


def wander(board, chance):
    """One thing that a player might do."""
    game = board.game
    page, deed = (
        FrontEnd(board),
        chance.choice(["move"] * 3 + ["end", "undo", "restart", "new", "previous", "list"]),
    )
    if deed in ("move", "end"):
        for _ in range(99 if deed == "end" else 1):
            if game.legal_moves:
                game.play(game.legal_moves[0])
    elif deed == "new":
        board.new_game(chance.randint(1, 3), rows=3)
    elif deed == "list":
        if listed(page):
            page.act("press", key=chance.choice(page.table["sheet"]["menu"])["key"])
    elif page.table["tools"][deed]:
        page.act(deed)


def story(board):
    return [(entry.game.title, entry.game.moves, entry.helped) for entry in board.history.games], dict(
        board.history.record
    )


@pytest.mark.slow
@settings(max_examples=10)
@given(st.integers())
@example(41)
@example(-3389909)
def test_any_run_of_play_is_recorded_alike_with_a_profile_and_without(tmp_path_factory, seed):
    path = tmp_path_factory.mktemp("wandering") / "a"
    boards = Board(1, rows=3), Board(1, rows=3, profile=Profile(path), place="here")
    ended_alone = set()
    for step in range(30):
        for board in boards:
            wander(board, random.Random(f"{seed} {step}"))
        assert story(boards[0]) == story(boards[1])
        games = boards[1].profile.games
        assert ended_alone <= (
            ended_alone := {e.started for e in games if e.result != "unfinished" and not e.helped}
        )
        alone = [entry.game.title for entry in games if not entry.helped]
        assert len(alone) == len(set(alone))
    reopened = Board(profile=Profile(path), place="here")
    assert (reopened.game.to_json(), story(reopened)) == (boards[1].game.to_json(), story(boards[1]))
