"""A hint keeps its word, and says what has changed when the advice does."""

from dataclasses import replace

import pytest

from pyramid_widget import Game, hint
from pyramid_widget.analysis.facts.moves import Change, WaitIsOver
from pyramid_widget.analysis.view import View
from pyramid_widget.controller.board import Board
from tests.coach.promises import hints_of, is_short, moves_left, promises
from tests.helpers import reshuffled
from tests.widget.front_end import FrontEnd

BEFORE_THE_WAIT = "KC 3C+TS 4S+9S AD+QD draw 2S+JS draw 5D+8C KH draw draw"


def deal_3(*more):
    game = Game(3, "microsoft")
    game.replay([*BEFORE_THE_WAIT.split(), *more])
    return game


def test_a_pair_that_is_left_only_for_a_look_at_the_next_card_is_not_said_to_wait_for_a_partner():
    advice = hint(deal_3())
    assert (advice.move, advice.tip) == ("draw", None)
    assert "2♦ + J♣ will still be there after this move, so decide on it then." in advice.reason
    assert "J♥" not in advice.reason

    advice = hint(deal_3("draw"))
    assert advice.move == "2D+JC"
    assert "You have seen the next card, and another draw would bury 2♦." in advice.reason


def test_the_board_shows_what_changed_without_being_asked_why_and_says_nothing_twice():
    page = FrontEnd(Board(deal_3("draw")))
    page.act("hint")
    assert page.panel["title"] == "Pair 2♦ with J♣"
    assert page.panel["text"].endswith("another draw would bury 2♦.")
    assert "2♦" not in page.panel["why"]


def test_a_position_with_no_past_gets_the_same_move_and_no_word_of_a_change():
    game = deal_3("draw")
    alone = hint(game.position)
    assert alone.move == hint(game).move
    assert not any(isinstance(fact, WaitIsOver) for fact in alone.facts)


def test_what_changed_does_not_depend_on_the_order_of_unseen_cards():
    game = deal_3("draw")
    start = game.positions[0]
    unseen = reshuffled(game.position, 1).unseen
    twin = Game(start.with_unseen([*start.unseen[: -len(unseen)], *unseen]))
    twin.replay(game.moves)
    assert twin.position != game.position
    assert hint(twin).reason == hint(game).reason


def test_a_promise_is_seen_to_be_broken_when_the_change_goes_unsaid():
    given = hints_of(deal_3())[:2]
    position, advice = given[1]
    silent = replace(advice, facts=advice.facts[:1])
    assert (0, False) not in promises(given)
    assert (0, False) in promises([given[0], (position, silent)])


def has_changed(fact, then, now):
    """Whether the engine bears out what is said to have changed between two positions."""
    cards = fact.cards
    is_newly_free = bool(cards) and cards[0] in set(now.available) - set(then.available)
    match fact.change:
        case Change.PARTNER_GONE | Change.CARDS_GONE:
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
        case Change.CARDS_SEEN:
            return set(cards) <= set(then.unseen) - set(now.unseen) != set()
        case Change.STOCK_TURNED:
            return set(then.cards) == set(now.cards) and then.stock != now.stock


def check_games(rules, deals):
    """Follow the hints, hold them to their word, and return how many changes they told of."""
    changes, reasons = 0, []
    for deal in deals:
        given = hints_of(Game(deal, rules))
        assert [at for at, is_kept in promises(given) if not is_kept] == [], deal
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
                    assert any(has_changed(fact, then, now) for then in waits), (deal, at)
    assert sum(map(is_short, reasons)) >= 0.9 * len(reasons)
    return changes


def test_the_hints_of_deal_3_keep_their_word():
    assert check_games("microsoft", [3]) > 0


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
    assert check_games(rules, deals) > 0
