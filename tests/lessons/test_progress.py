"""Going on with a lesson another day, when it may have been edited."""

import json

import pytest

from pyramid_widget import Lesson
from pyramid_widget.lessons import Player
from pyramid_widget.lessons.progress import Progress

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
def progress():
    player = Player(lesson_of("hello", "kings", "pair"))
    player.go(1)
    player.game.replay("KH KD KS")
    player.next()
    player.game.play("6+7")
    return player.progress


def test_new_steps_and_new_words_do_not_move_the_learner(progress):
    player = Player(lesson_of("more", "other", "hello", "kings", "pair, reworded"), progress=progress)
    assert (player.index, player.game.moves, player.unanswered) == (4, ("6H+7S",), [1, 4])
    assert "changed" not in player.feedback


def test_the_learner_is_told_when_the_open_step_has_gone(progress):
    player = Player(lesson_of("hello", "kings", "more", "other"), progress=progress)
    assert (player.index, player.unanswered) == (2, [3])
    assert "has changed" in player.feedback
    player.next()
    assert player.feedback == ""


def test_steps_about_one_table_are_told_apart_by_their_words():
    player = Player(lesson_of("hello", "kings"))
    assert Player(lesson_of("more", "hello", "kings"), progress=player.progress).index == 1


def test_a_reworded_explanation_keeps_the_place_and_its_free_game():
    player = Player(lesson_of("kings", "hello"))
    player.next()
    player.game.play("KH")
    later = Player(lesson_of("kings", "more"), progress=player.progress)
    assert (later.index, later.kept_game, later.feedback) == (1, ("KH",), "")


def test_a_steps_key_never_changes():
    assert lesson_of("pair").steps[0].key == "f0576603ba9deadd"


@pytest.mark.parametrize("part", ["step", "reached_end", "results", "spots"])
@pytest.mark.parametrize("value", [None, 7, "x", [1, 2, 3], [[["a"], 1, 2, 3, 4]], {"a": []}])
def test_a_damaged_place_costs_no_answer(progress, part, value):
    place = json.dumps(json.loads(progress.place) | {part: value})
    for damaged in (place, place[:-9], "[" * 5000):
        player = Player(
            lesson_of("hello", "kings", "pair"), progress=Progress(False, progress.answered, damaged)
        )
        assert (player.index, player.unanswered) == (2, [2])
