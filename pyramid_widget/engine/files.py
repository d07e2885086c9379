"""Reading and writing people's files, and reading the package's own."""

import math
import os
import pkgutil
import re
from contextlib import suppress
from pathlib import Path

from .errors import PyramidError, quote

FilePath = str | os.PathLike[str]
MAX_BYTES = 1_000_000
#: The first of these in which a file is valid is its encoding. UTF-16 and UTF-32 need a byte order mark.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes, what: str) -> str:
    """Return the text that an editor or a spreadsheet saved, with "\\n" for each line's end."""
    from charset_normalizer import from_bytes  # late, since the site loads it only on demand

    # No limit on how messy a text may look: a table of numbers, dashes and suits is nothing like prose.
    valid = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    best = min(valid, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    text = None if best is None else str(best)
    if text is None or "\0" in text:
        raise PyramidError(f"{what} cannot be read as text. If it is text, save it again as UTF-8.")
    return re.sub(r"\r\n?", "\n", text)


def read_text(path: FilePath, limit: int = MAX_BYTES) -> str:
    """Return the text of a file of at most `limit` bytes."""
    file = file_path(path)
    try:
        with file.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise PyramidError(f"Cannot read {path_text(file)}: {error.strerror}. Check the path.") from None
    if len(data) > limit:
        raise PyramidError(
            f"{path_text(file)} is too large: the limit is {limit / 1e6:g} MB. Is it the right file?"
        )
    return decode(data, path_text(file))


def read_data_file(package: str, name: str) -> str:
    """Return the text of a file that comes with one of our packages, such as a built-in lesson."""
    # Not by importlib.resources, which on the site would read the index of the whole library again.
    data = pkgutil.get_data(package, name)
    assert data is not None
    return data.decode()


def write_text(path: FilePath, text: str) -> None:
    """Write a whole file or, if anything fails, leave the old one as it was."""
    file = file_path(path).resolve()  # through a link, so that the link survives
    draft = file.parent / f".{os.urandom(6).hex()}.tmp"
    try:
        with draft.open("x", encoding="utf-8", errors="replace", newline="") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(stream.fileno())
        if file.is_file():
            draft.chmod(file.stat().st_mode)
        draft.replace(file)
    except OSError as error:
        raise PyramidError(
            f"Cannot write {path_text(path)}: {error.strerror}. Choose another path."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def path_text(path: FilePath) -> str:
    """Return a path as text that can be shown or stored. A byte that is not valid text becomes U+FFFD."""
    return re.sub("[\ud800-\udfff]", "\ufffd", str(path))


def file_path(path: object) -> Path:
    """Return a Path, with "~" expanded. Raise if it could not name a file."""
    if not isinstance(path, str | os.PathLike) or re.search("[\0\ud800-\udc7f]", str(path)):
        raise PyramidError(f"{quote(path)} is not a path. Give a file's name, such as 'game.json'.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for an unknown user)
