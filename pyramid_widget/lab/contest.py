"""Strategies that are to play the same deals, and what comes of each game."""

import pickle
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..engine.rules import Rules
from ..strategies import Strategy, StrategyError
from ..strategies.referee import Misplay, checked_strategy, play_out, strategy_error
from ..strategies.time_limit import TimeIsUp, call_within
from .deal_keys import DealKey, game_from, start_of
from .scoresheet import FinishedGame
from .workers import import_joblib

TOO_SLOW = "was stopped: the game took more than {:g} s."
_CANNOT_BE_SENT = (
    "cannot be sent to the workers ({}). It may use something that cannot be copied, such as a board or an "
    "open file. Take that out of it, or leave out workers= and timeout=."
)


@dataclass
class FailedGame:
    """A game in which a strategy went wrong.

    It is returned and not raised, so that the earliest deal's failure is reported, whichever worker is first.
    """

    name: str
    problem: str
    start: Game
    moves: tuple[Move, ...] = ()
    #: What the strategy raised, if anything, and the lines of the user's code that led to that.
    cause: BaseException | None = None
    lines: str = ""

    def error(self, advice: str = "") -> StrategyError:
        """Return the error that tells of this failure."""
        error = strategy_error(self.name, self.problem + advice, self.start, self.moves, self.lines)
        error.__cause__ = self.cause
        if self.lines and not self.cause:
            error.add_note(self.lines)
        return error

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"cause": None}  # it may hold anything, so a worker sends back only its lines


#: Each strategy's game on one deal, by the strategy's name.
Round = dict[str, FinishedGame | FailedGame]


class Contest:
    """Named strategies and the rules that they play by. It can be sent to another process."""

    def __init__(self, strategies: Mapping[str, object], rules: Rules, rows: int, seed: int) -> None:
        self.rules = rules
        self.rows = rows
        #: The names of the strategies that have not been dropped.
        self.players = tuple(strategies)
        self._seed = seed
        self._strategies: dict[str, Strategy] = {}
        #: Why a strategy cannot play at all, by its name.
        self._problems: dict[str, str] = {}
        for name, strategy in strategies.items():
            try:
                self._strategies[name] = checked_strategy(strategy)
            except PyramidError as error:
                self._problems[name] = f"cannot play. {error}"

    def drop(self, name: str) -> None:
        """Give a strategy no more deals."""
        self.players = tuple(player for player in self.players if player != name)

    def play_round(self, key: DealKey) -> Round:
        """Play one deal with every strategy that is not dropped, and return the games by strategy name."""
        start = start_of(key, self.rules, self.rows)
        return {name: self.play(name, key, start) for name in self.players}

    def play_timed_round(self, seconds: float, key: DealKey) -> Round:
        """Play a round in this process, and fail any game that takes more than so many seconds."""
        start = start_of(key, self.rules, self.rows)
        games: Round = {}
        for name in self.players:
            moves: list[Move] = []
            try:
                games[name] = call_within(seconds, partial(self.play, name, key, start, moves.append))
            except TimeIsUp as late:
                game = game_from(key, self.rules, self.rows)
                games[name] = FailedGame(name, TOO_SLOW.format(seconds), game, tuple(moves), lines=late.lines)
        return games

    def play(
        self, name: str, key: DealKey, start: Position, on_move: Callable[[Move], None] | None = None
    ) -> FinishedGame | FailedGame:
        """Play a deal from its first position, `start`, with one strategy, and return how the game went."""
        if name in self._problems:
            return FailedGame(name, self._problems[name], game_from(key, self.rules, self.rows))
        began = time.perf_counter()
        try:
            end, choices, move_count = play_out(self._strategies[name], start, self._seed, on_move=on_move)
        except Misplay as misplay:
            game = game_from(key, self.rules, self.rows)
            return FailedGame(name, misplay.problem, game, misplay.moves, misplay.__cause__, misplay.lines)
        seconds = time.perf_counter() - began
        cleared = start.cards_left - end.cards_left
        return FinishedGame(end.status is Status.WON, cleared, bytes(choices), move_count, seconds)

    # Each strategy is pickled by itself, so that one which cannot be is the only one to fail.

    def __getstate__(self) -> dict[str, Any]:
        joblib = import_joblib()
        pickled = {}
        problems = dict(self._problems)
        for name, strategy in self._strategies.items():
            try:
                # pickle alone cannot send a function that was written in a cell.
                pickled[name] = pickle.dumps(joblib.wrap_non_picklable_objects(strategy, keep_wrapper=False))
            except Exception as error:
                problems[name] = _CANNOT_BE_SENT.format(error)
        return vars(self) | {"_strategies": pickled, "_problems": problems}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._strategies = {}
        for name, pickled in state["_strategies"].items():
            try:
                self._strategies[name] = pickle.loads(pickled)
            except Exception as error:
                self._problems[name] = _CANNOT_BE_SENT.format(error)
