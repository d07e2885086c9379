"""One puzzle after another, in a tutorial and on the site's pages."""

from random import Random

import pytest

from pyramid_widget import Profile, Pyramid, PyramidError, Tutorial, gradebook, puzzle
from pyramid_widget.controller.course import Course
from pyramid_widget.controller.links.address import Address
from pyramid_widget.controller.modes import solving
from pyramid_widget.engine.rules import PRESETS
from pyramid_widget.lessons.puzzles import real_decisions
from pyramid_widget.lessons.puzzles.puzzle import DecisionPuzzle
from pyramid_widget.profile import puzzle_series
from pyramid_widget.site.browser.bridge import open_visit
from pyramid_widget.site.browser.visit import Arrival
from tests.widget.front_end import FrontEnd


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """A search may find nothing, so these look at the same deals each time."""
    chance = Random(1)
    monkeypatch.setattr(puzzle_series, "Random", lambda: chance)


@pytest.fixture
def profile(tmp_path):
    return Profile(tmp_path / "ada.pyramid")


@pytest.fixture
def come(profile):
    """Opens a page in a new tab or, given an earlier visit, reloads its tab."""

    def come(query, reload=None):
        if reload:
            reload.keep_bookmark()
        return open_visit(Address(query), Arrival(profile, memory=reload and reload.memory()), {})

    return come


def press(course, *labels):
    page = FrontEnd(course)
    for label in labels:
        page.press(label)
        page.wait()


def main_button(course):
    return [button["label"] for button in FrontEnd(course).panel["footer"] if button["primary"]]


def title(course):
    return FrontEnd(course).panel["title"]


def solve(course):
    for index, step in enumerate(course.lesson.steps):
        if index:
            press(course, "Next")
        assert main_button(course) == []
        FrontEnd(course).play(step.moves)
        assert main_button(course) == ["Next"]


def solve_and_go_on(course, count=1):
    for _puzzle in range(count):
        solve(course)
        press(course, "Next")


def play_a_wrong_move(course):
    step = course.lesson.steps[0]
    FrontEnd(course).play(
        [move for move in step.position.legal_moves if move not in step.moves + step.also][:1]
    )


def test_a_tutorial_with_no_profile_climbs_to_expert_through_both_kinds_and_falls_back():
    tutorial, met = Tutorial("puzzles"), []
    for _puzzle in range(8):
        met.append((tutorial.lesson.difficulty, tutorial.game.position.pass_number))
        solve_and_go_on(tutorial)
    assert met == [
        (each, pass_number) for each in ("easy", "medium", "hard", "expert") for pass_number in (3, 1)
    ]
    assert title(tutorial) == "Solved in a row: 8"
    play_a_wrong_move(tutorial)
    assert title(tutorial) == "Solved in a row: 0. Your best: 8"
    assert FrontEnd(tutorial).panel["note"] == "Your puzzles now get easier."
    press(tutorial, "Skip")
    assert tutorial.lesson.difficulty == "hard"


def take_a_hint(course):
    page = FrontEnd(course)
    page.act("explore")
    page.act("hint")
    page.act("close")
    page.press("Back to the lesson")
    solve(course)


def be_shown(course):
    press(course, "Show the answer", "Repeat")
    FrontEnd(course).play(course.lesson.steps[0].moves)


def try_again(course):
    play_a_wrong_move(course)
    press(course, "Try again")
    FrontEnd(course).play(course.lesson.steps[0].moves)


@pytest.mark.parametrize("fault", [take_a_hint, be_shown, try_again])
def test_only_a_clean_solve_keeps_the_run(fault, profile):
    course = Course("puzzles", profile=profile)
    solve_and_go_on(course, 2)
    fault(course)
    later = Course("puzzles", profile=Profile(profile.store.path))
    assert title(course) == title(later) == "Solved in a row: 0. Your best: 2"
    assert later.lesson.difficulty == "easy"


