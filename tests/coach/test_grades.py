"""Each decision's grade: the share of the winning chance that it gave away, by what the player could see."""

import pickle
import random
import re
from fractions import Fraction

import pytest

from pyramid_widget import Game, Move, Position, Rules, hint, review, strategies
from pyramid_widget.analysis.facts.odds import Method, Odds
from pyramid_widget.coach import estimates, warning
from pyramid_widget.coach.grades import grade_of
from pyramid_widget.coach.judge import Judge, judge_of
from pyramid_widget.coach.reviewing import decisions, turning_point
from pyramid_widget.coach.reviewing.decisions import Grading
from pyramid_widget.coach.reviewing.pieces import all_at_once
from pyramid_widget.drawing.chance_chart import ChanceStep, chance_chart
from pyramid_widget.lessons.judge import is_mistake
from pyramid_widget.wording.of_games import cost_sentence
from tests.coach.truth import coached, played_by, true_chance
from tests.solver.exhaustive import FAMILY_RULES, ONE_CARD_RULES, small_position

#: Move 11 leaves 5C buried in the waste, and move 19 strands 2C in plain sight.
BURIED_FIVE = (
    255708,
    "4D+9S draw 2H+JC draw draw draw KH draw 6D+7D draw 3C+TS AS+QC draw draw draw draw draw KS 2S+JS 5H+8C",
    "microsoft",
)
TRAP = Position.setup("9D / 4S 9C", waste="4H")


def played(start, moves, rules=None):
    game = Game(start, rules)
    game.replay(moves)
    return game


def at_random(start, seed, most_moves=30, rules=None):
    game, chance = Game(start, rules), random.Random(seed)
    while game.legal_moves and len(game.moves) < most_moves:
        game.play(chance.choice(game.legal_moves))
    return game


def true_grade(position, move):
    best = max(true_chance(position, other) for other in position.legal_moves)
    share = 100 * (1 - Fraction(true_chance(position, move)) / best) if best else 0
    return "blunder" if share >= 30 else "mistake" if share >= 15 else "inaccuracy" if share >= 5 else "good"


def test_a_blunder_is_marked_even_after_the_game_was_lost_with_the_cards_face_up():
    report = review(played(*BURIED_FIVE))
    by_index = {decision.index: decision for decision in report.decisions}
    assert (report.verdict, report.turning_point, report.winnable[18]) == ("mistake", 10, False)
    assert by_index[10].grade in ("mistake", "blunder")
    assert (by_index[18].move, by_index[18].grade, by_index[18].stuck) == ("2S+JS", "blunder", "2C")
    assert 19 not in by_index  # by then the loss was there to see


@pytest.mark.slow
def test_where_chances_are_exact_the_decisions_are_those_of_a_plain_search():
    grades = set()
    for seed in range(150):
        start = small_position(seed, ONE_CARD_RULES[seed % len(ONE_CARD_RULES)])
        if len(start.unseen) > 4:
            continue
        game = at_random(start, seed, 12)
        expected = [
            (index, move, hint(position).move, true_grade(position, move))
            for index, (position, move) in enumerate(zip(game.positions, game.moves, strict=False))
            if any(true_grade(position, other) != "good" for other in position.legal_moves)
        ]
        assert [(each.index, each.move, each.best, each.grade) for each in review(game).decisions] == expected
        grades |= {grade for *_, grade in expected}
    assert {"good", "blunder"} <= grades


@pytest.mark.parametrize("rules", ["hard", pytest.param("microsoft", marks=pytest.mark.slow)])
def test_the_coach_s_own_game_is_all_good(rules):
    assert review(coached(68, rules)).accuracy == 1


def test_a_won_game_is_graded():
    game = played(Position.setup("6C / 6H 7S", stock="7D", rules="hard"), "draw 6H+7S 6C+7D")
    (decision,) = review(game).decisions
    assert (decision.index, decision.grade, decision.stuck, decision.tip) == (1, "good", None, None)
    assert decision.reason == "Taking 6♥ + 7♦ would have been worse."
    assert "1 of 1 key decision right" in review(game)._repr_html_()


def test_forced_moves_lost_games_and_challenges_have_no_key_decisions():
    forced = played(Position.setup("6", stock="7", rules="hard"), "draw 6+7")
    hopeless = played(Position.setup("9H / 4S 2D", waste="9D", stock="9C JC"), "draw")
    challenge = Game(TRAP, challenge="2-4")
    challenge.play("4H+9C")
    for game in (Game(1), forced, hopeless, challenge):
        assert (review(game).decisions, review(game).accuracy) == ((), None)


