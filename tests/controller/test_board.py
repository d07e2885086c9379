import json
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_widget import (
    Deal,
    Game,
    Position,
    Pyramid,
    PyramidError,
    Rules,
    hint,
    puzzle,
    review,
    simulate,
    solve,
    strategies,
)
from pyramid_widget.controller.board import Board
from tests.helpers import followed, games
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

    assert all(verdicts(Board(rules="hard")))
    assert not all(verdicts(Board(rules="hard", winnable=False)))


def test_a_deal_asked_for_by_number_is_never_swapped():
    page = FrontEnd(board := Board(1, "hard"))
    assert (board.game.deal.number, solve(board.game).winnable) == (1, False)
    page.act("deal", number=" 3 ", rows=7, settings=vars(Rules(passes=1)))
    assert (board.game.deal.number, solve(board.game).winnable) == (3, False)
    assert page.panel["title"] == "Deal 3 cannot be won"


def test_new_and_restart_leave_a_way_back():
    page = FrontEnd(board := Board(1))
    page.play("KS draw")
    page.act("restart")
    page.play("draw")
    board.new_game(2)
    reached = []
    for _ in range(3):
        page.act("previous")
        reached.append((board.game.deal.number, board.moves))
    assert reached == [(1, ("draw",)), (1, ("KS", "draw")), (1, ("draw",))]  # deal 2 was not played


def test_going_back_to_a_restarted_line_keeps_that_very_game():
    page = FrontEnd(board := Board(game := Game(1)))
    page.play("KS draw")
    page.act("restart")
    page.act("previous")
    assert (board.game is game, game.moves) == (True, ("KS", "draw"))


def test_a_click_on_its_way_does_not_sweep_a_warning_aside():
    page = FrontEnd(board := Board(Position.setup("6C / 6H 7S", stock="2C", waste="7D"), guard=True))
    seen = page.table["game"]
    page.attempt("remove", cards=["6H", "7D"])
    assert "not played" in page.attempt("stock", game=seen)
    assert (board.moves, page.panel["tone"]) == ((), "bad")
    page.play("6H+7S")
    assert page.panel is None


def test_the_solvers_answers_say_that_they_peek():
    page = FrontEnd(board := Board(1))
    page.act("check")
    assert (page.panel["title"], "face-down" in page.panel["note"]) == ("Yes, it can be won", True)
    board.new_game(1, "hard")
    page.act("solution")
    assert (page.panel["text"], "face-down" in page.panel["note"]) == (solve(board.game).reason, True)


@pytest.mark.parametrize(
    "game",
    [
        Game(TRAP),
        Game(3, "giza"),
        Game(Position.setup("6C", stock="2C 7D", pass_number=2)),
        followed(Game(1)),
    ],
    ids=["no stock", "giza", "a stock that has been seen", "followed"],
)
def test_the_solver_does_not_claim_to_peek_where_it_cannot(game):
    page = FrontEnd(Board(game.copy()))
    for tool in ("check", "solution"):
        if page.table["tools"].get(tool):
            page.act(tool)
            assert "face-down" not in json.dumps(page.panel)
    assert page.panel


def test_the_solution_steps_plays_and_names_no_unseen_card():
    page = FrontEnd(board := Board(1))
    page.act("solution")
    assert not [card for card in board.game.position.unseen if card in json.dumps(page.table)]
    page.press("Step")
    page.press("Step")
    page.press("Step back")
    assert (len(board.moves), page.panel["progress"][0], page.table["delay"]) == (1, 1, None)
    page.press("Play")
    page.wait()
    assert (board.status, page.panel) == ("won", None)


def test_leaving_the_solution_closes_it():
    page = FrontEnd(Board(Position.setup("6C / 6H 7S", stock="2C", waste="7D")))
    page.act("solution")
    page.play("6H+7D")
    assert page.panel is None


def test_a_strategy_plays_the_game_that_the_lab_played():
    page = FrontEnd(board := Pyramid(5))
    board.autoplay(strategies.random, paused=True)
    board.step()
    assert (len(board.moves), page.table["delay"], page.panel["title"]) == (1, None, "Strategy: random")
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
    assert (board.moves, page.table["delay"]) == (("KS",), None)


