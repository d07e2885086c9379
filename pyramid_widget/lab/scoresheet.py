"""One strategy's games, in a few dozen bytes each."""

from array import array
from dataclasses import dataclass, field
from typing import NamedTuple


class FinishedGame(NamedTuple):
    """A game that a strategy played to its end. `choices` are its moves, as `play_out` gives them."""

    won: bool
    cleared: int
    choices: bytes
    move_count: int
    seconds: float


@dataclass
class Scoresheet:
    """One strategy's games. It keeps the moves, so a game reopens as played even if the strategy changes."""

    name: str = field(compare=False)
    #: A byte for each game: 1 if it was won, and how many of the pyramid's cards it cleared.
    won: bytearray = field(default_factory=bytearray)
    cleared: bytearray = field(default_factory=bytearray)
    #: How many moves each game had, and how long it took. Equal sheets need not have been as quick.
    move_counts: "array[int]" = field(default_factory=lambda: array("I"))
    seconds: "array[float]" = field(default_factory=lambda: array("d"), compare=False)
    #: The choices of all games, end to end. Those of game n lie from `_offsets[n]` to `_offsets[n + 1]`.
    _choices: bytearray = field(default_factory=bytearray)
    _offsets: "array[int]" = field(default_factory=lambda: array("Q", [0]))

    @property
    def wins(self) -> int:
        """How many games were won."""
        return self.won.count(True)

    def add(self, game: FinishedGame) -> None:
        """Add a game at the end."""
        self._choices += game.choices
        self._offsets.append(len(self._choices))
        self.cleared.append(game.cleared)
        self.move_counts.append(game.move_count)
        self.seconds.append(round(game.seconds, 6))
        self.won.append(game.won)

    def keep_first(self, count: int) -> None:
        """Drop all but the first `count` games. That includes any that an interrupt left half added."""
        del self.won[count:]
        del self.cleared[count:]
        del self.move_counts[count:]
        del self.seconds[count:]
        del self._offsets[count + 1 :]
        del self._choices[self._offsets[-1] :]

    def choices(self, index: int) -> bytearray:
        """Return the choices that were made in one game."""
        return self._choices[self._offsets[index] : self._offsets[index + 1]]
