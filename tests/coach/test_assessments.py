"""Chances: exact ones against a plain search, and estimates against the solver."""

from dataclasses import replace

import pytest
from hypothesis import given, settings

from pyramid_widget import Game, Position, assess, solve
from pyramid_widget.coach import chance
from pyramid_widget.coach.estimates import guess, odds_of, try_moves
from pyramid_widget.coach.stages import has_stages, stage_after
from tests.coach.truth import few_unseen, true_chance
from tests.helpers import games
from tests.solver.exhaustive import small_positions

staged = small_positions.filter(lambda position: has_stages(position.rules)).map(Position.as_seen)
in_the_first_of_three_passes = staged.map(
    lambda p: Position(p.pyramid, p.stock, p.piles, replace(p.rules, passes=3)).as_seen()
)


def face_up_wins(position, move, count):
    return [solve(guess(position, number).after(move)).winnable for number in range(count)]


def estimate(position, move):
    return odds_of(position, try_moves(position, [move])[move])


@settings(max_examples=200)
@given(few_unseen)
@pytest.mark.slow
def test_an_exact_chance_is_exact(position):
    table = assess(position)
    assert sorted(row.move for row in table) == sorted(position.legal_moves)
    for row in table:
        assert ("estimate" in row.outlook) is not row.exact
        if row.exact:
            assert row.chance == pytest.approx(true_chance(position, row.move))


def test_an_exact_chance_is_not_flattered_by_seeing_the_cards():
    position = Position.setup("Q / 10 2 / . . 3", stock="A 3 10 J", rules="hard")
    assert all(face_up_wins(position, "draw", 200))
    assert [row.outlook for row in assess(position)] == ["95.8% (exact)", "75% (exact)"]


def test_in_an_idle_pass_the_last_card_can_decide():
    # The 4 is needed for the 9♦. The Jack needs a redeal, which is legal only if the 9♣ comes last.
    position = Position.setup("K / K 9D / 4 . 2", waste="J 3", stock="9C 5 8 10 Q A 6 7", rules="easy")
    (row,) = assess(position)
    assert (row.exact, row.chance) == (True, 1 / 8)


@settings(max_examples=60)
@given(in_the_first_of_three_passes)
@pytest.mark.slow
def test_a_sample_is_won_when_the_solver_wins_it(position):
    for move in position.legal_moves[-2:]:
        odds = estimate(position, move)
        wins = sum(face_up_wins(position, move, odds.trials))
        assert round(odds.merit * odds.trials) == wins


@settings(max_examples=25)
@given(games().filter(lambda game: has_stages(game.rules)))
@pytest.mark.slow
def test_there_is_a_stage_when_unlimited_passes_would_win(game):
    unlimited = replace(game.rules, passes=None, idle_pass_ends=False)
    for move in game.legal_moves:
        easier = Game(game.position.after(move), unlimited)
        assert (stage_after(game.position, move) is not None) is solve(easier).winnable


@settings(max_examples=100)
@given(staged.filter(lambda position: len(position.unseen) < 2))
def test_a_quick_game_wins_only_what_can_be_won(position):
    position = Position(
        position.pyramid, position.stock[:2], position.waste, replace(position.rules, passes=1)
    )
    for move in position.legal_moves:
        odds = estimate(position, move)
        assert 0 <= odds.merit <= 1
        assert not odds.chance or true_chance(position, move) > 0


def test_quick_games_find_the_chance_of_a_forced_game():
    # The 7 must come before the Jack is buried under the 5, which has no partner.
    position = Position.setup("2 / 6 .", stock="7 J 5", rules="hard").as_seen()
    odds = estimate(position, position.legal_moves[0])
    assert true_chance(position, "draw") == pytest.approx(5 / 6)
    assert odds.chance == pytest.approx(5 / 6, abs=0.04)


@pytest.mark.parametrize(("rules", "method"), [("medium", "face up"), ("hard", "quick games")])
def test_the_table_calls_an_estimate_an_estimate(rules, method):
    table = assess(Game(68, rules))
    html = table._repr_html_()
    assert not any(row.exact for row in table)
    assert html.count("(estimate)") == len(table) > 1
    assert method in html
    assert "100%" not in html
    assert table[0].outlook in repr(table[0])
    assert "(estimate)" in table[0]._repr_html_()


def test_the_chance_of_a_position_is_that_of_its_best_move():
    position = Position.setup("Q / 10 2 / . . 3", stock="A 3 10 J", rules="hard")
    assert chance(position) == pytest.approx(max(true_chance(position, m) for m in position.legal_moves))
    assert [chance(Position.setup(pyramid)) for pyramid in ("", "2")] == [1, 0]


def test_exact_chances_late_in_the_first_of_three_passes():
    game = Game(81)
    game.replay(
        "KD draw 5C+8C draw draw 4D+9S draw 6H+7C draw draw draw draw draw 5S+8D draw draw draw draw draw "
        "draw draw KS draw 4S+9H draw 6C+7D draw draw 2H+JC 3D+TC 2S+JH draw"
    )
    assert [(row.exact, row.chance) for row in assess(game)] == [(True, pytest.approx(2 / 3))] * 3


@pytest.mark.parametrize(
    ("deal", "moves", "chances"),
    [
        (8656, "draw", {"4S+9D": 1, "AH+QH": 1, "4S+9H": 2 / 3, "draw": 7 / 12}),
        (406, "5C+8H draw", {"draw": 0.914, "2H+JS": 0.664}),
    ],
)
def test_a_short_game_is_worked_out_exactly(deal, moves, chances):
    game = Game(deal, "hard", rows=4)
    game.replay(moves)
    assert {row.move: row.chance for row in assess(game) if row.exact} == pytest.approx(chances, abs=0.001)


@pytest.mark.parametrize("rules", ["hard", "hard,open_stock=true", "medium,passes=2", "hard,cover=overlap"])
def test_the_chances_of_short_deals_are_those_of_a_plain_search(rules):
    for deal in range(1, 13):
        position = Game(deal, rules, rows=3).position
        for row in assess(position):
            assert row.exact
            assert row.chance == pytest.approx(true_chance(position, row.move))
