"""The coach under the other ways of drawing, held to plain searches."""

import random

import pytest

from pyramid_widget import Game, Position, assess, hint, simulate, solve, strategies, tip_table
from pyramid_widget.analysis.facts.moves import FreeLook
from pyramid_widget.coach import warning
from pyramid_widget.coach.reviewing.reviews import playout_of
from pyramid_widget.strategies.built_in import BUILT_IN
from tests.analysis.proofs import prove
from tests.coach.test_hints import check_advice
from tests.coach.test_reviews import check
from tests.coach.truth import coached, true_chance
from tests.solver.exhaustive import FAMILY_RULES, small_position

SEEDS = [range(len(FAMILY_RULES)), pytest.param(range(len(FAMILY_RULES), 400), marks=pytest.mark.slow)]


def playing(seeds):
    positions = (small_position(seed, FAMILY_RULES[seed % len(FAMILY_RULES)]) for seed in seeds)
    return [position for position in positions if position.legal_moves]


@pytest.mark.parametrize("seeds", SEEDS, ids=str)
def test_what_is_called_exact_or_lost_is_so(seeds):
    for position in playing(seeds):
        check_advice(position)
        rows = tip_table(position)._repr_html_().count("<tr")
        assert rows == 1 + len(position.legal_moves)
        if len(position.unseen) > 4:
            continue
        chances = {move: true_chance(position, move) for move in position.legal_moves}
        table = assess(position)
        assert all(row.chance == pytest.approx(chances[row.move]) for row in table if row.exact)
        assert all(chances[move] < max(chances.values()) for move in chances if warning(position, move))
        assert not (hint(position).lost and any(chances.values()))
        if all(row.exact for row in table):
            assert chances[table[0].move] == max(chances.values())


@pytest.mark.parametrize("seeds", SEEDS, ids=str)
def test_the_hints_are_true_and_never_let_a_known_win_go(seeds):
    for position in playing(seeds):
        game = coached(position)
        known = next((p for p in game.positions if not p.unseen), game.position)
        assert (game.status == "won") is solve(known).winnable
        for there in game.positions[:4]:
            for fact in hint(there).facts:
                prove(fact, there)


@pytest.mark.parametrize("seeds", SEEDS, ids=str)
def test_reviews_are_true(seeds):
    for position in playing(seeds):
        game, chance = Game(position), random.Random(1)
        while game.legal_moves and len(game.moves) < 30:
            game.play(chance.choice(game.legal_moves))
        report = check(game)
        if playout_of(report):
            for fact in report.facts:
                prove(fact, game.positions[report.turning_point])
            prove(playout_of(report).stuck.facts[0], playout_of(report).end)


def test_in_king_tut_it_looks_through_the_stock_before_it_pairs():
    position = Game(2, "tut").position
    while (advice := hint(position)).move.kind == "king" or not any(m.cards for m in position.legal_moves):
        position = position.after(advice.move)
    assert (advice.headline, type(advice.facts[-1])) == ("Draw 3 cards", FreeLook)
    prove(advice.facts[-1], position)


def test_a_king_is_left_on_the_waste_where_it_keeps_the_draws_in_step():
    # The 7 is wanted in the next pass, and comes up only while it is the sixth card.
    waste, stock = "2C 3C KD", "4C 5C 7S JC 9C 8D"
    position = Position.setup("6H / 5H .", waste=waste, stock=stock, rules="tut", pass_number=2)
    assert (hint(position).move, bool(warning(position, "KD"))) == ("draw", True)
    assert coached(position).status == "won"


@pytest.mark.parametrize("rules", ["tut", "apophis", "giza"])
def test_every_built_in_strategy_finishes_its_games(rules):
    for name, strategy in BUILT_IN.items():
        if name != "coach":
            assert simulate(strategy, 3, rules, progress=False).game(1).status != "playing"
    assert strategies.next_move(strategies.coach, Game(3, rules)) in Game(3, rules).legal_moves


def test_a_look_through_the_stock_is_finished_even_if_a_pair_is_proved_to_win():
    game = Game(29, "tut")
    game.replay("KS" + " draw" * 7)
    assert {row.move: row.chance for row in assess(game)}["5H+8S"] == 1
    assert (len(game.position.unseen), hint(game).move) == (3, "draw")
