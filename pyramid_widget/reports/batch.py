"""What a report is about: profiles, saved games, and a class's folder of them."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from ..engine.errors import PyramidError, quote
from ..engine.game import Game, game_of
from ..language import _
from ..profile.played import PlayedGame, PlayedGames
from ..profile.profile import Profile, handed_in
from ..profile.rows import Rows
from ..profile.store import Store, is_sqlite
from ..reading.files import file_path

MAX_FILES = 10_000
#: Where a folder's verdicts are kept, since the files in it are not ours to change.
VERDICTS = ".reviews.pyramid"
#: How a report's page begins.
PAGE_MARK = "<!doctype html><!-- pyramid-widget report -->"
#: That page, or one of our CSV files, also after a spreadsheet has saved it again.
_OURS = re.compile(rf"{PAGE_MARK}|\W*(player\W+(when\W+game|lesson)|strategy\W+deal)\b".encode())
#: What systems and SQLite leave beside people's files.
_LITTER = re.compile(r"(\.|~\$).*|.*-journal|thumbs\.db|desktop\.ini", re.IGNORECASE)


class Batch:
    """The players and games of a source, what could not be read, and where verdicts are kept."""

    def __init__(self, source: object) -> None:
        self.games: list[PlayedGame] = []
        #: Everyone who handed in a file, with their profiles as if merged.
        self.players: dict[str, Rows] = {}
        #: Why each file could not be read, and whose it is.
        self.failures: dict[str, str] = {}
        self.owners: dict[str, str] = {}
        #: The subfolders that were taken as one player each, and how many files they hold.
        self.folders = Counter[str]()
        self.profile = source if isinstance(source, Profile) else None
        self.store: Store | None = self.profile._store if self.profile else None
        self._profiles: dict[str, list[Store]] = {}
        if isinstance(source, str | os.PathLike) and not file_path(source).exists():
            raise PyramidError(f"There is no file or folder {source}. Check the path.")
        many = isinstance(source, Iterable) and not isinstance(source, str | bytes)
        for item in source if isinstance(source, Iterable) and many else [source]:
            self._add(item)
        for player, stores in self._profiles.items():
            self.games += (replace(played, player=player) for played in PlayedGames.of(*stores))
        self.players = dict(sorted(self.players.items(), key=lambda item: _alphabetical(item[0])))

    def _add(self, item: object) -> None:
        if isinstance(item, Profile):
            self._add_profile(item._store, Path(item._store.name).stem)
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
            self._add_file(path, readable(path), Path(readable(path)).stem)
            return
        files = list(islice(_files_in(path), MAX_FILES + 1))
        if len(files) > MAX_FILES:
            raise PyramidError(
                f"{path} has too many files: the limit is {MAX_FILES:,}. Is it the right folder?"
            )
        for file in sorted(file for file in files if not is_report(file)):
            name = Path(readable(file.relative_to(path)))
            self.folders.update(name.parent.parts[:1])
            self._add_file(file, name.as_posix(), name.parts[0] if name.parent.parts else name.stem)
        with suppress(PyramidError):  # without it the work is only done again
            if not (path / VERDICTS).is_symlink():
                self.store = self.store or Store((path / VERDICTS).absolute())

    def _add_file(self, file: Path, name: str, player: str) -> None:
        self.players.setdefault(player, Rows(player))
        self.owners[name] = player
        try:
            if file.exists() and not file.is_file():  # to read a pipe could take for ever
                raise PyramidError(_("That is not an ordinary file."))
            if file.suffix.lower() == ".pyramid" or is_sqlite(file):
                store = handed_in(file)._store
                store.name = name
                self._add_profile(store, player)
            else:
                game, time = Game.load(file), max(file.stat().st_mtime_ns // 1000, 1)
                about = {"had_help": None, "file": name, "player": player}
                self.games.append(PlayedGame.of(game, began=time, changed=time, **about))
        except PyramidError as error:
            self.failures[name] = str(error)

    def _add_profile(self, store: Store, player: str) -> None:
        rows = [row for row in store.all_rows() if row.kind != "review"]
        for row in rows:  # so that a bad row is blamed on this file alone
            store.value(row)
        self.players.setdefault(player, Rows(player)).hold(rows)
        self._profiles.setdefault(player, []).append(store)


def readable(path: Path) -> str:
    """A path as text that any file can hold, and the same from a Mac as from elsewhere."""
    return normalize("NFC", os.fsencode(path).decode(errors="replace"))


def is_report(file: Path) -> bool:
    """Whether it is a file that we wrote about the others."""
    with suppress(OSError):
        if file.suffix.lower() in (".csv", ".html", ".htm") and file.is_file():
            with file.open("rb") as stream:
                return bool(_OURS.match(stream.read(100)))
    return False


def _alphabetical(name: str) -> str:
    """Émile comes among the Es."""
    return normalize("NFD", name.casefold())


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__"))]
        yield from (Path(parent, name) for name in names if not _LITTER.fullmatch(name))
