import gc
import pickle
import sys
from contextlib import contextmanager
from itertools import product

import pytest

from pyramid_widget import (
    Challenge,
    Deal,
    Game,
    Position,
    Pyramid,
    PyramidError,
    Rules,
    best_score,
    solve,
    winnable_deal,
)
from pyramid_widget.engine.rules import PRESETS
from pyramid_widget.solver.bitwise.pairing import clearable_shapes
from pyramid_widget.solver.search import gc_paused
from tests.solver.exhaustive import wins


def test_solving_leaves_the_game_alone():
    game = Game(1)
    game.play("draw")
    solution = solve(game, shortest=True)
    assert game.moves == ("draw",)
    assert wins(game.position, solution.moves)


@pytest.mark.parametrize("shortest", [False, True])
def test_a_spent_budget_gives_no_verdict(shortest):
    solution = solve(Game(1), shortest=shortest, budget=2000 if shortest else 10)
    assert (solution.winnable, solution.moves, solution.cards) == (None, (), ())
    assert "larger budget" in solution.reason
    assert repr(solution) == "<Solution: undecided>"


def test_a_visible_obstacle_needs_no_budget():
    position = Position.setup("6 / . 2", stock="J 4", waste="7 3", rules="hard")
    assert solve(position, budget=1).winnable is False


@pytest.mark.parametrize("rules", ["medium", "hard", "relaxed"])
def test_results_do_not_depend_on_earlier_calls(rules):
    def results():
        return [solve(Game(deal, rules), budget=budget) for deal in (1, 2) for budget in range(20, 4000, 130)]

    clearable_shapes.cache_clear()
    first = results()
    assert len({solution.winnable for solution in first}) > 1
    assert results() == first


@contextmanager
def interrupted_after(calls):
    def count(frame, event, argument):
        nonlocal calls
        calls -= 1
        if not calls:
            raise KeyboardInterrupt

    before = sys.getprofile()
    sys.setprofile(count)
    try:
        yield
    finally:
        sys.setprofile(before)


def test_an_interrupt_leaves_the_solver_usable():
    game = Game(3)
    expected = solve(game)
    for calls in range(50, 2500, 97):
        clearable_shapes.cache_clear()
        with pytest.raises(KeyboardInterrupt), interrupted_after(calls):
            solve(game)
        assert solve(game) == expected


def test_a_solution_shows_its_line_or_its_reason():
    won = solve(Position.setup("6H", stock="2S 3S 7S"), shortest=True)
    assert str(won) == "Can be won in 4 moves, the fewest possible. draw ×3, 6♥ + 7♠"
    assert "6♥ + 7♠" in won._repr_html_()
    lost = solve(Game(9))
    assert repr(lost) == "<Solution: cannot be won>"
    assert lost.reason in lost._repr_html_()
    assert 'aria-label="Pyramid, row by row: 9♠; 6♥ 4♦;' in lost._repr_html_()
    assert pickle.loads(pickle.dumps(lost)) == lost


def test_a_solution_is_true_only_if_it_wins():
    assert solve(Game(1))
    assert not solve(Game(9))
    assert not solve(Game(1), budget=1)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: solve(None), "Game"),
        (lambda: winnable_deal(rows=2), "rows"),
        (lambda: solve(Game(1), budget=0), "budget"),
        (lambda: solve(Game(1), budget=None), "budget"),
        (lambda: solve(Game(1), shortest="yes"), "shortest"),
        (lambda: solve(Game(1), short="yes"), "short"),
        (lambda: winnable_deal("tough"), "rule set"),
        (lambda: winnable_deal(seed=1.5), "seed"),
    ],
)
def test_bad_input_is_named(call, named):
    with pytest.raises(PyramidError, match=named):
        call()


def test_every_combination_of_rules_has_winnable_deals():
    grid = product((1, 3, None), ("strict", "overlap", "half"), (False, True), ("pyramid", "deck"))
    for passes, *rest in grid:
        rules = Rules(passes, True, *rest)
        deal = winnable_deal(rules, seed=3)
        assert 0 < deal.number < 1_000_000
        position = Position.start(deal, rules)
        assert wins(position, solve(position).moves)


def test_a_seed_repeats_a_deal():
    assert winnable_deal(seed=1) == winnable_deal(seed=1) != winnable_deal(seed=2)
    assert len({winnable_deal() for _ in range(5)}) > 1


def test_a_deal_and_a_board_are_solved_like_their_game():
    assert solve(Deal.numbered(3)) == solve(Pyramid(deal=3)) == solve(Game(3))


def test_a_game_is_solved_for_its_own_challenge_and_its_position_for_the_win():
    game = Game(9, "microsoft", challenge="2-A")
    solution = solve(game)
    assert (solution.winnable, solution.challenge) == (True, game.challenge)
    assert solution == solve(Pyramid(game)) == solve(Pyramid(9, "microsoft", challenge="2-A"))
    assert solve(game.position).winnable is False
    assert solve(game, challenge=Challenge(score=500)).winnable is False


def test_a_game_that_has_met_its_challenge_needs_no_more_moves_and_can_still_score():
    game = Game(9, "microsoft", challenge="5-points")
    game.play_all(solve(game))
    assert (solve(game).winnable, solve(game).moves) == (True, ())
    assert best_score(game).score > game.score


@pytest.mark.parametrize("rows", [3, 4, 5, 6])
def test_short_games_are_dealt_and_solved(rows):
    deal = winnable_deal("hard", seed=1, rows=rows)
    assert deal.rows == rows
    position = Position.start(deal, "hard")
    assert wins(position, solve(position, shortest=True).moves)


@pytest.mark.parametrize("rules", [pytest.param(name, marks=pytest.mark.slow) for name in PRESETS])
def test_a_short_solution_wins_in_few_moves(rules):
    position = Position.start(winnable_deal(rules, seed=1), rules)
    short = solve(position, short=True)
    assert wins(position, short.moves)
    assert len(short.moves) <= len(solve(position).moves)


def test_a_short_solution_is_the_shortest_where_that_is_quick():
    assert solve(Game(1, "unlimited"), short=True).verdict == "can be won in 61 moves, the fewest possible"
    assert solve(Game(9), short=True) == solve(Game(9))


def test_a_larger_budget_changes_no_answer_that_a_smaller_one_gave():
    for deal in range(1, 13):
        answers = [solve(Game(deal), budget=budget) for budget in (30, 300, 3_000, 600_000)]
        decided = [(answer.winnable, answer.moves) for answer in answers if answer.winnable is not None]
        assert len(set(decided)) == 1


@pytest.mark.parametrize("rules", ["medium", "relaxed", "tut", "apophis", "giza"])
@pytest.mark.parametrize("shortest", [False, True])
def test_a_search_gives_back_its_memory_without_the_garbage_collector(rules, shortest):
    game = Game(1, rules)
    with gc_paused():
        gc.collect()
        solve(game, shortest=shortest, budget=30_000)
        assert gc.collect() < 500
