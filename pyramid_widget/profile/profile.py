"""A player's profile."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from ..drawing.markup import paragraph
from ..engine.errors import PyramidError, counted
from ..engine.files import FilePath, file_path
from ..language import _
from .database import not_a_profile, write_copy
from .merging import merge_copy, merge_other
from .played import PlayedGames, played_games
from .player import checked_name, player_in
from .record import Record
from .store import Store

if TYPE_CHECKING:
    from ..lessons.marking import Progress


class Profile:
    """One file that keeps a player's games, progress and options. It is made if it is not there.

    Boards and tutorials that are given it write to it as things happen.
    """

    def __init__(self, path: FilePath) -> None:
        file = file_path(path).resolve()
        # The rest of the package reads and writes the profile through this.
        self.store = Store(file)
        if self.store.is_new:
            if not file.parent.is_dir():
                raise PyramidError(f"Cannot make {path}: there is no such folder. Check the path.")
            self.store.save()

    @property
    def player(self) -> str | None:
        """The player's name, or None if none is set. The gradebook lists a pupil under it."""
        return player_in(self.store)

    @player.setter
    def player(self, name: str | None) -> None:
        self.store.put("player", "", "" if name is None else checked_name(name))

    @property
    def games(self) -> PlayedGames:
        """Every game in which the player has moved, oldest first."""
        return played_games(self.store)

    @property
    def record(self) -> Record:
        """Games played and won, by rule set: `profile.record["medium"].alone.won`."""
        return Record(self.games)

    @property
    def options(self) -> dict[str, bool]:
        """The options that the player has set."""
        return self.store.values("option")

    @property
    def progress(self) -> Mapping[str, "Progress"]:
        """How far each lesson and puzzle has got, by name. The one last worked on is last."""
        from . import lesson_work  # late: the site's board starts 6% sooner without the lessons

        return lesson_work.progress_in(self.store)

    @property
    def trouble(self) -> str | None:
        """Why the last change could not be saved; None if it was."""
        trouble = self.store.trouble
        return str(trouble) if trouble else None

    def merge(self, other: "Profile | FilePath", *, resume: bool = True) -> int:
        """Take in what another profile has and this one lacks, and return how many games that added.

        A game in progress there becomes the one on the table here, unless `resume` is false.
        A profile with no `player` takes the other's. Another player's profile is refused.
        """
        theirs = other if isinstance(other, Profile) else handed_in(other)
        return merge_other(self.store, theirs.store, resume=resume)

    def to_bytes(self) -> bytes:
        """Return a whole copy of the file, with any change that could not be saved."""
        return write_copy(self.store.all_rows(), self.store.name)

    def observe(self, callback: Callable[[], object]) -> None:
        """Call `callback()` after each merge or write to this file in this process. It is held weakly."""
        self.store.changes.on_write.add(callback)

    def unobserve(self, callback: Callable[[], object]) -> None:
        """Stop calling `callback`."""
        self.store.changes.on_write.remove(callback)

    def __repr__(self) -> str:
        return f"<Profile: {self.store.name}, {counted(len(self.games), 'game')}>"

    def _repr_html_(self) -> str:
        games = self.games
        finished = [progress for progress in self.progress.values() if progress.finished]
        summary = _(
            "Games stored: {games}. Lessons finished: {lessons}.", games=len(games), lessons=len(finished)
        )
        lead = paragraph(f"{summary} {self.trouble or ''}", f"{self.player or self.store.name}:")
        return lead + Record(games)._repr_html_()


def handed_in(path: FilePath) -> Profile:
    """Open an existing profile, such as one that a pupil handed in. Raise if the file is missing or empty."""
    file = file_path(path)
    if not file.exists():
        raise PyramidError(f"There is no file {file}. Check the path.")
    if not file.stat().st_size:
        raise not_a_profile(file.name)
    return Profile(file)


def take_in_copy(profile: Profile, path: FilePath) -> None:
    """Merge the copy of this same profile that another tab has stored."""
    merge_copy(profile.store, handed_in(path).store)
