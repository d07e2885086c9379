"""The user's marks, arrows and caption, and `watch`, as far as Python alone shows them."""

import asyncio
import json
import time

import pytest

from pyramid_widget import Game, Pyramid, PyramidError, hint
from tests.helpers import reshuffled
from tests.widget.front_end import FrontEnd


def shapes(page):
    return page.table["marks"], page.table["arrows"]


def still(board):
    bundle = board._repr_mimebundle_()
    return bundle[0] if isinstance(bundle, tuple) else bundle


def test_they_are_arguments_and_traits():
    board = Pyramid(1, marks={"QS": "gold", "A♠ ah": "red"}, arrows=[("AC", "QH"), ("QD", "AH", "blue")])
    assert board.marks == {"QS": "gold", "AS": "red", "AH": "red"}
    assert board.arrows == (("AC", "QH", "green"), ("QD", "AH", "blue"))
    page = FrontEnd(board)
    board.marks, board.arrows = board.marks | {"KS": "blue"}, None
    assert (page.table["marks"]["KS"], page.table["arrows"]) == ("blue", [])
    with pytest.raises(TypeError):
        board.marks["KH"] = "red"


def test_they_follow_their_cards_and_end_with_the_deal():
    board = Pyramid(1, marks="KS QS", arrows=[("KS", "QS")], caption="Look")
    page = FrontEnd(board)
    before = shapes(page)
    page.play("KS")
    assert shapes(page) == ({"QS": "gold"}, [])
    board.marks = "KS QS"  # the cell again, with a card that has gone
    page.act("undo")
    assert shapes(page) == before
    page.play("KS")
    page.act("restart")
    assert (shapes(page), board.caption) == (before, "Look")
    board.new_game(2)
    assert (shapes(page), page.table["caption"], board.marks, board.caption) == (({}, []), "", {}, "")


def test_they_stay_apart_from_the_coachs():
    board = Pyramid(1, marks={"QS": "red"})
    page = FrontEnd(board)
    board.show(hint(board))
    assert (page.table["marks"], board.marks) == ({"QS": "red", "KS": "green"}, {"QS": "red"})
    board.marks = None
    assert page.table["marks"] == {"KS": "green"}


def test_nothing_tells_where_an_unseen_card_lies():
    start = Game(1).position
    boards = [Pyramid(p, marks="3S 2H", arrows=[("TD", "3H")]) for p in (start, reshuffled(start))]
    first, second = (json.dumps([board._table, still(board)["image/svg+xml"]]) for board in boards)
    assert first == second


def test_the_still_picture_has_them_and_html_stays_text():
    board = Pyramid(1)
    plain = still(board)["image/svg+xml"]
    board.marks, board.caption = "QS", "The **apex** <img src=x onerror=alert(1)>"
    assert still(board)["image/svg+xml"] != plain
    assert "<strong>apex</strong> &lt;img" in still(board)["text/html"]


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("marks", "QZ", "'QZ' in the marks is not a card"),
        ("marks", {"QS": "pink"}, "'pink' is not a mark's colour"),
        ("arrows", ("AC", "QH"), "is not an arrow"),
        ("arrows", [("A", "QH")], "Add its suit"),
        ("caption", 7, "A caption is text"),
        ("caption", "x" * 10_001, "at most 10,000"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_wrong_one_is_refused_and_changes_nothing(name, value, message):
    board = Pyramid(1, marks="KS", arrows=[("KS", "QS")], caption="Look")
    before = getattr(board, name)
    with pytest.raises(PyramidError, match=message):
        setattr(board, name, value)
    assert getattr(board, name) == before


def text(watch):
    return "".join(output.get("text") or output["data"]["text/plain"] for output in watch.outputs)


def test_a_watch_runs_once_for_each_change():
    board, seen = Pyramid(1), []
    watch = board.watch(lambda game: seen.append((game.title, len(game.moves))) or game.cards_left)
    page = FrontEnd(board)
    page.play("KS")
    assert text(watch) == "27"
    page.act("undo")
    board.marks = "QS"
    board.new_game(2)
    watch.close()
    board.game.play("draw")
    assert seen == [("Deal 1", 0), ("Deal 1", 1), ("Deal 1", 0), ("Deal 2", 0)]


def test_an_error_is_shown_in_its_place_and_play_goes_on():
    def last_move(game):
        print("Last:", end=" ")
        return game.moves[-1].label

    board = Pyramid(1)
    watch = board.watch(last_move)
    assert "IndexError" in text(watch)
    FrontEnd(board).play("KS")
    assert text(watch) == "Last: K♠\n"
    with pytest.raises(PyramidError, match="without brackets"):
        board.watch(hint(board))


def test_a_slow_function_waits_for_a_lull():
    runs = []

    def slow(game):
        time.sleep(0.03)
        runs.append(len(game.moves))

    async def click():
        board = Pyramid(1)
        board.watch(slow)
        FrontEnd(board).play(["draw"] * 20)
        while runs[-1] != 20:
            await asyncio.sleep(0.01)

    asyncio.run(asyncio.wait_for(click(), 30))
    assert runs == [0, 20]
