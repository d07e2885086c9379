"""A review on the board: its summary, its marked moves, and the work that it does between clicks."""

import json

import pytest

from pyramid_widget import Game, Position, review
from pyramid_widget.controller.board import Board
from pyramid_widget.controller.modes import reviewing
from tests.coach.test_grades import BURIED_FIVE, played
from tests.widget.front_end import FrontEnd

TRAP = Position.setup("6C / 6H 7S", stock="7D", rules="hard")


def opened(game, wait=True):
    page = FrontEnd(board := Board(game))
    with board.changing():
        board.playing.open_review()
    if wait:
        page.wait()
    return page, board


def next_step(page):
    (main,) = [button for button in page.panel["footer"] if button["primary"]]
    return main["label"]


def test_it_opens_on_a_summary_with_the_moves_marked():
    page, _ = opened(played(TRAP, "draw 6H+7D"))
    assert (page.panel["title"], page.table["moves"]) == ("0 of 1 key decision right", 2)
    assert page.panel["text"] == "With the cards face up, move 2 lost the game."
    assert (page.table["line"]["notes"], page.panel["chart"]["grades"]) == (
        {"1": "Blunder"},
        {"1": "blunder"},
    )
    assert 'data-grade="blunder"' in page.panel["chart"]["picture"]


def test_the_player_looks_for_the_better_move_first():
    page, board = opened(played(TRAP, "draw 6H+7D"))
    page.press("Go to move 2")
    assert (page.table["moves"], page.table["marks"]) == (1, {"6H": "red", "7D": "red"})
    assert "from 100% to 0%" in page.panel["text"]
    assert "7♠" not in json.dumps(page.panel, ensure_ascii=False)
    page.play("6H+7D")
    assert "7S" not in page.table["marks"]
    assert page.panel["text"].endswith("Try another.")
    page.play("6H+7S")
    assert page.panel["text"].startswith("Yes!")
    assert page.panel["text"].endswith("The coach takes 6♥ + 7♠.")
    assert (page.table["marks"]["7S"], board.moves) == ("green", ("draw", "6H+7D"))


def test_another_good_move_is_an_answer_but_a_king_that_puts_the_choice_off_is_not():
    page, _ = opened(played(Position.setup("9D / 4S 9C", waste="4H", stock="2S"), "4H+9C"))
    page.press("Go to move 1")
    page.play("draw")
    assert page.panel["text"].startswith("Yes, that is good too.")
    start = Position.setup("9D / 4S 9C / KD . .", waste="4H", stock="KH 2S", rules="microsoft")
    page, _ = opened(played(start, "4H+9C"))
    page.press("Go to move 1")
    page.play("KH")
    assert "still to make" in page.panel["text"]
    page.play("KD")
    assert page.panel["text"].startswith("Yes!")


@pytest.mark.parametrize("answer", ["KS", "AS+QH"])
def test_what_is_shown_as_the_answer_is_accepted_and_makes_the_real_choice(answer):
    page, _ = opened(played(586, "KH 5C+8S draw AS+QS", "microsoft"))
    page.press("Go to move 4")
    page.play(answer)
    assert page.panel["text"].startswith("Yes")
    assert page.panel["text"].endswith("The coach takes K♠. In place of your move, take A♠ + Q♥.")
    assert (page.table["marks"]["KS"], page.table["marks"]["QH"]) == ("green", "green")


def test_a_retry_starts_only_where_it_can_win_and_keeps_the_advice():
    page, board = opened(played(Position.setup("6C / 6H 7S", stock="7D 2S", rules="hard"), "draw 6H+7D draw"))
    page.act("seek", index=2)
    assert (next_step(page), page.panel["buttons"]) == ("Retry move 2", [])
    page.press("Retry move 2")
    assert (board.moves, page.table["marks"]["7S"]) == (("draw",), "green")
    page.play("6H+7S")
    assert "Tip:" in page.table["reminder"]["why"]
    page.play("6C+7D")
    assert (board.status, page.table["reminder"], page.table["ending"]["tone"]) == ("won", None, "good")
    board.previous_game()
    assert board.moves == ("draw", "6H+7D", "draw")


def test_the_main_button_leads_through_every_marked_move_even_after_the_game_was_lost():
    game = played(*BURIED_FIVE)
    page, _ = opened(game)
    asked = []
    while not next_step(page).startswith("Retry"):
        if next_step(page) == "Show me":
            asked.append(page.table["moves"])
        page.press(next_step(page))
    assert asked == [decision.index for decision in review(game).decisions if decision.grade != "good"]
    assert asked[-1] == 18


def test_a_won_game_has_its_summary_and_its_good_moves():
    page, _ = opened(played(TRAP, "draw 6H+7S 6C+7D"))
    assert (page.panel["title"], page.panel["text"]) == ("1 of 1 key decision right", "You won in 3 moves.")
    assert next_step(page) == "Back to the game"
    page.act("seek", index=1)
    assert page.panel["title"] == "Move 2 was good"
    assert page.panel["text"].endswith("Taking 6♥ + 7♦ would have been worse.")


def test_it_fills_in_between_clicks_and_ends_as_a_cell_s_review_does(monkeypatch):
    monkeypatch.setattr(reviewing, "_SECONDS_A_TICK", 0)  # one piece of work at each tick
    game = played(*BURIED_FIVE)
    page, _ = opened(game, wait=False)
    assert (page.panel["title"], page.panel["chart"]["figure"]) == ("Reviewing your game…", "")
    pictures = set()
    while page.table["delay"] is not None:
        page.act("seek", index=len(pictures) % len(game.moves))
        page.act("tick", revision=page.table["revision"])
        pictures.add(page.panel["chart"]["picture"])
    assert len(pictures) > len(game.moves)

    shown = FrontEnd(board := Board(game.copy()))
    with board.changing():
        board.playing.show_advice(review(game))
    for index in range(len(game.positions)):
        page.act("seek", index=index)
        shown.act("seek", index=index)
        assert page.panel == shown.panel
        assert page.panel["chart"]["figure"] not in ("", "too hard to tell")


def test_bad_luck_asks_for_no_better_move_and_is_not_drawn_as_a_fault():
    game = Game(68, "hard")
    game.replay("4D+9D draw draw KH draw 2H+JD 6D+7D")
    page, _ = opened(game)
    page.press("Go to move 7")
    assert (page.panel["title"], page.table["line"]["notes"]["6"]) == ("Move 7 was unlucky", "Bad luck")
    assert "red" not in page.table["marks"].values()
    page.press("Try again from here")
    assert page.table["reminder"]["text"].endswith("keeps the win.")


@pytest.mark.parametrize("moves", ["", "draw"])
def test_a_game_that_could_never_be_won_shows_why_on_its_first_table(moves):
    page, _ = opened(played(Position.setup("9H / 4S 2D", stock="9C JC"), moves))
    if moves:
        assert page.panel["text"] == "With the cards face up, this game could never be won."
        page.press("Go to move 1")
    assert (page.panel["title"], page.table["marks"]["9H"]) == ("This game could never be won", "red")
    assert next_step(page) == "Back to the game"


def test_a_long_search_waits_until_the_player_asks_for_it(monkeypatch):
    monkeypatch.setattr(reviewing, "_QUICK_BUDGET", 1)
    page, _ = opened(played(*BURIED_FIVE))
    assert page.panel["text"] == "The search could not tell where this game was lost."
    grades = page.panel["chart"]["grades"]
    page.press("Search longer")
    page.wait()
    assert page.panel["text"] == "With the cards face up, move 11 lost the game."
    assert (page.panel["chart"]["grades"], page.panel["buttons"]) == (grades, [])
