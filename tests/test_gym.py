import importlib
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings

from pyramid_widget import Deal, Game, Pyramid, PyramidError, simulate, solve, strategies
from pyramid_widget.gym import ACTIONS, CARDS, GONE, PYRAMID, STOCK, UNSEEN, WASTE, PyramidEnv, as_strategy
from tests.helpers import every_rules, games, reshuffled

NAME = "pyramid_widget.gym:Pyramid-v0"


def last_legal(observation, action_mask):
    return action_mask.nonzero()[0][-1]


def shown_to_a_policy(position):
    shown = []
    as_strategy(lambda *arguments: shown.extend(arguments) or 0)(strategies.View(position))
    return [numbers.tolist() for numbers in shown]


@pytest.mark.parametrize(
    "options", [{}, {"rules": "giza"}, {"rules": "microsoft,passes=9"}, {"rules": "relaxed", "rows": 3}]
)
def test_it_passes_gymnasiums_checks(options):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(NAME, render_mode="ansi", **options).unwrapped)


def test_the_numbering_that_policies_are_trained_on():
    assert len(set(ACTIONS)) == len(ACTIONS) == 102
    assert (*ACTIONS[:8], ACTIONS[-1]) == (
        "draw",
        "redeal",
        "KC",
        "KD",
        "KH",
        "KS",
        "AC+QC",
        "AC+QD",
        "6S+7S",
    )
    assert (*CARDS[:2], CARDS[-1]) == ("AC", "AD", "KS")
    assert (GONE, PYRAMID, WASTE, STOCK, UNSEEN) == (0, 1, 29, 53, 77)


@settings(max_examples=30)
@given(games(every_rules, max_moves=80))
def test_it_follows_the_engine_and_shows_only_what_was_seen(game):
    env = PyramidEnv(game.rules)
    observation, info = env.reset(options={"deal": game.deal})
    for move in game.moves:
        observation, _, ended, _, info = env.step(ACTIONS.index(move))
    position = game.position
    assert env.game.position == position
    assert not game.moves or ended == (game.status != "playing")
    assert observation in env.observation_space
    assert {ACTIONS[action] for action in info["action_mask"].nonzero()[0]} == set(game.legal_moves)

    where = dict(zip(CARDS, observation.tolist(), strict=False))
    assert {card for card in CARDS if where[card] != GONE} == set(position.cards)
    assert {card for card in CARDS if where[card] == UNSEEN} == set(position.unseen)
    for card, place in where.items():
        if PYRAMID <= place < WASTE:
            assert position.pyramid[place - PYRAMID] == card
        elif WASTE <= place < STOCK:
            pile, depth = divmod(place - WASTE, 24 // len(position.piles))
            assert position.piles[pile][-1 - depth] == card
        elif STOCK <= place < UNSEEN:
            assert position.stock[place - STOCK] == card
    assert shown_to_a_policy(reshuffled(position)) == [observation.tolist(), info["action_mask"].tolist()]


def test_a_learning_library_can_size_its_network_and_give_its_own_actions():
    env = PyramidEnv()
    assert sum(env.observation_space.nvec) == gymnasium.spaces.flatdim(env.observation_space) == 52 * 78 + 12
    for draw in (np.array([0]), np.array(0), np.int8(0), np.array([[0]], np.uint8)):
        observation, *_ = env.step(draw)
        assert gymnasium.spaces.flatten(env.observation_space, observation).sum() == 54
    assert env.game.moves == ("draw",) * 4


def test_a_win_earns_one_and_only_once():
    env = gymnasium.make(NAME, rows=4)
    env.reset(options={"deal": 7})
    steps = [env.step(ACTIONS.index(move)) for move in solve(Game(7, rows=4)).moves]
    assert [step[1:3] for step in steps] == [(0, False)] * (len(steps) - 1) + [(1, True)]
    assert env.step(0)[1:3] == (-0.01, True)


def test_an_illegal_action_moves_nothing_until_the_episode_is_cut_short():
    env = gymnasium.make(NAME, max_episode_steps=2)
    start, _ = env.reset(options={"deal": 1})
    for last in (False, True):
        observation, reward, ended, truncated, info = env.step(ACTIONS.index("redeal"))
        assert (reward, ended, truncated, info["illegal"]) == (-0.01, False, last, True)
        assert np.array_equal(observation, start)


def test_a_seed_gives_a_run_of_deals():
    def deals(seed):
        env = PyramidEnv()
        return [env.reset(seed=seed if first else None) and env.game.deal for first in (True, False)]

    assert deals(1) == deals(1)
    assert len({*deals(1), *deals(2)}) == 4


def test_the_text_render():
    env = gymnasium.make(NAME, render_mode="ansi")
    env.reset(options={"deal": Deal.pysol(617)})
    assert env.render().rstrip() == str(Game(Deal.pysol(617)).position)


def test_it_can_be_made_as_stable_baselines_makes_it():
    """That library asks for pictures first, and does without them only after a TypeError."""
    with pytest.warns(UserWarning, match="render_mode"), pytest.raises(TypeError, match="ansi"):
        gymnasium.make(NAME, render_mode="rgb_array")
    env = gymnasium.make(NAME)
    assert env.reset(seed=1)[0] in env.observation_space


@pytest.mark.parametrize("mode", ["sync", pytest.param("async", marks=pytest.mark.slow)])
def test_in_a_vector(mode):
    envs = gymnasium.make_vec(NAME, 2, vectorization_mode=mode, rules="hard")
    _, info = envs.reset(seed=3)
    endings = 0
    for _ in range(100):
        observations, _, ended, _, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
        assert observations in envs.observation_space
        assert not info["illegal"].any()
        endings += ended.sum()
    envs.close()
    assert endings >= 2


def test_a_policy_plays_the_same_game_as_a_strategy():
    env = PyramidEnv()
    (observation, info), ended = env.reset(options={"deal": 3}), False
    while not ended:
        observation, _, ended, _, info = env.step(last_legal(observation, info["action_mask"]))
    result = simulate(as_strategy(last_legal), [3])
    assert (result.name, result.game(3).moves) == ("last_legal", env.game.moves)
    Pyramid(deal=3).autoplay(as_strategy(last_legal))


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: PyramidEnv().step(102), "from 0 to 101"),
        (lambda: PyramidEnv().step(-1), "from 0 to 101"),
        (lambda: PyramidEnv().step("draw"), "An action"),
        (lambda: PyramidEnv().step(np.array([0, 1])), "An action"),
        (lambda: PyramidEnv().step(np.array([0.5])), "An action"),
        (lambda: PyramidEnv(rows=np.array([4, 5])), "rows"),
        (lambda: PyramidEnv().reset(options={"dael": 7}), "only option"),
        (lambda: PyramidEnv(render_mode="human"), "ansi"),
        (lambda: as_strategy(lambda observation: 0), "observation, action_mask"),
        (lambda: simulate(as_strategy(lambda *_: 1), 1), "cannot be played"),
    ],
)
def test_bad_input_names_the_way_out(mistake, words):
    with pytest.raises(PyramidError, match=words):
        mistake()


def test_without_gymnasium_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    monkeypatch.delitem(sys.modules, "pyramid_widget.gym")
    with pytest.raises(ImportError, match=r"pyramid-widget\[gym\]"):
        importlib.import_module("pyramid_widget.gym")
