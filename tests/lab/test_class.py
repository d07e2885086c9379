"""A class hands in its strategies, and some are broken."""

import itertools
import multiprocessing
import os
import pickle
import subprocess
import sys
import threading
import time
from types import ModuleType

import joblib
import pytest
from matplotlib.figure import Figure

from pyramid_widget import Deal, PyramidError, compare, simulate, strategies
from pyramid_widget.lab import timeouts
from pyramid_widget.lab.ranking import Ranking, level_ranks_text
from pyramid_widget.strategies import StrategyError
from pyramid_widget.strategies.built_in import BUILT_IN
from tests.helpers import ROOT


def failing(deal, deed):
    """A strategy that does `deed` on one deal, once the waste has two cards."""
    stock = Deal.numbered(deal).stock[:2]
    return lambda view: deed() if view.waste == stock else view.legal_moves[-1]


def stubborn():
    while True:
        try:
            time.sleep(600)
        except BaseException:
            continue


def careless(share):
    def strategy(view):
        return view.legal_moves[-1] if view.random.random() < share else view.legal_moves[0]

    return strategy


@pytest.mark.parametrize(
    "options", [{}, *(pytest.param(o, marks=pytest.mark.slow) for o in ({"workers": 2}, {"timeout": 60}))]
)
def test_the_others_finish_and_failures_says_who_and_where(options):
    players = {
        "raises": failing(3, lambda: 1 / 0),
        "ada": "scarce",
        "exits": failing(2, lambda: sys.exit()),
        "silent": failing(4, lambda: None),
        "nothing": None,
        "ben": strategies.random,
    }
    comparison = compare(players, 6, on_error="skip", **options)
    assert comparison == compare(["scarce", "random"], 6)
    assert not comparison.interrupted
    failures = comparison.failures
    assert [(name, e.game.deal.number, len(e.game.moves)) for name, e in failures.items()] == [
        ("raises", 3, 2),
        ("exits", 2, 2),
        ("silent", 4, 2),
        ("nothing", 1, 0),
    ]
    assert str(failures["raises"]).startswith("Deal 3 on medium, move 3: raises raised ZeroDivisionError")
    for shown in (str(comparison), comparison.ranked()._repr_html_()):
        assert "4 of 6 failed" in shown
        assert "Deal 3 on medium, move 3" in shown
    with pytest.raises(PyramidError, match="raises failed, so it has no result"):
        comparison["raises"]


def test_when_all_fail_the_failures_are_still_shown():
    comparison = compare({"<b>": lambda view: "<i>"}, 10**9, on_error="skip").ranked()
    assert (len(comparison), repr(comparison)) == (0, "<Comparison: all 1 failed>")
    assert "&lt;b&gt; returned" in comparison._repr_html_()
    assert list(pickle.loads(pickle.dumps(comparison)).failures) == ["<b>"]
    for use in (comparison.plot, lambda: comparison[0]):
        with pytest.raises(PyramidError, match="failures"):
            use()


@pytest.mark.slow
@pytest.mark.parametrize(("forks", "workers"), [(True, 1), (True, 2), (False, 1)])
def test_timeout_stops_whatever_never_returns(monkeypatch, forks, workers):
    monkeypatch.setattr(timeouts, "_FORKS", forks and timeouts._FORKS)
    before = set(multiprocessing.active_children())
    players = {
        "stubborn": failing(1, stubborn),
        "in C": failing(2, lambda: sum(range(10**15))),
        "ada": "scarce",
        "crashes": failing(3, lambda: os._exit(1)),
    }
    comparison = compare(players, 5, on_error="skip", timeout=2, workers=workers)
    assert list(comparison) == [simulate("scarce", 5)]
    assert list(map(str, comparison.failures.values())) == [
        "Deal 1 on medium, move 3: stubborn was stopped: the game took more than 2 s.",
        "Deal 2 on medium, move 3: in C was stopped: the game took more than 2 s.",
        "Deal 3 on medium, move 3: crashes crashed Python, or ended it.",
    ]
    assert set(multiprocessing.active_children()) <= before


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"workers": 2}, {"timeout": 60}])
def test_a_strategy_that_cannot_reach_the_workers_is_named_and_fails_alone(monkeypatch, options):
    monkeypatch.setattr(timeouts, "_FORKS", False)
    lock, handed_in = threading.Lock(), ModuleType("loaded_from_a_pupils_file")
    exec("def play(view): return view.legal_moves[0]", vars(handed_in))
    monkeypatch.setitem(sys.modules, handed_in.__name__, handed_in)
    players = {"Ada": "scarce", "Ben": lambda view: lock and view.legal_moves[0], "Chloé": handed_in.play}
    comparison = compare(players, 6, on_error="skip", **options)
    assert list(comparison) == [simulate("scarce", 6)]
    assert [name for name, error in comparison.failures.items() if "cannot be sent" in str(error)] == [
        "Ben",
        "Chloé",
    ]
    with pytest.raises(StrategyError, match="Ben cannot be sent"):
        compare(players, 6, **options)


@pytest.mark.slow
def test_every_core_means_those_that_may_be_used(monkeypatch, tmp_path):
    def signs(view):
        (tmp_path / str(os.getpid())).touch()
        return view.legal_moves[0]

    monkeypatch.setattr(os, "cpu_count", lambda: 16)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)
    simulate(signs, 16, workers=-1, timeout=60)
    assert 1 <= len(list(tmp_path.iterdir())) <= 2


