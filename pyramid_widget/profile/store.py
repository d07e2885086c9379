"""The rows in a profile's file."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ..engine.errors import PyramidError
from .attempts import now
from .connections import LOCK, connected
from .schema import APPLICATION_ID, MAX_BYTES, TABLE, VERSION, Row
from .soundness import check_header, check_rows, check_schema, damaged

#: So many rows are offered again with each write: where no lock works, another tab may have dropped them.
_RECENT = 16
_SELECT = "SELECT kind, name, part, at, value, game FROM records"
_OFFER = """
    INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (kind, name, part) DO UPDATE
    SET at = excluded.at, value = excluded.value, game = excluded.game, checksum = excluded.checksum
    WHERE (excluded.at, excluded.value, excluded.game) > (at, value, game)
"""


def draft(kind: str, name: str, value: object, *, part: str = "", game: str = "") -> Row:
    """A row as of now."""
    return Row(kind, name, part, now(), json.dumps(value, separators=(",", ":")), game)


class Store:
    """Rows in a file. Those that cannot be written wait in memory for the next try, and are read too."""

    def __init__(self, path: Path) -> None:
        self.path, self.revision = path, 0
        self.trouble: str | None = None
        self._waiting: dict[tuple[str, str, str], Row] = {}
        self._recent: dict[tuple[str, str, str], Row] = {}

    def check(self) -> bool:
        """Whether there is a profile yet. A file that is anything but a sound profile is refused."""
        with LOCK:
            try:
                if self.path.exists():
                    check_header(self.path)
            except OSError as error:
                raise PyramidError(f"Cannot read {self.path}: {error.strerror}. Check the path.") from None
            with self._reading() as db:
                if db:
                    check_rows(db, self.path)
                return bool(db)

    def rows(self, kind: str, name: str | None = None) -> list[Row]:
        """The rows of a kind, or of one name in it, oldest first."""
        where = (kind,) if name is None else (kind, name)
        with self._reading() as db:
            query = f"{_SELECT} WHERE kind = ?"
            stored = db.execute(query + " AND name = ?" * (name is not None), where) if db else ()
            found = {row[:3]: Row(*row) for row in stored}
            found |= {key: row for key, row in self._waiting.items() if key[: len(where)] == where}
        return sorted(found.values(), key=lambda row: row.at)

    def names_with(self, game: str) -> list[str]:
        """The names of the rows that hold a saved game."""
        with self._reading() as db:
            stored = db.execute("SELECT name FROM records WHERE game = ?", (game,)) if db else ()
            return [name for (name,) in stored] + [r.name for r in self._waiting.values() if r.game == game]

    def value(self, row: Row) -> Any:
        try:
            return row.read()
        except ValueError:
            raise damaged(self.path) from None

    def all_rows(self) -> list[Row]:
        with self._reading() as db:
            stored = db.execute(_SELECT) if db else ()
            return [*(Row(*row) for row in stored), *self._waiting.values()]

    def write(self, rows: Iterable[Row] = ()) -> None:
        """Store the player's own changes, all or none. A failure sets `trouble`, and does not raise."""
        with LOCK:
            self._waiting |= {row.key: row for row in rows}
            try:
                with self._writing() as db:
                    written = [_overwrite(db, row) for row in self._waiting.values()]
                    _offer(db, self._recent.values())
            except PyramidError as error:
                self.trouble = f"{error} You can play on, and it will be saved once that is put right."
                return
            self._recent = {row.key: row for row in [*self._recent.values(), *written][-_RECENT:]}
            self._waiting, self.trouble = {}, None

    def take(self, rows: Iterable[Row]) -> None:
        """Store those of another profile's rows that are later than this one's."""
        with self._writing() as db:
            _offer(db, rows)

    def to_bytes(self) -> bytes:
        with self._reading() as db, closing(sqlite3.connect(":memory:")) as copy:
            if db:
                copy.deserialize(db.serialize())
            else:
                _create(copy)
            with copy:
                _offer(copy, self._waiting.values())
            return copy.serialize()

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection | None]:
        """The file at one moment; None if it holds nothing yet."""
        with LOCK:
            if not self.path.exists():
                yield None
                return
            with connected(self.path, writing=False, patient=not self.trouble) as db:
                yield db if check_schema(db, self.path) else None

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with LOCK, connected(self.path, writing=True, patient=not self.trouble) as db:
            if not check_schema(db, self.path):
                _create(db)
            db.execute(f"PRAGMA max_page_count = {MAX_BYTES // db.execute('PRAGMA page_size').fetchone()[0]}")
            yield db
            changed = bool(db.total_changes)
        self.revision += changed


def _create(db: sqlite3.Connection) -> None:
    db.execute(TABLE)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {VERSION}")


def _offer(db: sqlite3.Connection, rows: Iterable[Row]) -> None:
    db.executemany(_OFFER, ((*row, row.checksum) for row in rows))


def _overwrite(db: sqlite3.Connection, row: Row) -> Row:
    """A change made here stands, even over a row from a clock that was ahead. No change, no write."""
    query = "SELECT at, value, game FROM records WHERE kind = ? AND name = ? AND part = ?"
    if old := db.execute(query, row.key).fetchone():
        row = row._replace(at=old[0] if old[1:] == row[4:] else max(row.at, old[0] + 1))
    _offer(db, [row])
    return row
