"""A profile's rows in its SQLite file. No connection is held, so any thread or process may come next."""

import os
import sqlite3
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from threading import RLock

from ..engine.errors import PyramidError
from ..language import N_
from .played import left_in_format_1
from .rows import DAMAGED, MAX_BYTES, MAX_COPY_BYTES, VERSION, Row, Rows, fault

#: One for all profiles: to close a file drops every lock that the process has on it.
_LOCK = RLock()
if hasattr(os, "register_at_fork"):  # or a child would wait for ever on a thread that it lacks
    os.register_at_fork(before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release)
_IN_A_BROWSER = sys.platform == "emscripten"
#: Seconds to wait for another program's write; and to wait again, when that was in vain.
_PATIENCE, _IMPATIENCE = 10, 0.05
#: So many rows are offered again with each write: where no lock works, another tab may have dropped them.
_RECENT = 16

_MAGIC = b"SQLite format 3\0"
_APPLICATION_ID = int.from_bytes(b"Pyra")
_TABLE = (
    "CREATE TABLE records (kind TEXT, name TEXT, part TEXT, at INTEGER, value TEXT, game TEXT, "
    "checksum INTEGER, PRIMARY KEY (kind, name, part))"
)
#: All that the file's schema may hold: so no view, trigger or function of another's ever runs.
_SCHEMA = [("index", "sqlite_autoindex_records_1", None), ("table", "records", _TABLE)]
_OFFER = """
    INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (kind, name, part) DO UPDATE
    SET at = excluded.at, value = excluded.value, game = excluded.game, checksum = excluded.checksum
    WHERE (excluded.at, excluded.value, excluded.game) > (at, value, game)
"""

FOREIGN = N_("{file} is not a Pyramid profile, and was left as it is. Is it the right file?")
_TOO_LARGE = N_("{file} is too large for a profile: the limit is {limit} MB. Is it the right file?")
_NEWER = N_(
    "{file} was saved by a newer version of pyramid-widget (format {format}; this one reads up to {known}), "
    "and was left as it is. Upgrade pyramid-widget to open it."
)
_READ_ONLY = N_("Cannot use {file}: the file or its folder is read-only, or has gone.")
# Translators: {cause} is the system's own message.
_REFUSED = N_("Cannot use {file}: {cause}.")
_CAUSES = {
    sqlite3.SQLITE_FULL: N_(
        "Cannot save to {file}: the disk is full, or the profile has reached {limit} MB."
    ),
    sqlite3.SQLITE_IOERR: N_("Cannot use {file}: the disk is full or failing."),
    sqlite3.SQLITE_BUSY: N_("Cannot use {file}: another program is holding the file."),
    **dict.fromkeys([sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM, sqlite3.SQLITE_CANTOPEN], _READ_ONLY),
    **dict.fromkeys([sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB], DAMAGED),
}


