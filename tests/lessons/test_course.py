"""What holds for every built-in lesson. test_claims.py proves what each one says."""

import re
import subprocess
import sys
from itertools import permutations

import pytest

from pyramid_widget import Profile, Tutorial, gradebook, lessons, solve
from pyramid_widget.analysis.tip_truth import is_true_of
from pyramid_widget.analysis.tips import SKILLS, TIPS
from pyramid_widget.analysis.view import View
from pyramid_widget.lessons.built_in import PARTS
from pyramid_widget.lessons.player import Player
from tests.widget.front_end import FrontEnd

COURSE = {name: lessons.get(name) for name in lessons.names()}
every_lesson = pytest.mark.parametrize("lesson", COURSE.values(), ids=COURSE)


def exercises(lesson):
    return [step for step in lesson.steps if step.kind == "ask"]


def winners(position):
    return [move for move in position.legal_moves if solve(position.after(move))]


def test_the_rules_come_first_and_then_the_tips_from_the_most_useful():
    assert list(COURSE)[:6] == ["pairs", "covered", "stock-and-waste", "passes", "rule-sets", "scarce"]
    assert list(COURSE)[-3:] == ["kings", "pyramid-king", "other-games"]
    assert [lesson.name for lesson in COURSE.values()] == list(COURSE)
    assert [COURSE[name].title for name in SKILLS] == [tip.title for tip in SKILLS.values()]


@pytest.mark.slow
def test_listing_the_course_neither_solves_nor_renders():
    script = """
import sys
from pyramid_widget import lessons, solve
called = set()
sys.setprofile(lambda frame, *_: called.add(frame.f_code))
[lessons.get(name).title for name in lessons.names()]
assert lessons.get.__code__ in called and solve.__code__ not in called
assert "markdown_it" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_changing_a_lesson_leaves_the_course_alone():
    lessons.get("Look First").say("Mine")
    assert lessons.get("look-first") == COURSE["look-first"]


@every_lesson
def test_it_has_a_worked_example_and_two_exercises(lesson):
    assert any(step.kind == "show" for step in lesson.steps)
    assert len(exercises(lesson)) >= 2
    assert all(step.right for step in exercises(lesson))


@every_lesson
def test_it_can_be_finished(lesson):
    player = Player(lesson)
    for step in lesson.steps:
        for move in step.moves:
            player.game.play(move)
        assert player.step_status.state == ("right" if step.kind == "ask" else "explaining")
        player.go(min(player.index + 1, len(lesson.steps) - 1))
    assert player.marksheet.finished


@every_lesson
def test_each_text_is_short_and_names_only_cards_on_the_table(lesson):
    for step in lesson.steps:
        assert len(step.text) <= 280
        named = set(re.findall(r"(?:10|[2-9AJQK])[♣♦♥♠]", step.text + step.right))
        assert named <= {card.label for card in step.position.cards}, step


@every_lesson
def test_it_is_in_a_beginners_words(lesson):
    for step in lesson.steps:
        text = f"{step.text} {step.right}".replace("*", "")
        assert max(len(sentence.split()) for sentence in re.split(r"[.?!]\s", text)) <= 20, step
        assert not re.search(r"above|beneath|reach|`", text), step
    assert not lesson.warnings()


@every_lesson
def test_its_examples_are_drawn_with_arrows(lesson):
    assert any(step.arrows for step in lesson.steps if step.kind == "show")


@every_lesson
def test_no_exercise_depends_on_the_order_of_unseen_cards(lesson):
    for step in exercises(lesson):
        for order in permutations(step.position.unseen):
            assert winners(step.position.with_unseen(order)) == winners(step.position)


@every_lesson
def test_an_exercise_accepts_just_the_moves_that_win(lesson):
    for index, step in enumerate(lesson.steps):
        if step.kind == "ask" and solve(step.position):
            assert solve(step.end)
            for move in step.position.legal_moves:
                player = Player(lesson)
                player.go(index)
                player.game.play(move)
                assert (player.step_status.state != "wrong") == (move in winners(step.position))


@pytest.mark.parametrize("name", PARTS["The tips"])
def test_a_tips_single_move_exercise_has_one_winner_and_a_real_choice(name):
    choices = [step for step in exercises(COURSE[name]) if len(step.moves) == 1]
    assert choices
    for step in choices:
        assert winners(step.position) == [*step.moves]
        assert len([move for move in step.position.legal_moves if move.cards]) >= 2 - (
            step.moves == ("draw",)
        )


@pytest.mark.parametrize("name", [name for name in TIPS if name not in ("pyramid-king", "impossible")])
def test_following_the_tip_wins_the_worked_example_and_ignoring_it_loses(name):
    start, ignored, followed = COURSE[name].steps[:3]
    assert start.position == ignored.position == followed.position
    assert (ignored.end.status, followed.end.status) == ("lost", "won")
    good, bad = followed.moves[0], ignored.moves[0]
    assert winners(start.position) == [good]
    if name == "stock":  # following it means waiting, which the tip's score cannot say
        assert (good, start.position.waste_top in bad.cards) == ("draw", True)
    else:
        assert TIPS[name].prefers(View(start.position), [good, bad]) == (good,)


@pytest.mark.parametrize("name", ["bottom-row", "reveal", "blockers", "look-first"])
def test_following_the_tip_loses_its_exception(name):
    (step,) = (step for step in COURSE[name].steps if step.text.startswith("The exception"))
    assert step.end.status == "won"
    assert set(TIPS[name].prefers(View(step.position))).isdisjoint(winners(step.position))


def test_the_words_of_digging_are_true_of_each_choice_in_its_lesson():
    for step in COURSE["dig"].steps[2:-1]:
        view, answer = View(step.position), step.moves[0]
        assert winners(step.position) == [answer]
        assert all(is_true_of("dig", view, answer, other) for other in view.legal_moves if other != answer)


def test_a_pupil_who_finished_the_course_before_a_lesson_was_added_has_just_that_one_left(tmp_path):
    earlier = [name for name in COURSE if name != "dig"]
    profile = Profile(tmp_path / "Ada.pyramid")
    Tutorial(earlier, profile=profile, done=earlier)
    course = Tutorial(profile=profile)
    panel = FrontEnd(course).panel
    assert set(course.done) == set(earlier)
    assert panel["text"] == "17 of 18 lessons done."
    assert [line["label"] for line in panel["menu"] if line["primary"]] == [COURSE["dig"].title]
    assert [(row.lesson, row.finished) for row in gradebook(profile).rows] == [
        (name, True) for name in earlier
    ]
