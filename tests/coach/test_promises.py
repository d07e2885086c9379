"""A hint keeps its word, and says what has changed when the advice does."""

from dataclasses import replace

import pytest

from pyramid_widget import Game, hint
from pyramid_widget.analysis.facts.moves import Change, CloseCall, WaitIsOver
from pyramid_widget.analysis.view import View
from pyramid_widget.controller.board import Board
from tests.analysis.proofs import prove
from tests.coach.promises import hints_of, is_short, moves_left, promises
from tests.helpers import reshuffled
from tests.widget.front_end import FrontEnd


def short_game(*moves):
    """A game whose chances are exact. The first hint leaves 2♦ + J♣ for a look at the next card."""
    game = Game(3, "microsoft,passes=1", rows=4)
    game.replay(moves)
    return game


def test_a_pair_that_is_left_only_for_a_look_at_the_next_card_is_not_said_to_wait_for_a_partner():
    advice = hint(short_game())
    assert (advice.move, advice.tip) == ("draw", None)
    assert "See the next card before you decide on 2♦ + J♣, which will still be there." in advice.reason
    assert "may be needed" not in advice.reason
    prove(advice.facts[1], short_game().position)

    advice = hint(short_game("draw"))
    assert advice.move == "2D+JC"
    assert "You have seen the next card, and another draw would bury J♣." in advice.reason


def test_a_card_is_kept_for_a_partner_until_that_has_another():
    game = Game(18, "microsoft,passes=1", rows=4)
    game.play("KC")
    assert hint(game).reason.endswith("2♣ may be needed for J♠, which is in the stock.")
    game.play("draw")
    assert hint(game).reason == (
        "Pair 2♣ with J♣. 2♣ need no longer be kept for J♠. 2♠ is now free to pair with J♠."
    )


def test_a_pair_is_not_left_where_the_other_move_leads_only_in_searches_that_ran_out():
    game = Game(4)
    game.replay("KS AH+QC")
    assert hint(game).move == "3H+TH"


def test_a_slight_gain_is_told_as_a_close_call_and_ends_with_no_cause():
    game = Game(22)
    for _move in range(16):
        game.play(hint(game).move)
    assert hint(game).reason == "Draw a card. It is a close call: taking 6♦ + 7♠ now may be about as good."
    prove(hint(game).facts[1], game.position)
    game.play("draw")
    assert hint(game).reason == (
        "Pair 6♦ with 7♠. Leaving it was a close call, and the coach now sees no clear gain in that."
    )


def test_a_card_that_came_up_between_two_estimates_is_not_said_to_be_the_cause():
    game = Game(14)
    for _move in range(6):
        game.play(hint(game).move)
    assert hint(game).reason == (
        "Pair 5♠ with 8♥. 5♠ need no longer be kept for 8♦. "
        "The coach has weighed it again, and now sees no clear gain in waiting."
    )


def test_between_two_proved_chances_the_card_that_came_up_is_named():
    game = Game(56, "hard", rows=4)
    game.play("draw")
    assert hint(game).reason.endswith("Now that you have seen J♠, waiting is no longer better.")
    start = game.positions[0]
    others = [
        start.with_unseen([card, *(each for each in start.unseen if each != card)]) for card in start.unseen
    ]
    assert any(hint(other.after("draw")).move != hint(game).move for other in others)


def test_the_board_shows_what_changed_without_being_asked_why_and_says_nothing_twice():
    page = FrontEnd(Board(short_game("draw")))
    page.act("hint")
    assert page.panel["title"] == "Pair J♣ with 2♦"
    assert page.panel["text"].endswith("another draw would bury J♣.")
    assert "2♦" not in page.panel["why"]


def test_a_position_with_no_past_gets_the_same_move_and_no_word_of_a_change():
    game = short_game("draw")
    alone = hint(game.position)
    assert alone.move == hint(game).move
    assert not any(isinstance(fact, WaitIsOver) for fact in alone.facts)


