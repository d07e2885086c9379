"""Of a followed game the solver says only what holds in every order of the unknown cards."""

import random

import pytest

from pyramid_widget import Challenge, Deal, Game, Position, best_score, hint, review, solve
from tests.helpers import followed, play_on_both

PYRAMID = " ".join(Deal.numbered(3).pyramid)


def reordered(position, chance):
    count = len(position.unknown)
    return position.with_unseen([*position.unseen[:-count], *chance.sample(position.unknown, count)])


@pytest.mark.parametrize("rules", ["medium", "hard", "microsoft", "easy", "tut", "apophis", "hard,goal=deck"])
def test_a_verdict_holds_in_other_orders(rules):
    chance, verdicts = random.Random(rules), set()
    for number in (3, 7, 9):
        real = Game(number, rules)
        game, line = followed(real), solve(real, budget=20_000).moves
        while game.position.unknown and real.legal_moves:
            found = solve(game, budget=5000) if len(real.moves) % 3 == 0 else None
            verdicts.add(None if found is None else found.winnable)
            if found is not None and found.winnable is not None:
                for other in (real.position, reordered(game.position, chance)):
                    twin = Game(other)
                    twin.play_all(found.moves)
                    assert twin.status == "won" if found else not solve(other, budget=5000)
            play_on_both(game, real, line[len(real.moves)] if line else real.legal_moves[0])
    assert verdicts - {None}


def test_it_must_see_more_and_then_gives_the_exact_line():
    real = Game(3)
    game = followed(real, suits=False)
    assert (solve(game).winnable, review(game).verdict) == (None, "undecided")
    assert "24 cards that have not been seen" in solve(game).reason == review(game).summary
    assert not best_score(game).proved
    for _ in range(24):
        play_on_both(game, real, real.legal_moves[-1], suits=False)
    game.restart()
    assert solve(game, challenge=Challenge(score=300))
    line = solve(game, shortest=True)
    game.play_all(line)
    assert (game.status, len(game.moves), review(game).verdict) == ("won", 51, "won")


def test_a_line_that_needs_no_unknown_card_is_given():
    game = Game.follow(PYRAMID)
    found = solve(game, challenge=Challenge(score=5))
    game.play_all(found)
    assert (game.score, solve(game, challenge=Challenge(score=5)).verdict) == (5, "already met")


def test_a_loss_that_can_be_seen_names_no_invented_suit():
    game = followed(Game(9), suits=False)
    assert (solve(game).winnable, review(game).verdict) == (False, "lost from the start")
    for words in (solve(game).reason, hint(game).reason, review(game).summary):
        assert "4 can never be removed" in words
        assert not set(words) & set("♣♦♥♠")


def test_a_verdict_on_too_few_cards_says_so():
    position = Position.setup(PYRAMID)
    for words in (solve(position).reason, hint(position).reason, review(Game(position)).summary):
        assert "counts only the cards given" in words
        assert "Game.follow" in words
    assert "cards given" not in solve(Game(9)).reason + solve(Game(9).position).reason


def test_a_challenge_that_fails_in_every_order_is_refused_before_the_stock_is_seen():
    game = followed(Game(9))  # 4♦ can never be removed
    assert solve(game, challenge=Challenge(rank="4")).winnable is False
    assert solve(game, challenge=Challenge(rank="A", count=2)).winnable is None