def test_a_hint_is_a_headline_and_an_arrow_until_the_reason_is_asked_for():
    page, tip = FrontEnd(board := Board(TRAP)), hint(Game(TRAP))
    page.act("hint")
    assert (page.panel["title"], page.panel["text"], page.panel["unfolded"]) == (tip.headline, "", False)
    assert page.table["marks"] == {"6H": "green", "7S": "green"}
    assert [arrow[2] for arrow in page.table["arrows"]] == ["green"]
    page.act("hint")
    assert (page.panel["unfolded"], page.table["marks"]) == (True, tip.marks)
    assert tip.details in " ".join(re.findall("<p.*?>(.*?)</p>", page.panel["why"]))
    page.press("Play it")
    assert (board.moves, page.panel, page.table["marks"]) == (("6H+7S",), None, {})


def test_a_nudge_holds_the_move_back_and_a_beginner_gets_the_sum():
    page = FrontEnd(Board(TRAP, show_values=True))
    page.act("nudge")
    assert (page.panel["text"], page.table["marks"]) == (hint(TRAP).nudge, {})
    page.press("Show the move")
    assert page.panel["text"] == "6 + 7 = 13"


def test_the_guard_is_off_until_asked_for():
    page = FrontEnd(board := Board(TRAP))
    page.play("6H+7D")
    board.game.undo()
    page.act("options")
    page.press("Warn me before a move that loses")
    assert "not played yet" in page.attempt("remove", cards=["6H", "7D"])
    assert (board.moves, page.table["marks"]["7D"], page.table["sheet"]) == ((), "red", None)
    page.press("Play it anyway")
    assert board.moves == ("6H+7D",)


def test_a_teacher_can_hide_the_hint_and_the_solver_and_keep_undo():
    page = FrontEnd(board := Pyramid(TRAP, hints=False, guard=True))
    assert ["cannot be used" in page.attempt(tool) for tool in ("hint", "nudge", "check", "solution")] == [
        True
    ] * 4
    page.play("6H+7D")
    page.act("undo")
    board.hints = True
    page.act("hint")


def test_show_does_what_the_buttons_do():
    page = FrontEnd(board := Pyramid(TRAP))
    for tool, advice in (("hint", hint(board)), ("solution", solve(board))):
        page.act(tool)
        pressed = page.panel, page.table["marks"], page.table["arrows"]
        board.show(None)
        assert page.panel is None
        board.show(advice)
        assert (page.panel, page.table["marks"], page.table["arrows"]) == pressed
    board.game.play("6H+7D")
    board.show(review(board))
    assert page.panel["title"] == "0 of 1 key decision right"
    for stale in (hint(TRAP), solve(TRAP), review(Game(1))):
        with pytest.raises(PyramidError, match="another position"):
            board.show(stale)
    with pytest.raises(PyramidError, match="a hint, a solution, a review or None"):
        board.show("6H+7S")


def test_autoplay_takes_a_solution():
    page = FrontEnd(board := Pyramid(TRAP))
    board.autoplay(solve(board))
    page.wait()
    assert board.status == "won"
    board.new_game(1, "hard")
    with pytest.raises(PyramidError, match="cannot be won"):
        board.autoplay(solve(board))


def test_a_puzzle_has_its_own_title_and_its_cards_laid_out():
    task = puzzle(7, difficulty="easy")
    page = FrontEnd(board := Board(task))
    assert (page.table["heading"]["title"], board.game.position) == (
        task.title,
        task.position,
    )
    assert [card for strip in page.table["strips"] for card in strip[1]] == [
        *task.position.stock,
        *task.position.waste[-2::-1],
    ]
    page.act("new")
    assert page.table["heading"]["title"].startswith("Deal")


def test_new_keeps_the_size_and_the_chooser_changes_it():
    page = FrontEnd(board := Board(rows=4))
    page.act("new")
    assert (board.game.cards_left, bool(solve(board))) == (10, True)
    for typed, rows, text in (("7", 3, "7-in-3-rows"), ("pysol 617", 7, "pysol-617"), ("1,000", 7, "1000")):
        page.act("deal", number=typed, rows=rows, settings={})
        assert board.game.deal.text == text
    page.act("deal", number="today", rows=7, settings={})
    assert board.game.deal == Deal.of("today", rules=board.game.rules)


