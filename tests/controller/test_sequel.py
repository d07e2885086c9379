"""A review on the board shows how the move fails."""

from pyramid_widget import Position, review
from pyramid_widget.controller.board import Board
from tests.widget.front_end import FrontEnd

#: 4H+9C spends the only partner of 4S.
TRAP = Position.setup("9D / 4S 2C / . . JD / . . . 9C", waste="4H", stock="2S JH", rules="hard")


def reviewing(start, moves=()):
    page = FrontEnd(board := Board(start))
    page.play(moves)
    with board.changing():
        board.playing.show_advice(review(board.game))
    page.act("seek", index=review(board.game).turning_point)
    page.press("Show me")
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
    assert (page.panel["title"], board.moves) == ("Move 1 was a blunder", ("4H+9C", "draw", "draw"))


def test_a_move_from_a_cell_ends_it():
    page, board = reviewing(TRAP, "4H+9C")
    page.press("What happens then?")
    board.game.undo()
    assert (page.panel, board.mode.position) == (None, TRAP)


def test_the_moves_and_the_reason_are_drawn_one_at_a_time():
    page, _ = reviewing(Position.setup("6C / 6H 7S", waste="7D"), "6H+7D")
    assert sorted(arrow[2] for arrow in page.table["arrows"]) == ["green", "red"]
    page.act("why", title=page.panel["title"], unfolded=True)
    assert {arrow[2] for arrow in page.table["arrows"]} == {"blue"}
