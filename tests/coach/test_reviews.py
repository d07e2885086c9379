import pickle
import random
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_widget import Game, Position, PyramidError, review, solve, strategies
from pyramid_widget.analysis.facts.games import Unlucky, WonIn
from pyramid_widget.analysis.tip_truth import is_true_of
from pyramid_widget.strategies import View
from tests.coach.test_grades import true_grade
from tests.coach.truth import coached, played_by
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
    assert (turn is not None) is (report.verdict in ("mistake", "bad luck", "too hard to see"))
    assert (turn is not None) is (report.winnable[0] and not report.winnable[-1])
    assert report.retry().moves == moves[: turn or 0]
    assert report.retry().position == game.positions[turn or 0]
    assert turn is not None or report.sequel == ()
    if turn is not None:
        before = game.positions[turn]
        end = reduce(Position.after, report.sequel, game.positions[turn + 1])
        assert end.status == "lost"
        assert end.cards_left <= game.cards_left or game.rules.goal == "deck"
        assert len(report.arrows) <= 2
        ticked = {card for card, colour in report.marks.items() if colour == "green"}
        assert ticked <= {"stock", *(card for move in before.legal_moves for card in move.cards)}
        assert not report.tip or is_true_of(report.tip, View(before), report.better_line[0], moves[turn])
        assert report.winnable[turn : turn + 2] == (True, False)
        assert solve(reduce(Position.after, report.better_line, game.positions[turn])).winnable
        assert report.better_move == report.better_line[-1]
        assert report.verdict != "bad luck" or before.unseen
    return report


@settings(max_examples=30)
@given(games())
@pytest.mark.slow
def test_the_turning_point_is_where_the_win_was_lost(game):
    check(game)


@settings(max_examples=300)
@given(small_positions, st.integers(0, 1000))
@pytest.mark.slow
def test_a_mistake_could_be_seen_and_bad_luck_could_not(position, seed):
    game, chance = Game(position), random.Random(seed)
    while game.legal_moves and len(game.moves) < 40:
        game.play(chance.choice(game.legal_moves))
    report = check(game)
    if (turn := report.turning_point) is not None and len((before := game.positions[turn]).unseen) <= 4:
        worse = true_grade(before, game.moves[turn]) != "good"
        assert report.verdict == ("mistake" if worse else "bad luck")


def test_a_stranded_card_is_a_mistake_and_the_retry_wins():
    report = review(played(Position.setup("9D / 4S 9C", waste="4H", stock="2 3"), "4H+9C draw"))
    assert (report.verdict, report.turning_point, report.tip) == ("mistake", 0, "scarce")
    assert "9D" in report.cards
    assert all(
        part in report._repr_html_() for part in ("Move 1 was a blunder", "Before move 1", "Protect scarce")
    )
    assert coached(report.retry().position).status == "won"


def test_burying_a_needed_card_is_a_mistake():
    report = review(played(Position.setup("6", waste="7", stock="2 3", rules="hard"), "draw"))
    assert (report.verdict, report.better_move.kind, report.tip) == ("mistake", "pair", "look-first")


@pytest.mark.parametrize("deal", [31, 68, 185, 204])
@pytest.mark.slow
def test_the_coach_s_own_losses_are_bad_luck(deal):
    report = check(coached(deal, "hard"))
    assert (report.verdict, report.tip) == ("bad luck", None)
    assert next(fact for fact in report.facts if isinstance(fact, Unlucky)).coach_agrees


@pytest.mark.slow
def test_a_move_that_the_estimates_speak_against_is_a_mistake():
    reports = [review(played(deal, ["draw"] * 24, "hard")) for deal in (31, 68, 185, 204)]
    verdicts = {
        report.verdict
        for report in reports
        for decision in report.decisions
        if decision.index == report.turning_point and decision.grade != "good" and decision.chances[1]
    }
    assert verdicts == {"mistake"}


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
    assert slow.facts == (WonIn(5, 2),)
    assert slow._repr_html_().count("6♥ + 7♠") == 2


def test_an_unfinished_game_can_still_be_won():
    assert check(Game(1)).verdict == check(played(1, "K draw")).verdict == "still winnable"


def test_a_search_that_runs_out_does_not_guess():
    report = review(played(1, "K draw"), budget=1)
    assert (report.verdict, report.turning_point, set(report.winnable)) == ("undecided", None, {None})
    won = review(played(1, solve(Game(1)).moves), budget=1)
    assert (won.verdict, won.shortest) == ("won", ())
    assert won.facts[0].fewest is None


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


def test_a_king_that_only_puts_the_choice_off_is_not_the_better_move():
    report = review(played(Position.setup("9D / 4S 9C / KH . .", waste="4H"), "4H+9C"))
    assert (report.tip, report.better_move, report.better_line) == ("scarce", "4S+9C", ("KH", "4S+9C"))
    aside = review(played(Position.setup("9D / 4S 9C / . . .", waste="KH 4H", stock="KS"), "4H+9C"))
    assert aside.better_line == ("4S+9C",)
    free = review(played(Position.setup("9D / KH KS / . 4S 9C", waste="4H"), "4H+9C"))
    assert free.better_line == ("4S+9C",)


@pytest.mark.slow
@pytest.mark.parametrize("deal", [14, 22, 23, 25, 27, 32, 39, 41, 43, 73])
def test_a_lost_game_of_the_best_tips_points_at_a_card_beyond_the_two_moves(deal):
    game = played_by(strategies.best_tips, deal)
    report = check(game)
    assert set(report.cards) - {*game.moves[report.turning_point].cards, *report.better_move.cards}


def test_a_worse_chance_in_a_short_game_is_no_bad_luck():
    game = Game(8656, "hard", rows=4)
    game.replay("draw 4S+9H")
    assert review(game).verdict == "mistake"


def test_a_draw_that_no_tip_chooses_is_put_down_to_no_tip():
    report = check(played_by(strategies.best_tips, 22))
    assert (report.turning_point, report.better_move, report.tip) == (45, "draw", None)


def test_the_sequel_clears_all_it_can_and_accounts_for_the_stuck_card_s_partners():
    report = review(
        played(
            Position.setup("9D / 4S 2C / . . JD / . . . 9C", waste="4H", stock="2S JH", rules="hard"), "4H+9C"
        )
    )
    assert report.sequel == ("draw", "2S+JD", "draw", "2C+JH")
    told = "4♠ is left without a partner. 9♣ went with 4♥. 4♠ itself blocks 9♦."
    assert all(part in report._repr_html_() for part in (told, "Already taken"))
