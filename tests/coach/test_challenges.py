"""What the coach says of a game that is played for a challenge."""

from itertools import permutations

import pytest

from pyramid_widget import Challenge, Game, Position, Pyramid, assess, hint, review, solve, tip_table
from pyramid_widget.coach import proved_lost, warning
from tests.analysis.told import ALL_RULES
from tests.helpers import reshuffled
from tests.solver.exhaustive import small_position

# Taking 4H+9C loses the game, and leaves the 9D and the 4S for good.
TRAP = Position.setup("9D / 4S 9C", waste="4H", stock="2C", rules="hard")


def played(start, challenge, moves=""):
    game = Game(start, challenge=challenge)
    game.replay(moves)
    return game


def small_challenges(count):
    for seed in range(count):
        position = small_position(seed, ALL_RULES[seed % len(ALL_RULES)])
        if position.legal_moves:
            rank = position.cards[seed % len(position.cards)].rank
            yield position, Challenge(rank=rank, count=1 + seed % 2)
            yield position, Challenge(score=(30, 260, 760)[seed % 3])


def test_a_challenge_is_proved_lost_just_when_no_order_meets_it():
    answers = []
    for position, challenge in small_challenges(120):
        if len(position.unseen) <= 4:
            orders = map(position.with_unseen, permutations(position.unseen))
            hopeless = not any(solve(order, challenge=challenge).winnable for order in orders)
            game = played(position, challenge)
            assert (proved_lost(game) is not None) is hint(game).lost is hopeless
            answers.append(hopeless)
    assert answers.count(True) > 20 < answers.count(False)


def test_with_many_cards_unseen_the_answer_is_true_and_the_same_in_every_order():
    proved, lost_by_order = 0, 0
    for deal in range(1, 13):
        for rules in ("hard", "microsoft", "tut"):
            position = Game(deal, rules).position
            orders = [position, reshuffled(position, 1), reshuffled(position, 2)]
            games = [played(order, "700-points") for order in orders]
            (said,) = {proved_lost(game) is not None for game in games}
            can_be_met = [solve(game, budget=3000).winnable for game in games]
            assert not (said and any(can_be_met))
            proved += said
            lost_by_order += not said and False in can_be_met
    assert proved > 0 < lost_by_order


def test_a_lost_game_is_not_lost_while_its_challenge_can_be_met():
    position = Position.setup("9H / 4S 2D", stock="JC")
    assert proved_lost(position) is not None
    assert proved_lost(played(position, "1-2")) is None
    assert not hint(played(position, "1-2")).lost


def test_a_board_and_its_game_get_the_same_answers():
    board = Pyramid(deal=3, rules="microsoft", challenge="4-3")
    assert hint(board).challenge == Challenge(rank="3")
    for ask in (hint, assess, tip_table, review, proved_lost):
        assert ask(board) == ask(board.game)


def test_a_move_that_meets_the_challenge_gets_no_warning():
    assert warning(TRAP, "4H+9C")
    assert warning(played(TRAP, "1-9"), "4H+9C") is None


def test_once_the_challenge_is_met_a_hint_says_so():
    advice = hint(played(TRAP, "1-9", "4H+9C"))
    assert (advice.move, advice.lost, repr(advice)) == (None, False, "<Hint: already met>")
    assert advice.reason == "You met the challenge in 1 move."


@pytest.mark.parametrize(
    ("challenge", "moves", "verdict", "winnable", "summary"),
    [
        ("1-9", "4H+9C", "won", (True, True), "You met the challenge in 1 move."),
        ("1-9", "4H+9C draw", "won", (True, True, True), "You met the challenge in 1 move."),
        ("2-9", "4S+9C", "still winnable", (True, True), "There is a way to meet the challenge from here."),
        ("2-9", "4H+9C", "challenge missed", (True, False), "The challenge could be met until move 1."),
        (
            "1-2",
            "4S+9C 4H+9D",
            "lost from the start",
            (False,) * 3,
            "No way of playing meets this challenge.",
        ),
    ],
)
def test_a_review_judges_by_the_challenge_and_blames_no_move(challenge, moves, verdict, winnable, summary):
    report = review(played(TRAP, challenge, moves))
    assert (report.verdict, report.winnable) == (verdict, winnable)
    assert report.summary.startswith(summary)
    assert summary in report._repr_html_()
    assert (report.turning_point, report.better_move, report.tip) == (None, None, None)
    assert report.retry().challenge == Challenge.of(challenge)
