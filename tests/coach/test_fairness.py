"""The order of the unseen cards never shows in what the coach says."""

import os
import subprocess
import sys

from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_widget import Game, assess, hint
from pyramid_widget.analysis.view import View
from pyramid_widget.coach import best_move, warning
from tests.coach.truth import forget
from tests.helpers import ROOT, games, reshuffled
from tests.solver.exhaustive import small_positions


def everything_said(position):
    forget()
    advice, table = hint(position), assess(position)
    warnings = [warning(position, move) for move in position.legal_moves]
    return advice, advice._repr_html_(), table, table._repr_html_(), warnings


@settings(max_examples=40)
@given(games(max_moves=35), st.integers(0, 1000))
def test_another_order_gets_the_same_moves_and_words(game, seed):
    assert everything_said(game.position) == everything_said(reshuffled(game.position, seed))


@settings(max_examples=100)
@given(small_positions, st.integers(0, 1000))
def test_so_it_does_in_small_set_ups(position, seed):
    assert everything_said(position) == everything_said(reshuffled(position, seed))


@settings(max_examples=30)
@given(games(max_moves=35))
def test_the_strategy_plays_the_hint_whatever_was_asked_before(game):
    if game.legal_moves:
        forget()
        move = best_move(View(game, seed=5))
        forget()
        assert assess(game)[0].move == hint(game).move == move


def test_undo_does_not_count_as_seeing():
    game = Game(17, "hard")
    before = hint(game)
    game.replay(["draw"] * 10)
    game.restart()
    forget()
    assert hint(game) == before


def test_another_process_says_the_same():
    script = (
        "from pyramid_widget import Game, assess, hint\n"
        "for rules in 'medium', 'hard':\n"
        "    game = Game(68, rules)\n"
        "    for _ in range(12):\n"
        "        print(ascii((hint(game).reason, hint(game).cards, assess(game))))\n"
        "        game.play(hint(game).move)"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second
    assert first.count(b"estimate") > 10
