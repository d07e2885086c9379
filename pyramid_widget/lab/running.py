"""Playing many deals."""

import sys
from collections.abc import Iterable, Mapping
from contextlib import closing
from numbers import Real
from typing import Literal

from ..engine.errors import PyramidError, quote, true_or_false, whole_number
from ..engine.layout import FEWEST_ROWS, ROWS
from ..engine.rules import Rules
from ..strategies import Strategy
from ..strategies.combining import name_of
from ..strategies.playing import checked, checked_seed
from .comparison import Comparison
from .contest import Contest, Failure
from .result import Result
from .scoresheet import Deals, Log, Run, read_deals
from .workers import count_workers, spread, with_progress

_REOPEN = "\nThe error's .game stands at that position. To open it: import sys; Pyramid(sys.last_value.game)"
_MAX_TIMEOUT = 86_400


def simulate(
    strategy: Strategy | str,
    deals: Deals = 1000,
    rules: Rules | str = "medium",
    *,
    rows: int = ROWS,
    seed: int = 0,
    workers: int | None = None,
    progress: bool = True,
    timeout: float | None = None,
) -> Result:
    """Play deals 1 to `deals`, or any iterable of deals. An interrupt keeps the finished games.

    The strategy is a function, or a built-in's name. `rows` makes the numbered deals short ones.
    `seed` seeds `view.random`. `workers` spreads the run through joblib, with the same result.
    A game that takes more than `timeout` seconds is stopped, and is an error.

    >>> simulate(lambda view: view.legal_moves[0], deals=20).games
    20
    """
    return compare(
        [strategy], deals, rules, rows=rows, seed=seed, workers=workers, progress=progress, timeout=timeout
    )[0]


def compare(
    strategies: Iterable[Strategy | str] | Mapping[str, Strategy | str],
    deals: Deals = 1000,
    rules: Rules | str = "medium",
    *,
    rows: int = ROWS,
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
    named, skip = _named(strategies), on_error == "skip"
    if not skip:
        for strategy in named.values():
            checked(strategy)
    rows = whole_number(rows, "rows", FEWEST_ROWS, ROWS)
    contest = Contest(named, Rules.of(rules), rows, checked_seed(seed))
    workers, timeout = count_workers(workers), _checked_timeout(timeout)
    true_or_false(progress, "progress")
    keys = read_deals(deals, rows)
    if timeout is None:
        rounds = spread(contest.play_all, keys, workers, "Playing", progress)
    else:
        from .timeouts import timed_rounds  # late: Pyodide has no processes

        rounds = with_progress(timed_rounds(contest, keys, workers, timeout), "Playing", len(keys), progress)

    logs, failures, finished = {name: Log(name) for name in named}, {}, 0
    try:
        with closing(rounds):
            for games in rounds:
                for name in list(logs):
                    if not isinstance(game := games[name], Failure):
                        logs[name].add(game)
                    elif skip:
                        failures[name], contest.playing[name] = game.error(), False
                        del logs[name]
                    else:
                        raise game.error(_REOPEN)
                finished += 1
                if not logs:
                    break
    except KeyboardInterrupt:
        if not finished:
            raise
    for log in logs.values():
        log.keep(finished)
    planned = len(keys) if logs else finished
    run = Run(contest.rules, keys[:finished], list(logs.values()), planned, workers, progress, rows=rows)
    in_order = {name: failures[name] for name in named if name in failures}
    return Comparison(run, [checked(named[name]) for name in logs], in_order)


def _named(strategies: Iterable[Strategy | str] | Mapping[str, Strategy | str]) -> dict[str, Strategy | str]:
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
        unique, copy = name, 1
        while unique in named:
            unique = f"{name} ({(copy := copy + 1)})"
        named[unique] = strategy
    return named


def _checked_timeout(timeout: float | None) -> float | None:
    if timeout is None:
        return None
    if not isinstance(timeout, Real) or isinstance(timeout, bool) or not 0 < float(timeout) <= _MAX_TIMEOUT:
        raise PyramidError(
            f"timeout is the seconds that a game may take, above 0 and at most {_MAX_TIMEOUT:,}, "
            f"not {quote(timeout)}. Leave it out for no limit."
        )
    if sys.platform == "emscripten":
        print("Note: Python in the browser has no processes, so timeout cannot stop a strategy.")
        return None
    return float(timeout)