def test_a_skip_changes_nothing_and_is_not_stored(profile):
    course = Course("puzzles", profile=profile)
    solve_and_go_on(course, 2)
    skipped = course.lesson
    press(course, "Skip")
    assert course.lesson != skipped
    assert (course.lesson.difficulty, title(course), len(profile.progress)) == (
        "medium",
        "Solved in a row: 2",
        2,
    )


def test_going_back_to_an_old_puzzle_leaves_the_run_alone(profile):
    missed = Course(puzzle(1, difficulty="easy"), profile=profile)
    play_a_wrong_move(missed)
    course = Course("puzzles", profile=profile)
    solve_and_go_on(course, 2)
    press(missed, "Try again")
    solve(missed)
    assert title(missed) == title(course) == "Solved in a row: 2"


def test_a_solved_puzzle_can_be_started_again_but_counts_once(profile):
    solve(Course(found := puzzle(1), profile=profile))
    course = Course(found, profile=profile)
    press(course, "Start again")
    assert course.game.position == found.position
    play_a_wrong_move(course)
    assert title(course) == "Solved in a row: 1"


def test_a_choice_lasts_until_it_is_taken_back(profile):
    course = Course("puzzles", profile=profile)
    press(course, "Choose puzzles", "Hard", "Choose puzzles", "Take free Kings", "Skip")
    later = Course("puzzles", profile=Profile(profile.store.path))
    for each in (course, later):
        assert (each.lesson.theme, each.lesson.difficulty) == ("kings", "hard")
    press(later, "Choose puzzles")
    assert [line.label for line in later.snapshot.sheet.menu if line.on] == ["Hard", "Take free Kings"]
    press(later, "Automatic", "Choose puzzles", "Any tip")
    assert (type(later.lesson), later.lesson.difficulty) == (DecisionPuzzle, "easy")


def test_a_stored_choice_that_means_nothing_is_automatic(profile):
    profile.store.put("bookmark", "puzzle choice ,", "cats,<b>")
    assert Course("puzzles", profile=profile).lesson.difficulty == "easy"


@pytest.mark.parametrize("rules", [*(name for name in PRESETS if name != "relaxed"), "microsoft,passes=2"])
def test_a_decision_has_the_rules_last_played_and_comes_back_from_its_link(rules, come, profile):
    for each in ("relaxed", rules):
        board = Pyramid(1, each, profile=profile)
        FrontEnd(board).play(board.game.legal_moves[:1])
    Pyramid(2, "hard,cover=half", profile=profile)  # only looked at
    visit = come("puzzle")
    press(visit.controller, "Skip")
    found = visit.controller.lesson
    assert (type(found), found.position.rules.text) == (DecisionPuzzle, rules)
    assert open_visit(Address(visit.link()), Arrival(), {}).controller.lesson == found
    solve(visit.controller)
    (row,) = gradebook([profile.store.path]).rows
    assert (row.lesson, row.finished, row.right_first_time) == (found.name, True, 1)


def test_rules_with_no_decisions_get_a_last_pass_and_are_told_so(come):
    course = come("puzzle&rules=relaxed").controller
    assert course.snapshot.heading.subtitle == "Medium rules"
    assert "under your rules (Relaxed)" in course.snapshot.panel.note


def test_a_search_that_keeps_failing_is_given_up(monkeypatch):
    monkeypatch.setattr(solving, "_SECONDS_A_TICK", 0)
    monkeypatch.setattr(real_decisions, "MOST_DEALS", 3)
    monkeypatch.setattr(real_decisions, "_LEAST_CHANCE", 2)
    course, searched = Course(puzzle(1)), []
    for _puzzle in range(4):
        page = FrontEnd(course)
        page.press("Skip")
        searched.append(course.snapshot.delay is not None)
        page.wait()
        assert "No key decision" in course.snapshot.panel.note
    assert searched == [True, True, False, False]


def test_a_long_search_shows_its_progress_and_can_be_closed(monkeypatch):
    monkeypatch.setattr(solving, "_SECONDS_A_TICK", 0)
    page = FrontEnd(course := Course(first := puzzle(1)))
    page.press("Skip")
    page.act("tick", revision=page.table["revision"])
    assert (page.panel["title"], page.panel["progress"][0]) == ("Next puzzle", 2)
    assert page.attempt("stock") == "The next puzzle is on its way."
    page.act("close")
    assert (course.lesson, page.table["delay"]) == (first, None)
    solve(course)