def test_the_order_of_unseen_cards_changes_no_grade_and_no_word():
    game = played(*BURIED_FIVE)
    start, unseen = game.positions[0], game.position.unseen
    other = played(start.with_unseen([*start.unseen[: -len(unseen)], *unseen[::-1]]), game.moves)
    assert other.position != game.position
    ours, theirs = review(game).decisions, review(other).decisions
    assert (ours, [each.reason for each in ours]) == (theirs, [each.reason for each in theirs])


def test_a_gap_that_may_be_noise_is_not_marked():
    behind = []
    for position in played_by(strategies.best_tips, 1).positions[:15]:
        judge = judge_of(position)
        for move in judge.moves:
            pairs = list(zip(judge.results(judge.best), judge.results(move), strict=False))
            lead = sum(best - other for best, other in pairs)
            if 0 < lead <= 4:
                behind.append(grade_of(judge, move))
    assert set(behind) == {"good"}


def test_a_king_that_only_puts_the_choice_off_is_not_all_that_is_shown():
    (decision,) = review(played(Position.setup("9D / 4S 9C / KH . .", waste="4H"), "4H+9C")).decisions
    assert decision.best == "KH"
    assert decision.reason.endswith("The coach plays K♥, 4♠ + 9♣.")


def test_a_decision_shows_itself():
    (decision,) = review(played(TRAP, "4H+9C")).decisions
    assert (repr(decision), decision.headline) == ("<Decision at move 1: blunder>", "Move 1 was a blunder")
    assert (decision.tip, decision.marks["4H"], decision.marks["4S"]) == ("scarce", "red", "green")
    assert all(part in decision._repr_html_() for part in ("<svg", "from 100% to 0%", "The coach takes"))
    assert pickle.loads(pickle.dumps(decision)) == decision


def test_grading_in_pieces_gives_a_review_s_decisions():
    game = played(*BURIED_FIVE)
    grading, pieces = Grading(game), 0
    while not grading.is_done:
        grading.work()
        pieces += 1
    assert pieces > len(game.moves)
    assert tuple(grading.decisions) == review(game).decisions


@pytest.mark.parametrize("rules", [*ONE_CARD_RULES, *FAMILY_RULES], ids=lambda rules: rules.text)
def test_the_verdict_agrees_with_the_turning_point_s_grade(rules):
    for seed in range(6):
        report = review(at_random(small_position(f"{seed} {rules.text}", rules), seed))
        faults = [decision.index for decision in report.decisions if decision.grade != "good"]
        assert (report.verdict == "mistake") == (report.turning_point in faults)
        assert all(
            decision.grade == "good" for decision in report.decisions if decision.move == decision.best
        )
        assert all(decision.reason for decision in report.decisions)


def test_a_loss_that_only_a_long_search_proves_changes_no_grade(monkeypatch):
    """The record, the guard and the lessons have only the coach's search, and a review must agree."""
    monkeypatch.setattr(Judge, "exact_chance", lambda judge, move: None)
    monkeypatch.setattr(turning_point, "judge_of", Judge)
    monkeypatch.setattr(decisions, "judge_of", Judge)
    report = review(played(TRAP, "4H+9C"))
    assert (report.verdict, report.turning_point, report.decisions) == ("too hard to see", 0, ())
    assert "too hard to see" in report.summary
    assert "luck" not in (str(report) + report._repr_html_()).lower()


def test_quick_games_that_are_never_won_mark_no_move():
    for position in played_by(strategies.best_tips, 3, "hard").positions[:15]:
        judge = judge_of(position)
        for move in judge.moves:
            if grade_of(judge, move) != "good" and judge.exact_chance(move) is None:
                assert judge.results(judge.best).count(1) > judge.results(move).count(1) + 4


def test_the_guard_and_the_lessons_go_by_a_review_s_grades():
    game = played(*BURIED_FIVE)
    grades = {decision.index: decision.grade for decision in review(game).decisions}
    for index, (position, move) in enumerate(zip(game.positions, game.moves, strict=False)):
        grade = grades.get(index, "good")
        assert is_mistake(position, move) == (grade != "good")
        assert (warning(position, move) is not None) == (grade in ("mistake", "blunder"))


def test_a_cell_s_chart_has_a_figure_at_every_move():
    game = played(*BURIED_FIVE)
    figures = re.findall(
        r'title="Before move (\d+): (?:about \d|over \d|certain)', review(game)._repr_html_()
    )
    assert figures == [str(number) for number in range(1, len(game.moves) + 1)]


def exact(chance):
    return Odds(Method.EXACT, chance, chance)


