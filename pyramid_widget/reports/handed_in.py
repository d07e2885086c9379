"""All that a report is about: the players, their games and profiles, and what could not be read."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..engine.errors import PyramidError, quote
from ..engine.files import FilePath, file_path
from ..engine.game import Game, HasGame, game_of
from ..profile.played import PlayedGame, played_games
from ..profile.profile import Profile
from ..profile.rows import Rows
from ..profile.store import Store
from .file_notes import FileNotes
from .found_files import FileFinder, FileKind, is_zip, readable
from .owners import Owner, find_owners
from .submission import Submission, read_submission

#: Where a folder's verdicts are kept, since the files in it are not ours to change.
VERDICTS_FILE = ".reviews.pyramid"

Source = Profile | Game | HasGame | FilePath


class OwnedGame(NamedTuple):
    """A game, with its player and its file. Both are empty for a game that came in no file."""

    played: PlayedGame
    player: str = ""
    file: str = ""


class HandedIn:
    """The contents of a source or a list of them. No file is changed."""

    def __init__(self, source: Source | Iterable[Source]) -> None:
        #: The source, if that is one Profile.
        self.profile = source if isinstance(source, Profile) else None
        self.games: list[OwnedGame] = []
        self._profiles: dict[Path, Profile] = {}
        self._paths: list[Path] = []
        if isinstance(source, Iterable) and not isinstance(source, str | bytes):
            for item in source:
                self._add_source(item)
        else:
            self._add_source(source)

        files, passed_over, class_folders = self._read_files()
        self.owners = find_owners(files, class_folders)
        for owner in self.owners:
            self.games += _games_of(owner)
        failures = {str(file.path): file.problem for file in files if file.problem}
        self.notes = FileNotes(self.owners, passed_over, failures)

    def verdict_store(self) -> Rows | None:
        """Return where to keep verdicts for next time: in the one profile, or else in the first folder."""
        if self.profile:
            return self.profile.store
        for path in self._paths:
            if path.is_dir() and not (path / VERDICTS_FILE).is_symlink():
                with suppress(PyramidError):  # without it the work is only done again
                    return Store(path / VERDICTS_FILE)
        return None

    def _add_source(self, source: object) -> None:
        if isinstance(source, Profile):
            self._profiles[source.store.path] = source
            self._paths.append(source.store.path)
        elif isinstance(source, PlayedGame):
            self.games.append(OwnedGame(source))
        elif isinstance(source, str | os.PathLike):
            path = file_path(source)
            if not path.exists():
                raise PyramidError(f"There is no file or folder {readable(path)}. Check the path.")
            self._paths.append(Path(os.path.abspath(path)))  # noqa: PTH100 (`resolve` would lose a link's name)
        elif isinstance(source, Game | HasGame):
            self.games.append(OwnedGame(PlayedGame.from_game(game_of(source))))
        else:
            raise PyramidError(
                f"{quote(source)} holds no game. "
                "Give a Profile, a list of Games, or the path of a folder or a zip."
            )

    def _read_files(self) -> tuple[list[Submission], list[str], set[PurePosixPath]]:
        """Return the players' files, the names of the others, and the folders that the user gave."""
        files = []
        passed_over = []
        class_folders = set()
        finder = FileFinder()
        for source, path in _short_paths(self._paths).items():
            class_folders |= {path, path.parent}
            if source in self._profiles:
                profile = self._profiles[source]
                files.append(Submission(path, profile.store, profile.player))
                continue
            for found in finder.find(source, path):
                if found.kind is FileKind.OTHER:
                    passed_over.append(str(found.path))
                elif found.path == path and is_zip(source.name) and len(self._paths) == 1:
                    raise PyramidError(found.problem)  # the class's own zip is bad, and no player's file
                else:
                    files.append(read_submission(found))
        return files, passed_over, class_folders


def _short_paths(sources: list[Path]) -> dict[Path, PurePosixPath]:
    """Return what to call each source: its path without the folders that all of them lie in."""
    folders = [source.parts if source.is_dir() else source.parent.parts for source in sources]
    shared = 1  # the root, or a drive
    while folders and all(
        len(folder) > shared and folder[shared] == folders[0][shared] for folder in folders
    ):
        shared += 1
    return {source: PurePosixPath(*map(readable, source.parts[shared:])) for source in sources}


def _games_of(owner: Owner) -> list[OwnedGame]:
    """Return a player's games. One that is in several of their files counts once."""
    profiles = [file.rows for file in owner.files if file.rows is not None]
    games = [OwnedGame(played, owner.name, played.stored.file) for played in played_games(*profiles)]
    saved_games = {}
    for file in owner.files:
        if file.game:
            key = file.game.stored.saved, file.game.challenge
            saved_games[key] = OwnedGame(file.game, owner.name, str(file.path))
    return games + list(saved_games.values())
