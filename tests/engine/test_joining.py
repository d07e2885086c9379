"""A game under way is joined from any two of the stock, the waste and the gone cards, and keeps step."""

import pickle
import random

import pytest

from pyramid_widget import Game, PyramidError
from pyramid_widget.engine.followed import unturned_cards
from tests.helpers import at_the_same_places
from tests.joining import WAYS, game_under_way, next_move, ranks_in_view, shown_by, told_of

REAL = Game(1)
REAL.replay("KS draw draw draw 3H+TD draw draw")
PYRAMID = " ".join(card or "." for card in REAL.position.pyramid)
STOCK, WASTE, GONE = " ".join(REAL.position.stock), "3S 8C KD JH", "KS 3H TD"
LONE_WASTE = ["medium", "microsoft", "easy", "relaxed", "tut", "unlimited,open_stock=true,goal=deck"]
CASES = [(rules, way) for rules in LONE_WASTE for way in WAYS]
CASES += [("apophis", "waste and gone"), ("apophis", "stock and waste"), ("giza", "stock and waste")]


@pytest.mark.parametrize(("rules", "way"), CASES)
def test_a_game_joined_at_any_moment_keeps_step_to_the_end(rules, way):
    for seed in range(8):
        chance = random.Random(f"{rules} {way} {seed}")
        real = game_under_way(rules, chance)
        suits = seed % 2 == 0
        game = Game.follow(**told_of(real, way, suits=suits))
        while real.legal_moves and len(real.moves) < 150:
            assert ranks_in_view(game.position) == ranks_in_view(real.position)
            assert len(game.legal_moves) == len(real.legal_moves)
            before, move = real.position, next_move(real, chance)
            real.play(move)
            mine = at_the_same_places(move, before, game.position)
            shown = shown_by(mine, game.position, before)
            game.play(mine, turns_up=[card if suits else card[0] for card in shown] or None)
            if chance.random() < 0.05:
                game = Game.from_json(game.to_json())
        # Whether another pass would help can depend on buried cards. The other table then decides.
        assert game.status == real.status or (
            unturned_cards(game.position) and game.legal_moves == ("redeal",)
        )


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"waste": "JH", "gone": GONE, "stock_count": 19}, "3 cards are missing from the waste"),
        ({"waste": WASTE, "gone": GONE, "stock_count": 20}, "leave only 19 for it"),
        ({"waste": WASTE}, "The pyramid has gaps.*any two of these"),
        ({"waste": WASTE, "stock_count": 19}, "19 cards of the stock are not known"),
        ({"waste": WASTE, "stock": STOCK[3:]}, "No game leaves just these cards"),
        ({"waste": "... JH", "stock": STOCK}, "the cards that have gone are needed"),
        ({"waste": "... JH", "gone": GONE}, "Give the stock's count too"),
        ({"waste": "JH", "stock": STOCK, "gone": GONE}, "Give the stock's count too"),
        ({"stock": STOCK, "gone": GONE, "stock_count": 19}, "top card too. It is one of these: 3 8 J K"),
        ({"waste": "3S KD JH", "stock": STOCK, "gone": GONE, "stock_count": 19}, "Cards are missing: 8"),
        ({"waste": WASTE, "stock": STOCK, "stock_count": 18}, "count is 18, but 19"),
        (
            {"waste": "JH / . / .", "stock": STOCK, "gone": GONE, "stock_count": 19, "rules": "apophis"},
            "3 8 K",
        ),
        ({"waste": WASTE, "gone": GONE, "stock_count": "19"}, "stock_count must be a whole number"),
    ],
)
def test_what_would_go_out_of_step_is_refused_with_what_is_missing(given, words):
    with pytest.raises(PyramidError, match=words):
        Game.follow(PYRAMID, **given)


def test_a_count_is_enough_where_only_one_set_of_cards_can_have_gone():
    full = " ".join(REAL.deal.pyramid)
    game = Game.follow(full, waste="3S 8C", stock_count=21)
    assert [card.rank for card in game.position.cards].count(13) == 3


def with_hidden_waste():
    return Game.follow(PYRAMID, STOCK, "JH", gone=GONE, stock_count=19)


def test_a_buried_card_is_named_when_it_is_uncovered_and_must_be_one_of_those_left():
    game = with_hidden_waste()
    assert "Waste: ? ? ? J♥" in str(game)
    with pytest.raises(PyramidError, match="turns up a card"):
        game.play("JH+2D")
    with pytest.raises(PyramidError, match="All four 5s have been seen"):
        game.play("JH+2D", turns_up="5")
    game.play("JH+2D", turns_up="8C")
    game.undo()
    game.play("JH+2D", turns_up="KD")
    assert "Waste: ? ? K♦" in str(game)


def test_a_buried_card_counts_as_seen_only_once_it_has_come_up():
    game = with_hidden_waste()
    game.play("JH+2D", turns_up="KD")
    game.mend("KD", "8C")
    for again in (game, Game.from_json(game.to_json()), pickle.loads(pickle.dumps(game))):
        assert [len(unturned_cards(position)) for position in again.positions] == [3, 2]


def test_a_redeal_stays_legal_once_the_buried_cards_show_that_it_was_no_use():
    gone = "K K K K" + " 3 10 4 9 5 8" * 4 + " A Q 2 J 6 7" * 3
    game = Game.follow("A / 6 .", "", "2", gone=gone, stock_count=0, rules="tut")
    game.play("redeal")
    game.play("draw", turns_up="7 J Q")
    assert (game.position.unknown, game.moves) == ((), ("redeal", "draw"))
