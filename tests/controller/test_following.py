"""Laying out cards, and following a game, as the browser's messages."""

import pytest

from pyramid_widget import (
    Challenge,
    Deal,
    Game,
    Lesson,
    Position,
    Profile,
    Pyramid,
    PyramidError,
    Rules,
    solve,
)
from pyramid_widget.controller.board import Board
from pyramid_widget.controller.links.address import Address
from pyramid_widget.controller.links.links import controller_at, query_of
from pyramid_widget.engine.layout import rows
from tests.helpers import at_the_same_places, followed
from tests.widget.front_end import FrontEnd

THREE = Deal.numbered(3)


def ranks(cards):
    return "".join(card[0] if card else "." for card in cards).lower()


def type_in(front, keys):
    for key in keys:
        front.act("key", key={"\n": "Enter", "\b": "Backspace"}.get(key, key))


def laid_out(front, part=0):
    return [spot["card"] for spot in front.table["places"] if spot["part"] == part and not spot["caption"]]


def following(**options):
    front = FrontEnd(Board(follow=True, **options))
    type_in(front, ranks(THREE.pyramid) + "\n")
    return front


@pytest.mark.parametrize("rules", ["medium", "microsoft", "tut", "apophis", "giza"])
def test_a_game_takes_a_key_for_each_move_and_each_card(rules):
    real = next(game for game in (Game(n, rules) for n in range(3, 40)) if solve(game, budget=20_000))
    start, front = real.position, FrontEnd(board := Board(follow=True, rules=rules))
    face_up = [*start.pyramid, *filter(None, [start.stock_top]), *(c for pile in start.piles for c in pile)]
    type_in(front, ranks(face_up) + "\n")
    while real.legal_moves and len(real.moves) < 12:
        assert front.table["marks"]
        mine, before = board.game.position, real.position
        type_in(front, "\n")
        real.play(at_the_same_places(board.playing.entry.move or board.moves[-1], mine, before))
        type_in(front, ranks(card for card in before.unseen if card not in real.position.unseen))
        assert ranks(board.game.position.available) == ranks(real.position.available)


def test_the_editor_moves_on_takes_suits_and_changes_any_card():
    front = FrontEnd(Board(follow=True))
    assert (laid_out(front), front.widget.status, front.panel["closable"]) == ([""] * 28, "playing", False)
    type_in(front, "qs107\b8qq")
    assert laid_out(front)[:6] == ["QS", "T", "8", "Q", "Q", ""]
    front.act("place", part=0, index=1)
    type_in(front, "q")
    assert front.attempt("key", key="s") == "Q♠ has been entered already."
    assert [key["label"] for key in front.panel["keypad"] if not key["enabled"]] == ["Q"]
    assert "All four Queens" in front.attempt("key", key="q")
    assert not front.table["tools"]["new"]
    front.act("undo")
    assert laid_out(front)[:3] == ["QS", "T", "8"]


def test_a_game_under_way_asks_for_the_waste_the_count_and_what_has_gone():
    real = Game(1)
    real.replay("KS draw draw draw 3H+TD")
    front = FrontEnd(board := Board(follow=True))
    type_in(front, ranks(real.position.pyramid))
    assert front.panel["title"] == "The waste"
    type_in(front, ranks(real.position.waste) + "\n21\nk3\n1")
    assert (front.panel["title"], front.panel["text"]) == (
        "These cards do not fit",
        "One more 3 than 10s has gone. Look for a card that is wrong or left out.",
    )
    assert front.attempt("key", key="Enter") == front.panel["text"]
    front.act("place", part=1, index=2)
    type_in(front, "0\n")
    assert ranks(board.game.position.waste) == ranks(real.position.waste)
    assert len(board.game.position.unknown) == 21


def test_rows_that_have_gone_need_no_gaps():
    front = FrontEnd(Board(follow=True, rules="microsoft"))
    assert front.attempt("key", key="Enter") == "This place cannot be empty. Give its card."
    titles = []
    for keys in ("k67\n", "2\n", "\n", "9\n"):
        type_in(front, keys)
        titles.append(front.panel["title"])
    assert titles == [
        "Which card is face up on the stock?",
        "The waste",
        "How many cards are in the stock?",
        "Which cards have gone?",
    ]


@pytest.mark.parametrize(
    "text",
    [
        " ".join(THREE.pyramid),
        "\r\n".join(" ".join(row) for row in rows(THREE.pyramid)[::-1]),
        "Pyramid:\n"
        + " / ".join(" ".join(row) for row in rows(THREE.pyramid))
        + f"\nStock: {THREE.stock[0]}",
        str(THREE),
    ],
)
def test_pasted_text_is_read(text):
    front = FrontEnd(board := Board(follow=True))
    front.act("paste", text=text)
    type_in(front, "\n")
    assert board.game.position.pyramid == THREE.pyramid


@pytest.mark.parametrize(
    ("text", "words"), [("Q / 9 Z", "'Z' is not a card"), ("Q / 9 / 7", "Each row needs")]
)
def test_pasted_text_with_a_slip_changes_nothing(text, words):
    front = FrontEnd(Board(follow=True))
    type_in(front, "k")
    assert words in front.attempt("paste", text=text)
    assert laid_out(front)[:2] == ["K", ""]