class Store(Rows):
    """It holds every row that it has seen, so none is lost if the file goes or cannot be written.

    A file that is anything but a sound profile is refused, unchanged. `on_write()` follows each change to it.
    """

    def __init__(self, path: Path, on_write: Callable[[], object] = bool) -> None:
        super().__init__(os.fsencode(path.name).decode(errors="replace"))
        self.path, self.revision, self._on_write = path, 0, on_write
        self._unsaved: dict[tuple[str, str, str], Row] = {}
        self._recent: dict[tuple[str, str, str], Row] = {}
        #: The number of the last row in the file that has been read.
        self._last = 0
        self.is_new = not self.check()

    def check(self) -> bool:
        """Read all of the file, and say whether it holds a profile yet."""
        with _LOCK:
            self._check_header()
            with self._reading() as db:
                if not db:
                    return False
                # SQLite checks its pages and its index; only the checksums can tell of a changed letter.
                if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                    raise self._fault(DAMAGED)
                self._read(db)
                return True

    def rows(self, kind: str, name: str | None = None) -> list[Row]:
        if name is None:
            self._look("kind = ?", kind)
        else:
            self._look("kind = ? AND name = ?", kind, name)
        return super().rows(kind, name)

    def ids_at(self, deal: str) -> set[str]:
        # A row's deal never changes, so only new rows need be read, and a move does not wait for the rest.
        with _LOCK, suppress(PyramidError), self._reading() as db:
            if db:
                self._read(db, self._last)
        return super().ids_at(deal)

    def ids_of(self, saved: str) -> set[str]:
        self._look("game = ?", saved)
        return super().ids_of(saved)

    def all_rows(self) -> list[Row]:
        with _LOCK:
            with suppress(PyramidError), self._reading() as db:
                if db:
                    self._read(db)
            return self._held()

    def change(self, *rows: Row) -> None:
        with _LOCK:
            super().change(*rows)
            self._unsaved |= {row.key: self.held(row.key) or row for row in rows}

    def save(self, *rows: Row) -> None:
        """Write the player's own changes, all or none. A failure sets `trouble`, and does not raise."""
        self.change(*rows)
        if self._unsaved or self.is_new:
            try:
                self.take((), MAX_BYTES)
            except PyramidError as error:
                self.trouble = error

    def take(self, others: Iterable[Row], limit: int = MAX_COPY_BYTES) -> None:
        """Write the player's own changes, and those of another profile's rows that are later than ours."""
        with _LOCK:
            with self._connected(writing=True) as db:
                self._prepare(db, limit)
                where = "kind = ? AND name = ? AND part = ?"
                own = [r.after(*self._select(db, where, *r.key)) for r in self._unsaved.values()]
                rows = [*self._recent.values(), *own, *others]
                _offer(db, rows)
                # No row is ever deleted, so a file with too few was itself deleted, emptied or replaced.
                if db.execute("SELECT count(*) FROM records").fetchone()[0] < self._count():
                    _offer(db, self._held())
                changed = bool(db.total_changes)
            self.hold(rows)
            self._recent = {row.key: row for row in [*self._recent.values(), *own][-_RECENT:]}
            self._unsaved, self.trouble, self.is_new = {}, None, False
            self.revision += changed
        if changed:
            self._on_write()

    def to_bytes(self) -> bytes:
        """Return a whole file of every row, saved or not. Raise rather than make one too large to open."""
        rows = self.all_rows()
        with self._plain_errors(), closing(sqlite3.connect(":memory:")) as copy:
            self._prepare(copy, MAX_COPY_BYTES)
            with copy:
                _offer(copy, rows)
            return copy.serialize()

    def _held(self) -> list[Row]:
        return [row for kind in self._kinds.values() for row in kind.values()]

    def _count(self) -> int:
        return sum(map(len, self._kinds.values()))

    def _look(self, where: str, *values: object) -> None:
        """Take in what others have written. If the file cannot be read, the next `save` tells why."""
        with _LOCK, suppress(PyramidError), self._reading() as db:
            if db:
                self.hold(self._select(db, where, *values))

    def _read(self, db: sqlite3.Connection, after: int = 0) -> None:
        rows = self._select(db, "rowid > ?", after) if after else self._select(db, "1")
        self.hold(rows)
        self._last = db.execute("SELECT max(rowid) FROM records").fetchone()[0] or 0
        if not after and self._version(db) == 1:
            self.hold(left_in_format_1(rows, self))

    def _select(self, db: sqlite3.Connection, where: str, *values: object) -> list[Row]:
        rows = []
        try:
            for fields in db.execute(f"SELECT * FROM records WHERE {where}", values):
                rows.append(row := tuple.__new__(Row, fields[:-1]))  # twice as fast as Row._make
                if type(row.at) is not int or row.checksum != fields[-1]:
                    raise self._fault(DAMAGED)
        except TypeError:  # a column that should hold text does not
            raise self._fault(DAMAGED) from None
        return rows

    def _prepare(self, db: sqlite3.Connection, limit: int) -> None:
        """Make the file a profile of this format."""
        if not (version := self._version(db)):
            db.execute(_TABLE)
            db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        elif version < VERSION:
            self._read(db)
        if version < VERSION:
            _limit_size(db, MAX_COPY_BYTES)
            _offer(db, self._held())
            db.execute(f"PRAGMA user_version = {VERSION}")
        _limit_size(db, limit)

    def _version(self, db: sqlite3.Connection) -> int:
        """The file's format; 0 if it is empty. Any file but a profile is refused."""
        application, version = _pragma(db, "application_id"), _pragma(db, "user_version")
        schema = db.execute("SELECT type, name, sql FROM sqlite_master ORDER BY type").fetchmany(3)
        if application or version or schema:
            self._check_marks(application, version)
            if schema != _SCHEMA:
                raise self._fault(DAMAGED)
        return version

    def _check_header(self) -> None:
        """Before SQLite sees the file, since it would finish or undo another program's writes."""
        try:
            if not self.path.exists():
                return
            if not self.path.is_file():
                raise self._fault(FOREIGN)
            size = self.path.stat().st_size
            with self.path.open("rb") as stream:
                header = stream.read(72)
        except OSError as error:
            raise self._fault(_REFUSED, cause=error.strerror) from None
        is_whole_copy = size <= MAX_COPY_BYTES and size == _size_in(header)
        if size > MAX_BYTES and not is_whole_copy:
            raise self._fault(_TOO_LARGE)
        if header and not header.startswith(_MAGIC):
            raise self._fault(FOREIGN)
        if header:
            self._check_marks(int.from_bytes(header[68:72]), int.from_bytes(header[60:64]))

    def _check_marks(self, application: int, version: int) -> None:
        if application != _APPLICATION_ID or version < 1:
            raise self._fault(FOREIGN)
        if version > VERSION:
            raise self._fault(_NEWER, format=str(version), known=VERSION)

    def _fault(self, message: str, **blanks: object) -> PyramidError:
        return fault(message, file=self.name, limit=MAX_BYTES // 10**6, **blanks)

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection | None]:
        """The file at one moment; None if it holds nothing."""
        if not os.access(self.path, os.F_OK):
            yield None
            return
        with self._connected(writing=False) as db:
            yield db if self._version(db) else None

    @contextmanager
    def _connected(self, *, writing: bool) -> Iterator[sqlite3.Connection]:
        """One transaction, committed unless the block raises. Any failure is a PyramidError."""
        patience = _IMPATIENCE if self.trouble else _PATIENCE
        with self._plain_errors():
            if _IN_A_BROWSER:
                connection: AbstractContextManager[sqlite3.Connection] = _in_memory(self.path, writing)
            else:
                connection = closing(sqlite3.connect(self.path, timeout=patience, isolation_level=None))
            with connection as db:
                for setting in ("trusted_schema = OFF", "cell_size_check = ON", "synchronous = FULL"):
                    db.execute(f"PRAGMA {setting}")
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield db
                db.execute("COMMIT")

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        """Turn a failure of the disk or of SQLite into a PyramidError that names the file."""
        try:
            yield
        except OSError as error:
            raise self._fault(_REFUSED, cause=error.strerror) from None
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            # An error with no code is Python's, on stored text that is not UTF-8.
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            raise self._fault(_CAUSES.get(code, _REFUSED), cause=str(error)) from None


