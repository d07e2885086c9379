"""Games that were played, as a profile or a board lists them."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import cached_property

from ..drawing.markup import html_table, paragraph
from ..engine.errors import counted
from ..engine.game import Game
from .attempts import Attempt
from .record import honest

_SHOWN = 20
#: Makes a game anew. A Game is large, so long lists hold these instead.
Loader = Callable[[], Game]


class Entry:
    """A game, when it was played, and whether with help."""

    def __init__(self, attempt: Attempt, load: Loader) -> None:
        self._attempt, self._load = attempt, load

    @cached_property
    def game(self) -> Game:
        """A Game of its own: to play in it changes nothing in the profile, unless it is on a board."""
        return self._load()

    @property
    def started(self) -> datetime:
        return local_time(self._attempt.started / 1e6)

    @property
    def updated(self) -> datetime:
        """The time of its last move."""
        return local_time(self._attempt.updated / 1e6)

    @property
    def helped(self) -> bool:
        return self._attempt.helped

    @property
    def result(self) -> str:
        """One of "won", "lost" and "unfinished"."""
        attempt = self._attempt
        return "unfinished" if not attempt.ended else "lost" if attempt.won_in is None else "won"

    def _cells(self) -> tuple[object, ...]:
        attempt, when = self._attempt, f"{self.started:%Y-%m-%d %H:%M}"
        how = "with help" if self.helped else "alone"
        return when, self.game.title, attempt.rules, self.result, attempt.length, attempt.score, how

    def __repr__(self) -> str:
        return f"<Entry: {self.started:%Y-%m-%d}, {self.game.title.lower()}, {self.result}>"

    def _repr_html_(self) -> str:
        return Entries([self])._repr_html_() + str(self.game.svg())


class Entries(list[Entry]):
    """Games, oldest first."""

    @classmethod
    def of(cls, attempts: Mapping[Attempt, Loader]) -> "Entries":
        """The attempts in which a move was played."""
        loaders = {attempt.part: load for attempt, load in attempts.items()}
        return cls(Entry(a, loaders[a.part]) for a in honest(attempts) if a.moved or a.length)

    def __repr__(self) -> str:
        return f"<Entries: {counted(len(self), 'game')}>"

    def _repr_html_(self) -> str:
        if not self:
            return paragraph("No game is stored yet.")
        header = ("Started", "Game", "Rules", "Result", "Moves", "Score", "Played")
        lead = paragraph(f"The last {_SHOWN} of {len(self):,} games.") if len(self) > _SHOWN else ""
        return lead + html_table(header, [entry._cells() for entry in self[-_SHOWN:]])


def local_time(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC).astimezone()
