"""Why a move is worse than another. What the facts claim of small games is proved in tests/analysis/."""

import re
from functools import cache
from itertools import count, islice
from random import Random

import pytest

from pyramid_widget import Card, Game, Move, Position, solve
from pyramid_widget.analysis.facts.harms import GetsStuck, LostLine, NoSingleCause
from pyramid_widget.analysis.tip_truth import is_true_of
from pyramid_widget.analysis.view import View
from pyramid_widget.coach.experiments import with_king_for
from pyramid_widget.coach.reasons import why_worse, why_worse_face_up
from pyramid_widget.drawing.explanation import explain
from tests.analysis.proofs import prove, prove_ending, prove_experiments, prove_harm
from tests.coach.promises import hints_of
from tests.coach.test_followed import follow

setup = Position.setup
LABEL = re.compile("(?:10|[2-9AJQK])[♣♦♥♠]")
#: "5♣ is buried under 10♥", in any of its wordings.
BURIED_NOW = re.compile(
    f"({LABEL.pattern}),? (?:is|which that move leaves) buried (?:in the waste )?under ({LABEL.pattern})"
)
MOVES = (
    "4D+9S draw 2H+JC draw draw draw KH draw 6D+7D draw 3C+TS AS+QC draw draw draw draw draw KS 2S+JS 5H+8C"
)


def before_move(number):
    game = Game(255708, "microsoft")
    game.replay(MOVES)
    return game.positions[number - 1]


def test_a_partner_that_is_buried_in_the_waste():
    why = why_worse(before_move(11), Move("3C+TS"), Move("3C+TH"))
    assert why.reason == (
        "8♥ may get stuck. Its only partner, 5♣, is buried in the waste under 10♥. "
        "That move spends 3♣, which could have cleared 10♥."
    )
    assert (why.stuck, why.tip) == ("8H", "dig")
    assert why.marks == {"3C": "red", "TS": "red", "5C": "blue", "8H": "blue", "TH": "blue"}
    assert why.arrows == (("5C", "8H", "blue"), ("3C", "TH", "blue"))


def test_with_the_cards_face_up_the_same_card_is_sure_to_get_stuck():
    why = why_worse_face_up(before_move(11), Move("3C+TS"), Move("3C+TH"))
    assert (why.headline, why.tip) == ("8♥ gets stuck", "dig")
    assert why.details.startswith("Its only partner, 5♣, is buried")


def test_a_card_that_is_stranded_in_plain_sight():
    why = why_worse(before_move(19), Move("2S+JS"), Move("draw"))
    assert why.reason == (
        "2♣ gets stuck. That move spends its partner J♠. The others block it, so they can never pair with it."
    )
    assert (why.stuck, why.tip) == ("2C", "scarce")


@pytest.mark.parametrize("order", range(3))
def test_the_order_of_the_unseen_cards_plays_no_part(order):
    position = before_move(11)
    shuffled = position.with_unseen(Random(order).sample(position.unseen, len(position.unseen)))
    moves = Move("3C+TS"), Move("3C+TH")
    assert why_worse(shuffled, *moves).facts == why_worse(position, *moves).facts


@pytest.mark.parametrize(
    ("position", "played", "better", "tip", "reason"),
    [
        (
            setup("9D / 4S 9C", waste="4H"),
            "4H+9C",
            "4S+9C",
            "scarce",
            "4♠ gets stuck. That move spends its partner 9♣. "
            "The only other, 9♦, lies under it, so they can never pair.",
        ),
        (
            setup("6H / . 5H", waste="7S 8S", stock="2D", rules="hard"),
            "draw",
            "5H+8S",
            "look-first",
            "5♥ gets stuck. The draw buries its partner 8♠, which does not come back in time. "
            "It has no other partner.",
        ),
    ],
)
def test_a_reason_in_words(position, played, better, tip, reason):
    why = why_worse(position, Move(played), Move(better))
    assert (why.reason, why.tip) == (reason, tip)
    prove(why.facts[0], position)


@pytest.mark.parametrize(
    ("position", "played", "better", "reason"),
    [
        (
            setup("5H / 4C 8C", waste="9H", stock="8H KH 8S 5S 5C KC KD 9C 4H KS", rules="hard"),
            "draw",
            "4C+9H",
            "5♥ gets stuck. 4♣ blocks it for too long. The draw buries 9♥, which could have cleared 4♣.",
        ),
        (
            setup("KH / 3C 6S / 7D TC 7S / 3S KD . .", waste="6D KC KS", stock="TS", rules="hard"),
            "draw",
            "KD",
            "7♦ gets stuck. 7♠ blocks its partner 6♠ for too long. "
            "7♠ waits for 6♦, which that move leaves buried under K♠.",
        ),
        (
            setup("9C / 3D JH / . . TD", waste="KC KD 4C 2H", stock="3S", rules="hard"),
            "draw",
            "3D+TD",
            "There is no single cause. Played on, the game stops at 3♦, with 2 cards left.",
        ),
    ],
)
def test_a_reason_with_the_cards_face_up(position, played, better, reason):
    why = why_worse_face_up(position, Move(played), Move(better))
    assert why.reason == reason
    assert set(LABEL.findall(reason)) <= {card.label for card in why.cards}
    prove(why.facts[0], position)


def test_what_rests_on_a_guess_at_the_stock_is_said_with_may():
    position = setup("Q / 10 2 / . . 3", stock="10 J 3 A", rules="hard")
    why = why_worse(position, Move("3S+TH"), Move("draw"))
    assert why.reason == (
        "Q♣ may get stuck. Its partner A♦ may get buried under 10♠, which is still in the stock. "
        "That move spends 3♠, which could have cleared 10♠."
    )
    prove(why.facts[0], position)