def test_another_move_may_be_made_and_a_wrong_card_taken_back():
    front = following()
    front.act("stock")
    assert (front.panel["title"], front.widget.moves) == ("Which card came up?", ())
    front.press("5")
    front.act("undo")
    front.act("stock")
    front.press("6")
    assert ranks(front.table["waste"]) == "6"
    assert {*front.table["waste"], *front.table["pyramid"]} <= set(front.table["suitless"])


def test_a_card_is_changed_in_the_same_game_and_its_moves_are_kept():
    front = following()
    game = front.widget.game
    type_in(front, "\n\n6")
    front.press("Change a card")
    front.act("place", part=0, index=25)
    type_in(front, "5")
    assert "Move 1 does not fit these cards" in front.attempt("key", key="Enter")
    front.act("undo")
    front.act("place", part=0, index=0)
    type_in(front, "5\n")
    assert (front.widget.game, len(game.moves), game.position.pyramid[0].rank) == (game, 2, 5)


@pytest.mark.parametrize("challenge", [None, Challenge(score=100)])
def test_once_the_stock_is_known_the_line_is_exact(challenge):
    front = following(challenge=challenge)
    assert front.widget.challenge == challenge
    front.act("check")
    assert front.panel["title"] == "More cards must be seen"
    for card in THREE.stock:
        front.act("stock")
        type_in(front, ranks([card]))
    front.act("restart")
    while front.widget.status == "playing":
        assert "The whole stock is known" in front.panel["text"]
        type_in(front, "\n")
    front.wait()
    assert front.widget.status == "won"
    front.press("Follow another")
    assert laid_out(front) == [""] * 28


def test_it_comes_back_from_a_profile_and_a_link_and_is_not_in_the_record(tmp_path):
    profile = Profile(tmp_path / "me.pyramid")
    Board(follow=True, profile=profile).close()
    front = following(profile=profile)
    type_in(front, "\n\n6")
    front.widget.game.mend(front.widget.game.position.waste[0], "5")
    saved, link = front.widget.game.to_json(), query_of(front.widget)
    assert not front.table["tools"]["previous"]
    front.widget.close()
    profile = Profile(tmp_path / "me.pyramid")
    board = Board(follow=True, profile=profile)
    assert board.game.to_json() == saved == controller_at(Address(link)).game.to_json()
    board.new_game()
    assert not board.history.record


def test_a_lesson_takes_the_cards_that_are_laid_out():
    front = FrontEnd(board := Pyramid(follow=True, rules="hard"))
    with pytest.raises(PyramidError, match="cannot be empty"):
        Lesson("Mine").setup(board)
    type_in(front, "kd6h7s")
    front.act("place", part=2, index=0)
    type_in(front, "2c")
    wanted = Position.setup("KD / 6H 7S", stock="2C", rules="hard")
    assert Lesson("Mine").setup(board).say("Look.").steps[0].position == wanted
    front.press("Play just these cards")
    assert Lesson("Mine").setup(board).say("Look.").steps[0].position == board.game.position == wanted


def test_the_rules_are_chosen_without_losing_the_cards():
    front = FrontEnd(board := Board(follow=True))
    type_in(front, ranks(THREE.pyramid))
    front.act("choose")
    chooser = front.table["sheet"]["chooser"]
    assert (chooser["rules_only"], chooser["chosen"]["passes"]) == (True, 3)
    microsoft = next(preset["settings"] for preset in chooser["presets"] if preset["title"] == "Microsoft")
    front.act("rules", settings=microsoft)
    front.press("Rules: Microsoft")
    front.act("rules", settings=microsoft | {"goal": "deck"})
    assert front.table["sheet"] is None
    assert front.panel["title"] == "Which card is face up on the stock?"
    type_in(front, "6\n")
    assert (board.game.rules, board.game.position.stock_top.rank) == (Rules.of("microsoft,goal=deck"), 6)


def test_a_lost_game_says_so_and_still_shows_a_move():
    front = FrontEnd(Board(followed(Game(9), suits=False)))
    assert ("cannot be won" in front.panel["text"], set(front.table["marks"].values())) == (True, {"green"})
    front.act("hint")
    assert "red" in front.table["marks"].values()


def test_the_menu_opens_it_and_closing_goes_back():
    front = FrontEnd(Board(followed(Game(1))))
    front.act("follow")
    assert laid_out(front) == [""] * 28
    front.act("close")
    assert (front.table["places"], front.table["pyramid"][0]) == ([], "QS")


def test_changing_a_card_does_not_invent_a_removal_in_this_pass():
    cards = "Q / 9 7 / A 4 2 / 8 6 J 3 / 5 10 K 9 A / 2 7 Q 4 8 J / 6 3 10 5 . 9 2"
    game = Game.follow(cards, gone="K", rules="easy", pass_number=2, removed_this_pass=False)
    front = FrontEnd(Board(game))
    front.press("Change a card")
    front.press("Done")
    assert (front.table["places"], game.position.removed_this_pass) == ([], False)
