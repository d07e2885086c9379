"""Challenges and best scores, against a plain search over the engine."""

import pickle
import random

import pytest

from pyramid_widget import Deal, Game, Position, Pyramid, PyramidError, solve
from pyramid_widget.analysis.facts.games import OutOfReach
from pyramid_widget.engine.challenge import Challenge
from pyramid_widget.solver import best_score
from tests.solver.exhaustive import FAMILY_RULES, ONE_CARD_RULES, Achievements, small_position

EVERY_SETTING = ONE_CARD_RULES + FAMILY_RULES


def after(game, moves):
    game = game.copy()
    game.play_all(moves)
    return game


def check(game, challenge, fewest):
    for shortest in (False, True):
        solution = solve(game, challenge=challenge, shortest=shortest)
        assert solution.winnable is (fewest is not None)
        if solution:
            assert not challenge.to_go(after(game, solution.moves))
            assert not solution.moves or challenge.to_go(after(game, solution.moves[:-1]))
    assert len(solution.moves) == (fewest or 0)
    return solution


def check_small_game(seed, most_pairs=5):
    chance = random.Random(seed)
    game = Game(small_position(seed, EVERY_SETTING[seed % len(EVERY_SETTING)], most_pairs))
    for _ in range(chance.choice([0, 0, 1, 3])):
        if game.legal_moves:
            game.play(chance.choice(game.legal_moves))
    truth, best = Achievements(game), best_score(game)
    assert (best.score, best.proved, after(game, best.moves).score) == (truth.most(), True, truth.most())
    scores = best.score, best.score + 1, chance.randint(0, best.score), chance.randint(0, 40)
    ranks = sorted({card.rank for card in game.positions[0].cards})
    challenges = [Challenge(score=score) for score in scores]
    challenges += [Challenge(rank=rank, count=chance.randint(1, 4)) for rank in ranks]
    for challenge in challenges:
        solution = check(game, challenge, truth.fewest_moves(challenge))
        assert solution or solution.facts == (OutOfReach(challenge, truth.most(challenge.rank)),)


@pytest.mark.parametrize("seed", range(0, len(EVERY_SETTING), 7))
def test_some_small_games_agree_with_a_plain_search(seed):
    check_small_game(seed)


@pytest.mark.slow
@pytest.mark.parametrize("first", range(len(EVERY_SETTING)), ids=[rules.text for rules in EVERY_SETTING])
def test_small_games_agree_with_a_plain_search_under_every_setting(first):
    for turn in range(1, 4):
        check_small_game(first + turn * len(EVERY_SETTING))


def test_the_last_king_waits_until_the_spare_cards_have_scored():
    position = Position.setup("KS", stock="2S JS KD", rules="microsoft")
    assert best_score(position).moves == ("draw", "2S+JS", "KD", "KS")
    assert solve(position).moves == ("KS",)


def test_under_half_cover_any_king_can_be_kept_for_last():
    position = Position.setup("6S / KS .", stock="7S 2S JS", waste="", rules="hard,cover=half,open_stock")
    assert best_score(position).score == 765


def test_a_win_that_comes_first_ends_the_challenge():
    cards = {"pyramid": "6S", "waste": "KD 7S"}
    check(Game(Position.setup(**cards, rules="hard")), Challenge(rank="K", count=1), None)
    check(Game(Position.setup(**cards, rules="hard,goal=deck")), Challenge(rank="K", count=1), 2)


def test_a_shortest_line_leaves_a_king_that_it_does_not_need():
    game = Game(Position.setup("2S / KS 6S", waste="7S"))
    assert check(game, Challenge(rank="6", count=1), 1).moves == ("6S+7S",)


def test_a_challenge_counts_from_the_start_of_the_game():
    board = Pyramid(Game(Position.setup("2S / KS KD")))
    board.game.play("KS")
    assert solve(board, challenge=Challenge(rank="K", count=1)).verdict == "already met"
    assert solve(board, challenge=Challenge(rank="K", count=2)).moves == ("KD",)
    assert solve(board.game.position, challenge=Challenge(rank="K", count=2)).winnable is False
    assert (best_score(board).score, best_score(board.game.position).score) == (260, 255)


def test_a_deal_that_cannot_be_won_still_has_a_best_line():
    best = best_score(Deal.numbered(9))
    assert best.proved
    assert not solve(Game(9))
    assert after(Game(9), best).score == best.score > 0
    assert not solve(Game(9), challenge=Challenge(score=best.score + 5))


@pytest.mark.parametrize("budget", [1, 30, 300])
def test_a_spent_budget_gives_the_best_line_found_and_no_verdict(budget):
    game = Game(7, "microsoft")
    best = best_score(game, budget=budget)
    assert not best.proved
    assert after(game, best.moves).score == best.score > 0
    assert solve(game, challenge=Challenge(rank="7"), shortest=True, budget=budget).winnable is None


def test_a_best_score_shows_its_line_and_the_table_that_it_leaves():
    best = best_score(Position.setup("2S / 6H KD", stock="3S 7S", rules="hard"))
    assert repr(best) == "<BestScore: 260 points, the most possible, in 4 moves>"
    assert str(best).endswith("K♦, draw ×2, 6♥ + 7♠")
    assert "6♥ + 7♠</span>" in best._repr_html_()
    assert 'aria-label="Pyramid, row by row: 2♠' in best._repr_html_()
    assert pickle.loads(pickle.dumps(best)) == best


@pytest.mark.parametrize("rank", ["Q", "q", " Queens ", "queen", "12", 12])
def test_a_rank_is_read_as_people_write_it(rank):
    challenge = Challenge(rank=rank)
    assert challenge == Challenge(rank="Q", count=4) == pickle.loads(pickle.dumps(challenge))
    assert (repr(challenge), str(challenge)) == ("Challenge(rank='Q', count=4)", "remove four Queens")


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: Challenge(), "either"),
        (lambda: Challenge(score=300, rank="A"), "either"),
        (lambda: Challenge(score=300, count=2), "either"),
        (lambda: Challenge(score=-5), "score"),
        (lambda: Challenge(score="300"), "score"),
        (lambda: Challenge(rank="AS"), "no suit"),
        (lambda: Challenge(rank=""), "not a rank"),
        (lambda: Challenge(rank="0"), "not a rank"),
        (lambda: Challenge(rank=14), "rank"),
        (lambda: Challenge(rank="A", count=5), "count"),
        (lambda: solve(Game(1), challenge=300), "not a challenge"),
        (lambda: best_score(Game(1), budget=0), "budget"),
        (lambda: best_score(None), "Game"),
    ],
)
def test_bad_input_is_named(call, named):
    with pytest.raises(PyramidError, match=named):
        call()
