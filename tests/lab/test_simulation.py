import itertools
import random
import sys
import threading

import joblib
import pytest
from distributed import Client, LocalCluster

from pyramid_widget import Deal, Game, PyramidError, compare, simulate, solver, strategies
from pyramid_widget.lab import deal_keys, run
from pyramid_widget.strategies import StrategyError
from tests.helpers import read_table


def from_a_cell(source):
    """A function as a notebook makes it: in __main__, where no worker can import it from."""
    names = {"__name__": "__main__"}
    exec(source, names)
    return names["mine"]


def stopping_at(deal):
    """A strategy during which the user interrupts."""
    pyramid = Deal.numbered(deal).pyramid

    def stopped(view):
        if view.pyramid == pyramid:
            raise KeyboardInterrupt
        return view.legal_moves[0]

    return stopped


def first(view):
    return view.legal_moves[0]


MINE = from_a_cell("def mine(view): return view.random.choice(view.removals or view.legal_moves)")
FRAGILE = from_a_cell("def mine(view): return view.legal_moves[0] if view.cards_left > 1 else {}['oops']")


def test_a_result_counts_what_playing_by_hand_gives():
    games = [Game(deal) for deal in range(1, 41)]
    for game in games:
        while game.legal_moves:
            game.play(game.legal_moves[0])
    result = simulate(first, 40)
    assert result.won == [game.deal.number for game in games if game.status == "won"]
    assert sorted(result.won + result.lost) == list(result.deals) == list(range(1, 41))
    assert (result.wins, result.games) == (len(result.won), 40)
    assert result.cards_cleared == pytest.approx(sum(28 - game.cards_left for game in games) / 40)
    assert [result.game(deal).to_json() for deal in result.deals] == [game.to_json() for game in games]


def test_deals_come_in_any_form():
    typed = Deal.parse(str(Deal.numbered(9)))
    result = simulate(strategies.random, iter([3, "5", Deal.numbered(7), str(typed)]))
    assert result.deals == (3, 5, 7, typed)
    assert result.game(typed).moves == simulate(strategies.random, [9]).game(9).moves
    assert simulate(first, range(1, 6)) == simulate(first, [1, 2, 3, 4, 5]) == simulate(first, 5)


def test_the_seed_decides_the_random_choices():
    assert simulate(MINE, 10, seed=1) == simulate(MINE, 10, seed=1) != simulate(MINE, 10, seed=2)


def test_a_game_reopens_as_played_though_the_strategy_cannot_repeat_it():
    chance, played = random.Random(1), []

    def fickle(view):
        played.append(chance.choice(view.legal_moves))
        return played[-1]

    result = simulate(fickle, [7])
    assert list(result.game(7).moves) == played


def test_a_comparison_holds_each_strategys_result():
    comparison = compare([strategies.random, strategies.best_tips, first], 40)
    assert list(comparison) == [simulate(s, 40) for s in (strategies.random, strategies.best_tips, first)]
    assert comparison[1] == comparison["best_tips"] == comparison[strategies.best_tips] != comparison[0]
    only = comparison.find(won_by="best-tips", lost_by=strategies.random)
    assert only == sorted(set(comparison[1].won) - set(comparison[0].won))
    assert comparison.difference(1).gained == comparison.difference(0, 1).lost == len(only) > 0


def test_strategies_of_one_name_are_told_apart():
    comparison = compare([lambda view: view.legal_moves[0], lambda view: view.legal_moves[-1]], 1)
    assert [result.name for result in comparison] == ["lambda", "lambda (2)"]


def test_the_ceiling_is_solved_late_and_once(monkeypatch):
    solved, solve = [], solver.solve
    monkeypatch.setattr(run, "solve", lambda position: solved.append(position) or solve(position))
    run._solved_deals.cache_clear()
    comparison = compare([strategies.random, strategies.scarce], 40)
    repr(comparison), comparison[0].interval, comparison.difference(1), comparison.to_csv()
    assert not solved
    winnable = [row["medium"] for row in read_table("deals.tsv")[:40]].count("1")
    assert [result.winnable_share for result in comparison] == [r.wins / winnable for r in comparison]
    assert comparison.winnable == simulate(strategies.random, 40).winnable == winnable
    assert len(solved) == len(set(solved)) < 40


def test_an_interrupt_keeps_the_deals_that_every_strategy_finished():
    comparison = compare([strategies.random, stopping_at(13)], 50)
    assert comparison == compare([strategies.random, first], 12)
    assert comparison.interrupted
    assert "Interrupted after 12 of 50 deals" in str(comparison)
    assert "interrupted" in repr(comparison[0])


