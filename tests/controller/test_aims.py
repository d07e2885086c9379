"""Levels and challenges on the board, and its comforts."""

import pytest

from pyramid_widget import (
    Challenge,
    Game,
    Position,
    Profile,
    Pyramid,
    PyramidError,
    Tutorial,
    grade,
    hint,
    review,
    solve,
    turning_points,
    winnable_deal,
)
from pyramid_widget.controller.board import Board
from pyramid_widget.controller.links.address import Address
from pyramid_widget.controller.links.links import controller_at, query_of
from pyramid_widget.controller.modes import practice
from tests.widget.front_end import FrontEnd

ACES = Challenge(rank="A")


def labels(panel):
    return [button["label"] for button in panel["buttons"] + panel["footer"]]


def win(page):
    page.play(solve(page.widget).moves)
    page.wait()


def test_new_keeps_the_level_and_the_heading_shows_it():
    page = FrontEnd(board := Board(level=4))
    first = board.game
    page.act("new")
    assert (grade(first), grade(board), page.table["heading"]["subtitle"]) == (4, 4, "Medium rules · Level 4")
    page.play("draw")
    board.new_game(7)
    assert (board.level, page.table["heading"]["subtitle"]) == (None, "Medium rules")
    board.previous_game()
    assert board.level == 4
    board.new_game(rules="relaxed")  # which has no such deals
    assert board.level is None


def test_a_deal_is_never_swapped_for_one_of_the_level():
    deal = winnable_deal(level=2, seed=1)
    assert Pyramid(deal, level=2).level == 2
    with pytest.raises(PyramidError, match="not of level 5"):
        Pyramid(deal, level=5)


@pytest.mark.slow
def test_a_new_player_starts_gently_and_is_offered_the_next_level(tmp_path):
    page = FrontEnd(board := Board(profile=Profile(tmp_path / "ada")))
    assert (board.level, grade(board)) == (1, 1)
    for helped in (False, True, False, False):
        assert "Try level 2" not in labels(page.table["ending"] or {"buttons": [], "footer": []})
        page.act("new")
        if helped:
            page.act("hint")
        win(page)
    page.press("Try level 2")
    page.play("draw")
    record = board.profile.record
    assert (record.by_level()[1].alone.won, record.by_level()[1].helped.won) == (3, 1)
    assert (record["medium"].alone.won, list(record.by_level())) == (3, [1])
    page.act("record")
    assert "Won at level 1" in page.table["sheet"]["html"]

    tomorrow = Board(profile=Profile(tmp_path / "ada"))
    assert (tomorrow.level, tomorrow.moves) == (2, ("draw",))
    assert Board(level=3, profile=Profile(tmp_path / "ada")).moves == ()
    assert Board(rules="easy", profile=Profile(tmp_path / "ada")).level is None


def test_a_rare_levels_stored_deals_do_not_come_twice(tmp_path):
    board, numbers = Board(rules="hard", level=1, profile=Profile(tmp_path / "ada")), set()
    for _ in range(35):
        numbers.add(board.game.deal.number)
        board.new_game()
    assert len(numbers) == 35


def test_a_challenge_shows_its_progress_and_ends_the_game_when_it_is_met(tmp_path):
    board = Pyramid(deal=7, rules="microsoft", challenge=ACES, profile=Profile(tmp_path / "ada"))
    page, seen = FrontEnd(board), []
    assert page.table["reminder"]["headline"] == "Remove 4 Aces"
    for move in solve(board).moves:
        seen.append(page.table["reminder"]["progress"])
        page.play([move])
    assert sorted(set(map(tuple, seen))) == [(0, 4), (1, 4), (2, 4), (3, 4)]
    assert (page.table["ending"]["title"], board.status, board.game.status) == (
        "Challenge met!",
        "won",
        "playing",
    )
    assert "challenge is met" in page.attempt("stock")
    assert not page.table["tools"]["hint"]
    page.press("New game")
    assert (board.challenge, solve(board).challenge, solve(board).winnable) == (ACES, ACES, True)
    assert (board.record["microsoft, challenges"].alone.won, "microsoft" in board.record) == (1, False)
    page.play("draw")
    assert Pyramid(profile=Profile(tmp_path / "ada")).challenge == ACES


def test_a_challenge_that_is_out_of_reach_is_said_to_be_until_the_move_is_undone():
    page = FrontEnd(Board(Position.setup("AS", stock="2C 3C", waste="QC", rules="hard"), challenge="1-A"))
    page.wait()
    assert page.table["ending"] is None
    page.play("draw")
    page.wait()
    assert page.table["ending"]["title"] == "The challenge can no longer be met"
    assert labels(page.table["ending"]) == ["Play it again", "New game"]
    page.act("undo")
    page.wait()
    assert page.table["ending"] is None


