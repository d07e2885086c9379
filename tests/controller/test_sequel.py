"""A review on the board shows how the move fails."""

import pytest

from pyramid_widget import Position, review, strategies
from pyramid_widget.controller.board import Board
from tests.coach.truth import played_by
from tests.widget.front_end import FrontEnd

#: 4H+9C spends the only partner of 4S.
TRAP = Position.setup("9D / 4S 2C / . . JD / . . . 9C", waste="4H", stock="2S JH", rules="hard")


def reviewing(start, moves=()):
    page = FrontEnd(board := Board(start))
    page.play(moves)
    with board.changing():
        board.playing.show_advice(review(board.game))
    return page, board


def test_it_plays_a_removal_at_a_time_to_the_card_that_sticks():
    page, board = reviewing(TRAP, "4H+9C draw draw")
    page.press("What happens then?")
    assert page.table["marks"] == {"4H": "red", "9C": "red"}
    page.press("Later")
    assert (page.panel["text"], page.table["delay"]) == ("Next to go: 2♠ + J♦.", None)
    page.press("Play")
    page.wait()
    assert (page.table["status"], page.table["marks"]["4S"], page.table["marks"]["9D"]) == (
        "lost",
        "red",
        "blue",
    )
    assert page.panel["headline"] == "4♠ is left without a partner"
    assert all(line in page.panel["html"] for line in ("9♣ went with 4♥.", "4♠ itself blocks 9♦."))
    assert [strip[:2] for strip in page.table["strips"]] == [["Already taken", ["9C"]]]
    page.press("Earlier")
    assert "could have followed" in page.attempt("remove", cards=["2C", "JH"])
    page.act("close")
    assert (page.panel["title"], board.moves) == ("Move 1 lost the game", ("4H+9C", "draw", "draw"))


def test_a_move_from_a_cell_ends_it():
    page, board = reviewing(TRAP, "4H+9C")
    page.press("What happens then?")
    board.game.undo()
    assert (page.panel, board.mode.position) == (None, TRAP)


def test_a_player_s_own_winning_move_gets_the_reason_and_the_retry():
    page, board = reviewing(Position.setup("9D / 4S 9C", waste="4H", stock="2S"), "4H+9C")
    assert review(board.game).better_move == "4S+9C"
    page.play("draw")
    assert page.panel["text"] == "Yes! Drawing keeps the win."
    assert "9♣ is needed for 4♠" in page.panel["why"]
    assert "4♠ + 9♣ keeps" not in page.panel["why"]
    page.press("Try again from here")
    assert (page.table["reminder"]["text"], page.table["marks"]["stock"]) == (
        "Drawing keeps the win.",
        "green",
    )


@pytest.mark.parametrize("deal", [14, 22, 25])
def test_the_moves_and_the_reason_are_drawn_one_at_a_time(deal):
    page, _ = reviewing(played_by(strategies.best_tips, deal))
    page.press("Show me")
    assert sorted(arrow[2] for arrow in page.table["arrows"]) == ["green", "red"]
    page.act("why", title=page.panel["title"], unfolded=True)
    assert [arrow[2] for arrow in page.table["arrows"]] in (["blue"], ["blue", "blue"])
