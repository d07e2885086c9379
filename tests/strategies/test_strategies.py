import pickle
import pydoc

import pytest
from hypothesis import given, settings

from pyramid_widget import Game, Position, PyramidError, simulate, strategies
from pyramid_widget.analysis.tips import MISTAKES, TIPS
from pyramid_widget.strategies import StrategyError, View, combine, next_move
from tests.helpers import any_rules, deal_numbers, games, reshuffled

NAMES = ["random", "best-tips", *(name for name, tip in (TIPS | MISTAKES).items() if tip.score)]
BUILT_IN = [getattr(strategies, name.replace("-", "_")) for name in NAMES]


def never_removes(view):
    return view.legal_moves[-1]


def test_each_playing_tip_and_mistake_is_built_in():
    assert [strategy.name for strategy in BUILT_IN] == NAMES


@pytest.mark.slow
@settings(max_examples=30)
@given(deal_numbers, any_rules)
def test_built_ins_finish_a_game_under_any_rules(deal, rules):
    for strategy in BUILT_IN:
        assert simulate(strategy, [deal], rules).game(deal).status != "playing"


@given(games(max_moves=25))
def test_built_ins_are_fair(game):
    if game.legal_moves:
        twin = Game(reshuffled(game.position))
        assert [next_move(s, Game(game.position)) for s in BUILT_IN] == [next_move(s, twin) for s in BUILT_IN]


def test_random_takes_any_removal_and_draws_only_without_one():
    position = Position.setup("2C / KH 6H", stock="9C", waste="7S")
    assert {strategies.random(View(position, seed)) for seed in range(30)} == {"KH", "6H+7S"}
    assert strategies.random(View(Position.setup("2C", stock="9C"))) == "draw"


def test_the_earlier_tip_has_priority():
    view = View(Position.setup("6S / 7H 2C / 3C . 6D", stock="9C", waste="7D"))
    assert combine("scarce", "reveal")(view) == "draw"
    assert combine("reveal", "scarce")(view) == "6D+7D"
    assert combine("scarce", "reveal").without(strategies.scarce)(view) == "6D+7D"


def test_a_tip_that_refuses_every_removal_does_not_go_round_for_ever():
    game = Game(Position.setup("6S / 7H 2C / 3C . 6D", stock="7D", rules="unlimited"))
    for _ in range(4):
        game.play(next_move(strategies.scarce, game))
    assert game.moves == ("draw", "redeal", "draw", "6D+7D")


def test_a_learners_tip_joins_and_leaves():
    def sixes(view, move):
        """Take <sixes> first."""
        return any(card.rank == 6 for card in move.cards)

    mine = combine(sixes, strategies.best_tips)
    assert repr(mine) == "<Strategy: sixes + best-tips>"
    assert mine(View(Position.setup("2C / KH 6H", waste="7S"))) == "6H+7S"
    assert mine.without(sixes).tips == strategies.best_tips.tips
    assert "&lt;sixes&gt;" in mine._repr_html_()
    assert "<sixes>" not in mine._repr_html_()


def test_help_tells_how_that_strategy_plays():
    shown = pydoc.render_doc(strategies.scarce, renderer=pydoc.plaintext)
    assert TIPS["scarce"].statement in shown
    assert TIPS["kings"].statement not in shown
    assert "class Combination" not in shown
    assert "removal at random" in pydoc.render_doc(strategies.random)


def test_a_built_in_shows_its_code():
    assert "return len(view.uncovers(move))" in strategies.reveal._repr_html_()


@pytest.mark.parametrize("rules", ["easy", "microsoft", "unlimited"])
@pytest.mark.parametrize("strategy", [strategies.random, strategies.scarce, strategies.overlooking_kings])
def test_next_move_replays_what_the_lab_played(strategy, rules):
    result = simulate(strategy, 5, rules, seed=3)
    for deal in result.deals:
        game = Game(deal, rules)
        while game.legal_moves:
            game.play(next_move(strategy, game, seed=3))
        assert game.moves == result.game(deal).moves


@pytest.mark.parametrize(
    ("strategy", "words"),
    [
        (lambda view: 1 / 0, "raised ZeroDivisionError: division by zero."),
        (lambda view: None, "returned None, which is not a move. Is a `return` missing?"),
        (lambda view: [view], "which is not a move"),
        (lambda view: "redeal", "returned 'redeal', which cannot be played. The stock still has cards."),
        (lambda view: "5+9", "5 + 9 is 14"),
    ],
)
def test_a_fault_names_the_deal_and_the_move_and_changes_nothing(strategy, words):
    game = Game(1)
    game.play("K")
    with pytest.raises(StrategyError, match=r"^Deal 1 on medium, move 2: lambda ") as caught:
        next_move(strategy, game)
    assert words in str(caught.value)
    assert game.moves == pickle.loads(pickle.dumps(caught.value)).game.moves == ("KS",)


def test_next_move_asks_once_and_ends_a_circle():
    game, asked = Game(Position.setup("6 / 2 3", stock="J", rules="unlimited")), []

    def watch():
        while True:
            game.play(next_move(lambda view: asked.append(view) or never_removes(view), game))

    with pytest.raises(StrategyError, match="goes round in circles"):
        watch()
    assert len(asked) == len(game.moves) == 200


def test_a_slow_starter_is_not_taken_for_a_circle():
    def patient(view):
        return view.legal_moves[0 if view.pass_number > 20 else -1]

    assert simulate(patient, 1, "unlimited").cards_cleared > 0


def test_the_coach_plays_its_hints():
    from pyramid_widget import hint

    game = Game(3)
    for _ in range(10):
        move = next_move(strategies.coach, game)
        assert move == hint(game).move
        game.play(move)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: combine("impossible"), "is not a playing tip. Choose kings"),
        (lambda: combine(["kings"]), "is not a playing tip"),
        (lambda: combine(never_removes), r"A tip takes \(view, move\)"),
        (lambda: combine("kings", name=3), "name is text"),
        (lambda: strategies.kings.without("scarce"), "has no tip scarce to drop. Its tips: kings"),
        (lambda: strategies.kings(Game(1)), r"View\(game\)"),
        (lambda: strategies.kings(View(Position.setup("2"))), "The game is over"),
        (lambda: next_move(3, Game(1)), "is not a strategy"),
        (lambda: next_move(lambda view, move: 0, Game(1)), "strategies.combine"),
        (lambda: next_move(strategies.kings, 7), "Game"),
        (lambda: next_move(strategies.kings, Game(1), seed="x"), "The seed"),
        (lambda: next_move(strategies.kings, Game(Position.setup("2"))), "The game is over"),
    ],
)
def test_bad_input_names_the_way_out(mistake, words):
    with pytest.raises(PyramidError, match=words):
        mistake()
