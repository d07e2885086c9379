"""A chance that is shown is about how often good play wins. benchmarks/coach_estimates.py measures that."""

import pytest

from pyramid_widget import Game, Position, assess, solve, tip_table
from pyramid_widget.coach import chance, endgame
from pyramid_widget.coach.estimates import guess, odds_of, try_moves
from pyramid_widget.engine.moves import DRAW


@pytest.mark.parametrize(
    ("won", "undecided", "lost", "expected"),
    [(6, 0, 4, 0.6), (7, 3, 0, 0.91), (0, 4, 6, 0), (2, 5, 3, 0.3), (4, 6, 0, None), (0, 10, 0, None)],
)
def test_an_undecided_guess_is_won_as_often_as_the_guesses_were_found_to_be(won, undecided, lost, expected):
    odds = odds_of(Game(14).position, [1] * won + [0.5] * undecided + [0] * lost)
    assert odds.chance == pytest.approx(expected)


@pytest.mark.slow
def test_a_deal_that_is_too_hard_to_search_is_not_called_hopeless():
    game = Game(14, "tut")
    assert {(row.chance, row.outlook) for row in assess(game)} == {(None, "too hard to tell")}
    assert chance(game) is None
    assert "only proved chances are given" in assess(game)._repr_html_()
    assert "%</span>" not in tip_table(game)._repr_html_()


def test_a_guess_may_pair_an_open_stock_with_the_waste():
    # Some orders are won only if 2♣ and J♣ go together, to open the waste.
    position = Position.setup("6H / 5H . / 4H . .", stock="7S 8S 2C JC 9S", rules="microsoft,passes=2")
    position = position.as_seen()
    results = try_moves(position, [DRAW])[DRAW]
    assert results == [solve(guess(position, number).after(DRAW)).winnable for number in range(len(results))]


@pytest.mark.slow
@pytest.mark.parametrize("deal", [10096, 10099])
def test_the_estimate_of_a_short_game_is_near_its_exact_chance(deal, monkeypatch):
    position = Game(deal, "hard", rows=5).position.as_seen()
    estimate = odds_of(position, try_moves(position, [DRAW])[DRAW])
    monkeypatch.setattr(endgame, "_SHORT_BUDGET", 600_000)
    monkeypatch.setattr(endgame, "_MOST_IN_ONE_PASS", 11)
    assert estimate.chance == pytest.approx(endgame.endgame_chances(position)[DRAW], abs=0.1)


@pytest.mark.parametrize(
    "rules",
    ["medium,passes=2", "microsoft,passes=2", "hard,cover=half", "medium,goal=deck", "tut", "apophis"],
)
def test_no_estimate_is_given_under_rules_where_it_would_not_be_true(rules):
    position = Position.setup("6H / 5H . / 4H . .", stock="7S 8S 2C JC 9S 3D TD AD QD", rules=rules)
    assert odds_of(position, try_moves(position, [DRAW])[DRAW]).chance is None


def test_rules_with_no_estimates_say_so_and_show_no_percentage():
    game = Game(68, "medium,passes=2")
    table = assess(game)
    assert {(row.chance, row.outlook) for row in table} == {(None, "too hard to tell")}
    assert "only proved chances are given" in table._repr_html_()
    assert "Each estimate" not in table._repr_html_()
    assert chance(game) is None
