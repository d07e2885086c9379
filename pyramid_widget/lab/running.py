"""Playing many deals."""

import traceback
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from ..engine.errors import PyramidError, quote, true_or_false
from ..engine.game import Game
from ..engine.position import Position, Status
from ..engine.rules import Rules
from ..strategies import Strategy, StrategyError
from ..strategies.combining import checked, name_of
from ..strategies.playing import Fault, checked_seed, play_out
from .comparison import Comparison
from .result import Result
from .scoresheet import DealKey, Deals, Log, Played, Run, read_deals
from .spreading import count_workers, spread

_REOPEN = "\nThe error's .game stands at that position. To open it: import sys; Pyramid(sys.last_value.game)"


def simulate(
    strategy: Strategy,
    deals: Deals = 1000,
    rules: Rules | str = "medium",
    *,
    seed: int = 0,
    workers: int | None = None,
    progress: bool = True,
) -> Result:
    """Play deals 1 to `deals`, or any iterable of deals. An interrupt keeps the finished games.

    `seed` seeds `view.random`. `workers` spreads the run through joblib, with the same result.

    >>> simulate(lambda view: view.legal_moves[0], deals=20).games
    20
    """
    return Result(_run({name_of(strategy): strategy}, deals, rules, seed, workers, progress), 0)


def compare(
    strategies: Iterable[Strategy] | Mapping[str, Strategy],
    deals: Deals = 1000,
    rules: Rules | str = "medium",
    *,
    seed: int = 0,
    workers: int | None = None,
    progress: bool = True,
) -> Comparison:
    """Play the same deals with each strategy, as `simulate` does. The first is the baseline.

    Give a dict to choose the names.

    >>> from pyramid_widget import strategies
    >>> compare([strategies.random, strategies.scarce], deals=100).difference("scarce", "random").verdict
    'better'
    """
    named = _named(strategies)
    return Comparison(_run(named, deals, rules, seed, workers, progress), list(named.values()))


def _named(strategies: Iterable[Strategy] | Mapping[str, Strategy]) -> dict[str, Strategy]:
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
    named: dict[str, Strategy] = {}
    for name, strategy in pairs:
        unique, copy = name, 1
        while unique in named:
            unique = f"{name} ({(copy := copy + 1)})"
        named[unique] = strategy
    return named


class _Failure(NamedTuple):
    """A fault as a worker can send it back."""

    error: StrategyError
    trace: str


def _run(
    named: dict[str, Strategy],
    deals: Deals,
    rules: Rules | str,
    seed: int,
    workers: int | None,
    progress: bool,
) -> Run:
    strategies = [(name, checked(strategy)) for name, strategy in named.items()]
    rules, seed, workers = Rules.of(rules), checked_seed(seed), count_workers(workers)
    true_or_false(progress, "progress")
    keys, logs = read_deals(deals), [Log(name) for name in named]
    try:
        with closing(
            spread(partial(_play, strategies, rules, seed), keys, workers, "Playing", progress)
        ) as run:
            for games in run:
                if isinstance(games, _Failure):
                    if games.trace and not games.error.__cause__:  # it was lost on the way from a worker
                        games.error.add_note(games.trace)
                    raise games.error
                for log, game in zip(logs, games, strict=True):
                    log.add(game)
    except KeyboardInterrupt:
        if not logs[-1].won:
            raise
    finished = len(logs[-1].won)
    for log in logs:
        log.keep(finished)
    return Run(rules, keys[:finished], logs, len(keys), workers, progress)


def _play(
    strategies: Sequence[tuple[str, Strategy]], rules: Rules, seed: int, deal: DealKey
) -> list[Played] | _Failure:
    """A fault is returned and not raised, so that the one reported is the first, however the deals ran."""
    start, games = Position.start(deal, rules), []
    for name, strategy in strategies:
        try:
            end, choices = play_out(strategy, start, seed)
        except Fault as fault:
            error = fault.error(name, Game(deal, rules), _REOPEN)
            error.__cause__ = cause = fault.__cause__
            return _Failure(error, "".join(traceback.format_exception(cause)) if cause else "")
        games.append(Played(end.status is Status.WON, start.cards_left - end.cards_left, bytes(choices)))
    return games