def test_a_win_that_comes_too_soon_does_not_meet_a_challenge_and_the_hint_knows_it():
    start = Position.setup("7S", stock="KC", waste="6H", rules="hard")
    assert hint(start).move == "6H+7S"
    page = FrontEnd(board := Board(start, challenge="1-K", guard=True))
    assert hint(board).move == "draw"
    page.act("hint")
    assert page.panel["title"] == "Draw a card"
    page.act("check")
    assert page.panel["title"] == "Yes, it can be met"
    for other in (hint(start), solve(start), review(board.game)):
        with pytest.raises(PyramidError, match="not about the board's challenge"):
            board.playing.show_advice(other)
    page.play("6H+7S")
    assert (board.status, page.table["ending"]["tone"]) == ("lost", "bad")


def test_the_solution_on_the_board_stops_at_the_challenge():
    page = FrontEnd(board := Board(9, "microsoft", challenge="2-A"))  # it cannot be won
    page.act("solution")
    while page.panel:
        page.press("Step")
    assert page.table["ending"]["title"] == "Challenge met!"
    assert Challenge.of("2-A").to_go(board) == 0


@pytest.mark.parametrize("ask", [solve, hint])
def test_to_show_that_another_challenge_cannot_be_met_does_not_lose_the_game(ask):
    board = Pyramid(deal=1, rows=4)
    board.game.play("draw")
    board.show(ask(board.game.with_challenge("1290-points")))
    assert list(board.record) == []


def test_a_challenges_hint_does_not_depend_on_unseen_cards():
    start = Game(1).position
    orders = start.unseen, start.unseen[::-1]
    assert len({hint(Board(start.with_unseen(order), challenge="300")).move for order in orders}) == 1


def test_setting_a_challenge_leaves_a_finished_game_in_the_record():
    page = FrontEnd(board := Pyramid(1))
    win(page)
    board.challenge = "2-K"
    assert (board.challenge, board.record["medium"].alone.won) == (Challenge(rank="K", count=2), 1)
    board.challenge = None
    assert (page.table["ending"]["title"], list(board.record)) == ("You won!", ["medium"])


def test_a_link_keeps_the_level_and_the_challenge():
    board = controller_at(Address("level=2&challenge=aces"))
    board.game.play("draw")
    twin = controller_at(Address(query_of(board)))
    assert (twin.game.position, twin.level, twin.challenge) == (board.game.position, 2, ACES)
    for query, words in (("level=6", "level must be"), ("challenge=7", "not a challenge")):
        with pytest.raises(PyramidError, match=words):
            controller_at(Address(query))


def test_the_chooser_deals_a_level_and_a_challenge_and_ignores_nothing():
    page = FrontEnd(board := Board(1))
    page.act("deal", number="", rows=7, settings={"level": 3, "challenge": "4-A", "idle_pass_ends": True})
    assert (grade(board), board.challenge, board.game.rules.text) == (3, ACES, "medium")
    assert "7 rows" in page.attempt("deal", number="2027-01-31", rows=4, settings={})
    assert "level 5" in page.attempt("deal", number="", rows=7, settings={"rules": "relaxed", "level": 5})
    page.act("deal", number="", rows=7, settings={"level": None, "challenge": None})
    assert (board.level, board.challenge) == (None, None)


def test_the_score_can_be_hidden():
    page = FrontEnd(Board(Position.setup("KS"), show_score=False))
    page.play("KS")
    assert page.table["heading"]["score"] is None
    assert "Score" not in dict(page.table["ending"]["figures"])


def test_after_the_first_pair_the_coachs_tab_is_about_the_position():
    start = Position.setup("2C / 5D 3D / 6H 7S KS", stock="8C 8D 4C", waste="TC")
    page = FrontEnd(board := Board(start))
    assert page.table["glance"] == ""
    page.play("6H+7S")
    assert "5♦ + 8<small>2 in the piles" in page.table["glance"]
    board.set_option("hints", False)
    assert "♦" not in page.table["glance"]
    assert "4<small>Pyramid" in page.table["glance"]


def test_a_won_games_review_offers_no_second_try_at_the_win():
    page = FrontEnd(Board(Position.setup("KS / 6H 7S")))
    win(page)
    page.press("Review")
    assert "Try again from here" not in labels(page.panel)


@pytest.mark.slow
def test_turning_points_are_mistakes_in_hard_deals_that_can_still_be_won():
    lesson = turning_points(2, seed=2)
    assert [bool(solve(step.position.after(step.moves[0]))) for step in lesson.steps] == [True, True]
    assert lesson.steps[0].position != turning_points(1, seed=3).steps[0].position
    tutorial = Tutorial(lesson)
    tutorial.game.play(lesson.steps[0].moves[0])
    assert tutorial.results == {0: True}


@pytest.mark.slow
def test_the_menu_sets_turning_points_and_leaves_the_game_as_it_was(monkeypatch):
    real = practice.growing_round
    monkeypatch.setattr(practice, "growing_round", lambda count, rules: real(1, rules, seed=1))
    page = FrontEnd(board := Board(1, moves="KS"))
    page.act("turning")
    page.wait()
    assert page.panel["title"] == "Turning point 1 of 1"
    page.play(board.mode.player.step.moves)
    page.press("Finish")
    page.press("Back to my game")
    assert (page.panel, board.moves) == (None, ("KS",))
    board.new_game(rules="relaxed")
    page.act("turning")
    page.wait()
    assert "None was found" in page.panel["text"]
