"""What the coach says of a game on another table."""

import random
import re

import pytest

from pyramid_widget import Deal, Game, assess, hint, partner_table, review, solve, tip_table
from pyramid_widget.coach import proved_lost, warning
from pyramid_widget.engine.layout import rows
from tests.helpers import at_the_same_places
from tests.joining import game_under_way, shown_by, told_of

SUIT = re.compile("[♣♦♥♠]")


def follow(deal, *, suits, **more):
    """A followed game of a deal's pyramid, and a function that plays a move and names what it turns up."""
    deal = Deal.numbered(deal)
    typed = [card if suits else card[0] for card in deal.pyramid]
    game = Game.follow([" ".join(row) for row in rows(typed)], **more)

    def play(move):
        unknown = game.position.unknown
        if move == "draw" and unknown and game.position.stock[0] in unknown:
            card = deal.stock[-len(unknown)]
            game.play(move, turns_up=card if suits else card[0])
        else:
            game.play(move)

    return game, play


def joined_late_and_coached(deal):
    game, play = follow(deal, suits=True, pass_number=3)
    while game.legal_moves:
        play(hint(game).move)
    return game


@pytest.mark.slow
@pytest.mark.parametrize("deal", [31, 68, 185])
def test_a_loss_by_the_hints_after_joining_in_the_last_pass_is_bad_luck(deal):
    game = joined_late_and_coached(deal)
    report = review(game)
    assert (game.status, report.verdict) == ("lost", "bad luck")
    assert "The coach would have played as you did." in report.summary


def test_a_hint_for_a_challenge_shows_no_invented_suit():
    game, _play = follow(1, suits=False)
    game.challenge = "4-A"
    advice = hint(game)
    assert advice.move.cards
    assert not SUIT.search(advice.headline + advice.reason + repr(advice) + advice._repr_html_())
    assert advice._repr_html_().endswith(game.position.svg(advice.marks, arrows=advice.arrows))


def test_nothing_that_the_coach_shows_has_an_invented_suit():
    game, play = follow(1, suits=False)
    warned, proved = 0, 0
    while game.legal_moves:
        if len(game.legal_moves) > 2 or len(game.moves) % 10 == 0:
            cautions = [caution for move in game.legal_moves if (caution := warning(game, move))]
            losses = [lost] if (lost := proved_lost(game)) else []
            shown = [hint(game), assess(game), assess(game)[0], tip_table(game), partner_table(game)]
            for each in (*shown, *cautions, *losses):
                assert not SUIT.search(repr(each) + each._repr_html_())
            warned += len(cautions)
            proved += len(losses)
        removals = [move for move in game.legal_moves if move.cards]
        play(removals[-1] if removals else game.legal_moves[0])
    report = review(game)
    assert warned > 0 < proved
    assert report.sequel
    assert not SUIT.search(str(report) + report._repr_html_())


def test_a_table_tells_two_cards_of_one_rank_apart_by_their_places():
    game = Game.follow("Q / 9 7 / A 4 2 / 8 6 J 3 / 5 10 K 9 A / 2 7 Q 4 8 J / 6 7 7 5 K 9 2")
    listed = repr(tip_table(game))
    assert all(move in listed for move in ("6 + 7 (row 7 card 2)", "6 + 7 (row 7 card 3)", "K"))


@pytest.mark.parametrize("rules", ["medium", "microsoft"])
def test_a_review_does_not_judge_a_move_by_buried_cards_that_were_named_later(rules):
    real = game_under_way(rules, random.Random(f"{rules}3"))
    game = Game.follow(**told_of(real, "stock and gone", suits=True))
    hidden_for = 0
    while game.position.unknown:
        move = hint(game).move
        shown = shown_by(move, game.position, real.position)
        real.play(at_the_same_places(move, game.position, real.position))
        game.play(move, turns_up=shown or None)
        hidden_for += 1
    report = review(game)
    assert hidden_for > 5
    assert (report.decisions, report.verdict == "mistake") == ((), False)
    assert report.winnable[-1] == solve(real).winnable
