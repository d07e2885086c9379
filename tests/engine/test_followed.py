"""A game on another table plays as the same game dealt here, and never leans on an order that it lacks."""

import json
import pickle
import random
import re

import pytest

from pyramid_widget import Deal, Game, Position, PyramidError, assess, hint
from pyramid_widget.engine.followed import with_places, without_suits
from pyramid_widget.engine.followed.gone_cards import is_partial
from pyramid_widget.engine.rules import PRESETS
from tests.helpers import followed, play_on_both

ONE = Deal.numbered(1)
PYRAMID = " ".join(ONE.pyramid)
RANKS = " ".join(card[0] for card in ONE.pyramid)


def ranks(position):
    seen = position.stock[: len(position.stock) - len(position.unseen)]
    return [[card and card.rank for card in part] for part in (position.pyramid, seen, *position.piles)]


@pytest.mark.parametrize("suits", [True, False, None])
@pytest.mark.parametrize("rules", PRESETS)
def test_it_keeps_step_with_the_real_game(rules, suits):
    chance = random.Random(f"{rules} {suits}")
    real = Game(chance.randint(1, 1000), rules)
    game = followed(real, suits=bool(suits))
    while real.legal_moves and len(real.moves) < 70:
        if game.moves and chance.random() < 0.1:
            game.undo()
            real.undo()
        play_on_both(
            game,
            real,
            chance.choice(real.legal_moves),
            suits=chance.random() < 0.5 if suits is None else suits,
        )
        assert (ranks(game.position), game.status, game.score) == (
            ranks(real.position),
            real.status,
            real.score,
        )
        assert not suits or game.position.as_seen() == real.position.as_seen()
    game.undo()
    for twin in (Game.from_json(game.to_json()), pickle.loads(pickle.dumps(game)), game.copy()):
        assert (twin.followed, twin.positions, twin.undone) == (True, game.positions, game.undone)
        assert twin.position.suitless == game.position.suitless


@pytest.mark.parametrize("rules", ["medium", "microsoft", "tut"])
def test_hints_are_those_of_the_dealt_game(rules):
    real = Game(3, rules)
    game = followed(real)
    for _ in range(8):
        assert (hint(game).move, hint(game).reason) == (hint(real).move, hint(real).reason)
        play_on_both(game, real, hint(real).move)


def test_cards_that_would_read_alike_are_told_apart_by_their_places():
    position = Game.follow(RANKS).position
    a, b, *_ = (card.label for card in position.pyramid if card.rank == 7)
    told = with_places(f"Take {a}. {a} uncovers more than {b}.", position)
    assert re.fullmatch(
        r"Take 7\. 7 \(row \d card \d\) uncovers more than 7 \(row \d card \d\)\.",
        without_suits(told, position),
    )


def test_a_move_that_turns_up_a_card_must_name_one_that_can_be_there():
    game = Game.follow(PYRAMID)
    before = game.to_json()
    for move, card, words in [
        ("draw", None, "turns up a card. Name it"),
        ("draw", "3 4", "turns up a card"),
        ("draw", "QS", "Q♠ has been seen already: row 1 card 1"),
        ("draw", "Z", "not a card"),
        ("K", "3", "turns up no card"),
    ]:
        with pytest.raises(PyramidError, match=words):
            game.play(move, turns_up=card)
    assert game.to_json() == before
    with pytest.raises(PyramidError, match=r"Only one from Game\.follow"):
        Game(1).play("draw", turns_up="3S")


def test_a_fifth_card_of_a_rank_is_refused_with_the_places_of_the_four():
    game = Game.follow(RANKS)
    for _ in range(4 - RANKS.count("Q")):
        game.play("draw", turns_up="Q")
    with pytest.raises(PyramidError, match=r"All four Queens have been seen: .*row 1 card 1"):
        game.play("draw", turns_up="Q")


def test_a_suit_that_was_invented_gives_way_to_a_real_one():
    game = Game.follow(RANKS)
    apex = game.position.pyramid[0]
    game.play("draw", turns_up=apex)
    assert game.position.waste == (apex,)
    assert game.position.pyramid[0].rank == apex.rank
    assert [line for line in str(game).splitlines() if set(line) & set("♣♦♥♠")] == [f"Waste: {apex.label}"]


def test_a_slip_is_mended_without_losing_moves():
    real = Game(1)
    game = Game.follow(PYRAMID.replace("QS", "3S"))
    game.play("KS")
    game.play("draw", turns_up="2")
    game.play("draw", turns_up=ONE.stock[1])
    with pytest.raises(PyramidError, match="Move 1 does not fit these cards"):
        game.mend("KS", "2")
    with pytest.raises(PyramidError, match=r"fits several cards.*stock card 1"):
        game.mend("2", "3")
    game.mend(f"3S {game.position.waste[0]}", "QS 3S")
    real.replay("KS draw draw")
    assert (game.moves, game.position.as_seen()) == (real.moves, real.position.as_seen())


def test_a_draw_that_is_taken_back_can_be_named_anew():
    game = Game.follow(PYRAMID)
    for card in ONE.stock[1:3]:
        game.play("draw", turns_up=card)
    game.restart()
    game.play("draw", turns_up=ONE.stock[0])
    game.redo()
    assert game.position.waste == (ONE.stock[0], ONE.stock[2])
    game.restart()
    game.play("draw", turns_up=ONE.stock[2])
    assert (game.position.waste, game.undone, len(game.position.unknown)) == ((ONE.stock[2],), (), 23)


