"""Joining a game under way on the board, mending slips, and losing no card to a reload."""

import random

import pytest

from pyramid_widget import Deal, Game, Profile, PyramidError, Rules, assess, best_score, hint, review, solve
from pyramid_widget.coach import chance, proved_lost, warning
from pyramid_widget.controller.board import Board
from pyramid_widget.controller.links.address import Address
from pyramid_widget.controller.snapshot import to_json
from pyramid_widget.engine.layout import rows
from pyramid_widget.site.browser.board_visit import BoardVisit
from pyramid_widget.site.browser.visit import Arrival
from tests.controller.test_following import laid_out, ranks, type_in
from tests.helpers import at_the_same_places
from tests.joining import WAYS, game_under_way, gone_cards, next_move, ranks_in_view, shown_by
from tests.widget.front_end import FrontEnd

THREE = Deal.numbered(3)
REAL = Game(1)
REAL.replay("KS draw draw draw 3H+TD draw draw")
NOW = REAL.position


def answer(front, position, way):
    """Answer the question on show as the player of that position does, who can see two of its parts."""
    title = front.panel["title"]
    if title == "Which card is face up on the stock?":
        type_in(front, ranks(position.stock[:1]) or "\n")
    elif title == "The waste" and "waste" not in way and position.waste:
        front.press("I can see only its top card")
        type_in(front, ranks(position.waste[-1:]))
    elif title == "The waste" or title.startswith("Pile"):
        type_in(front, ranks(position.piles[int(title[5:]) - 1 if title[-1].isdigit() else 0]) + " ")
    elif title == "How many cards are in the stock?":
        type_in(front, f"{len(position.stock)} ")
    elif title == "Which cards have gone?":
        type_in(front, ranks(gone_cards(position)) + " " if "gone" in way else "?")
    elif title.startswith("The stock, card"):
        type_in(front, ranks([position.stock[int(title.split()[3]) - 1]]))
    elif title == "Which pass is this?":
        front.press(str(position.pass_number))
    elif title == "Has a card gone in this pass?":
        front.press("Yes" if position.removed_this_pass else "No")
    else:
        assert title == "Ready to start?", front.panel["text"]
        front.press("Start")


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("rules", ["medium", "microsoft", "easy", "tut", "apophis"])
def test_the_board_asks_for_just_enough_to_keep_step(rules, way):
    for seed in range(2):
        chance = random.Random(f"{rules} {way} {seed}")
        real = game_under_way(rules, chance)
        front = FrontEnd(board := Board(follow=True, rules=rules, hints=False))
        type_in(front, ranks(real.position.pyramid))
        if front.panel["title"] == "Ready to start?":
            front.act("place", part=3, index=0)
        for _ in range(40):
            if front.table["places"]:
                answer(
                    front, real.position, "waste and gone" if (rules, way) == ("apophis", WAYS[2]) else way
                )
        for _ in range(25):
            if real.legal_moves:
                assert ranks_in_view(board.game.position) == ranks_in_view(real.position)
                mine, before = board.game.position, real.position
                real.play(next_move(real, chance))
                move = at_the_same_places(real.moves[-1], before, mine)
                front.play([move])
                if board.playing.entry.move:
                    type_in(front, ranks(shown_by(move, mine, before)))


def test_the_wastes_top_alone_does_not_start_until_the_stock_is_given():
    front = FrontEnd(Board(follow=True))
    type_in(front, ranks(NOW.pyramid) + "j\n19\nk3t\n1")
    assert "3 cards are missing from the waste" in front.attempt("key", key="Enter")
    front.press("I can see only the waste's top card")
    type_in(front, ranks(NOW.stock) + "\n")
    assert ranks_in_view(front.widget.game.position) == ranks_in_view(NOW)


def test_with_the_waste_and_the_gone_cards_both_hidden_it_says_how_to_see_them():
    front = FrontEnd(Board(follow=True))
    type_in(front, ranks(NOW.pyramid) + "j?19\n")
    assert "take moves back on your table" in front.attempt("key", key="?")


