"""One transaction on a profile's file. No connection is held, so any thread or process may come next."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import RLock, Thread

from ..engine.errors import PyramidError
from .schema import MAX_BYTES
from .soundness import damaged

#: One for all profiles: to close a file drops every lock that the process has on it.
LOCK = RLock()
_IN_A_BROWSER = sys.platform == "emscripten"
#: Seconds to wait for another program's write; and to wait again, when that was in vain.
_PATIENCE, _IMPATIENCE = 10, 0.05
_READ_ONLY = "the file or its folder is read-only"
_CAUSES = {
    sqlite3.SQLITE_FULL: f"the disk is full, or the profile has reached {MAX_BYTES / 1e6:g} MB",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: f"{_READ_ONLY}, or has gone",
    sqlite3.SQLITE_BUSY: "another program is holding the file",
}


@contextmanager
def connected(path: Path, *, writing: bool, patient: bool) -> Iterator[sqlite3.Connection]:
    """It commits unless the block raises. Any failure of the file or the disk is a PyramidError."""
    lead = f"Cannot {'save to' if writing else 'read'} {path.name}"
    try:
        with _in_memory(path, writing) if _IN_A_BROWSER else _on_disk(path, writing, patient) as db:
            db.execute("PRAGMA trusted_schema = OFF")
            db.execute("PRAGMA cell_size_check = ON")
            db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield db
            db.execute("COMMIT")
    except OSError as error:
        raise PyramidError(f"{lead}: the browser's storage is full or refused ({error.strerror}).") from None
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        raise PyramidError(f"{lead}: {cause}.") if cause else damaged(path) from None


@contextmanager
def _on_disk(path: Path, writing: bool, patient: bool) -> Iterator[sqlite3.Connection]:
    # A reader may write too: it must roll back what a killed writer left.
    address = f"{path.as_uri()}?mode={'rwc' if writing else 'rw'}"
    patience = _PATIENCE if patient else _IMPATIENCE
    with closing(sqlite3.connect(address, timeout=patience, isolation_level=None, uri=True)) as db:
        # A kill is safe without syncs, and a move should not wait for the disk: it is flushed afterwards.
        db.execute("PRAGMA synchronous = OFF")
        yield db
        if db.total_changes:
            Thread(target=_flush, args=[path]).start()


def _flush(path: Path) -> None:
    with suppress(OSError):
        file = os.open(path, os.O_RDWR)
        try:
            os.fsync(file)
        finally:
            with LOCK:
                os.close(file)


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