def test_a_game_that_is_proved_lost_is_said_to_be_in_the_next_pause():
    page = FrontEnd(board := Pyramid(Position.setup("6C / 6H 7S", stock="2C 3C", waste="7D")))
    page.play("6H+7D")
    assert page.table["ending"] is None
    page.wait()
    assert [button["label"] for button in page.table["ending"]["footer"]] == ["Review", "New game"]
    assert page.table["marks"] == {}
    page.play("draw")
    assert "6♣" in page.table["ending"]["why"]
    board.tell_lost = False
    assert (page.table["ending"], page.table["delay"]) == (None, None)
    board.tell_lost = True
    board.game.restart()
    page.wait()
    assert page.table["ending"] is None


def test_a_win_is_set_against_the_shortest():
    page = FrontEnd(Board(Position.setup("6C / 6H 7S", stock="7D")))
    page.play("draw redeal draw 6H+7S 6C+7D")
    page.wait()
    assert page.table["ending"]["figures"][1:] == [["Moves", "5"], ["Shortest win", "3"]]


def test_the_list_of_moves_looks_back_without_changing_the_game():
    page = FrontEnd(board := Board(1, moves="KS draw 3S+TC"))
    page.act("tab", name="moves")
    page.act("seek", index=1)
    assert (page.table["line"]["moves"], page.table["waste"], len(board.moves)) == ("KS d 3S+TC", [], 3)
    assert "earlier position" in page.attempt("stock")
    page.act("close")
    page.play("draw")


@pytest.mark.slow
@settings(max_examples=15)
@given(games(max_moves=90), st.integers().map(random.Random))
def test_any_run_of_clicks_is_played_or_refused_in_the_games_words(game, chance):
    page = FrontEnd(board := Board(game, guard=True))
    for _ in range(25):
        table = page.table
        panels = filter(None, (table["panel"], table["ending"], table["sheet"]))
        buttons = [b for panel in panels for b in panel["buttons"] + panel["footer"] + panel["menu"]]
        actions = [
            *((tool, {}) for tool in table["tools"] if tool not in ("new", "practise", "follow", "turning")),
            *(
                ("press", {"key": button["key"]})
                for button in buttons * 4
                if button["key"] not in ("new", "sequel")
            ),
            *(("remove", {"cards": cards}) for cards in table["removals"] * 3),
            ("stock", {}),
            ("close", {}),
            ("why", {"title": (table["panel"] or {}).get("title", ""), "unfolded": True}),
            ("tab", {"name": chance.choice(["coach", "moves", "partners"])}),
            ("select", {"card": chance.choice([*table["available"], ""])}),
            ("seek", {"index": chance.randrange(-1, 99)}),
            ("tick", {"revision": table["revision"]}),
        ]
        action, fields = chance.choice(actions)
        assert "Something went wrong in Python:" not in (page.attempt(action, **fields) or "")
        assert board.moves == board.game.moves
        assert page.table["past"] or tuple(page.table["pyramid"]) == board.game.position.pyramid


def ending_after_a_pause(position, challenge):
    page = FrontEnd(Board(position, challenge=challenge))
    page.wait()
    return page.table["ending"] and page.table["ending"]["title"]


def test_a_challenge_is_called_lost_only_if_the_player_could_know_it():
    # The 7 must come before the Queen, which is otherwise buried for good.
    lucky, unlucky = (Position.setup("AS / 6H .", stock, rules="hard") for stock in ("7D QD 2C", "QD 2C 7D"))
    assert [solve(Game(start, challenge="1-A")).winnable for start in (lucky, unlucky)] == [True, False]
    assert ending_after_a_pause(lucky, "1-A") is ending_after_a_pause(unlucky, "1-A") is None
    no_queen = Position.setup("AS / 6H .", "7D 3D 2C", rules="hard")
    assert ending_after_a_pause(no_queen, "1-A") == "The challenge cannot be met"