def test_a_card_that_was_given_is_not_asked_for_and_not_contradicted():
    game = Game.follow(PYRAMID, stock=ONE.stock[0])
    with pytest.raises(PyramidError, match="was given as 3♠"):
        game.play("draw", turns_up=ONE.stock[1])
    game.play("draw")
    assert game.position.waste == ONE.stock[:1]


def test_one_who_joins_in_a_later_pass_has_not_seen_the_stock():
    game = Game.follow(PYRAMID, waste=ONE.stock[:20], pass_number=2)
    assert set(game.position.unseen) == set(game.position.as_seen().unseen) == set(ONE.stock[20:])
    for card in ONE.stock[20:]:
        game.play("draw", turns_up=card)
    game.play("redeal")
    assert (game.position.stock, game.position.unseen) == (ONE.stock, ())


@pytest.mark.parametrize("suits", [True, False])
@pytest.mark.parametrize("rules", ["medium", "microsoft", "apophis", "tut"])
def test_a_card_that_is_named_in_a_later_pass_was_not_seen_before_it_came_up(rules, suits):
    real = Game(31, rules)
    top = [real.position.stock_top] if real.rules.open_stock else []
    game = Game.follow(" ".join(real.deal.pyramid), top, pass_number=2, rules=rules)
    for _ in range(5):
        play_on_both(game, real, real.legal_moves[-1], suits=suits)
    game.undo()
    real.undo()
    unseen = [len(position.unseen) for position in real.positions]
    for twin in (game, Game.from_json(game.to_json()), pickle.loads(pickle.dumps(game))):
        assert [len(position.unseen) for position in twin.positions] == unseen
    assert "unseen" not in json.loads(game.to_json())  # so that older saves, which lack it, are right too


@pytest.mark.parametrize("draws", [0, 1, 3])
def test_stock_cards_that_are_given_in_a_later_pass_count_as_seen(draws):
    game = Game.follow(PYRAMID, stock=ONE.stock[:2], pass_number=2)
    for card in ONE.stock[:draws]:
        game.play("draw", turns_up=card)
    loaded = Game.from_json(game.to_json())
    assert loaded.positions == game.positions
    assert len(loaded.positions[0].unseen) == 22


def test_mending_does_not_make_a_card_seen():
    game = Game.follow(PYRAMID, pass_number=3)
    game.play("draw", turns_up=ONE.stock[1])
    game.mend(ONE.stock[1], ONE.stock[2])
    assert len(game.positions[0].unseen) == 24
    game.mend_start(Game.follow(PYRAMID, stock=ONE.stock[0], pass_number=3).position)
    assert (game.position.waste, len(game.positions[0].unseen)) == (ONE.stock[:1], 24)


def test_cards_that_have_gone_cannot_be_mended_into_no_pair():
    pyramid = "Q / 9 7 / A 4 2 / 8 6 J 3 / 5 10 K 9 A / 2 7 Q 4 8 J / . 3 10 5 K 9 2"
    game = Game.follow(pyramid, gone="6H 7S")
    before = game.to_json()
    with pytest.raises(PyramidError, match=r"One more 6 than 7s has gone\. One more 10 than 3s"):
        game.mend("7S", "10")
    assert game.to_json() == before
    game.mend("6H 7S", "3 10")
    assert [card.rank for card in game.position.cards].count(7) == 4


def test_the_coach_counts_only_the_passes_that_are_left():
    last, only = Game.follow(PYRAMID, pass_number=3), Game.follow(PYRAMID, rules="hard")
    assert [each.chance for each in assess(last)] == [each.chance for each in assess(only)]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"pyramid": RANKS[:-1] + ".", "gone": "6"}, "One more 6 than 7s has gone"),
        ({"pyramid": "Q / 9 7"}, "The pyramid has gaps"),
        ({"pyramid": RANKS, "gone": "A Q"}, "More pairs have gone"),
        ({"pyramid": RANKS, "waste": "Q Q Q Q"}, "Queens, but a deck has four"),
        ({"pyramid": PYRAMID, "waste": "QS"}, "Q♠ is there twice"),
        ({"pyramid": RANKS, "rules": "microsoft"}, "top card is face up"),
        ({"pyramid": RANKS, "rules": "giza"}, "24 are missing from the piles"),
        ({"pyramid": RANKS, "pass_number": 4}, "from 1 to 3"),
    ],
)
def test_cards_that_are_no_real_game_are_refused(given, words):
    with pytest.raises(PyramidError, match=words):
        Game.follow(**given)


def test_only_a_followed_game_needs_the_new_format():
    assert [json.loads(game.to_json())["version"] for game in (Game(1), Game.follow(RANKS))] == [1, 2]
    with pytest.raises(PyramidError, match="face-down end of the stock"):
        Game.from_json(Game.follow(PYRAMID).to_json().replace('"unknown": "', '"unknown": "QS '))


@pytest.mark.parametrize("rules", PRESETS)
def test_no_position_of_a_dealt_game_is_partial(rules):
    game = Game(5, rules)
    while game.legal_moves and len(game.moves) < 90:
        game.play(game.legal_moves[0])
    assert not any(map(is_partial, game.positions))
    assert is_partial(Position.setup(PYRAMID))


def test_a_save_keeps_a_suit_that_turns_out_to_be_the_invented_one():
    game = followed(Game(1), suits=False)
    apex = game.position.pyramid[0]
    assert apex in Game.from_json(game.to_json()).position.suitless
    game.mend(apex, apex)
    assert apex not in Game.from_json(game.to_json()).position.suitless
