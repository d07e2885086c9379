"""An exercise is judged by what the learner can see."""

from itertools import permutations

import pytest

from pyramid_widget import Lesson, Move, Position, solve
from pyramid_widget.coach.reasons import why_worse
from pyramid_widget.lessons import LessonWarning
from pyramid_widget.lessons.judge import is_mistake
from pyramid_widget.lessons.player import Player
from tests.lessons.test_player import feedback

ODDS = Position.setup("Q / 10 2 / . . 3", stock="10 J 3 A", rules="hard")


def orders(position):
    return [position.with_unseen(order) for order in permutations(position.unseen)]


def answered(position, answer, moves):
    player = Player(Lesson("Odds").setup(position).ask("Best chance?", answer))
    player.game.replay(moves)
    return player


@pytest.mark.filterwarnings("error")
def test_the_hidden_order_changes_neither_the_verdict_nor_its_words():
    assert {solve(position.after("3S+TH")).winnable for position in orders(ODDS)} == {True, False}
    why = why_worse(ODDS, Move("3S+TH"), Move("draw"))
    players = [answered(position, "draw", move) for position in orders(ODDS) for move in ("3+10", "draw")]
    assert {
        (player.step_status.state, feedback(player), player.step_status.pending) for player in players
    } == {
        ("wrong", f"That move wins 75% of the time, and another wins 95.8%. {why.reason}", ()),
        ("right", "Right.", ()),
    }


def test_practice_and_lessons_have_one_judge():
    for move in ODDS.legal_moves:
        assert is_mistake(ODDS, move) == (answered(ODDS, "draw", [move]).step_status.state == "wrong")


@pytest.mark.filterwarnings("ignore::pyramid_widget.lessons.LessonWarning")
def test_a_better_chance_than_the_teachers_is_right_in_every_order():
    assert {feedback(answered(position, "3+10", "draw")) for position in orders(ODDS)} == {
        "Right: from what you can see, that is as good. The lesson plays 3♠ + 10♥."
    }


def test_a_teacher_is_warned_of_a_poor_chance_that_loses():
    unlucky = next(position for position in orders(ODDS) if not solve(position.after("3S+TH")))
    with pytest.warns(LessonWarning, match="loses a game that can be won"):
        Lesson("Odds").setup(unlucky).ask("Best chance?", "3+10")


def test_sound_play_that_meets_bad_luck_is_right():
    position = Position.setup("K / K K / 2H . 3H / 6S . . 6H", "JC 9C 7C 10C", "7D", rules="hard")
    player = answered(position, solve(position).moves, "6H+7D")
    while player.step_status.state == "your move":
        game = player.game
        game.play(next(move for move in game.legal_moves if not is_mistake(game.position, move)))
    assert (player.step_status.state, player.game.status) == ("right", "lost")
    assert feedback(player).startswith("Right: you played well, but the cards fell badly.")
