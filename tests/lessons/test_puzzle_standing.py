"""The difficulty and the run that a player's results lead to."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyramid_widget.lessons.puzzles.puzzle import DIFFICULTIES
from pyramid_widget.lessons.puzzles.standing import PuzzleResult, standing_after

results = st.builds(PuzzleResult, st.sampled_from(DIFFICULTIES), st.booleans())


def followed(answers):
    """The results of a player who takes each puzzle that is offered: "+" solves it, and "-" misses."""
    so_far = []
    for answer in answers:
        so_far.append(PuzzleResult(standing_after(so_far).difficulty, answer == "+"))
    return so_far


@pytest.mark.parametrize(
    ("answers", "standing"),
    [
        ("", ("easy", 0, 0)),
        ("+-+", ("easy", 1, 1)),
        ("++", ("medium", 2, 2)),
        ("++++-", ("medium", 0, 4)),
        ("++++++", ("expert", 6, 6)),
        ("+++++++++-+", ("hard", 1, 9)),
        ("---++", ("medium", 2, 2)),
    ],
)
def test_two_solves_raise_the_difficulty_and_a_miss_lowers_it(answers, standing):
    assert standing_after(followed(answers)) == standing


def test_a_chosen_difficulty_counts_only_where_it_tells_something():
    at_medium = followed("++")
    assert standing_after(at_medium + [PuzzleResult("easy", True)] * 9).difficulty == "medium"
    assert standing_after(at_medium + [PuzzleResult("expert", False)] * 9).difficulty == "medium"
    assert standing_after([*at_medium, PuzzleResult("expert", True)]).difficulty == "expert"


@given(st.lists(results, max_size=20), results)
def test_a_solve_never_lowers_the_difficulty_and_a_miss_never_raises_it(earlier, last):
    before, after = standing_after(earlier), standing_after([*earlier, last])
    rise = DIFFICULTIES.index(after.difficulty) - DIFFICULTIES.index(before.difficulty)
    assert rise >= 0 if last.solved else rise in (0, -1)
    assert after.run == (before.run + 1 if last.solved else 0)
    assert after.best_run == max(before.best_run, after.run)
