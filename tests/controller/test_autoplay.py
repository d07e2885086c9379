"""Watching a program play on a board."""

import html
import itertools
import re
import sys
import threading

import pytest
from IPython.core.interactiveshell import InteractiveShell

from pyramid_widget import Game, Move, Position, Pyramid, PyramidError, simulate, solve
from pyramid_widget.strategies import StrategyError
from tests.widget.front_end import FrontEnd


def words(panel):
    return html.unescape(re.sub("(<[^>]*>)+", "|", panel["html"]))


def tick(page):
    return page.attempt("tick", revision=page.table["revision"])


def talkative(view):
    print("left:", view.cards_left)
    return view.legal_moves[0]


def pick(moves):
    return moves[5]


def fails_second(view):
    print("choosing among", len(view.legal_moves))
    return "KS" if "KS" in view.legal_moves else pick(view.legal_moves)


def test_a_plan_is_asked_once_for_each_move_even_if_moves_are_taken_back():
    line = solve(Game(2)).moves
    plan = iter(line)
    page = FrontEnd(board := Pyramid(2))
    board.autoplay(lambda view: next(plan), paused=True)
    for button in ("Step", "Step", "Step back", "Step back", "Step", "Play"):
        page.press(button)
    page.wait()
    assert (board.moves, board.status) == (line, "won")


@pytest.mark.parametrize("rules", ["medium", "unlimited", "easy"])
def test_the_board_and_the_lab_ask_once_for_each_move(rules):
    asked = []

    def dawdles(view):
        asked.append(view)
        return view.legal_moves[0 if view.pass_number > 2 else -1]

    page = FrontEnd(board := Pyramid(1, rules))
    board.autoplay(dawdles)
    page.wait()
    assert len(asked) == len(board.moves)
    assert simulate(dawdles, [1], rules).game(1).moves == board.moves
    assert len(asked) == 2 * len(board.moves)


@pytest.mark.parametrize(
    "moves",
    [
        ["KS", "draw", "3S+TC"],
        ("K", Move("draw"), ("3S", "TC")),
        iter(["K", "draw", "3s+10"]),
        "K draw 3s+10",
    ],
)
def test_any_moves_play_and_leave_the_game_to_the_player(moves):
    page = FrontEnd(board := Pyramid(1))
    board.autoplay(moves)
    assert (board.moves, page.panel["text"]) == ((), "Move 1 of 3: K♠.")
    page.wait()
    assert (board.moves, page.panel) == (("KS", "draw", "3S+TC"), None)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (["KS", "KS"], "Move 2, 'KS': K♠ is no longer on the table"),
        (["KS", 7], "Move 2"),
        (None, "find no win"),
        ([], "not none"),
        ({"KS", "draw"}, "moves in order"),
        (7, "moves in order"),
        (itertools.repeat("draw"), "not more"),
        ("scarse", "not a built-in strategy"),
        (lambda view, move: 0, "must take one argument"),
    ],
)
def test_what_cannot_be_played_is_refused_before_any_move(given, message):
    page = FrontEnd(board := Pyramid(1))
    with pytest.raises(PyramidError, match=message):
        board.autoplay(given)
    assert (board.moves, page.panel) == ((), None)


def test_prints_show_beside_their_move_and_stay_after_the_end(capsys):
    page = FrontEnd(board := Pyramid(Position.setup("K / 6 7")))
    board.autoplay(talkative, paused=True)
    assert page.panel["html"] == ""
    board.step()
    assert words(page.panel) == "|Move 1: 6♥ + 7♠|left: 3|"
    board.step()
    assert page.table["ending"]["title"] == "You won!"
    assert words(page.table["reminder"]) == "|Move 2: K♦|left: 1|Move 1: 6♥ + 7♠|left: 3|"
    page.act("undo")
    assert words(page.panel) == "|Move 1: 6♥ + 7♠|left: 3|"
    assert capsys.readouterr() == ("", "")


def test_prints_stay_text_and_are_limited():
    def floods(view):
        print("<img src=x onerror=alert(1)> \ud800", file=sys.stderr)
        print("x" * 1_000_000)
        return view.legal_moves[-1]

    page = FrontEnd(board := Pyramid(1))
    board.autoplay(floods, paused=True)
    for _ in range(30):
        board.step()
    shown = page.panel["html"]
    assert "<img" not in shown
    assert "&lt;img src=x onerror=alert(1)&gt; ?" in shown
    assert "and 998,032 more characters" in shown
    assert "Step back to see" in shown
    assert len(shown) < 25_000


