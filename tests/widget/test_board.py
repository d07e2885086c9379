import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_widget import Game, Position, Pyramid, PyramidError, Rules, hint, simulate, solve, strategies
from tests.helpers import games
from tests.widget.front_end import FrontEnd

#: The 7 on the waste is the apex's only partner: 6H+7D throws the game away, 6H+7S wins.
TRAP = Position.setup("6C / 6H 7S", waste="7D", rules="hard")


def test_fresh_deals_are_winnable_unless_that_is_switched_off():
    def verdicts(board):
        page, found = FrontEnd(board), []
        for _ in range(12):
            found.append(solve(board.game).winnable)
            page.act("new")
        return found

    assert all(verdicts(Pyramid(rules="hard")))
    assert not all(verdicts(Pyramid(rules="hard", winnable=False)))


def test_a_deal_asked_for_by_number_is_never_swapped():
    page = FrontEnd(board := Pyramid(1, "hard"))
    assert (board.game.deal.number, solve(board.game).winnable) == (1, False)
    page.act("deal", number=" 3 ", settings=vars(Rules(passes=1)))
    assert (board.game.deal.number, solve(board.game).winnable) == (3, False)


def test_new_and_restart_leave_a_way_back():
    page = FrontEnd(board := Pyramid(1))
    page.play("KS draw")
    page.act("restart")
    page.play("draw")
    board.new_game(2)
    reached = []
    for _ in range(3):
        page.act("previous")
        reached.append((board.game.deal.number, board.moves))
    assert reached == [(1, ("draw",)), (1, ("KS", "draw")), (2, ())]


def test_going_back_to_a_restarted_line_keeps_that_very_game():
    page = FrontEnd(board := Pyramid(game := Game(1)))
    page.play("KS draw")
    page.act("restart")
    page.act("previous")
    assert (board.game is game, game.moves) == (True, ("KS", "draw"))


def test_a_click_on_its_way_does_not_sweep_a_warning_aside():
    page = FrontEnd(board := Pyramid(Position.setup("6C / 6H 7S", stock="2C", waste="7D"), guard=True))
    seen = page.table["game"]
    page.attempt("remove", cards=["6H", "7D"])
    assert "not played" in page.attempt("stock", game=seen)
    assert (board.moves, page.panel["tone"]) == ((), "bad")
    page.play("6H+7S")
    assert page.panel is None


def test_the_solvers_answers_say_that_they_peek():
    page = FrontEnd(board := Pyramid(TRAP))
    page.act("check")
    assert (page.panel["title"], "face-down" in page.panel["note"]) == ("Yes, it can be won", True)
    board.new_game(1, "hard")
    page.act("solution")
    assert (page.panel["text"], "face-down" in page.panel["note"]) == (solve(board.game).reason, True)


def test_the_solution_steps_plays_and_names_no_unseen_card():
    page = FrontEnd(board := Pyramid(1))
    page.act("solution")
    assert not [card for card in board.game.position.unseen if card in json.dumps(page.panel)]
    page.press("Step")
    page.press("Step")
    page.press("Back")
    assert (len(board.moves), page.panel["progress"][0], page.panel["delay"]) == (1, 1, None)
    page.press("Play")
    page.wait()
    assert (board.status, page.panel) == ("won", None)


def test_leaving_the_solution_closes_it():
    page = FrontEnd(Pyramid(Position.setup("6C / 6H 7S", stock="2C", waste="7D")))
    page.act("solution")
    page.play("6H+7D")
    assert page.panel is None


def test_a_strategy_plays_the_game_that_the_lab_played():
    page = FrontEnd(board := Pyramid(5))
    board.autoplay(strategies.random, paused=True)
    board.step()
    assert (len(board.moves), page.panel["delay"], page.panel["title"]) == (1, None, "Strategy: random")
    page.press("Play")
    revision = page.table["revision"]
    for _ in ("one view", "another view"):
        page.act("tick", revision=revision)
    assert len(board.moves) == 2
    page.wait()
    assert board.moves == simulate(strategies.random, deals=[5]).game(5).moves


def test_a_strategy_that_raises_stops_and_shows_why():
    page = FrontEnd(board := Pyramid(1))
    with pytest.raises(PyramidError):
        board.autoplay(lambda view: "KH")
    board.autoplay(lambda view: view.legal_moves[0] if "KS" in view.legal_moves else 1 / 0)
    page.act("tick", revision=page.table["revision"])
    assert "ZeroDivisionError" in page.attempt("tick", revision=page.table["revision"])
    assert (board.moves, page.panel["delay"]) == (("KS",), None)