def hidden_waste(**more):
    pyramid = " ".join(card or "." for card in NOW.pyramid)
    return Game.follow(pyramid, NOW.stock, "JH", gone="KS 3H TD", stock_count=19, **more)


def test_nothing_shows_or_rests_on_the_order_of_buried_cards():
    game = hidden_waste(rules="hard")
    assert hint(game).move in game.legal_moves
    assert [type(fact).__name__ for fact in hint(game).facts] == ["Play"]
    assert hint(hidden_waste(challenge="4-2")).move in game.legal_moves
    assert (chance(game), proved_lost(game), solve(game).winnable) == (None, None, None)
    assert not any(warning(game, move) for move in game.legal_moves)
    assert not {card for move in best_score(game, budget=2000).moves for card in move.cards} & {
        "3S",
        "8C",
        "KD",
    }
    with pytest.raises(PyramidError, match="order of the waste"):
        assess(game)
    game.play("draw")
    assert review(game).decisions == ()
    front = FrontEnd(Board(game))
    assert front.panel["text"] == "The order of the waste is not known, so this move is a guess."
    front.act("piles")
    shown = to_json([front.table["piles"], front.table["sheet"]])
    assert not any(card in shown or card.label in shown for card in game.position.unknown)
    assert '"version": 4' in game.to_json()


def test_buried_cards_that_come_round_are_not_taken_as_seen():
    game = hidden_waste()
    game.play_all(["draw"] * 19 + ["redeal"])
    game.play("draw", turns_up="3S")
    assert (len(game.position.unseen), solve(game).winnable) == (22, None)
    front = FrontEnd(Board(game))
    front.press("Change a card")
    front.press("Done")
    assert (front.table["places"], game.position.waste, len(game.position.unknown)) == ([], ("3S",), 2)


@pytest.mark.parametrize("by_keys", [False, True])
def test_two_cards_are_swapped(by_keys):
    front = FrontEnd(Board(follow=True))
    type_in(front, "qsqh")
    front.act("place", part=0, index=0)
    if by_keys:
        for key in ("x", "ArrowRight", "Enter"):
            front.act("key", key=key)
    else:
        front.press("Swap")
        front.act("place", part=0, index=1)
    type_in(front, "7")
    assert laid_out(front)[:3] == ["QH", "QS", "7"]


def test_rules_that_are_chosen_last_ask_for_what_they_need():
    front = FrontEnd(board := Board(follow=True))
    type_in(front, ranks(NOW.pyramid) + ranks(NOW.waste) + "\n19\nk3t\n1")
    front.act("rules", settings=Rules.of("microsoft").settings)
    assert front.panel["title"] == "Which card is face up on the stock?"
    type_in(front, ranks(NOW.stock[:1]) + "\n")
    assert board.game.position.stock_top.rank == NOW.stock[0].rank


def test_a_letter_after_a_rank_is_its_suit_and_draws_only_later():
    front = FrontEnd(board := Board(follow=True))
    type_in(front, ranks(THREE.pyramid) + "\n")
    assert {"d", "h"} <= set(front.panel["keys"])
    type_in(front, "d5d")
    assert (board.game.position.waste, board.playing.entry.move) == (("5D",), None)
    assert "5D" not in front.table["suitless"]
    type_in(front, "d10h" if THREE.pyramid.count("TH") == 0 else "d10c")
    assert (len(board.moves), board.game.position.waste_top.rank) == (2, 10)


def test_the_move_says_which_of_two_cards_it_means():
    game = Game.follow("Q / 9 2 / A 4 2 / 8 6 J 3 / 5 10 K 9 A / 2 3 Q 4 8 J / 6 7 7 5 3 9 5")
    game.play(game.legal_moves[-1], turns_up="A")
    game.undo()
    title = FrontEnd(Board(game)).panel["title"]
    assert title in ("Pair 6 with 7 (row 7 card 2)", "Pair 6 with 7 (row 7 card 3)")
    assert hint(game).headline == title


