"""Telling a sound profile from a damaged, foreign or newer file, without changing the file."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from ..engine.errors import PyramidError
from .schema import APPLICATION_ID, MAX_BYTES, SCHEMA, VERSION

_MAGIC = b"SQLite format 3\0"
_UNSOUND = """
    SELECT 1 FROM records
    WHERE typeof(kind) || typeof(name) || typeof(part) || typeof(at) || typeof(value) || typeof(game)
        != 'texttexttextintegertexttext'
    OR checksum IS NOT crc32(CAST(kind || name || part || at || value || game AS BLOB))
"""


def damaged(path: Path) -> PyramidError:
    return PyramidError(f"{path.name} is damaged, and was left as it is. Use another copy, or a new profile.")


def foreign(path: Path) -> PyramidError:
    return PyramidError(f"{path.name} is not a Pyramid profile, and was left as it is. Is it the right file?")


def is_sqlite(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as stream:
        return stream.read(len(_MAGIC)) == _MAGIC
    return False


def check_header(path: Path) -> None:
    """Before SQLite sees the file, since it would finish or undo another program's writes."""
    if not path.is_file():
        raise foreign(path)
    if path.stat().st_size > MAX_BYTES:
        raise PyramidError(
            f"{path.name} is too large for a profile: the limit is {MAX_BYTES / 1e6:g} MB. "
            "Is it the right file?"
        )
    with path.open("rb") as stream:
        header = stream.read(72)
    if header and not header.startswith(_MAGIC):
        raise foreign(path)
    if header:
        _check_marks(path, int.from_bytes(header[68:72]), int.from_bytes(header[60:64]))


def check_schema(db: sqlite3.Connection, path: Path) -> bool:
    """Whether the file holds a profile; False for an empty file. Any other is refused."""
    application, version = (
        db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
    )
    schema = db.execute("SELECT type, name, sql FROM sqlite_master ORDER BY type").fetchmany(len(SCHEMA) + 1)
    if not (application or version or schema):
        return False
    _check_marks(path, application, version)
    if schema != SCHEMA:
        raise damaged(path)
    return True


def check_rows(db: sqlite3.Connection, path: Path) -> None:
    """SQLite checks its pages and its index; only the checksums can tell of a changed letter."""
    db.create_function("crc32", 1, crc32)
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",) or db.execute(_UNSOUND).fetchone():
        raise damaged(path)


def _check_marks(path: Path, application: int, version: int) -> None:
    if application != APPLICATION_ID or version < 1:
        raise foreign(path)
    if version > VERSION:
        raise PyramidError(
            f"{path.name} was saved by a newer version of pyramid-widget (format {version}; this one reads "
            f"up to {VERSION}), and was left as it is. Upgrade pyramid-widget to open it."
        )
