"""What the coach says of a game that is played for a challenge."""

from itertools import permutations

from pyramid_widget import Challenge, Game, solve
from pyramid_widget.coach.challenges import why_out_of_reach
from tests.analysis.told import ALL_RULES
from tests.helpers import reshuffled
from tests.solver.exhaustive import small_position


def small_challenges(count):
    for seed in range(count):
        position = small_position(seed, ALL_RULES[seed % len(ALL_RULES)])
        if position.legal_moves:
            yield (
                position,
                Challenge(rank=position.cards[seed % len(position.cards)].rank, count=1 + seed % 2),
            )
            yield position, Challenge(score=(30, 260, 760)[seed % 3])


def test_a_challenge_is_out_of_reach_just_when_no_order_meets_it():
    answers = []
    for position, challenge in small_challenges(120):
        if len(position.unseen) <= 4:
            orders = map(position.with_unseen, permutations(position.unseen))
            hopeless = not any(solve(order, challenge=challenge).winnable for order in orders)
            assert (why_out_of_reach(challenge, Game(position)) is not None) is hopeless
            answers.append(hopeless)
    assert answers.count(True) > 20 < answers.count(False)


def test_with_many_cards_unseen_the_answer_is_true_and_the_same_in_every_order():
    proved, lost_by_order = 0, 0
    for deal in range(1, 13):
        for rules in ("hard", "microsoft", "tut"):
            position, challenge = Game(deal, rules).position, Challenge(score=700)
            orders = [position, reshuffled(position, 1), reshuffled(position, 2)]
            (said,) = {why_out_of_reach(challenge, Game(order)) is not None for order in orders}
            can_be_met = [solve(order, challenge=challenge, budget=3000).winnable for order in orders]
            assert not (said and any(can_be_met))
            proved += said
            lost_by_order += not said and False in can_be_met
    assert proved > 0 < lost_by_order
