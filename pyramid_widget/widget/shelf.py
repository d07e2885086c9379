"""The games that a board has left, so that New and Restart destroy nothing."""

from collections import deque
from typing import NamedTuple

from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.moves import Move
from ..profile.record import Attempt, record_key

SIZE = 100


class _Entry(NamedTuple):
    game: Game
    attempt: Attempt
    #: A line that was restarted; None for the game as it stands.
    moves: tuple[Move, ...] | None = None


class Shelf:
    """The game on the table, and those left. Going back moves the present one to the far end."""

    def __init__(self, game: Game) -> None:
        self._entries: deque[_Entry] = deque(maxlen=SIZE)
        self._present = _Entry(game, Attempt(record_key(game.rules)))

    def __bool__(self) -> bool:
        return bool(self._entries)

    @property
    def attempt(self) -> Attempt:
        return self._present.attempt

    def swap(self, game: Game) -> None:
        """Another game is on the table."""
        left = self._present
        if game is left.game:
            return
        if kept := next((e for e in self._entries if e.game is game and e.moves is None), None):
            self._entries.remove(kept)
            self._entries.appendleft(left)
        else:
            self._entries.append(left)
        self._present = kept or _Entry(game, Attempt(record_key(game.rules)))

    def rewind(self, count: int) -> None:
        """Take the present game back to after `count` moves, and keep the line that it had."""
        game = self._present.game
        if count < len(game.moves):
            self._entries.append(self._present._replace(moves=game.moves))
            game.replay(game.moves[:count])

    def go_back(self) -> Game:
        """The game last left, or the game last restarted with its line played again."""
        if not self._entries:
            raise PyramidError("There is no previous game: this is the board's first.")
        entry = self._entries[-1]
        if entry.moves is not None:
            self._entries[-1] = entry._replace(moves=entry.game.moves)
            self._entries.rotate()
            entry.game.replay(entry.moves)
        return entry.game
