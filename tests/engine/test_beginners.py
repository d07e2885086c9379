"""What a beginner tries first must work, or say what does."""

import operator
import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pyramid_widget
from pyramid_widget import AmbiguousMoveError, Card, Game, Move, Position, Pyramid, View, wrong_guesses
from pyramid_widget.engine.cards import DECK

cards = st.sampled_from(DECK)


def test_the_highest_card_is_the_king():
    hand = [Card("KS"), Card("10♠"), Card("QS"), Card("AS"), Card("2S")]
    assert (max(hand), min(hand), sorted(hand)) == ("KS", "AS", ["AS", "2S", "TS", "QS", "KS"])


@given(cards, cards, st.sampled_from([operator.lt, operator.le, operator.gt, operator.ge]))
def test_cards_order_by_rank_and_then_suit_and_so_do_their_codes_beside_them(one, other, compare):
    expected = compare((one.rank, one.suit), (other.rank, other.suit))
    assert compare(one, other) == compare(one, str(other)) == compare(str(one), other) == expected


def test_a_card_is_not_compared_with_a_number():
    with pytest.raises(TypeError, match=r"use card\.rank"):
        assert Card("7S") > 5


def test_the_order_of_cards_changes_no_text_key_or_guess():
    assert Move("QS+AH") == "AH+QS"
    assert Move("TC+3H") == "3H+TC"
    assert {"TS": 1}[Card("10♠")] == 1
    view = View(Position.setup("K", stock="TS AS KH 2S"))
    assert view.unseen == ("AS", "2S", "TS", "KH")
    assert View(Game(1)).imagine().stock[:6] == ("TD", "KD", "7H", "JH", "JS", "AD")


@pytest.mark.parametrize("typed", ["3H+TC", "3+10", ("3H", "TC"), ["10♣", "3♥"], Move("3H+TC").cards])
def test_a_position_a_view_and_a_game_take_the_same_moves(typed):
    game = Game(1)
    after = game.position.after(typed)
    assert View(game).after(typed) == View(after)
    game.play(typed)
    assert (game.moves, game.position, game.advised) == (("3H+TC",), after, 0)


def test_a_position_takes_a_king_by_its_rank_and_asks_which_of_two():
    assert Game(1).position.after("K").cards_left == 27
    with pytest.raises(AmbiguousMoveError, match="Add suits to choose"):
        Position.setup("2 / KH KS").after("K")


def test_views_that_show_the_same_are_equal_and_hash_alike():
    one, other = (View(Position.setup("K / 6 7", stock=stock)) for stock in ("9S 2S", "2S 9S"))
    assert one == other
    assert len({one, other, one.after("6+7"), other.after("6+7")}) == 2
    assert View(Game(1), seed=1) == View(Game(1), seed=2) != View(Game(1, "hard"))


def test_a_view_that_has_not_seen_the_stocks_card_differs_from_one_that_has():
    position = Position.setup("K / 6S 2C", stock="7S 3S 4S", rules="microsoft")
    assert View(position).after("6+7") != View(position.after("6+7"))


@pytest.mark.parametrize(
    ("owner", "guess", "instead"),
    [
        (Game(1), "won", 'Use game.status == "won".'),
        (Card("7S"), "value", "Use card.rank"),
        (Move("draw"), "is_draw", "Use move.kind"),
        (Game(1).position, "won", 'Use position.status == "won".'),
        (Game(1).position, "play", "Use position.after(move)"),
        (View(Game(1)), "moves", "Use view.legal_moves."),
        (Pyramid(deal=1), "play", "Use board.game.play."),
        (Pyramid(deal=1), "won", 'Use board.game.status == "won".'),
        (Game(1), "nonsense", "'Game' object has no attribute 'nonsense'"),
    ],
)
def test_a_wrong_guess_names_the_right_attribute_and_is_no_alias(owner, guess, instead):
    with pytest.raises(AttributeError, match=re.escape(instead)):
        getattr(owner, guess)
    assert guess not in dir(owner)


@pytest.mark.parametrize("table", [name for name in dir(wrong_guesses) if name.startswith("OF_A_")])
def test_each_guess_is_wrong_and_each_attribute_that_is_named_exists(table):
    game = Game(1)
    owners = {
        "card": Card("7S"),
        "move": Move("KS"),
        "game": game,
        "view": View(game),
        "board": Pyramid(game),
        "position": game.position,
        "check": pyramid_widget.check("coach", Position.setup("K")),
    }
    owners["result"] = owners["check"]
    owner = owners[table.removeprefix("OF_A_").lower()]
    for guess, instead in getattr(wrong_guesses, table).items():
        assert not hasattr(owner, guess)
        for name, path in re.findall(rf"\b({'|'.join(owners)})\.([\w.]*\w)", instead):
            operator.attrgetter(path)(owners[name])
        assert set(re.findall(r"(?<![\w.])(\w+)\(", instead)) <= {*pyramid_widget.__all__, "bool"}


def test_a_game_and_its_cards_still_pickle():
    game = Game(1)
    game.play("K")
    assert pickle.loads(pickle.dumps(game)).positions == game.positions
