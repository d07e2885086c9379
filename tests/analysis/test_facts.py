from typing import get_args

import pytest

from pyramid_widget import Game, Position, Rules, hint, review, solve
from pyramid_widget.analysis.facts import Fact
from pyramid_widget.analysis.facts.causes import Deadlock, Even, LatePartner, NoLine, TooFewPartners, Wall
from pyramid_widget.analysis.facts.games import (
    ChallengeMet,
    ChallengeMissed,
    ChallengeOpen,
    MustSeeMore,
    OutOfReach,
    RanOut,
    TooHardToSee,
    Unlucky,
)
from pyramid_widget.analysis.facts.harms import Avoided
from pyramid_widget.analysis.facts.moves import CanWait, CloseCall, Loses, WaitIsOver
from tests.analysis.proofs import orders, prove
from tests.analysis.told import ALL_RULES, explanations, fair_explanations
from tests.coach.truth import coached
from tests.solver.exhaustive import small_position


def proved_kinds(seeds):
    kinds = set()
    for seed in seeds:
        for explanation, position in explanations(seed):
            for fact in explanation.facts:
                prove(fact, position)
                kinds.add(type(fact))
    return kinds


@pytest.mark.slow
def test_facts_are_true_under_all_settings():
    assert len(proved_kinds(range(len(ALL_RULES)))) > 10


@pytest.mark.slow
def test_every_kind_of_fact_is_proved():
    # Two are about a search and are tested with it. The rest are rare in small games, and follow.
    elsewhere = {RanOut, OutOfReach, LatePartner, Wall, CanWait, Unlucky}
    elsewhere |= {MustSeeMore}  # with followed games
    elsewhere |= {ChallengeMet, ChallengeOpen, ChallengeMissed}  # with their reviews
    elsewhere |= {TooHardToSee}  # with the grades
    elsewhere |= {Avoided}  # with the puzzles
    elsewhere |= {CloseCall, WaitIsOver}  # with the hints' promises
    assert set(get_args(Fact)) - proved_kinds(range(600)) <= elsewhere


@pytest.mark.parametrize(
    ("position", "kind"),
    [
        (Position.setup("6H / . 5H", stock="7S 2D 8S", rules="hard"), LatePartner),
        (
            Position.setup("J", waste="2 J J 2", rules=Rules(1, open_stock=True, goal="deck")),
            TooFewPartners,
        ),
        (Position.setup("K", waste="2 J", rules="giza"), TooFewPartners),
        (Position.setup("KS / 5H 6H / 7S . 8S", waste="2 / J", rules="giza"), Deadlock),
        (Position.setup("K", waste="2 J", rules=Rules(1, open_stock=True, goal="deck")), Wall),
    ],
)
def test_rare_causes_are_true(position, kind):
    (fact,) = solve(position).facts
    assert type(fact) is kind
    prove(fact, position)


@pytest.mark.slow
def test_what_is_said_fairly_is_true_in_every_order_of_the_unseen_cards():
    for seed in range(len(ALL_RULES)):
        position = small_position(seed, ALL_RULES[seed % len(ALL_RULES)])
        for explanation in fair_explanations(position):
            for fact in explanation.facts:
                for world in orders(position)[:3]:
                    prove(fact, world)


def test_a_pair_that_can_wait():
    position = Game(16, "hard", rows=4).position.after("draw")
    fact = hint(position).facts[1]
    assert type(fact) is CanWait
    prove(fact, position)


@pytest.mark.slow
@pytest.mark.parametrize("deal", [68, 185])
def test_an_unlucky_move_wins_in_another_order(deal):
    game = coached(deal, "hard")
    report = review(game)
    assert report.facts[1].order is not None
    prove(report.facts[1], game.positions[report.turning_point])


def test_a_loss_that_another_order_would_win_does_not_blame_every_order():
    lost, won = (
        Position.setup("KS", stock=stock, waste="JD TS", rules="microsoft,goal=deck")
        for stock in ("2D 3C", "3C 2D")
    )
    assert solve(won)
    assert solve(lost).facts == (NoLine(Even.AS_IT_LIES, 3),)
    assert "any order" not in solve(lost).reason
    for false in (NoLine(Even.WITH_ANY_PASSES), NoLine(Even.AS_IT_LIES, 3, True)):
        with pytest.raises(AssertionError):
            prove(false, lost)


@pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.text)
def test_every_claim_about_a_loss_is_true(rules):
    for seed in range(8):
        position = small_position(f"{seed} {rules.text}", rules, most_pairs=5)
        for fact in solve(position).facts:
            prove(fact, position)


def test_a_false_fact_is_caught():
    position = Position.setup("9D / 4S 9C", waste="4H")
    with pytest.raises(AssertionError):
        prove(Loses(hint(position).move), position)
