"""Checking a strategy against exercises."""

import doctest
import re
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from pyramid_widget import Game, Lesson, Position, PyramidError, Tutorial, check, lessons, puzzle, solve
from tests.helpers import reshuffled

#: 6♥ + 7♦ spends the only 7 that the apex can have.
TRAP = Position.setup("6C / 6H 7S", stock="2C", waste="7D")
KING = Position.setup("KS")


def first(view):
    return view.legal_moves[0]


def falls_in(view):
    return "6H+7D" if "6H+7D" in view.legal_moves else view.legal_moves[0]


def spins():
    while True:
        pass


def catches_everything():
    while True:
        try:
            spins()
        except BaseException:
            continue


def test_the_coach_passes_the_whole_course_and_puzzles():
    result = check("coach", [*lessons.names(), puzzle(1), puzzle(2, difficulty="hard"), TRAP])
    asked = sum(step.kind == "ask" for lesson in lessons.course() for step in lesson.steps)
    assert (bool(result), len(result.trials), result.failures) == (True, asked + 5, ())


@pytest.mark.parametrize("strategy", ["random", "drawing-early", "ignoring-structure"])
def test_the_verdicts_are_those_that_clicks_get(strategy):
    verdicts = []
    for lesson in lessons.course():
        asked = [index for index, step in enumerate(lesson.steps) if step.kind == "ask"]
        tutorial = Tutorial(lesson)
        for index, trial in zip(asked, check(strategy, lesson).trials, strict=True):
            tutorial.step = index
            tutorial.game.play_all(trial.moves)
            assert tutorial.state == ("right" if trial.passed else "wrong"), trial.title
            verdicts.append(trial.passed)
    assert set(verdicts) == {True, False}


def test_a_strategy_is_asked_once_for_each_move():
    task = puzzle(3)
    plan = iter(line := solve(task, shortest=True).moves)
    result = check(lambda view: next(plan), task)
    assert (bool(result), sum((trial.moves for trial in result.trials), ())) == (True, line)


def test_one_failure_fails_all_and_is_drawn_and_explained():
    result = check(falls_in, [KING, TRAP, TRAP])
    assert [trial.passed for trial in result.trials] == [True, False, False]
    assert not result
    failed = result.failures[0]
    assert (failed.title, failed.moves, failed.game.position) == ("Position 2", ("6H+7D",), TRAP)
    assert "6♣" in failed.reason
    shown = result._repr_html_()
    assert (shown.count("<svg"), shown.count("✗ failed"), shown.count("✓ passed")) == (1, 2, 1)
    assert repr(result).startswith("<Check: falls_in passed 1 of 3 exercises. Position 2: ")
    assert len(repr(result)) <= 240


def test_a_position_is_played_to_its_end():
    later = Position.setup("6C / 6H 7S / . KS .", stock="2C", waste="7D")
    (failed,) = check(falls_in, later).failures
    assert failed.moves == ("KS", "6H+7D")


def test_good_play_passes_however_the_unseen_cards_lie():
    start = Game(2, rows=4).position
    assert check("coach", [start, reshuffled(start), Position.setup("6 / 2 3", stock="J 10")])


def test_a_pass_that_ends_in_a_loss_says_so():
    assert "It lost, but made no mistake." in check(first, Position.setup("6", stock="2"))._repr_html_()
    assert "It lost" not in check(first, KING)._repr_html_()


def test_an_error_fails_only_its_exercise_and_keeps_its_line_and_prints(capsys):
    def fragile(view):
        print("<b>", view.cards_left)
        return view.legal_moves[0] if view.cards_left == 1 else {}["<i>"]

    result = check(fragile, [TRAP, KING])
    assert [trial.passed for trial in result.trials] == [False, True]
    for part in ("fragile raised KeyError: '<i>'", "test_check.py, line ", '{}["<i>"]', "<b> 3"):
        assert part in str(result)
    assert re.search(r"Position 1 \(test_check.py, line \d+, in fragile\): fragile raised", repr(result))
    assert "referee" not in str(result)
    assert "<i>" not in result._repr_html_()
    assert "&lt;b&gt; 3" in result._repr_html_()
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("platform", ["linux", "win32", "emscripten"])
@pytest.mark.parametrize("never_returns", [spins, catches_everything])
def test_a_strategy_that_never_returns_fails_that_exercise_off_the_main_thread(
    monkeypatch, platform, never_returns
):
    def hangs(view):
        return view.legal_moves[0] if view.cards_left == 1 else never_returns()

    threads = threading.active_count()
    monkeypatch.setattr(sys, "platform", platform)
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(check, hangs, [TRAP, KING], timeout=0.3).result()
    assert [trial.passed for trial in result.trials] == [False, True]
    assert "was stopped after 0.3 s" in result.failures[0].reason
    assert f"in {never_returns.__name__}" in str(result)
    assert threading.active_count() <= threads


def test_a_strategy_that_waits_for_ever_fails():
    release = threading.Event()
    result = check(lambda view: release.wait(), KING, timeout=0.05)
    release.set()
    assert "was stopped" in result.failures[0].reason


def test_a_slow_strategy_passes_with_no_limit():
    assert check(lambda view: time.sleep(0.01) or "K", KING, timeout=None)


def test_an_interrupt_is_passed_on():
    def interrupted(view):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check(interrupted, KING)


def test_a_circle_fails():
    circle = Position.setup("KS / 2 3", stock="J 10", rules="unlimited")
    assert "circles" in check(lambda view: view.legal_moves[-1], circle).failures[0].reason


@pytest.mark.parametrize("source", ["assert result", "assert result and True", "assert False or result"])
def test_a_bare_assert_says_why(source):
    result = check(falls_in, TRAP)
    with pytest.raises(AssertionError) as caught:
        exec(source, {"result": result})
    assert str(caught.value) == str(result)
    assert result.failures[0].reason in " ".join(str(result).split())
    assert max(map(len, str(result).splitlines())) <= 80


def test_every_other_test_of_its_truth_is_quiet():
    session = """
    >>> assert not result
    >>> bool(result), all([result]), "yes" if result else "no"
    (False, False, 'no')
    >>> assert result or True
    >>> assert result, "my own words"
    Traceback (most recent call last):
    AssertionError: my own words
    """
    test = doctest.DocTestParser().get_doctest(session, {"result": check(falls_in, TRAP)}, "q1", None, 0)
    assert tuple(doctest.DocTestRunner().run(test)) == (0, 4)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"exercises": "scarse"}, "not a built-in lesson"),
        ({"exercises": []}, "Give 1 to"),
        ({"exercises": [KING, 7]}, "7 is not an exercise"),
        ({"exercises": Lesson("Talk").setup("K").say("Look")}, "no exercise"),
        ({"exercises": Position.setup("2")}, "no move to check"),
        ({"strategy": None}, "not a strategy"),
        ({"timeout": 0}, "seconds that a move may take"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    with pytest.raises(PyramidError, match=message):
        check(**({"strategy": first, "exercises": KING} | arguments))
