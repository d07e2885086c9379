"""The order of the unseen cards never shows in what the coach says.

Each order is put to a process of its own, so that no answer can come from the other's cache.
"""

import os
import pickle
import subprocess
import sys

import pytest

from pyramid_widget import Game, assess, hint, strategies
from tests.analysis.told import ALL_RULES
from tests.helpers import ROOT, reshuffled
from tests.solver.exhaustive import ONE_CARD_RULES, small_position

EVERYTHING_SAID = """
import pickle, sys
from pyramid_widget import assess, hint, partner_table, strategies, tip_table
from pyramid_widget.coach import best_move, chance, proved_lost, warning

said = []
for position in pickle.load(sys.stdin.buffer):
    shown = [ask(position) for ask in (hint, assess, tip_table, partner_table, proved_lost)]
    pages = [each._repr_html_() for each in shown if each]
    warnings = [warning(position, move) for move in position.legal_moves]
    said.append((pages, warnings, shown[0].arrows, chance(position), best_move(strategies.View(position))))
pickle.dump(said, sys.stdout.buffer)
"""


def said_of(positions, hash_seed):
    command, env = [sys.executable, "-c", EVERYTHING_SAID], os.environ | {"PYTHONHASHSEED": hash_seed}
    return pickle.loads(subprocess.check_output(command, input=pickle.dumps(positions), cwd=ROOT, env=env))


def after_some_moves(deal, rules, count):
    game = Game(deal, rules)
    while game.legal_moves and len(game.moves) < count:
        game.play(strategies.next_move(strategies.best_tips, game))
    return game.position


@pytest.mark.slow
def test_another_order_gets_the_same_answers_whatever_was_asked_before():
    positions = [small_position(seed, rules) for seed, rules in enumerate(ONE_CARD_RULES + ALL_RULES)]
    presets = ["easy", "medium", "hard", "relaxed", "microsoft", "tut", "apophis"]
    positions += [after_some_moves(68, rules, count) for rules in presets for count in (3, 12, 25)]
    positions = [position for position in positions if position.legal_moves]
    others = [reshuffled(position, seed) for seed, position in enumerate(positions)]
    assert sum(a != b for a, b in zip(positions, others, strict=True)) > 30
    assert said_of(positions, "1") == said_of(others[::-1], "2")[::-1]


def test_the_strategy_and_the_table_give_the_hint():
    position = after_some_moves(68, "hard", 12)
    assert (
        strategies.coach(strategies.View(position, seed=5)) == assess(position)[0].move == hint(position).move
    )


def test_undo_does_not_count_as_seeing():
    game = Game(17, "hard")
    game.replay(["draw"] * 10)
    game.restart()
    assert hint(game) == hint(reshuffled(Game(17, "hard").position))