def estimate(chance, trials=1000):
    return Odds(Method.SAMPLES, chance, 0.5, trials)


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        (estimate(0.4), estimate(0.3), "from 40% to 30%."),
        (exact(1), exact(0), "from 100% to 0%."),
        (estimate(1, 64), exact(0), "from over 98% to 0%."),
        (exact(1), estimate(0, 64), "from 100% to under 2%."),
        (exact(0.998), exact(0.002), "from over 99% to under 1%."),
        (estimate(0.004), exact(0), "from under 1% to 0%."),
        (estimate(0.012), estimate(0.006), "about 50% of your chance of winning."),
    ],
)
def test_a_cost_is_told_with_no_certainty_that_is_not_proved(before, after, said):
    assert cost_sentence(before, after).endswith(said)


@pytest.mark.parametrize(("before", "after"), [(0.0, 0.0), (None, 0.0), (0.005, 0.0)])
def test_no_cost_is_told_without_figures_that_show_it(before, after):
    assert cost_sentence(estimate(before), estimate(after)) == ""


def test_a_cost_starts_from_the_chart_s_figure():
    html = review(played(314, "4H+9D"))._repr_html_()
    assert "Before move 1: over 98% (estimate)" in html
    assert "from over 98% to 0%" in html


def test_a_stretch_of_the_chart_with_no_figure_is_hatched_and_its_dots_are_off_the_floor():
    unknown, known = ChanceStep(None, None, None, False), ChanceStep(0, None, 0, False)
    chart = chance_chart([unknown, unknown, known, known], 4, {1: "good", 2: "turn"})
    assert re.findall(r"left:([\d.]+)%;width:([\d.]+)%", chart) == [("0.0", "50.0")]
    assert "too hard to tell" in chart
    assert re.findall(r'd="M([\d. ]+)h', chart) == ["250.0 50.0", "500.0 100.0"]
    assert "too hard to tell" not in chance_chart([known], 1, {})


def test_moves_are_graded_under_rules_whose_estimates_are_not_shown():
    moves = "2D+JD draw draw draw AC+QD AS+QC draw draw draw 3H+TH KS draw"
    judge = judge_of(played(2, moves, Rules(passes=2)).position)
    assert judge.odds(Move("draw")).chance is None
    assert grade_of(judge, Move("draw")) != "good"


def test_where_guesses_are_too_rough_only_a_proof_marks_a_move_and_none_is_made(monkeypatch):
    game = played(507, "5D+8C draw draw 2D+JC draw draw 2C+JD KH", "tut")
    monkeypatch.setattr(decisions, "judge_of", Judge)
    monkeypatch.delattr(estimates, "_solve_guesses")
    assert Grading(game, charted=True).finish() == ()


@pytest.mark.parametrize(
    ("results", "best_results", "grade"),
    [
        ([0] * 20 + [1] * 20, [1] * 40, "blunder"),
        ([0.5] * 20 + [1] * 20, [1] * 40, "good"),
        ([0] * 20 + [1] * 20, [0.5] * 20 + [1] * 20, "good"),
        ([0] * 5 + [0.5] * 15 + [1] * 20, [1] * 40, "inaccuracy"),
    ],
)
def test_an_undecided_guess_never_counts_against_a_move(results, best_results, grade):
    judge = Judge(Game(1).position.as_seen())
    judge.best, other = judge.moves[0], Move("draw")
    judge._results = {judge.best: best_results, other: results}
    assert grade_of(judge, other) == grade


def test_to_give_up_a_proved_win_for_a_proved_loss_is_a_blunder():
    game = played(307, "AC+QH 6S+7D", "giza")
    before, move = game.positions[1], game.moves[1]
    assert judge_of(before).exact_chance(move) is None
    report = review(game)
    decision = report.decisions[-1]
    assert (report.verdict, decision.index, decision.grade) == ("mistake", 1, "blunder")
    assert decision.chances == (1, 0)
    assert Grading(game).finish() == report.decisions  # as the record has them
    assert warning(before, move)
    assert "luck" not in report._repr_html_().lower()


def test_a_move_with_no_figure_is_unlucky_only_if_it_wins_in_another_order(monkeypatch):
    game = played(507, "5D+8C draw draw 2D+JC draw draw 2C+JD KH", "tut")
    position, move = game.positions[-2], game.moves[-1]
    assert all_at_once(turning_point.blame_for(position, move, 20_000)).verdict == "bad luck"
    monkeypatch.setattr(turning_point, "_GUESSES", 0)
    assert all_at_once(turning_point.blame_for(position, move, 20_000)).verdict == "too hard to see"
