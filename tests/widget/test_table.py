import gc
import json
import pydoc
import re
import weakref

import ipywidgets
import pytest
import traitlets
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_widget import Game, Position, Pyramid, PyramidError
from tests.helpers import games, reshuffled
from tests.widget.front_end import FrontEnd


def test_python_and_the_board_are_one_game():
    game = Game(1)
    page = FrontEnd(board := Pyramid(game))
    game.play("KS")
    assert (page.table["pyramid"][27], page.table["told"]) == (None, "Removed K♠.")
    page.play("draw 3S+TC")
    assert board.game is game
    assert board.moves == game.moves == ("KS", "draw", "3S+TC")
    assert page.state["cards_left"] == board.cards_left == 26


def test_observers_see_all_traits_up_to_date():
    board, seen = Pyramid(Position.setup("KD")), []
    board.observe(
        lambda change: seen.append((change.name, board.status, board.cards_left)),
        ["moves", "cards_left", "status"],
    )
    board.game.play("K")
    assert seen == [("moves", "won", 0), ("cards_left", "won", 0), ("status", "won", 0)]


def test_link():
    board, twin = Pyramid(Position.setup("KD / KH KS")), Pyramid(Position.setup("KD / KH KS"))
    label, bar = ipywidgets.Label(), ipywidgets.IntProgress()
    traitlets.link((board, "status"), (label, "value"))
    traitlets.link((board, "cards_left"), (bar, "value"))
    traitlets.link((board, "moves"), (twin, "moves"))
    board.game.play("KH")
    assert (label.value, bar.value, twin.game.moves) == ("playing", 2, ("KH",))
    twin.game.replay("KH KS KD")
    assert (label.value, bar.value, board.game.status) == ("won", 0, "won")


def test_setting_moves_replays_them_or_changes_nothing():
    board = Pyramid(1, moves=["k", "draw"])
    with pytest.raises(PyramidError, match="Move 1"):
        board.moves = ["KH"]
    assert board.moves == board.game.moves == ("KS", "draw")


def test_an_observer_that_raises_is_shown_and_the_board_keeps_up():
    page = FrontEnd(board := Pyramid(1))
    board.observe(lambda _: 1 / 0, "moves")
    assert (
        page.attempt("remove", cards=["KS"])
        == "Something went wrong in Python: ZeroDivisionError: division by zero"
    )
    assert (page.table["moves"], page.state["cards_left"]) == (1, 27)


def test_an_observer_may_move_the_game():
    page = FrontEnd(board := Pyramid(Position.setup("KD / KH KS")))
    board.observe(
        lambda _: board.game.legal_moves and board.game.play(board.game.legal_moves[0]), "cards_left"
    )
    page.play("KH")
    assert (board.status, board.moves, page.table["moves"]) == ("won", ("KH", "KS", "KD"), 3)


def test_links_keep_up_with_an_observer_that_deals_again():
    board, heard = Pyramid(Position.setup("KH")), []
    board.observe(lambda change: change.new or board.new_game(1), "cards_left")
    board.observe(lambda change: heard.append(change.new), "status")
    board.game.play("K")
    assert (heard, board.cards_left) == (["won", "playing"], 28)


def test_setting_the_rows_points_to_new_game():
    with pytest.raises(PyramidError, match=r"new_game\(rows="):
        Pyramid(1).rows = 4


def test_a_late_click_never_removes_another_card():
    page = FrontEnd(board := Pyramid(Position.setup("2C / 6H 9C", stock="7S 7D")))
    board.game.replay("draw draw")
    assert "7♠ is buried" in page.attempt("remove", cards=["6H", "7S"])
    earlier = page.table["game"]
    board.new_game(1)
    assert "The board had changed" in page.attempt("remove", cards=["KS"], game=earlier)
    assert board.moves == ()


WORDS = st.sampled_from(["KS", "K", "draw", "6", "7", "", "read_only"])
JUNK = st.recursive(
    st.none() | st.floats() | st.integers() | WORDS, lambda inner: st.lists(inner, max_size=3)
)