def test_a_cell_that_runs_meanwhile_keeps_its_prints(capsys):
    def slow(view):
        cell = threading.Thread(target=print, args=["from a cell"])
        cell.start()
        cell.join()
        return "draw"

    page = FrontEnd(board := Pyramid(1))
    board.autoplay(slow)
    board.step()
    assert (page.panel["html"], capsys.readouterr().out) == ("", "from a cell\n")


def test_a_traceback_has_only_the_students_lines_and_stays_until_they_move_on():
    page = FrontEnd(board := Pyramid(1))
    board.autoplay(fails_second)
    tick(page)
    tick(page)
    failed = page.panel
    assert (board.moves, failed["headline"], page.table["delay"]) == (("KS",), "Stopped at move 2", None)
    assert re.findall(r"(\S+), line \d+, in (\w+)", words(failed).replace("|", " ")) == [
        ("test_autoplay.py", "fails_second"),
        ("test_autoplay.py", "pick"),
    ]
    assert "return moves[5]\nfails_second raised IndexError: tuple index out of range." in words(failed)
    assert "Printed before it stopped|choosing among 2|Move 1: K♠|choosing among 3" in words(failed)

    page.act("tab", name="moves")
    page.act("seek", index=0)
    page.act("close")
    page.act("tab", name="coach")
    page.act("hello")
    assert page.panel == failed
    page.play("draw")
    assert "IndexError" not in words(page.panel)


def test_a_first_move_that_fails_is_raised_in_the_cell_and_shown_on_the_board():
    page = FrontEnd(board := Pyramid(1))
    with pytest.raises(StrategyError, match="`return` missing"):
        board.autoplay(lambda view: None)
    assert (page.panel["headline"], page.table["delay"]) == ("Stopped at move 1", None)


def test_an_interrupt_is_passed_on_and_the_board_shows_where_the_strategy_was():
    def interrupted(view):
        print("searching")
        raise KeyboardInterrupt

    page = FrontEnd(board := Pyramid(1))
    with pytest.raises(KeyboardInterrupt):
        board.autoplay(interrupted)
    assert page.panel["headline"] == "Stopped at move 1"
    assert all(
        part in words(page.panel) for part in ("raise KeyboardInterrupt", "was interrupted", "searching")
    )


def test_a_strategy_may_return_a_pair_of_cards_but_not_a_list_of_moves():
    board = Pyramid(1)
    with pytest.raises(StrategyError, match="one move at a time"):
        board.autoplay(lambda view: solve(view.imagine()).moves[:1])
    with pytest.raises(StrategyError, match=re.escape("returned ('3H', '7C'), which cannot be played")):
        board.autoplay(lambda view: ("3H", "7C"))
    board.autoplay(lambda view: ("3H", "TC"))
    board.step()
    assert board.moves == ("3H+TC",)


def test_an_error_in_a_cell_has_the_prints_and_names_the_cell(capsys):
    shell = InteractiveShell.instance()
    try:
        shell.run_cell(
            "def mine(view):\n    print('hi')\n    return view.uncovers('5+9')", store_history=True
        )
        shell.run_cell("from pyramid_widget import Pyramid\nPyramid(1).autoplay(mine)", store_history=True)
    finally:
        InteractiveShell.clear_instance()
    assert capsys.readouterr().out.splitlines() == [
        "hi",
        "Cell In[1], line 3, in mine",
        "    return view.uncovers('5+9')",
        "StrategyError: Deal 1 on medium, move 1: mine raised IllegalMoveError: 5 + 9 is 14, not 13.",
    ]


def test_endless_recursion_has_a_short_traceback():
    def ping(view):
        return pong(view)

    def pong(view):
        return ping(view)

    page = FrontEnd(board := Pyramid(1))
    with pytest.raises(StrategyError, match="RecursionError"):
        board.autoplay(ping)
    assert len(words(page.panel).splitlines()) < 20


def test_a_circle_is_stopped_and_play_goes_on_if_asked():
    page = FrontEnd(board := Pyramid(Position.setup("6 / 2 3", stock="J", rules="unlimited")))
    board.autoplay(lambda view: view.legal_moves[-1])
    while page.table["delay"] is not None:
        tick(page)
    assert "goes round in circles: 3 passes" in words(page.panel)
    page.press("Step")
    assert board.moves == ("draw", "redeal") * 3 + ("draw",)
