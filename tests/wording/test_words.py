"""The tests that read English. What the facts claim is proved in tests/analysis/."""

import re

import pytest

from pyramid_widget import Card, Challenge, Game, Position, Rules, hint, review, solve
from pyramid_widget.analysis.facts.causes import Deadlock, Even, IdlePass, NoLine, TooFewPartners, Wall
from pyramid_widget.analysis.facts.games import OutOfReach, Unlucky
from pyramid_widget.coach import warning
from pyramid_widget.drawing.explanation import explain
from pyramid_widget.engine.cards import DECK
from tests.analysis.told import explanations

setup = Position.setup
BY_LABEL = {card.label: card for card in DECK}
UNTAUGHT = re.compile(r"\b(above|beneath|reach|talon|in the way)\b")


def check_words(explanation, position=None):
    assert 0 < len(explanation.headline.split()) <= 12
    assert not UNTAUGHT.search(f"{explanation.headline} {explanation.reason}")
    for sentence in filter(None, re.split(r"(?<=\.) ", explanation.reason)):
        assert len(sentence.split()) <= 20, sentence
        assert sentence.endswith(".")
        assert not sentence[0].islower()
    if position:
        named = {card for label, card in BY_LABEL.items() if label in explanation.reason}
        assert named.intersection(position.cards) <= set(explanation.cards) <= set(position.cards)
        assert not any(label in getattr(explanation, "nudge", "") for label in BY_LABEL)


@pytest.mark.parametrize("seeds", [range(60), pytest.param(range(60, 600), marks=pytest.mark.slow)], ids=str)
def test_sentences_are_short_and_every_card_named_is_marked(seeds):
    for seed in seeds:
        for explanation, position in explanations(seed):
            check_words(explanation, position)


def test_the_longest_facts_keep_to_the_limits():
    nines, fours = (tuple(Card(rank + suit) for suit in "CDHS") for rank in "94")
    deadlock = Deadlock(((1, 3), (2, 2), (3, 2)), nines)
    shortage = TooFewPartners(nines, fours[:1], piled=fours[1:])
    for cause in (deadlock, shortage, Wall(nines, fours[:3]), IdlePass(nines)):
        check_words(explain(cause))


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        (setup("5H", stock="2S"), "5♥ can never be removed. It needs a partner worth 8, and none is left."),
        (
            setup("9H / 4S K", stock="9C"),
            "9♥ can never be removed. It needs a partner worth 4, and the only one left is 4♠. "
            "4♠ blocks 9♥, so they can never pair.",
        ),
        (
            setup("9H / 9S 9D", stock="4S 4D"),
            "9♥, 9♠ and 9♦ each need a partner worth 4, but only 4♦ and 4♠ are left.",
        ),
        (
            setup("6H", waste="7S 2D", stock="3C", rules="hard"),
            "6♥ can never be removed. It needs a partner worth 7, and the only one left is 7♠. "
            "7♠ is buried in the waste under 2♦. Nothing can pair with that, and no redeal is left.",
        ),
        (
            setup("4S / 9C 2C / 4D . JD", stock="9D 9H JS 2H"),
            "9♣ can never be removed. It can use no card worth 4. "
            "It blocks 4♠, so they can never pair. 4♦ blocks it, so they can never pair.",
        ),
        (
            setup("9H / 9S KC / 4S . KD", stock="4D 9D"),
            "9♥ and 9♠ each need a partner worth 4, but can use only 4♦. 4♠ blocks all that need it.",
        ),
        (
            setup("6H / . 5H", stock="7S 2D 8S", rules="hard"),
            "5♥ blocks 6♥, but its first partner comes after 2♦. "
            "By then every partner that 6♥ could use is buried under "
            "2♦. Nothing can pair with 2♦, and no redeal is left.",
        ),
    ],
)
def test_a_cause_in_words(position, reason):
    assert solve(position).reason.partition(" This counts only")[0] == reason


def reviewed(position, moves):
    game = Game(position)
    game.replay(moves)
    return review(game)


def test_a_review_says_what_a_card_was_needed_for():
    report = reviewed(setup("9D / 4S 9C / KH . .", waste="4H"), "4H+9C")
    assert report.headline == "Move 1 lost the game"
    assert "4♠ gets stuck. That move spends its partner 9♣." in report.summary
    assert report.summary.endswith("Taking K♥ keeps the win. Then play 4♠ + 9♣.")


def test_a_review_says_which_partner_a_draw_buried():
    report = reviewed(setup("6H / . 5H", waste="7S 8S", stock="2D", rules="hard"), "draw")
    assert (
        "5♥ gets stuck. The draw buries its partner 8♠, which does not come back in time." in report.summary
    )


def test_a_win_is_set_against_the_shortest():
    start = setup("6", stock="7 2")
    assert reviewed(start, "draw 6+7").summary == "You won in 2 moves. No win is shorter."
    assert reviewed(start, "draw draw redeal draw 6+7").summary.endswith("face up, takes 2.")


def test_a_game_that_could_not_be_won_is_set_against_its_best_score():
    report = reviewed(setup("2 / 6 K", waste="7", stock="3", rules="hard"), "K draw")
    assert report.summary.endswith("You scored 5. The best score possible, with every card face up, is 260.")


def test_only_the_order_is_blamed_just_where_an_order_wins():
    move = setup("K / 6 7").legal_moves[0]
    assert "Only the order" in explain(Unlucky(move, (), False)).reason
    assert "Only the order" not in explain(Unlucky(move, None, False)).reason


@pytest.mark.parametrize("rules", [Rules(1), Rules(3)])
def test_the_last_pass_is_not_called_the_passes_that_are_left(rules):
    position = setup("6H / 5H 2C", waste="JS", stock="7S 3D 8S", rules=rules, pass_number=rules.passes)
    said = [
        solve(position).reason,
        hint(position).reason,
        *(warning(position, m) for m in position.legal_moves),
    ]
    said.append(explain(NoLine(Even.AS_IT_LIES, 1)).reason)
    assert not any("passes" in words for words in filter(None, said))


def test_a_challenge_out_of_reach():
    assert explain(OutOfReach(Challenge(score=300), 190)).reason.endswith("The best score is 190.")
    aces = explain(OutOfReach(Challenge(rank="A"), 3)).reason
    assert aces.endswith("The most that can be removed of that rank is 3.")
