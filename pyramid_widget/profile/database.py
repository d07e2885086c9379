"""A profile as an SQLite database: its one table, the checks that it must pass, and its errors in words."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from ..engine.errors import PyramidError
from ..language import N_, LazyText, _
from .rows import DAMAGED, MAX_BYTES, MAX_COPY_BYTES, Key, Row, Rows, damaged

VERSION = 4
#: How many of a file's first bytes `check_header` needs.
HEADER_SIZE = 72

_MAGIC = b"SQLite format 3\0"
_APPLICATION_ID = int.from_bytes(b"Pyra")
_TABLE = (
    "CREATE TABLE records (kind TEXT, name TEXT, part TEXT, at INTEGER, value TEXT, game TEXT, "
    "checksum INTEGER, PRIMARY KEY (kind, name, part))"
)
#: All that the file's schema may hold: so no view, trigger or function of another's ever runs.
_SCHEMA = [("index", "sqlite_autoindex_records_1", None), ("table", "records", _TABLE)]
_WRITE_IF_LATER = """
    INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (kind, name, part) DO UPDATE
    SET at = excluded.at, value = excluded.value, game = excluded.game, checksum = excluded.checksum
    WHERE (excluded.at, excluded.value, excluded.game) > (at, value, game)
"""

_FOREIGN = N_("{file} is not a Pyramid profile, and was left as it is. Is it the right file?")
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
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}


class Database:
    """One connection to a profile. `name` is the file's, for errors."""

    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self._connection = connection
        self._name = name
        for setting in ("trusted_schema = OFF", "cell_size_check = ON", "synchronous = FULL"):
            connection.execute(f"PRAGMA {setting}")

    @property
    def has_changed(self) -> bool:
        """Whether a row has been written through this connection."""
        return self._connection.total_changes > 0

    def version(self) -> int:
        """Return the file's format, or 0 if the file is empty. Raise if it is anything but a profile."""
        application, version = self._pragma("application_id"), self._pragma("user_version")
        query = "SELECT type, name, sql FROM sqlite_master ORDER BY type"
        schema = self._connection.execute(query).fetchmany(len(_SCHEMA) + 1)
        if application or version or schema:
            _check_id_and_version(application, version, self._name)
            if schema != _SCHEMA:
                raise damaged(self._name)
        return version

    def check_pages(self) -> None:
        """Raise unless SQLite finds its pages and its index sound. `select` checks the checksums."""
        if self._connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise damaged(self._name)

    def select(self, where: str = "1", *values: object) -> list[Row]:
        """Return the rows that meet an SQL condition. Raise if one does not match its checksum."""
        rows = []
        for kind, name, part, at, value, game, checksum in self._connection.execute(
            f"SELECT * FROM records WHERE {where}", values
        ):
            row = Row(kind, name, part, at, value, game)
            is_text = type(kind) is type(name) is type(part) is type(value) is type(game) is str
            if not is_text or type(at) is not int or row.checksum != checksum:
                raise damaged(self._name)
            rows.append(row)
        return rows

    def find(self, key: Key) -> Row | None:
        """Return the row with this key, or None."""
        rows = self.select("kind = ? AND name = ? AND part = ?", *key)
        return rows[0] if rows else None

    def count(self) -> int:
        return int(self._connection.execute("SELECT count(*) FROM records").fetchone()[0])

    def last_rowid(self) -> int:
        """Return SQLite's number for the row that was added last, or 0."""
        return int(self._connection.execute("SELECT max(rowid) FROM records").fetchone()[0] or 0)

    def write_if_later(self, rows: Iterable[Row]) -> None:
        """Write each row, unless the file has a later one with its key."""
        self._connection.executemany(_WRITE_IF_LATER, ((*row, row.checksum) for row in rows))

    def upgrade(self, rows: Iterable[Row]) -> None:
        """Turn an empty or older file into a profile of this format, and write these rows to it."""
        if not self.version():
            self._connection.execute(_TABLE)
            self._connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        self.limit_size(MAX_COPY_BYTES)
        self.write_if_later(rows)
        self._connection.execute(f"PRAGMA user_version = {VERSION}")

    def limit_size(self, size: int) -> None:
        """Make any write fail that would grow the file beyond `size` bytes."""
        self._connection.execute(f"PRAGMA max_page_count = {size // self._pragma('page_size')}")

    def _pragma(self, name: str) -> int:
        return int(self._connection.execute(f"PRAGMA {name}").fetchone()[0])


def write_copy(rows: Iterable[Row], name: str) -> bytes:
    """Return a whole file of these rows. Raise rather than make one that is too large to open."""
    with plain_errors(name), closing(sqlite3.connect(":memory:")) as connection:
        with connection:
            Database(connection, name).upgrade(rows)
        return connection.serialize()


def read_copy(data: bytes, name: str) -> Rows:
    """Return the rows of a file that is given as bytes. Raise, naming the file, unless all of it is sound."""
    check_header(data[:HEADER_SIZE], len(data), name)
    rows = Rows(name)
    with plain_errors(name), closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(data)
        database = Database(connection, name)
        database.version()
        database.check_pages()
        rows.hold(database.select())
    for row in rows.all_rows():
        rows.value(row)
    return rows


def starts_like_a_profile(header: bytes) -> bool:
    """Return whether a file's first bytes are those of a profile, of any format."""
    return header.startswith(_MAGIC) and int.from_bytes(header[68:72]) == _APPLICATION_ID


def check_header(header: bytes, size: int, name: str) -> None:
    """Raise unless a file's first bytes and its size are those of a profile that this version can read."""
    page_size, page_count = int.from_bytes(header[16:18]), int.from_bytes(header[28:32])
    is_whole_copy = size == page_size * page_count and size <= MAX_COPY_BYTES
    if size > MAX_BYTES and not is_whole_copy:
        raise _error(_TOO_LARGE, name)
    if not header.startswith(_MAGIC):
        raise not_a_profile(name)
    _check_id_and_version(int.from_bytes(header[68:72]), int.from_bytes(header[60:64]), name)


def not_a_profile(name: str) -> PyramidError:
    """Return the error for a file of another kind."""
    return _error(_FOREIGN, name)


@contextmanager
def plain_errors(name: str) -> Iterator[None]:
    """Turn a failure of the disk or of SQLite into a PyramidError that names the file."""
    try:
        yield
    except OSError as error:
        raise _error(_REFUSED, name, cause=error.strerror) from None
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        # An error with no code is Python's, on stored text that is not UTF-8.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        raise _error(_CAUSES.get(code, _REFUSED), name, cause=str(error)) from None


def _check_id_and_version(application: int, version: int, name: str) -> None:
    """Raise unless SQLite's application id and user version are those of a profile that can be read."""
    if application != _APPLICATION_ID or version < 1:
        raise not_a_profile(name)
    if version > VERSION:
        raise _error(_NEWER, name, format=str(version), known=VERSION)


def _error(message: str, name: str, **blanks: object) -> PyramidError:
    return PyramidError(LazyText(_, message, file=name, limit=MAX_BYTES // 10**6, **blanks))
