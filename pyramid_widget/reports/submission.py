"""One file that was handed in, as it was read."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from ..engine.errors import PyramidError
from ..engine.game import Game
from ..profile.database import read_copy
from ..profile.played import PlayedGame
from ..profile.player import player_in
from ..profile.rows import Rows
from ..profile.stored import stored_games
from .found_files import FileKind, FoundFile


@dataclass(frozen=True, eq=False)
class Submission:
    """A profile's rows, or a saved game, or the reason why the file could not be read."""

    path: PurePosixPath
    rows: Rows | None = None
    #: The player's name, if the profile holds one.
    player: str | None = None
    game: PlayedGame | None = None
    problem: str = ""
    #: It is so even of a saved game that is damaged.
    is_saved_game: bool = False

    @cached_property
    def work_ids(self) -> frozenset[str]:
        """The random ids in a profile. Only a copy or a merge gives another profile the same."""
        if self.rows is None:
            return frozenset()
        ids = set()
        for row in self.rows.all_rows():
            if row.kind == "game":
                ids.add(row.name)
            elif row.kind in ("exercise", "tried"):
                ids.add(row.part)
            elif row.kind == "player":  # all that there is, if no work was done
                ids.add(f"{row.value} {row.at}")
        return frozenset(ids)

    @cached_property
    def _attempts(self) -> dict[str, set[str]]:
        """The random ids of the attempts at each deal and each exercise."""
        attempts: dict[str, set[str]] = {}
        if self.rows is None:
            return attempts
        for game in stored_games(self.rows):
            if game.deal and game.has_own_move:
                attempts.setdefault(game.deal, set()).add(game.id)
        for row in self.rows.rows("exercise"):
            attempts.setdefault(self.rows.value(row)["id"], set()).add(row.part)
        for row in self.rows.rows("tried"):  # how older formats hold an answer
            attempts.setdefault(row.name, set()).add(row.part)
        return attempts

    def repeats_work_of(self, other: "Submission") -> bool:
        """Return whether each has its own attempts at one deal or exercise, as two pupils of a class do."""
        in_both = self._attempts.keys() & other._attempts.keys()
        return any(self._attempts[task].isdisjoint(other._attempts[task]) for task in in_both)

    def shares_work_with(self, other: "Submission") -> bool:
        """Return whether both are profiles, and hold one and the same game or answer."""
        return not self.work_ids.isdisjoint(other.work_ids)


def read_submission(file: FoundFile) -> Submission:
    """Return what a file holds. A bad file raises nothing: it gets a `problem`."""
    if file.kind is FileKind.UNREADABLE:
        return Submission(file.path, problem=file.problem)
    try:
        if file.kind is FileKind.PROFILE:
            rows = read_copy(file.data, str(file.path))
            return Submission(file.path, rows, player_in(rows))
        microseconds = max(int(file.modified * 10**6), 1)
        game = PlayedGame.from_game(Game.from_json(file.data), microseconds)
        return Submission(file.path, game=game, is_saved_game=True)
    except PyramidError as error:
        return Submission(file.path, problem=str(error), is_saved_game=file.kind is FileKind.SAVED_GAME)