def test_a_pasted_game_under_way_goes_on_to_what_it_lacks():
    front = FrontEnd(Board(follow=True, rules="microsoft"))
    text = "\n".join(" ".join(card or "**" for card in row) for row in rows(NOW.pyramid))
    front.act("paste", text=f"{text}\nDraw: {NOW.stock[0].label}")
    assert front.panel["title"] == "The waste"
    front.act("paste", text="3S 8C\nKD JH")
    type_in(front, "\n19\nk3t\n1\n")
    position = front.widget.game.position
    assert (position.pyramid, position.waste, position.stock_top) == (NOW.pyramid, NOW.waste, NOW.stock[0])


HALF_TYPED = {
    "nothing": ("medium", ""),
    "the pyramid": ("medium", "qs97"),
    "the count": ("medium", ranks(NOW.pyramid) + "j?1"),
    "a draw": ("medium", ranks(THREE.pyramid) + "\nd"),
    "one card of three": ("tut", ranks(THREE.pyramid) + "\nd5"),
}


def in_view(front):
    table = front.table
    return table["places"], table["pyramid"], table["panel"]["title"], table["panel"]["text"]


@pytest.mark.parametrize(("rules", "keys"), HALF_TYPED.values(), ids=HALF_TYPED)
def test_a_new_kernel_has_what_was_half_typed(tmp_path, rules, keys):
    front = FrontEnd(Board(follow=True, rules=rules, profile=Profile(tmp_path / "me.pyramid")))
    type_in(front, keys)
    before = in_view(front)
    Board(7, profile=front.widget.profile, place="another")
    front.widget.language = "de"
    front.widget.language = "en"
    assert in_view(front) == before
    front.widget.close()
    assert (
        in_view(FrontEnd(Board(follow=True, rules=rules, profile=Profile(tmp_path / "me.pyramid")))) == before
    )


@pytest.mark.parametrize("query", ["follow=1&rules={}", "deal=7&rules={}"])
@pytest.mark.parametrize(("rules", "keys"), HALF_TYPED.values(), ids=HALF_TYPED)
def test_a_tab_has_what_was_half_typed_with_no_profile(query, rules, keys):
    address = Address(query.format(rules))
    visit = BoardVisit(address, Arrival())
    front = FrontEnd(visit.controller)
    front.act("follow")
    type_in(front, keys)
    assert in_view(FrontEnd(BoardVisit(address, Arrival(memory=visit.memory())).controller)) == in_view(front)


def test_a_change_of_a_card_outlasts_a_reload_and_a_started_set_up_is_forgotten(tmp_path):
    profile = Profile(tmp_path / "me.pyramid")
    front = FrontEnd(Board(follow=True, profile=profile))
    type_in(front, ranks(THREE.pyramid) + "\n")
    front.press("Change a card")
    type_in(front, "5")
    again = FrontEnd(Board(follow=True, profile=profile))
    assert (in_view(again), again.table["heading"]["title"]) == (in_view(front), "Change a card")
    again.press("Done")
    again.act("follow")
    assert (again.widget.game.position.pyramid[0].rank, laid_out(again)) == (5, [""] * 28)


def test_a_set_up_that_is_closed_keeps_its_cards_until_they_are_cleared():
    front = FrontEnd(Board(7))
    front.act("follow")
    type_in(front, "q97")
    front.act("close")
    front.act("follow")
    assert laid_out(front)[:4] == ["Q", "9", "7", ""]
    front.press("Erase all")
    assert laid_out(front) == [""] * 28


@pytest.mark.parametrize(
    "text", ["[", "[]", '{"version": 2, "is_open": true}', '{"version": 1, "set_up": 7}']
)
def test_a_damaged_entry_opens_an_empty_table(tmp_path, text):
    profile = Profile(tmp_path / "me.pyramid")
    profile.store.put("bookmark", "entry ", text)
    assert laid_out(FrontEnd(Board(follow=True, profile=profile))) == [""] * 28
