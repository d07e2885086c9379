"""Simulations: one strategy or several, played on many deals."""

import sys
from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from functools import partial
from typing import Literal

from ..engine.errors import PyramidError, quote, true_or_false, whole_number
from ..engine.layout import FEWEST_ROWS, ROWS
from ..engine.position import Position
from ..engine.rules import Rules
from ..solver.levels import checked_level
from ..strategies import Strategy, StrategyError
from ..strategies.functions import name_of
from ..strategies.referee import checked_seed, checked_strategy
from ..strategies.time_limit import checked_timeout
from .chosen_deals import chosen_deals
from .comparison import Comparison
from .contest import Contest, Round
from .deal_keys import Deals, is_count, read_deals
from .result import Result
from .run import Run
from .scoresheet import FinishedGame, Scoresheet
from .workers import count_workers, map_deals, with_progress

Strategies = Iterable[Strategy | str] | Mapping[str, Strategy | str]

_HOW_TO_REOPEN = (
    "\nThe error's .game stands at that position. To open it: import sys; Pyramid(sys.last_value.game)"
)


def simulate(
    strategy: Strategy | str,
    deals: Deals = 1000,
    rules: Rules | str | None = None,
    *,
    rows: int = ROWS,
    level: int | None = None,
    winnable: bool = False,
    seed: int = 0,
    workers: int | None = None,
    progress: bool = True,
    timeout: float | None = None,
) -> Result:
    """Measure a strategy on deals 1 to `deals`, or on any iterable of deals and positions.

    An interrupt keeps the finished games.

    The strategy is a function, or a built-in's name. With no `rules`, they are the positions' or "medium".
    `rows` makes the numbered deals short ones. With a `level`, or `winnable=True`, only such deals are
    played: so many of them, or those that are in the list.

    `seed` seeds `view.random`. `workers` spreads the run through joblib, with the same result.
    A game that takes more than `timeout` seconds is stopped, and is an error.

    >>> simulate(lambda view: view.legal_moves[0], deals=20).games
    20
    """
    comparison = compare(
        [strategy],
        deals,
        rules,
        rows=rows,
        level=level,
        winnable=winnable,
        seed=seed,
        workers=workers,
        progress=progress,
        timeout=timeout,
    )
    return comparison[0]


def compare(
    strategies: Strategies,
    deals: Deals = 1000,
    rules: Rules | str | None = None,
    *,
    rows: int = ROWS,
    level: int | None = None,
    winnable: bool = False,
    seed: int = 0,
    workers: int | None = None,
    progress: bool = True,
    timeout: float | None = None,
    on_error: Literal["raise", "skip"] = "raise",
) -> Comparison:
    """Play the same deals with each strategy, as `simulate` does. The first is the baseline.

    Give a dict to choose the names. With `on_error="skip"`, a strategy that fails goes into `failures`,
    and the others finish.

    >>> from pyramid_widget import strategies
    >>> compare([strategies.random, strategies.scarce], deals=100).difference("scarce", "random").verdict
    'better'
    """
    if on_error not in ("raise", "skip"):
        raise PyramidError(f'on_error must be "raise" or "skip", not {quote(on_error)}.')
    named = _by_unique_name(strategies)
    if on_error == "raise":
        for strategy in named.values():
            checked_strategy(strategy)
    rows = whole_number(rows, "rows", FEWEST_ROWS, ROWS)
    seed = checked_seed(seed)
    workers = count_workers(workers)
    timeout = checked_timeout(timeout, "a game")
    true_or_false(progress, "progress")
    level = None if level is None else checked_level(level)
    true_or_false(winnable, "winnable")
    keys, rules = read_deals(deals, rules, rows)
    noun = "position" if isinstance(keys[0], Position) else "deal"
    if level or winnable:
        keys = chosen_deals(keys, rules, rows, level, is_count=is_count(deals), progress=progress)
        noun = f"winnable {noun}"

    contest = Contest(named, rules, rows, seed)
    if timeout is None:
        rounds = map_deals(contest.play_round, keys, workers)
    elif sys.platform == "emscripten":
        rounds = map_deals(partial(contest.play_timed_round, timeout), keys, workers)
    else:
        from .timeouts import timed_rounds  # late: Pyodide has no processes

        rounds = timed_rounds(contest, keys, workers, timeout)
    rounds = with_progress(rounds, "Playing", len(keys), progress)
    sheets, failures, finished = _record_rounds(contest, rounds, skip_failures=on_error == "skip")

    planned = len(keys) if sheets else finished  # a run in which all failed was not interrupted
    run = Run(rules, rows, keys[:finished], sheets, planned, workers, progress, level, noun)
    survivors = [checked_strategy(named[sheet.name]) for sheet in sheets]
    return Comparison(run, survivors, {name: failures[name] for name in named if name in failures})


def _record_rounds(
    contest: Contest, rounds: Generator[Round, None, None], *, skip_failures: bool
) -> tuple[list[Scoresheet], dict[str, StrategyError], int]:
    """Play the rounds. Return the scoresheets, the errors of those that failed, and the number of rounds."""
    sheets = {name: Scoresheet(name) for name in contest.players}
    failures = {}
    finished = 0
    try:
        with closing(rounds):
            for games in rounds:
                for name in list(sheets):
                    game = games[name]
                    if isinstance(game, FinishedGame):
                        sheets[name].add(game)
                    elif skip_failures:
                        failures[name] = game.error()
                        contest.drop(name)
                        del sheets[name]
                    else:
                        raise game.error(advice=_HOW_TO_REOPEN)
                finished += 1
                if not sheets:
                    break
    except KeyboardInterrupt:
        if not finished:
            raise
    for sheet in sheets.values():
        sheet.keep_first(finished)
    return list(sheets.values()), failures, finished


def _by_unique_name(strategies: Strategies) -> dict[str, Strategy | str]:
    """Return the strategies by name. A name that is taken gets a number, as in "lambda (2)"."""
    pairs = []
    if isinstance(strategies, Mapping):
        pairs = [(str(name), strategy) for name, strategy in strategies.items()]
    elif isinstance(strategies, Iterable) and not isinstance(strategies, str):
        pairs = [(name_of(strategy), strategy) for strategy in strategies]
    if not pairs:
        raise PyramidError(
            f"compare takes a list of strategies, not {quote(strategies)}: "
            "compare([strategies.random, strategies.scarce])."
        )
    named: dict[str, Strategy | str] = {}
    for name, strategy in pairs:
        unique = name
        number = 1
        while unique in named:
            number += 1
            unique = f"{name} ({number})"
        named[unique] = strategy
    return named
