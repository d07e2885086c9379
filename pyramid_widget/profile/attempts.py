"""Attempts at a deal, and how the moves of a game are divided among them."""

import os
import time
from dataclasses import dataclass, field, replace

from ..engine.errors import whole_number
from ..engine.game import Game
from ..engine.layout import ROWS
from ..engine.moves import Move
from ..engine.position import Status
from ..engine.rules import Rules

_last_time = 0


def now() -> int:
    """Microseconds since 1970, and never the same twice: a browser's clock is coarse."""
    global _last_time
    _last_time = max(_last_time + 1, time.time_ns() // 1000)
    return _last_time


def new_id() -> str:
    return os.urandom(8).hex()


def record_key(rules: Rules | str, rows: int = ROWS) -> str:
    """A preset's name, or the settings of any other rule set; then the size of a short game."""
    rules, rows = Rules.of(rules), whole_number(rows, "The number of rows", 1, ROWS)
    name = repr(rules) if rules.name == "custom" else rules.name
    return name if rows == ROWS else f"{name}, {rows} rows"


@dataclass(eq=False)
class Attempt:
    """One try at a game, as the record sees it. Once ended it stays as it is."""

    rules: str
    #: The deal's ranks, since suits never matter; empty for a set position.
    deal: str
    id: str = field(default_factory=new_id)
    #: Each board that plays on in a stored attempt writes a part of its own, so none overwrites another.
    part: str = field(default_factory=new_id)
    #: The part that this one played on from, and when that was last updated.
    follows: str = ""
    #: When the player first moved, had help or saw moves played; 0 until then.
    started: int = 0
    updated: int = 0
    #: Whether the player has moved in it, which is not so of a game that came with its moves.
    moved: bool = False
    helped: bool = False
    ended: bool = False
    won_in: int | None = None
    length: int = 0
    score: int = 0

    @classmethod
    def at(cls, game: Game) -> "Attempt":
        deal = game.deal
        if deal is None:
            return cls(record_key(game.rules), "")
        return cls(record_key(game.rules, deal.rows), "".join(card[0] for card in deal.cards))

    @property
    def stamp(self) -> str:
        return f"{self.part} {self.updated}"

    def goes_on_from(self, other: "Attempt") -> bool:
        """Whether this is that attempt, as it was or as it has been played on."""
        return self.part == other.part or self.follows == other.stamp


class Sitting:
    """A game as it is being played, and the attempt that its moves belong to.

    `attempt` is a stored one to play on in. A restart, or a change after the end, begins another.
    """

    def __init__(self, game: Game, attempt: Attempt | None = None) -> None:
        self.game, self.attempt = game, attempt or Attempt.at(game)
        #: The moves as last seen, and a line that the player may look along without starting an attempt.
        self._seen = self._known = game.moves
        self._borrowed = attempt is not None
        #: Whether the attempt has changed since a profile last took it.
        self.unsaved = attempt is None
        if attempt is None and game.moves:
            self._update(start=True)
            self.attempt.helped = True  # nobody saw who played them

    def follow(self) -> None:
        """Take note of the game's moves."""
        before, moves = self._seen, self.game.moves
        if moves == before:
            return
        restarted = not moves and len(before) > 1
        if restarted or self.attempt.ended:
            self.begin_again(before if moves else ())
        self._seen = moves
        playing = bool(self.attempt.started) or moves != self._known[: len(moves)]
        self._update(start=playing)
        if playing:
            self.attempt.moved = True
            self.attempt.helped |= moves[: len(before)] != before

    def help(self) -> None:
        if not self.attempt.ended and not (self.attempt.helped and self.attempt.started):
            self._update(start=True)
            self.attempt.helped = True

    def begin_again(self, known: tuple[Move, ...]) -> None:
        """Leave the attempt as it stands. The next one starts with a move that is not in `known`."""
        helped = bool(self.attempt.started) or self.attempt.helped
        self.attempt = replace(Attempt.at(self.game), helped=helped)
        self._known, self._borrowed, self.unsaved = known, False, True

    def return_to(self, attempt: Attempt, moves: tuple[Move, ...]) -> None:
        """Put an earlier attempt's moves back in the game."""
        self.attempt, self._borrowed = attempt, True
        self._seen = self._known = moves
        self.game.replay(moves)

    def _update(self, *, start: bool) -> None:
        attempt, game = self.attempt, self.game
        if self._borrowed:
            attempt.follows, attempt.part, self._borrowed = attempt.stamp, new_id(), False
        attempt.updated, attempt.length, attempt.score = now(), len(game.moves), game.score
        if start:
            attempt.started = attempt.started or attempt.updated
            attempt.ended = game.status is not Status.PLAYING
            attempt.won_in = attempt.length if game.status is Status.WON else None
        self.unsaved = True
