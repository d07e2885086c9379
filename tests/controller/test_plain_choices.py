"""The screen says which scale a word is of, and what to do after a wrong answer."""

import pytest

from pyramid_widget import Game, Lesson, puzzle
from pyramid_widget.controller.board import Board
from pyramid_widget.controller.course import Course
from pyramid_widget.lessons.marking import Mark
from tests.widget.front_end import FrontEnd


def buttons(page):
    """The labels of the panel's buttons, the primary one in capitals."""
    shown = page.panel["buttons"] + page.panel["playback"] + page.panel["footer"]
    return [each["label"].upper() if each["primary"] else each["label"] for each in shown]


@pytest.mark.parametrize("controller", [Board, Course])
def test_a_puzzles_difficulty_is_told_from_its_rules(controller):
    heading = controller(puzzle(7, difficulty="hard")).snapshot.heading
    assert (heading.title, heading.subtitle) == ("Hard puzzle 7", "Medium rules")


def test_a_picture_says_that_hard_is_its_rules():
    assert ">Hard rules<" in Game(1, "hard")._repr_svg_()


def test_a_game_under_way_opens_on_its_last_move():
    assert Board(1).snapshot.told == "Deal 1, Medium rules. Remove pairs that total 13."
    assert Board(1, moves=["draw", "KS"]).snapshot.told == "Deal 1, Medium rules. Removed K♠."


def test_a_challenge_shows_the_level_that_it_keeps():
    board = Board(level=2)
    board.new_game(challenge="4-A")
    assert (board.level, board.snapshot.heading.subtitle) == (2, "Medium rules · Level 2 · Challenge: 0 of 4")
    board.new_game(level=None)
    assert board.snapshot.heading.subtitle == "Medium rules · Challenge: 0 of 4"


def test_a_losing_answer_offers_another_try_and_its_play_out():
    task = puzzle(7, difficulty="hard")
    page = FrontEnd(course := Course(task))
    page.play([next(move for move in task.position.legal_moves if move != task.answer)])
    assert buttons(page) == ["See what goes wrong", "Choose puzzles", "TRY AGAIN", "Skip"]
    page.press("See what goes wrong")
    page.wait()
    assert len(course.moves) > 1
    assert buttons(page) == ["Step back", "Replay", "Step", "Choose puzzles", "TRY AGAIN", "Skip"]
    page.press("Try again")
    page.press("Show the answer")
    assert course.player.marksheet.marks[0] is Mark.ONLY_SHOWN


def test_a_wrong_answer_with_no_play_out_offers_another_try_and_the_answer():
    page = FrontEnd(
        course := Course(Lesson("Pair").setup("2C / 6H 7S", stock="JD").ask("Pair.", "6+7", only=True))
    )
    page.play("draw")
    assert buttons(page) == ["Show the answer", "Back", "TRY AGAIN", "Finish"]
    page.press("Show the answer")
    assert course.player.marksheet.marks[0] is Mark.ONLY_SHOWN
