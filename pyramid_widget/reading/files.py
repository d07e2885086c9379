"""Reading and writing people's files."""

import io
import json
import os
from contextlib import suppress
from pathlib import Path

from ..engine.errors import PyramidError, quote

FilePath = str | os.PathLike[str]
MAX_BYTES = 1_000_000


def decode(data: bytes, what: str) -> str:
    """Text as editors save it: UTF-8 or UTF-16, with or without a BOM, and any line ending."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeError:
        raise PyramidError(f"{what} is not UTF-8 or UTF-16 text. Save it again as UTF-8.") from None


def read_text(path: FilePath, limit: int = MAX_BYTES) -> str:
    """The text of a file of at most `limit` bytes."""
    file = file_path(path)
    try:
        with file.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise PyramidError(f"Cannot read {file}: {error.strerror}. Check the path.") from None
    if len(data) > limit:
        raise PyramidError(f"{file} is too large: the limit is {limit / 1e6:g} MB. Is it the right file?")
    return decode(data, str(file))


def write_text(path: FilePath, text: str) -> None:
    """Write a whole file or, if anything fails, leave the old one as it was."""
    file = file_path(path).resolve()  # through a link, so that the link survives
    draft = file.parent / f".{os.urandom(6).hex()}.tmp"
    try:
        with draft.open("x", encoding="utf-8", newline="") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(stream.fileno())
        if file.is_file():
            draft.chmod(file.stat().st_mode)
        draft.replace(file)
    except OSError as error:
        raise PyramidError(f"Cannot write {path}: {error.strerror}. Choose another path.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def file_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise PyramidError(f"{quote(path)} is not a path. Give a file's name, such as 'game.json'.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for an unknown user)
