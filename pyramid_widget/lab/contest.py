"""Strategies that are to play the same deals, and what comes of each game."""

import pickle
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..engine.deals import Deal
from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..engine.rules import Rules
from ..extras import import_extra
from ..strategies import Strategy, StrategyError
from ..strategies.playing import Fault, checked, play_out
from .scoresheet import DealKey, Played, deal_of

_CANNOT_TRAVEL = (
    "cannot be sent to the workers ({}). It may use something that cannot be copied, such as a board or an "
    "open file. Take that out of it, or leave out workers= and timeout=."
)


@dataclass
class Failure:
    """A fault as a process can send it back. It is not raised, so that the first deal's is the one told."""

    name: str
    game: Game
    deed: str
    moves: tuple[Move, ...]
    trace: str = ""
    cause: BaseException | None = None

    def error(self, advice: str = "") -> StrategyError:
        error = Fault(self.deed, self.moves).error(self.name, self.game, advice)
        error.__cause__ = self.cause
        if self.trace and not self.cause:
            error.add_note(self.trace)
        return error

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"cause": None}  # it may hold anything, so only its trace travels


#: Each strategy's game on one deal.
Round = dict[str, Played | Failure]


class Contest:
    def __init__(self, strategies: Mapping[str, object], rules: Rules, rows: int, seed: int) -> None:
        self.rules, self.rows, self._seed = rules, rows, seed
        #: False for a strategy that has failed, and is given no more deals.
        self.playing = dict.fromkeys(strategies, True)
        self._strategies: dict[str, Strategy] = {}
        self._refusals: dict[str, str] = {}
        for name, strategy in strategies.items():
            try:
                self._strategies[name] = checked(strategy)
            except PyramidError as error:
                self._refusals[name] = f"cannot play. {error}"

    def play_all(self, key: DealKey) -> Round:
        deal = deal_of(key, self.rows)
        start = Position.start(deal, self.rules)
        return {name: self.play(name, deal, start) for name, playing in self.playing.items() if playing}

    def play(
        self, name: str, deal: Deal, start: Position, tell: Callable[[Move], None] | None = None
    ) -> Played | Failure:
        if name in self._refusals:
            return self.failure(name, deal, self._refusals[name], ())
        try:
            end, choices = play_out(self._strategies[name], start, self._seed, tell=tell)
        except Fault as fault:
            failure = self.failure(name, deal, fault.deed, fault.moves)
            if cause := fault.__cause__:
                failure.cause, failure.trace = cause, "".join(traceback.format_exception(cause))
            return failure
        return Played(end.status is Status.WON, start.cards_left - end.cards_left, bytes(choices))

    def failure(self, name: str, deal: Deal, deed: str, moves: Iterable[Move]) -> Failure:
        return Failure(name, Game(deal, self.rules), deed, tuple(moves))

    # Each strategy travels by itself, so that one which cannot is the only one to fail.

    def __getstate__(self) -> dict[str, Any]:
        wrap = import_extra(
            "joblib", extra="parallel", needed_by="workers="
        ).wrap_non_picklable_objects  # for a cell's functions
        packed, refusals = _each(lambda one: pickle.dumps(wrap(one, keep_wrapper=False)), self._strategies)
        return vars(self) | {"_strategies": packed, "_refusals": self._refusals | refusals}

    def __setstate__(self, state: dict[str, Any]) -> None:
        strategies, refusals = _each(pickle.loads, state["_strategies"])
        vars(self).update(state, _strategies=strategies, _refusals=state["_refusals"] | refusals)


def _each(convert: Callable[[Any], Any], named: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """Those that could be converted, and why the others could not."""
    converted, refusals = {}, {}
    for name, strategy in named.items():
        try:
            converted[name] = convert(strategy)
        except Exception as error:
            refusals[name] = _CANNOT_TRAVEL.format(error)
    return converted, refusals