def is_sqlite(path: Path) -> bool:
    with _LOCK, suppress(OSError), path.open("rb") as stream:
        return stream.read(len(_MAGIC)) == _MAGIC
    return False


@contextmanager
def _in_memory(path: Path, writing: bool) -> Iterator[sqlite3.Connection]:
    """JupyterLite has no locks, and stores a file whole. Each of SQLite's many calls on it would be slow."""
    # Never truncated, since another tab could then find it empty.
    file = os.open(path, os.O_RDWR | os.O_CREAT if writing else os.O_RDONLY, 0o666)
    with (
        os.fdopen(file, "r+b" if writing else "rb") as stream,
        closing(sqlite3.connect(":memory:", isolation_level=None)) as db,
    ):
        if data := stream.read():
            db.deserialize(data)
        yield db
        if writing and (db.total_changes or not data):
            stream.seek(0)
            stream.write(db.serialize())


def _size_in(header: bytes) -> int:
    """Return the size of its file that an SQLite header states."""
    page_size, pages = int.from_bytes(header[16:18]), int.from_bytes(header[28:32])
    return page_size * pages


def _limit_size(db: sqlite3.Connection, size: int) -> None:
    """Make any write fail that would grow the file beyond `size` bytes."""
    db.execute(f"PRAGMA max_page_count = {size // _pragma(db, 'page_size')}")


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def _offer(db: sqlite3.Connection, rows: Iterable[Row]) -> None:
    db.executemany(_OFFER, ((*row, row.checksum) for row in rows))
