"""The other ways of drawing: three at a time, onto three piles, and all laid out."""

import json

import pytest
from hypothesis import given

from pyramid_widget import Deal, Game, IllegalMoveError, Position, PyramidError, Rules
from pyramid_widget.analysis.view import View
from tests.helpers import any_rules, every_rules, family_rules, games

STOCK = Deal.numbered(1).stock


def after(rules, moves):
    game = Game(1, rules)
    game.replay(moves)
    return game.position


def test_three_cards_are_turned_and_all_are_seen():
    position = after("tut", "draw")
    assert (position.piles, position.tops, position.unseen) == ((STOCK[:3],), (STOCK[2],), STOCK[3:])


def test_a_spread_comes_back_from_its_third_pile():
    position = Position.setup("K", stock="AC 2C 3C 4C 5C", rules="apophis").after("draw").after("draw")
    assert position.piles == (("AC", "4C"), ("2C", "5C"), ("3C",))
    assert position.after("redeal").stock == ("3C", "2C", "5C", "AC", "4C")


def test_giza_lays_the_stock_out():
    position = Position.start(1, "giza")
    assert (position.piles[1], position.stock, position.unseen) == (STOCK[1::8], (), ())
    assert View(position).tops == STOCK[16:]
    assert Position.setup(position.pyramid[:1], stock=STOCK, rules="giza").piles == position.piles
    with pytest.raises(IllegalMoveError, match="no stock in this game"):
        Game(1, "giza").play("draw")


def test_a_buried_card_names_the_top_of_its_own_pile():
    game = Game(Position.setup("6S", waste="2C / 7H 3D", rules="apophis"))
    with pytest.raises(IllegalMoveError, match="7♥ is buried in its pile: only the top card, 3♦"):
        game.play("6S+7H")


@pytest.mark.parametrize("waste", ["2C 3C / . / 4C", "2C 3C // 4C", "2C 3C\n-\n4C\n", ["2C 3C", "", "4C"]])
def test_piles_are_typed_as_rows_are(waste):
    assert Position.setup("K", waste=waste, rules="apophis").piles == (("2C", "3C"), (), ("4C",))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Position.setup("K", waste="2/3/4/5", rules="apophis"), "have 3 piles, not 4"),
        (lambda: Position.setup("K", waste="2 3 4 5", rules="giza"), "at most 3 cards"),
        (lambda: Position.setup("K", stock="2", waste="3", rules="giza"), "no stock"),
        (lambda: Position(["KS"], (), ["2C"], "giza"), "a list of cards for each"),
        (lambda: Game(Position.start(1, "giza"), "medium"), "have 1 pile, not 8"),
        (lambda: Rules.of("microsoft,draw=three"), "open_stock goes only with draw=one"),
        (lambda: Rules(draw=3), "draw must be 'one', 'three', 'spread' or 'all'"),
    ],
)
def test_what_cannot_be_is_refused(make, message):
    with pytest.raises(PyramidError, match=message):
        make()


def test_names():
    assert [Rules.of(name).name for name in ("King Tut", "Tut's Tomb", "turn-three")] == ["tut"] * 3
    assert Rules.of("medium,draw=three") == Rules(draw="three") == Rules.of("tut,passes=3")
    assert Rules(passes=None, goal="deck", draw="all").title == "Giza"


@given(family_rules)
def test_rules_read_what_they_write(rules):
    assert Rules.of(rules.text) == Rules.of(rules.settings) == Rules.of(repr(rules)) == rules


@given(games(every_rules))
def test_a_game_and_its_position_can_be_saved(game):
    for saved in (game, Game(game.position), Game(Deal(game.deal.cards), game.rules)):
        opened = Game.from_json(saved.to_json())
        assert opened.positions == saved.positions
        assert not saved.deal or opened.deal == saved.deal


@given(any_rules)
def test_one_card_a_draw_is_saved_as_it_always_was(rules):
    fields = json.loads(Game(1, rules).to_json())
    assert (fields["version"], list(fields["rules"])[-1]) == (1, "goal")
    assert "draw" not in rules.text + repr(rules)