def test_a_decisions_rules_pass_to_those_that_follow_it():
    tutorial = Tutorial(puzzle(1, rules="giza"))
    press(tutorial, "Skip")
    tutorial.open_lesson("puzzles")
    assert tutorial.game.rules.name == "giza"


def test_a_puzzle_in_a_course_or_with_more_steps_is_a_lesson():
    for subject in ([puzzle(1), "pairs"], puzzle(1).say("That is all.")):
        assert title(Course(subject, step=0)).startswith("Step 1 of")


def test_a_decisions_reason_is_open_once_it_is_answered_or_shown():
    for answer in (solve, lambda course: press(course, "Show the answer")):
        answer(course := Course(puzzle(1, rules="medium")))
        panel = course.snapshot.panel
        assert panel.text == "The mistake to avoid was A♣ + Q♣, which loses the game."
        assert panel.unfolded
        assert panel.why.startswith("A♦ gets stuck.")


def test_the_face_down_cards_are_listed_in_no_telling_order():
    course = Course(found := puzzle(1, rules="medium"))
    stock, snapshot = found.position.stock, course.snapshot
    assert not set(stock) & {card for strip in snapshot.strips for card in strip.cards}
    assert all(card.label in snapshot.panel.html for card in stock)
    assert sorted(stock, key=lambda card: snapshot.panel.html.index(card.label)) != list(stock)


def test_a_page_keeps_its_puzzle_its_rules_and_the_players_choice_through_reloads(come):
    query = "puzzle&difficulty=easy&rules=giza"
    visit = come(query)
    assert (visit.controller.game.rules.name, visit.controller.lesson.difficulty) == ("giza", "easy")
    press(visit.controller, "Choose puzzles", "Hard")
    again = come(query, visit)
    assert again.controller.lesson == come(query).controller.lesson == visit.controller.lesson
    press(again.controller, "Skip")
    assert (again.controller.game.rules.name, again.controller.lesson.difficulty) == ("giza", "hard")
    assert come("puzzle").controller.lesson.difficulty == "easy"


def test_a_reload_does_not_hold_a_page_to_its_open_puzzles_rules(come, profile):
    visit = come("puzzle")
    press(visit.controller, "Skip")
    FrontEnd(Pyramid(1, "tut", profile=profile)).play("draw")
    course = come("puzzle", visit).controller
    press(course, "Skip", "Skip")
    assert course.game.rules.name == "tut"


def test_a_numbers_address_opens_that_puzzle_though_its_tab_has_gone_on(come):
    visit = come("puzzle=12")
    solve_and_go_on(visit.controller)
    play_a_wrong_move(visit.controller)
    assert come("puzzle=12", visit).controller.lesson == visit.controller.lesson != puzzle(12)
    assert come("puzzle=12").controller.lesson == puzzle(12)
    rule = visit.cache_rule()
    assert (rule.for_new_tab, rule.for_link) == (False, False)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("puzzle&theme=cats", "not a puzzle's theme"),
        ("puzzle&difficulty=wild", "not a puzzle's difficulty"),
        ("puzzle&passes=10", "from 1 to 9"),
        ("puzzle=1&rules=relaxed", "No key decision"),
    ],
)
def test_a_bad_address_says_why(query, words, come):
    with pytest.raises(PyramidError, match=words):
        come(query)


def test_a_harmless_draw_is_neither_right_nor_wrong():
    course = Course(puzzle(1, rules="microsoft"))
    page = FrontEnd(course)
    assert "Take a pair" in page.panel["html"]
    answer = course.act({"type": "stock", "view": "a", "id": 1, "game": course.snapshot.game})
    assert "only puts the choice off" in answer.error
    assert (course.game.moves, title(course)) == ((), "Solved in a row: 0")
    page.play(course.lesson.answer)
    assert title(course) == "Solved in a row: 1"
