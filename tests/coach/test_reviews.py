import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_widget import Game, Position, PyramidError, review, solve
from tests.coach.truth import coached, true_chance
from tests.helpers import games
from tests.solver.exhaustive import small_positions


def played(start, moves, rules=None):
    game = Game(start, rules)
    game.replay(moves)
    return game


def check(game):
    moves, report = game.moves, review(game, budget=20_000)
    assert game.moves == moves
    assert report.summary in report._repr_html_().replace("&#x27;", "'")
    if report.verdict == "undecided":
        return report
    assert report.winnable == tuple(solve(position).winnable for position in game.positions)
    turn = report.turning_point
    assert (turn is not None) is (report.verdict in ("mistake", "bad luck"))
    assert (turn is not None) is (report.winnable[0] and not report.winnable[-1])
    assert report.retry().moves == moves[: turn or 0]
    assert report.retry().position == game.positions[turn or 0]
    if turn is not None:
        assert report.winnable[turn : turn + 2] == (True, False)
        assert solve(game.positions[turn].after(report.better_move)).winnable
        assert report.verdict == "mistake" or game.positions[turn].unseen
    return report


@settings(max_examples=30)
@given(games())
def test_the_turning_point_is_where_the_win_was_lost(game):
    check(game)


@settings(max_examples=300)
@given(small_positions, st.integers(0, 1000))
def test_a_mistake_could_be_seen_and_bad_luck_could_not(position, seed):
    game, chance = Game(position), random.Random(seed)
    while game.legal_moves and len(game.moves) < 40:
        game.play(chance.choice(game.legal_moves))
    report = check(game)
    if (turn := report.turning_point) is not None and len((before := game.positions[turn]).unseen) <= 4:
        worse = true_chance(before, game.moves[turn]) < true_chance(before, report.better_move)
        assert report.verdict == ("mistake" if worse else "bad luck")


def test_a_stranded_card_is_a_mistake_and_the_retry_wins():
    report = review(played(Position.setup("9D / 4S 9C", waste="4H", stock="2 3"), "4H+9C draw"))
    assert (report.verdict, report.turning_point, report.tip) == ("mistake", 0, "scarce")
    assert "9D" in report.cards
    assert all(part in report._repr_html_() for part in ("turning point", "Before move 1", "Protect scarce"))
    assert coached(report.retry().position).status == "won"


def test_burying_a_needed_card_is_a_mistake():
    report = review(played(Position.setup("6", waste="7", stock="2 3", rules="hard"), "draw"))
    assert (report.verdict, report.better_move.kind, report.tip) == ("mistake", "pair", "look-first")


@pytest.mark.parametrize("deal", [31, 68, 185, 204])
def test_the_coach_s_own_losses_are_bad_luck(deal):
    report = check(coached(deal, "hard"))
    assert (report.verdict, report.tip) == ("bad luck", None)
    assert "unseen cards" in report.summary


def test_a_move_that_the_estimates_speak_against_is_a_mistake():
    verdicts = {review(played(deal, ["draw"] * 24, "hard")).summary for deal in (17, 31, 68, 185)}
    assert any("What you could see spoke against drawing" in summary for summary in verdicts)


def test_a_deal_lost_from_the_start_says_why():
    game = next(game for deal in range(1, 50) if solve(game := Game(deal)).cards)
    game.play("draw")
    report, solution = check(game), solve(game.positions[0])
    assert (report.verdict, report.tip, report.cards) == ("lost from the start", "impossible", solution.cards)
    assert solution.reason in report.summary
    assert report.retry().deal == game.deal


def test_a_win_is_set_against_the_shortest():
    start = Position.setup("6", stock="7 2")
    slow = review(played(start, "draw draw redeal draw 6+7"))
    assert (slow.verdict, len(slow.shortest), repr(slow)) == ("won", 2, "<Review: won>")
    assert "5 moves" in slow.summary
    assert "takes 2" in slow.summary
    assert slow._repr_html_().count("6♥ + 7♠") == 2
    assert "no win is shorter" in review(played(start, slow.shortest)).summary


def test_an_unfinished_game_can_still_be_won():
    assert check(Game(1)).verdict == check(played(1, "K draw")).verdict == "still winnable"


def test_a_search_that_runs_out_does_not_guess():
    report = review(played(1, "K draw"), budget=1)
    assert (report.verdict, report.turning_point, set(report.winnable)) == ("undecided", None, {None})
    won = review(played(1, solve(Game(1)).moves), budget=1)
    assert (won.verdict, won.shortest) == ("won", ())
    assert "ran out" in won.summary


def test_a_review_keeps_the_game_as_it_was():
    game = played(Position.setup("9D / 4S 9C", waste="4H"), "4H+9C")
    report = review(game)
    html = report._repr_html_()
    game.restart()
    assert pickle.loads(pickle.dumps(report))._repr_html_() == report._repr_html_() == html


def test_a_position_or_a_bad_budget_is_refused():
    with pytest.raises(PyramidError, match="needs a Game"):
        review(Game(1).position)
    with pytest.raises(PyramidError, match="budget"):
        review(Game(1), budget="lots")