def test_a_timeout_is_raised_unless_it_is_skipped():
    with pytest.raises(StrategyError, match=r"took more than 0\.05 s"):
        simulate(lambda view: stubborn(), 3, timeout=0.05)


def test_in_the_browser_a_timeout_needs_no_process(monkeypatch):
    from tqdm.auto import tqdm

    monkeypatch.setattr(tqdm, "monitor_interval", 10)
    monkeypatch.setattr(sys, "platform", "emscripten")
    endless = failing(1, lambda: [number for number in itertools.count() if number < 0])
    comparison = compare({"endless": endless, "ada": "scarce"}, 2, on_error="skip", timeout=1)
    assert list(comparison) == [simulate("scarce", 2)]
    stopped = "Deal 1 on medium, move 3: endless was stopped: the game took more than 1 s."
    assert str(comparison.failures["endless"]) == stopped


@pytest.mark.parametrize(
    "setting", [{"on_error": "ignore"}, *({"timeout": t} for t in (0, "5", True, float("nan"))), {"rows": 2}]
)
def test_bad_settings_are_refused(setting):
    with pytest.raises(PyramidError, match=next(iter(setting))):
        compare(["random"], 1, **setting)


def test_every_built_in_has_its_name():
    exported = {name: getattr(strategies, name) for name in strategies.__all__}
    assert {name.replace("-", "_"): found for name, found in BUILT_IN.items()}.items() <= exported.items()
    assert len(BUILT_IN) == 15
    result = simulate("Best_tips", 3)
    assert (result, result.name) == (simulate(strategies.best_tips, 3), "best-tips")
    with pytest.raises(PyramidError, match=r"'scarse' is not a built-in strategy.* scarce"):
        simulate("scarse")


def test_short_games():
    result = simulate("random", 20, rows=4)
    assert result.winnable == 20
    assert result.game(7).deal == result.game(Deal.numbered(7, rows=4)).deal == Deal.numbered(7, rows=4)
    assert result.cards_cleared == pytest.approx(
        sum(10 - result.game(n).cards_left for n in result.deals) / 20
    )
    assert str(result).startswith("20 deals of 4 rows on medium")
    mixed = compare(["random"], [7, Deal.numbered(7, rows=4)])[0]
    assert [mixed.game(deal).deal.rows for deal in mixed.deals] == [7, 4]
    assert "7-in-4-rows" in mixed.to_csv()


@pytest.mark.slow
def test_a_ranking_of_many_shows_who_cannot_be_told_apart():
    players = {f"pupil {n}": careless(n % 10 / 30) for n in range(12)}
    comparison = compare(players, 80, rows=5)
    ranked = comparison.ranked()
    wins = [result.wins for result in ranked]
    assert wins == sorted((result.wins for result in comparison), reverse=True)
    assert ranked[players["pupil 3"]] == comparison["pupil 3"]
    for one in players:
        noise = [r.name for r in ranked if ranked.difference(one, r.name).verdict == "could be noise"]
        assert ranked.level_with(one) == [name for name in noise if name != one]
    assert "pupil 10" in ranked.level_with("pupil 0")
    assert "pupil 9" not in ranked.level_with("pupil 0")

    bars = ranked.plot(Figure().subplots()).patches
    colours = [bar.get_facecolor() for bar in bars]
    assert len(set(colours)) == 2
    for place in range(1, 12):
        if colours[place] == colours[place - 1]:
            assert ranked[place - 1].name in ranked.level_with(place)
    assert ranked._repr_html_().count("<tr>") == 13
    assert "Level with" in str(ranked)


def test_a_strategy_is_not_level_with_itself_however_it_is_named():
    comparison = compare({"a": "random", "b": "random"}, 3)
    assert comparison.level_with(-1) == comparison.level_with(1) == comparison.level_with("b") == ["a"]


def test_ranks_are_told_as_runs():
    among = [Ranking(rank, (), 0) for rank in (1, 2, 2, 4, 5, 6, 7)]
    assert level_ranks_text(Ranking(4, (0, 1, 2, 4, 6), 0), among) == "1–5, 7"
    assert level_ranks_text(Ranking(2, (2,), 0), among) == "2"
    assert level_ranks_text(Ranking(1, (), 0), among) == "none"


@pytest.mark.slow
def test_the_multiprocessing_backend_gives_the_same_games():
    lock = threading.Lock()
    with joblib.parallel_config(backend="multiprocessing", n_jobs=2):
        there = compare([careless(0.1), "scarce"], 45, workers=-1)
        with pytest.raises(PyramidError, match="cannot be sent"):
            simulate(lambda view: lock and view.legal_moves[0], 5)
    assert there == compare([careless(0.1), "scarce"], 45)


@pytest.mark.slow
def test_mixed_strategies_pass_mypy(tmp_path):
    program = """
from pyramid_widget import Move, compare, strategies
def mine(view: strategies.View) -> Move:
    return view.legal_moves[0]
players = {"a": strategies.random, "b": mine}
compare(players)
compare({"a": strategies.random, "b": mine, "c": strategies.coach, "d": "scarce"})
compare([strategies.random, mine, lambda view: view.legal_moves[-1]])
"""
    (tmp_path / "lesson.py").write_text(program)
    command = [sys.executable, "-m", "mypy", tmp_path / "lesson.py"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