def test_what_changed_does_not_depend_on_the_order_of_unseen_cards():
    game = short_game("draw")
    start = game.positions[0]
    unseen = reshuffled(game.position, 1).unseen
    twin = Game(start.with_unseen([*start.unseen[: -len(unseen)], *unseen]))
    twin.replay(game.moves)
    assert twin.position != game.position
    assert hint(twin).reason == hint(game).reason


def test_a_promise_is_seen_to_be_broken_when_the_change_goes_unsaid():
    given = hints_of(short_game())[:2]
    position, advice = given[1]
    silent = replace(advice, facts=advice.facts[:1])
    assert (0, False) not in promises(given)
    assert (0, False) in promises([given[0], (position, silent)])


def is_a_close_call(advice):
    return any(isinstance(fact, CloseCall) for fact in advice.facts)


def has_changed(fact, then, now):
    """Whether the engine bears out what is said to have changed between two positions."""
    cards = fact.cards
    is_newly_free = bool(cards) and cards[0] in set(now.available) - set(then.available)
    match fact.change:
        case Change.PARTNER_GONE:
            return set(cards) <= set(then.cards) - set(now.cards) != set()
        case Change.PARTNER_BURIED:
            return cards[0] in set(now.waste) - set(now.tops) and cards[0] not in then.waste[:-1]
        case Change.OTHER_PARTNER:
            return is_newly_free and cards[0] in View(now).partners(fact.kept[1])
        case Change.CARD_UNDER_IS_WANTED:
            is_uncovered = cards[1] in set(now.after(fact.move).available) - set(now.available)
            return is_newly_free and is_uncovered and cards[0].rank + cards[1].rank == 13
        case Change.LAST_CHANCE:
            return cards[0] not in now.after("draw").available and len(now.unseen) < len(then.unseen)
        case Change.NOW_FREE:
            return is_newly_free and cards[0] in fact.move.cards
        case Change.ORDER_KNOWN:
            return len({card.rank for card in now.unseen}) < 2 <= len({card.rank for card in then.unseen})
        case Change.CARD_SEEN:
            return set(cards) == set(then.unseen) - set(now.unseen) and not is_a_close_call(hint(then))
        case Change.WAS_CLOSE:
            return not cards and is_a_close_call(hint(then))
        case Change.WEIGHED_AGAIN:
            return not cards


def check_games(games):
    """Follow the hints, hold them to their word, and return how many changes they told of."""
    changes, reasons = 0, []
    for game in games:
        given = hints_of(game)
        assert [at for at, is_kept in promises(given) if not is_kept] == [], game
        reasons += [advice.reason for position, advice in given if len(position.legal_moves) > 1]
        for at, (now, advice) in enumerate(given):
            for fact in advice.facts:
                if isinstance(fact, WaitIsOver):
                    changes += 1
                    card = fact.kept[0] if fact.kept else fact.move.cards[0]
                    waits = [
                        then
                        for then, earlier in given[:at]
                        if any(card in move.cards for move in moves_left(then, earlier))
                    ]
                    assert any(has_changed(fact, then, now) for then in waits), (game, at)
    assert sum(map(is_short, reasons)) >= 0.9 * len(reasons)
    return changes


def test_the_hints_of_deal_3_keep_their_word():
    game = Game(3, "microsoft")
    game.replay("KC 3C+TS 4S+9S AD+QD draw 2S+JS draw 5D+8C KH draw draw")
    assert "J♥" not in hint(game).reason
    assert all(is_kept for _at, is_kept in promises(hints_of(game)))


def test_the_hints_of_short_games_keep_their_word():
    assert check_games([Game(deal, "microsoft,passes=1", rows=4) for deal in (8, 10, 50)]) > 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "deals"),
    [
        ("microsoft", (15, 17, 23)),
        ("medium", (3, 17, 19, 27)),
        ("hard", (15, 22, 23)),
        ("tut", (5,)),
    ],
)
def test_hints_keep_their_word_and_what_they_say_has_changed_has(rules, deals):
    assert check_games([Game(deal, rules) for deal in deals]) > 0
