"""Going on with a lesson another day, when it may have been edited."""

import pytest

from pyramid_widget import Lesson
from pyramid_widget.lessons.player import Player
from pyramid_widget.lessons.work import StepPlay
from tests.lessons.test_player import feedback

STEPS = {
    "hello": lambda lesson: lesson.setup("KS / KH KD").say("Hello"),
    "more": lambda lesson: lesson.setup("KS / KH KD").say("More"),
    "kings": lambda lesson: lesson.setup("KS / KH KD").ask("Kings", "KH KD KS"),
    "pair": lambda lesson: lesson.setup("KS / 6H 7S").ask("A pair", "6+7 K"),
    "pair, reworded": lambda lesson: lesson.setup("KS / 6H 7S").ask("Find a pair", "6+7 K"),
    "other": lambda lesson: lesson.setup("KS / 5H 8S").ask("Another", "5+8 K"),
}


def lesson_of(*steps):
    lesson = Lesson("Edited")
    for step in steps:
        STEPS[step](lesson)
    return lesson


@pytest.fixture
def work():
    player = Player(lesson_of("hello", "kings", "pair"))
    player.go(1)
    player.game.replay("KH KD KS")
    player.go(player.index + 1)
    player.game.play("6+7")
    return player.work


def test_new_steps_and_new_words_do_not_move_the_learner(work):
    player = Player(lesson_of("more", "other", "hello", "kings", "pair, reworded"), work)
    assert (player.index, player.game.moves, player.marksheet.unanswered) == (4, ("6H+7S",), [1, 4])
    assert "changed" not in feedback(player)


def test_the_learner_is_told_when_the_open_step_has_gone(work):
    player = Player(lesson_of("hello", "kings", "more", "other"), work)
    assert (player.index, player.marksheet.unanswered) == (2, [3])
    assert "has changed" in feedback(player)
    player.go(player.index + 1)
    assert feedback(player) == ""


def test_steps_about_one_table_are_told_apart_by_their_words():
    player = Player(lesson_of("hello", "kings"))
    assert Player(lesson_of("more", "hello", "kings"), player.work).index == 1


def test_a_reworded_explanation_keeps_the_place_and_its_free_game():
    player = Player(lesson_of("kings", "hello"))
    player.go(player.index + 1)
    player.game.play("KH")
    later = Player(lesson_of("kings", "more"), player.work)
    assert (later.index, later.play.free_game, feedback(later)) == (1, ("KH",), "")


def test_a_steps_key_never_changes():
    assert lesson_of("pair").steps[0].key == "f0576603ba9deadd"


def test_moves_that_cannot_be_played_cost_no_answer(work):
    work.plays[work.open_step] = StepPlay(("KS",))
    player = Player(lesson_of("hello", "kings", "pair"), work)
    assert (player.index, player.game.moves, player.marksheet.unanswered) == (2, (), [2])