@given(
    JUNK
    | st.dictionaries(st.sampled_from(["type", "view", "id", "game", "cards"]), JUNK)
    | st.fixed_dictionaries(
        {"view": st.just("v"), "id": st.just(1), "game": st.just(1), "type": st.just("remove")}
        | {"cards": JUNK.filter(lambda cards: cards != ["KS"])}
    )
)
def test_a_malformed_message_changes_nothing(content):
    page = FrontEnd(board := Pyramid(1))
    before = board.get_state()
    page.send({"method": "custom", "content": content})
    assert not page.answer["error"].startswith("Something went wrong in Python:")
    assert (board.get_state(), board.game.moves) == (before, ())


@pytest.mark.parametrize(
    ("action", "fields", "message"),
    [
        ("deal", {"number": "7", "rows": 7, "settings": {"x": 1}}, "'x' is not a setting"),
        ("deal", {"number": "seven", "rows": 7, "settings": {}}, "'seven' is not a deal's number"),
        ("deal", {"number": "0", "rows": 7, "settings": {}}, "from 1 to"),
        ("deal", {"number": "", "rows": 2, "settings": {}}, "from 3 to 7"),
        ("seek", {"index": 1}, "No list of moves"),
        ("tab", {"name": "solver"}, "no tab 'solver'"),
        ("select", {"card": "QS"}, "Q♠ is still covered by 9♥ and 7♠."),
        ("select", {"card": "queen"}, "not a card"),
        ("previous", {}, "“Previous game” cannot be used now."),
    ],
)
def test_actions_that_do_not_apply(action, fields, message):
    page = FrontEnd(board := Pyramid(1))
    assert message in page.attempt(action, **fields)
    assert board.game.deal.number == 1


def test_the_browser_can_set_options_and_nothing_else():
    page = FrontEnd(board := Pyramid(1, read_only=True))
    page.send({"method": "update", "state": {"status": "won", "read_only": False, "four_colour": True}})
    assert (board.status, board.read_only, board.four_colour) == ("playing", True, True)


def test_read_only_and_hidden_controls_hold_in_python():
    page = FrontEnd(board := Pyramid(1, read_only=True))
    assert page.attempt("stock") == "This board is read-only."
    board.read_only, board.controls = False, False
    page.play("draw")
    assert "cannot be used" in page.attempt("undo")
    assert (board.moves, page.table["tools"]) == (("draw",), {})


@settings(max_examples=40)
@given(games(max_moves=25))
def test_unseen_cards_are_not_sent(game):
    states = [Pyramid(position).get_state() for position in (game.position, reshuffled(game.position))]
    sent = [
        json.dumps({k: v for k, v in state.items() if k not in ("layout", "_esm")}, ensure_ascii=False)
        for state in states
    ]
    assert sent[0] == sent[1]
    assert all(re.search(rf'"{card}\\?"', sent[0]) for card in game.position.available)
    assert [card for card in game.position.unseen if re.search(rf'"{card}\\?"|{card.label}', sent[0])] == []


def test_a_closed_or_redealt_board_lets_go_of_its_game():
    game = Game(1)
    board, other = Pyramid(game), Pyramid(game)
    other.new_game(2)
    board.close()
    game.play("draw")
    assert board.moves == other.moves == ()
    gone = weakref.ref(board)
    del board
    gc.collect()
    assert gone() is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"four_color": True}, "no option 'four_color'. There are .*four_colour"),
        ({"guard": "yes"}, "guard must be True or False"),
        ({"deal": Game(1), "rules": "hard"}, "its own rules"),
        ({"game": 7}, "shows a Game"),
        ({"game": Game(1), "deal": 7}, "not both"),
        ({"status": "won"}, "no option 'status'"),
        ({"deal": "hard"}, "'hard' is a rule set, not a deal"),
        ({"rules": "tough"}, "not a rule set"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(PyramidError, match=message):
        Pyramid(**arguments)


def test_help_begins_with_the_game_and_lists_only_the_boards_own_members():
    text = pydoc.render_doc(Pyramid, renderer=pydoc.plaintext)
    assert "board.game" in "".join(text.splitlines()[:8])
    assert all(name in text for name in ("new_game", "cards_left", "one_tap"))
    assert not any(name in text for name in ("hold_sync", "trait_metadata", "add_class"))
    assert "hold_sync" in dir(Pyramid(1))