def test_an_interrupt_with_nothing_to_keep_is_passed_on():
    with pytest.raises(KeyboardInterrupt):
        simulate(stopping_at(1), 5)


@pytest.mark.slow
def test_a_fault_is_the_same_on_workers_and_reopens():
    errors = []
    for workers in (1, 2):
        with pytest.raises(StrategyError, match="mine raised KeyError: 'oops'") as caught:
            simulate(FRAGILE, 60, workers=workers)
        errors.append(caught.value)
    here, there = errors
    assert str(here) == str(there)
    assert str(here).startswith(f"{here.game.title} on medium, move {len(here.game.moves) + 1}:")
    assert (there.game.cards_left, there.game.moves) == (1, here.game.moves)
    assert isinstance(here.__cause__, KeyError)
    assert "in mine" in there.__notes__[0]


@pytest.mark.parametrize("rules", ["unlimited", "relaxed"])
def test_a_circle_reopens_where_it_began(rules):
    def only_kings(view):
        return next((move for move in view.removals if move.kind == "king"), view.legal_moves[-1])

    with pytest.raises(StrategyError, match=rf"Deal 1 on {rules}, move \d+: .* circles") as caught:
        simulate(only_kings, 5, rules)
    assert caught.value.game.moves[-1].kind == "king"


@pytest.mark.slow
def test_workers_give_the_same_games():
    players = [MINE, strategies.best_tips]
    here, there = compare(players, 45, seed=5), compare(players, 45, seed=5, workers=2)
    assert here == there
    run._solved_deals.cache_clear()
    on_workers = str(there)
    run._solved_deals.cache_clear()
    assert on_workers == str(here)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_games():
    expected, tasks = simulate(MINE, 45), [0]
    local = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with local, Client(local) as client, joblib.parallel_config(backend="dask"):
        for workers in (None, -1):
            assert simulate(MINE, 45, workers=workers) == expected
            tasks.append(sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()))
    assert tasks[0] < tasks[1] < tasks[2]


@pytest.mark.slow
def test_a_strategy_that_cannot_travel_is_explained():
    lock = threading.Lock()
    with pytest.raises(PyramidError, match="cannot be sent to the workers"):
        simulate(lambda view: lock and view.legal_moves[0], 5, workers=2)


def test_in_the_browser_workers_fall_back_to_one(monkeypatch, capsys):
    from tqdm.auto import tqdm

    expected = simulate(first, 5)
    monkeypatch.setattr(tqdm, "monitor_interval", 10)
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setitem(sys.modules, "joblib", None)
    assert simulate(first, 5, workers=4) == expected
    assert "one worker" in capsys.readouterr().out
    assert tqdm.monitor_interval == 0


@pytest.mark.parametrize("progress", [True, False])
def test_the_progress_bar(monkeypatch, capsys, progress):
    monkeypatch.setattr("pyramid_widget.progress_bar._SECONDS_BEFORE_THE_BAR", 0)
    simulate(first, 17, progress=progress)
    assert ("/17" in capsys.readouterr().err) == progress


def test_endless_deals_are_refused(monkeypatch):
    monkeypatch.setattr(deal_keys, "_MAX_LISTED", 100)
    with pytest.raises(PyramidError, match="more than 100 deals"):
        simulate(first, itertools.count(1))


@pytest.mark.parametrize(
    ("setting", "values", "words"),
    [
        ("deals", [0, -1, 2.5, True, None, "1000", [], range(0), range(5), [1, None], [1, 2**60]], "deal"),
        ("rules", ["tough", 7], "rule set"),
        ("seed", [-1, "x", None], "seed"),
        ("workers", [0, -2, 1.0, True, "2"], "workers"),
        ("progress", ["no"], "progress"),
    ],
)
def test_bad_settings_are_refused_before_any_game(setting, values, words):
    for value in values:
        with pytest.raises(PyramidError, match=words):
            simulate(stopping_at(1), **{setting: value})


@pytest.mark.parametrize("players", [[], first, "random", [first, None], None])
def test_compare_wants_a_list_of_strategies(players):
    with pytest.raises(PyramidError, match="strateg"):
        compare(players, 1)


def test_asking_for_what_was_not_played():
    comparison = compare([first, strategies.kings], 3)
    with pytest.raises(PyramidError, match="Deal 4 was not played"):
        comparison[0].game(4)
    for stranger in ("reveal", 2, strategies.reveal, None):
        with pytest.raises(PyramidError, match="Choose 'first' or 'kings'"):
            comparison[stranger]