@pytest.mark.parametrize(
    ("deal", "rules", "moves", "better", "reason"),
    [
        (
            107,
            "medium",
            "2S+JC 3C+TS draw draw 4D+9H",
            "draw",
            "A♣ may get stuck. Q♠ may block it for too long. "
            "Q♠ waits for A♥, which that move may leave buried once 9♣ is drawn.",
        ),
        (
            602,
            "microsoft",
            "4H+9S 5C+8S draw 3H+TS 5H+8H",
            "KC",
            "2♠ may get stuck. 4♦ may block it for too long. "
            "4♦ waits for 9♥, which that move may leave buried once 8♣ is drawn.",
        ),
    ],
)
def test_a_burial_that_is_still_to_come_is_not_told_as_a_fact(deal, rules, moves, better, reason):
    game = Game(deal, rules)
    game.replay(moves)
    assert why_worse(game.positions[-2], game.moves[-1], Move(better)).reason == reason


def test_games_are_said_to_stop_at_a_card_only_if_most_of_them_do():
    endings = tuple(LostLine((), (), left, (Card(card),)) for left, card in [(2, "AS"), (1, "9D"), (3, "AD")])
    assert explain(NoSingleCause(Move("draw"), endings, None, guessed=True)).reason == (
        "There is no single cause. "
        "After that move, lost games stop at various cards, with about 2 cards left."
    )


def test_a_card_that_needs_no_partner_is_a_king_and_can_still_be_a_partner():
    freed = with_king_for(Card("4S"), setup("9D / 4S .", stock="KH 2C"))
    assert (freed.pyramid[:2], freed.stock) == (("9D", "KH"), ("2C", "4S"))
    assert with_king_for(Card("4S"), setup("KC / KD KH / KS 2C . / 4S 5S . .")) is None


def test_a_followed_game_s_reason_shows_no_invented_suit():
    game, _play = follow(52, suits=False)
    played = next(move for move in game.legal_moves if View(game).strands(move))
    why = why_worse(game.position, played, Move("draw"))
    assert why.stuck in game.position.pyramid
    assert "gets stuck" in why.reason
    assert not LABEL.search(f"{why.headline} {why.details} {why.reason}")


@cache
def winnable(position):
    return solve(position, budget=30_000).winnable


def is_lost(position):
    return winnable(position) is False


def thrown_away(rules):
    """Yield whole games' positions, each with a careless move that lost a won game, and a move that wins."""
    for deal in count(1):
        chance, position = Random(deal), Position.start(deal, rules)
        if not solve(position, budget=3000):
            continue
        while position.legal_moves:
            hasty = chance.random() < 0.1
            move = chance.choice(position.legal_moves if hasty else position.legal_moves[:2])
            if len(position.legal_moves) > 1 and not winnable(position.after(move)):
                if winnable(position.after(move)) is False:
                    yield position, move, solve(position).moves[0]
                break
            position = position.after(move)


def check_burials(reason, position):
    """Hold each card that is said to be buried under another to the piles, and return how many there are."""
    piles = [[card.label for card in pile] for pile in position.piles]
    burials = BURIED_NOW.findall(reason)
    for card, cover in burials:
        assert any(cover in pile and card in pile[: pile.index(cover)] for pile in piles), (reason, position)
    return len(burials)


@pytest.mark.slow
def test_a_card_that_is_said_to_be_buried_is_so_in_the_waste():
    now = to_come = 0
    for position, played, better in [
        *islice(thrown_away("medium"), 30),
        *islice(thrown_away("microsoft"), 15),
    ]:
        for why in why_worse(position, played, better), why_worse_face_up(position, played, better):
            now += check_burials(why.reason, position)
            to_come += "get buried" in why.reason or "leave buried" in why.reason
    assert now
    assert to_come


@pytest.mark.slow
def test_a_card_that_a_hint_says_is_buried_is_so_in_the_waste():
    given = [each for deal in (22, 107) for each in hints_of(Game(deal))]
    assert any("leave buried" in advice.reason for _position, advice in given)
    for position, advice in given:
        check_burials(advice.reason, position)


def check(why, position, better):
    (fact,) = why.facts
    check_burials(why.reason, position)
    assert len(why.reason.split()) <= 39  # which leaves room for the coach's move
    assert why.tip is None or is_true_of(why.tip, View(position), better, fact.move)
    if isinstance(fact, GetsStuck):
        assert why.headline.startswith(fact.card.label)
        assert why.stuck == (fact.card if fact.card in position.pyramid else None)
        prove_harm(fact.harm, position, fact.move)
        prove_experiments(fact, position, is_lost)
        assert fact.guessed or is_lost(position.after(fact.move))
    elif isinstance(fact, NoSingleCause):
        assert why.stuck is None
        assert why.headline == "There is no single cause"
        for ending in fact.endings:
            prove_ending(ending, position, fact.move, is_lost)
    return isinstance(fact, GetsStuck)


@pytest.mark.parametrize(
    ("rules", "games"),
    [
        ("microsoft", 3),
        *[
            pytest.param(rules, games, marks=pytest.mark.slow)
            for rules, games in {"microsoft": 12, "medium": 12, "hard": 8, "giza": 4, "tut": 4}.items()
        ],
    ],
)
def test_the_reasons_for_whole_games_are_true_short_and_mostly_name_a_card(rules, games):
    named = 0
    for position, played, better in islice(thrown_away(rules), games):
        named += check(why_worse_face_up(position, played, better), position, better)
        if position.rules.cards_a_draw == 1:
            check(why_worse(position, played, better), position, better)
    assert named >= games / 2
