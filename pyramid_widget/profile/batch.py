"""Finding the games to review: in profiles, in saved games, and in a class's folder of them."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from ..engine.errors import PyramidError, quote
from ..engine.game import Game, game_of
from ..reading.files import file_path
from .played import PlayedGame, PlayedGames, stored_games
from .profile import Profile, handed_in
from .store import Store, is_sqlite

MAX_FILES = 10_000
#: Where a folder's verdicts are kept, since the files in it are not ours to change.
VERDICTS = ".reviews.pyramid"


class Batch:
    """The games of a source, what could not be read, and where verdicts are kept."""

    def __init__(self, source: object) -> None:
        self.games: list[PlayedGame] = []
        self.failures: dict[str, str] = {}
        self.store: Store | None = None
        self.profile = source if isinstance(source, Profile) else None
        #: Each player's profiles.
        self._profiles: dict[str, list[Store]] = {}
        if isinstance(source, Profile):
            self.store = source._store
        elif isinstance(source, str | os.PathLike) and not file_path(source).exists():
            raise PyramidError(f"There is no file or folder {source}. Check the path.")
        many = isinstance(source, Iterable) and not isinstance(source, str | bytes)
        for item in source if isinstance(source, Iterable) and many else [source]:
            self._add(item)
        for player, stores in self._profiles.items():
            self.games += (replace(played, player=player) for played in PlayedGames.of(*stores))

    def _add(self, item: object) -> None:
        if isinstance(item, Profile):
            self._profiles.setdefault(item._store.path.stem, []).append(item._store)
        elif isinstance(item, PlayedGame):
            self.games.append(item)
        elif isinstance(item, str | os.PathLike):
            self._add_path(file_path(item))
        elif isinstance(item, Game) or hasattr(item, "game"):
            self.games.append(PlayedGame.of(game_of(item), began=1, had_help=None))
        else:
            raise PyramidError(
                f"{quote(item)} holds no game. Give a Profile, a list of Games, or the path of a folder."
            )

    def _add_path(self, path: Path) -> None:
        if not path.is_dir():
            self._add_file(path, str(path), path.stem)
            return
        files = list(islice(_files_in(path), MAX_FILES + 1))
        if len(files) > MAX_FILES:
            raise PyramidError(
                f"{path} has too many files: the limit is {MAX_FILES:,}. Is it the right folder?"
            )
        for file in sorted(files):
            name = Path(os.fsencode(file.relative_to(path)).decode(errors="replace"))
            self._add_file(file, name.as_posix(), name.parts[0] if name.parent.parts else name.stem)
        with suppress(PyramidError):  # without it the work is only done again
            if not (path / VERDICTS).is_symlink():
                self.store = self.store or Store((path / VERDICTS).absolute())

    def _add_file(self, file: Path, name: str, player: str) -> None:
        try:
            if file.exists() and not file.is_file():  # to read a pipe could take for ever
                raise PyramidError("That is not an ordinary file.")
            if file.suffix.lower() == ".pyramid" or is_sqlite(file):
                store = handed_in(file)._store
                stored_games(store)  # so that a bad row is blamed on this file alone
                store.name = name
                self._profiles.setdefault(player, []).append(store)
            else:
                game, time = Game.load(file), file.stat().st_mtime_ns // 1000
                about = {"had_help": None, "file": name, "player": player}
                self.games.append(PlayedGame.of(game, began=time, changed=time, **about))
        except PyramidError as error:
            self.failures[name] = str(error)


def _files_in(folder: Path) -> Iterator[Path]:
    """All but what systems and SQLite leave beside people's files."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__"))]
        yield from (Path(parent, n) for n in names if not n.startswith(".") and not n.endswith("-journal"))