def test_a_hint_nudges_and_then_shows_the_move():
    page, tip = FrontEnd(board := Pyramid(TRAP)), hint(Game(TRAP))
    page.act("hint")
    assert (page.panel["text"], page.panel["marks"]) == (tip.nudge, {})
    page.act("hint")
    assert page.panel["text"].startswith(f"{tip.reason}\n\nTip: Do not spend a card")
    assert page.panel["marks"]["7S"] == "gold"
    page.press("Play it")
    assert (board.moves, page.panel) == (("6H+7S",), None)


def test_the_guard_is_off_until_asked_for():
    page = FrontEnd(board := Pyramid(TRAP))
    page.play("6H+7D")
    board.game.undo()
    page.act("option", name="guard", value=True)
    assert "not played yet" in page.attempt("remove", cards=["6H", "7D"])
    assert (board.moves, page.panel["title"]) == ((), "Careful: 6♥ + 7♦")
    page.press("Play it anyway")
    assert board.moves == ("6H+7D",)


def test_a_review_looks_back_without_changing_the_game():
    page = FrontEnd(board := Pyramid(Position.setup("6C / 6H 7S", stock="7D", rules="hard")))
    page.play("draw 6H+7D")
    page.press("Review the game")
    assert page.panel["timeline"]["verdicts"] == "wwl"
    assert "Tip: Do not spend a card" in page.panel["text"]
    assert (page.table["moves"], page.table["ending"], board.status) == (1, None, "lost")
    assert "earlier position" in page.attempt("remove", cards=["6H", "7S"])
    page.press("Try again from here")
    page.play("6H+7S 6C+7D")
    assert board.status == "won"
    board.previous_game()
    assert board.moves == ("draw", "6H+7D")


WIN = solve(Game(3), shortest=True).moves


def test_the_record_counts_helped_games_apart():
    page = FrontEnd(board := Pyramid(3))
    for moves in (WIN, "draw", WIN, "", WIN):
        page.play(moves)
        board.new_game(3)
    assert board.record["three passes"].alone == (4, 3, 2, 51)
    page.act("hint")
    page.play(WIN)
    board.new_game(3)
    page.play("draw")
    page.act("undo")
    page.play(WIN)
    assert board.record["medium"] == ((4, 3, 0, 51), (2, 2, 2, 51))


def test_the_record_is_kept_by_rule_set_and_for_deals_only():
    page = FrontEnd(board := Pyramid(TRAP))
    page.play("6H+7S 6C+7D")
    board.new_game(1, Rules(passes=2))
    while board.game.legal_moves:
        board.game.play(board.game.legal_moves[-1])
    assert (board.status, list(board.record)) == ("lost", ["Rules(passes=2)"])
    assert board.record[Rules(passes=2)].alone == (1, 0, 0, None)


def test_a_win_counts_once():
    page = FrontEnd(board := Pyramid(3))
    page.play(WIN)
    page.act("undo")
    page.act("redo")
    assert board.record["medium"] == ((1, 1, 1, 51), (0, 0, 0, None))


@settings(max_examples=15)
@given(games(max_moves=90), st.integers().map(random.Random))
def test_any_run_of_clicks_is_played_or_refused_in_the_games_words(game, chance):
    page = FrontEnd(board := Pyramid(game, guard=True))
    for _ in range(25):
        table = page.table
        buttons = [b for panel in (table["panel"], table["ending"]) if panel for b in panel["buttons"]]
        actions = [
            *((tool, {}) for tool in table["tools"] if tool not in ("rules", "option", "deal", "new")),
            *(("press", {"key": button["key"]}) for button in buttons * 4 if button["key"] != "new"),
            *(("remove", {"cards": cards}) for cards in table["removals"] * 3),
            ("stock", {}),
            ("close", {}),
            ("seek", {"index": chance.randrange(-1, 99)}),
            ("tick", {"revision": table["revision"]}),
        ]
        action, fields = chance.choice(actions)
        assert "Python raised" not in (page.attempt(action, **fields) or "")
        assert board.moves == board.game.moves
        assert page.table["past"] or tuple(page.table["pyramid"]) == board.game.position.pyramid
