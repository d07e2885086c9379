"""A profile's rows, kept in step with its file. It holds no connection, so any process may write next."""

import os
import sqlite3
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from threading import RLock

from ..engine.errors import PyramidError
from ..language import LazyText, _
from .changes import changes_to
from .database import HEADER_SIZE, VERSION, Database, check_header, not_a_profile, plain_errors
from .rows import MAX_BYTES, MAX_COPY_BYTES, Key, Row, Rows

#: One for all profiles: to close a file drops every lock that the process has on it.
_LOCK = RLock()
_IN_A_BROWSER = sys.platform == "emscripten"
if sys.platform not in ("win32", "emscripten"):  # or a forked child would wait for a thread that it lacks
    os.register_at_fork(before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release)
#: Seconds to wait for another program's write: usually, and while the last save has failed.
_LONG_WAIT = 10
_SHORT_WAIT = 0.05
#: This many of the latest rows go with each write: where no lock works, another tab may have dropped them.
_RECENT = 16


class Store(Rows):
    """The rows of a file. It holds every row that it has seen, so none is lost if the file goes or is full.

    A file that is anything but a sound profile is refused, unchanged.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(os.fsencode(path.name).decode(errors="replace"))
        self.path = path
        self.changes = changes_to(path)
        #: It grows whenever this object changes the file.
        self.revision = 0
        #: Whether others may write to the file. If none can, it need never be read again.
        self.is_shared = True
        self._unsaved: dict[Key, Row] = {}
        self._recent: dict[Key, Row] = {}
        self._last_rowid_read = 0
        #: Whether the file is still to be made.
        self.is_new = not self.check()

    def check(self) -> bool:
        """Read and check all of the file, and return whether it holds a profile yet."""
        with _LOCK:
            self._check_header()
            with self._reading() as database:
                if not database:
                    return False
                database.check_pages()
                self._read_all(database)
                return True

    def rows_of_kinds(self, kinds: Sequence[str], name: str | None = None) -> list[Row]:
        of_kinds = f"kind IN ({', '.join('?' for _kind in kinds)})"
        if name is None:
            self._read_where(of_kinds, *kinds)
        else:
            self._read_where(f"{of_kinds} AND name = ?", *kinds, name)
        return super().rows_of_kinds(kinds, name)

    def all_rows(self) -> list[Row]:
        with _LOCK:
            with suppress(PyramidError), self._reading() as database:
                if database:
                    self._read_all(database)
            return super().all_rows()

    def names_with_game(self, saved: str) -> set[str]:
        self._read_where("game = ?", saved)
        return super().names_with_game(saved)

    def read_new_rows(self) -> None:
        with _LOCK, suppress(PyramidError), self._reading() as database:
            if database:
                self.hold(database.select("rowid > ?", self._last_rowid_read))
                self._last_rowid_read = database.last_rowid()

    def change(self, *rows: Row) -> None:
        with _LOCK:
            super().change(*rows)
            for row in rows:
                self._unsaved[row.key] = self.held(row.key) or row

    def save(self, *rows: Row) -> None:
        """Write the player's own changes, all or none. A failure sets `trouble`, and does not raise."""
        self.change(*rows)
        if self._unsaved or self.is_new:
            try:
                self._write((), MAX_BYTES)
            except PyramidError as error:
                self.trouble = LazyText(_trouble_text, error.with_traceback(None))

    def take(self, others: Iterable[Row]) -> None:
        """Write another profile's rows where they are later than ours, all or none. A failure raises."""
        self._write(others, MAX_COPY_BYTES)

    def _write(self, others: Iterable[Row], size_limit: int) -> None:
        """Write the player's own changes and some other rows in one transaction, and tell the observers."""
        with _LOCK:
            with self._transaction(writing=True) as database:
                if database.version() < VERSION:
                    database.upgrade(self._all_held())
                database.limit_size(size_limit)
                own = [row.after(database.find(row.key)) for row in self._unsaved.values()]
                rows = [*self._recent.values(), *own, *others]
                database.write_if_later(rows)
                # No row is ever deleted, so a file with too few was itself deleted, emptied or replaced.
                if database.count() < self._count_held():
                    database.write_if_later(self._all_held())
                has_changed = database.has_changed
            self.hold(rows)
            recent = [*self._recent.values(), *own][-_RECENT:]
            self._recent = {row.key: row for row in recent}
            self._unsaved = {}
            self.trouble = None
            self.is_new = False
            if has_changed:
                self.revision += 1
        if has_changed:
            self.changes.writes += 1
            self.changes.on_write.call()

    def _read_all(self, database: Database) -> None:
        self.hold(database.select())
        self._last_rowid_read = database.last_rowid()

    def _read_where(self, condition: str, *values: object) -> None:
        """Take in what others have written. If the file cannot be read, the next `save` tells why."""
        with _LOCK, suppress(PyramidError), self._reading() as database:
            if database:
                self.hold(database.select(condition, *values))

    def _check_header(self) -> None:
        """Raise if the file is another program's. SQLite, on opening it, could change it."""
        with plain_errors(self.name):
            if not self.path.exists():
                return
            if not self.path.is_file():
                raise not_a_profile(self.name)
            size = self.path.stat().st_size
            with self.path.open("rb") as stream:
                header = stream.read(HEADER_SIZE)
        if header:
            check_header(header, size, self.name)

    @contextmanager
    def _reading(self) -> Iterator[Database | None]:
        """Yield the file as it is at one moment, or None if it can hold nothing new."""
        if not self.is_shared or not os.access(self.path, os.F_OK):
            yield None
            return
        with self._transaction(writing=False) as database:
            yield database if database.version() else None

    @contextmanager
    def _transaction(self, *, writing: bool) -> Iterator[Database]:
        """Yield the file in a transaction, which is committed unless the block raises."""
        with plain_errors(self.name), self._connect(writing=writing) as connection:
            database = Database(connection, self.name)
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield database
            connection.execute("COMMIT")

    def _connect(self, *, writing: bool) -> AbstractContextManager[sqlite3.Connection]:
        if _IN_A_BROWSER:
            return _connect_in_memory(self.path, writing=writing)
        wait = _SHORT_WAIT if self.trouble else _LONG_WAIT
        return closing(sqlite3.connect(self.path, timeout=wait, isolation_level=None))


def _trouble_text(error: PyramidError) -> str:
    return " ".join([str(error), _("You can play on, and it will be saved once that is put right.")])


@contextmanager
def _connect_in_memory(path: Path, *, writing: bool) -> Iterator[sqlite3.Connection]:
    """Yield a connection to a copy of the file in memory, and write any change back whole.

    JupyterLite has no locks and stores a file whole, so each of SQLite's many calls on it would be slow.
    """
    # Never truncated, since another tab could then find it empty.
    file = os.open(path, os.O_RDWR | os.O_CREAT if writing else os.O_RDONLY, 0o666)
    with (
        os.fdopen(file, "r+b" if writing else "rb") as stream,
        closing(sqlite3.connect(":memory:", isolation_level=None)) as connection,
    ):
        data = stream.read()
        if data:
            connection.deserialize(data)
        yield connection
        if writing and (connection.total_changes or not data):
            stream.seek(0)
            stream.write(connection.serialize())
