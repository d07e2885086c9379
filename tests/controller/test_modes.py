"""All that is shown is about the position on the table, whichever mode has it."""

import pytest

from pyramid_widget import Lesson, Position, Pyramid, puzzle
from pyramid_widget.controller.board import Board
from pyramid_widget.controller.course import Course
from tests.widget.front_end import FrontEnd

#: 6H+7D spends the apex's only partner.
TRAP = Position.setup("6C / 6H 7S", stock="2C 3C", waste="7D")


def lost(board):
    page = FrontEnd(board)
    page.play("6H+7D draw")
    page.wait()
    return page


def review(page):
    page.press("Review")
    page.wait()
    page.press("Go to move 1")


def look_back(page):
    page.act("tab", name="moves")
    page.act("seek", index=0)


def practise(page):
    page.act("practise")
    page.wait()


@pytest.mark.parametrize("enter", [review, look_back, practise])
def test_undo_and_hint_leave_the_real_game_alone(enter):
    page = lost(board := Board(TRAP))
    enter(page)
    shown = page.table
    for tool in ("undo", "redo", "hint", "nudge", "check", "solution"):
        assert not shown["tools"].get(tool)
        assert "cannot be used now" in page.attempt(tool)
    assert (board.moves, page.table) == (("6H+7D", "draw"), shown)


@pytest.mark.parametrize("enter", [review, look_back, practise])
def test_a_watch_follows_the_table(enter):
    page, seen = lost(board := Pyramid(TRAP)), []
    board.watch(lambda game: seen.append(game.position))
    enter(page)
    assert seen[-1] == TRAP
    page.act("close")
    assert seen[-1] == board.game.position != TRAP


def test_another_deals_caption_and_marks_wait_during_practice():
    page = lost(board := Board(TRAP))
    board.new_game(1)
    board.annotate(caption="The apex", marks="6H")
    practise(page)
    assert (page.table["caption"], page.table["marks"], page.table["heading"]["title"]) == (
        "",
        {},
        "Practice",
    )
    page.act("close")
    assert ("The apex" in page.table["caption"], bool(page.table["marks"])) == (True, True)


def test_a_reminder_hides_neither_the_loss_nor_a_hint():
    page = lost(Board(TRAP))
    review(page)
    for label in ("Show me", "Try again from here"):
        page.press(label)
    page.act("hint")
    assert (page.table["reminder"]["title"], page.panel["footer"][0]["label"]) == ("Last time", "Play it")
    page.play("6H+7D")
    page.wait()
    assert page.table["reminder"]["title"] == "Last time"
    assert [button["label"] for button in page.table["ending"]["footer"]] == ["Review", "New game"]


def test_a_won_games_review_leads_back_to_the_game():
    page = FrontEnd(Board(TRAP))
    page.play("6H+7S 6C+7D")
    page.press("Review")
    page.wait()
    page.press("Back to the game")
    assert (page.panel, page.table["ending"]["title"]) == (None, "You won!")


def test_a_game_that_the_board_declares_lost_is_listed_as_lost():
    lost(board := Board(TRAP))
    assert (board.status, [played.result for played in board.history.games]) == ("playing", ["lost"])


def test_a_lessons_table_names_its_rules():
    lesson = Lesson("One pass").setup("K", rules="hard").ask("Take it.", "K")
    assert Course(lesson).snapshot.heading.subtitle == "Hard rules"


@pytest.fixture
def two_exercises():
    return Lesson("Two").setup("K / 6 7").ask("Pair.", "6+7").setup("Q / 5 8").ask("Again.", "5+8")


def answer(page):
    page.play(page.widget.player.step.moves)


def test_start_again_starts_again(two_exercises):
    page = FrontEnd(course := Course(two_exercises))
    for _round in range(2):
        for onward in ("Next", "Finish"):
            assert (course.state, course.moves) == ("your move", ())
            answer(page)
            assert page.panel["focus"] == "next"
            page.press(onward)
        assert page.panel["title"] == "Well done"
        page.press("Start again")


def test_a_restarted_puzzle_must_be_solved_again():
    task = puzzle(1)
    page = FrontEnd(course := Course(task))
    line, states = [move for step in task.steps for move in step.moves], []
    for _round in range(2):
        for move in line:
            page.play([move])
            states.append((course.step, course.state, page.panel["headline"], page.panel["text"]))
        page.press("Start again")
    assert states[: len(line)] == states[len(line) :]


def test_answers_that_were_only_shown_are_not_praised(two_exercises):
    page = FrontEnd(Course(two_exercises))
    answer(page)
    page.press("Next")
    page.press("Show the answer")
    page.wait()
    page.press("Finish")
    assert page.panel["title"] == "End of the lesson"
    assert page.panel["figures"] == [["Solved", "1"], ["Answer shown", "1"]]
