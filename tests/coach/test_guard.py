from fractions import Fraction

import pytest
from hypothesis import given, settings

from pyramid_widget import Game, IllegalMoveError, Position, hint, review, solve
from pyramid_widget.coach import warning
from tests.coach.truth import few_unseen, true_chance
from tests.helpers import games, reshuffled


@settings(max_examples=150)
@given(few_unseen)
@pytest.mark.slow
def test_it_warns_of_just_the_moves_that_give_away_15_percent_of_the_chance(position):
    chances = {move: true_chance(position, move) for move in position.legal_moves}
    best = max(chances.values())
    for move, chance in chances.items():
        assert bool(warning(position, move)) is (best > 0 and 1 - chance / best >= Fraction(15, 100))


@settings(max_examples=40)
@given(games())
def test_a_warning_is_never_wrong_and_never_about_the_hint(game):
    for move in game.legal_moves:
        caution = warning(game, move)
        if caution:
            assert move != hint(game).move
        if caution and "loses the game" in caution:
            assert not any(solve(reshuffled(game.position, seed).after(move)).winnable for seed in range(3))


def test_it_warns_of_the_moves_that_the_review_calls_mistakes_and_blunders():
    moves = "4D+9S draw 2H+JC draw draw draw KH draw 6D+7D draw 3C+TS AS+QC draw draw draw draw draw KS 2S+JS"
    game = Game(255708, "microsoft")
    game.replay(moves)
    marked = [each.index for each in review(game).decisions if each.grade in ("mistake", "blunder")]
    assert [at for at, move in enumerate(game.moves) if warning(game.positions[at], move)] == marked
    assert 10 in marked  # it buries 5♣, which only an estimate shows


def test_it_names_the_card_that_is_stranded():
    position = Position.setup("9D / 4S 9C", waste="4H", stock="2 3 5 6 7 8 10 J")
    assert "9D" in warning(position, "4h 9c").cards
    assert warning(position, "4S+9C") is None


def test_it_warns_of_drawing_past_the_last_useful_card_on_easy():
    position = Position.setup("6", waste="7", stock="2 3 4 5 8 9 10 J", rules="easy")
    assert warning(position, "draw").facts[0].move == "draw"
    assert warning(Game(position, "unlimited"), "draw") is None


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMoveError, match="14"):
        warning(Game(1), "5+9")
