"""The profiles and saved games in a folder or a zip, at any depth. Nothing is unpacked onto the disk."""

import io
import os
import re
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path, PurePosixPath
from typing import IO
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ..engine.errors import PyramidError
from ..engine.files import MAX_BYTES, path_text
from ..engine.saved_games import FORMAT
from ..language import _
from ..profile.database import starts_like_a_profile
from ..profile.rows import MAX_COPY_BYTES

MAX_FILES = 10_000
#: How much may be unpacked from all the zips together.
MAX_UNPACKED_BYTES = 500_000_000
#: How many zips may lie one inside the other.
MAX_ZIP_DEPTH = 5

#: So much of a file is read to tell what it is.
_HEAD_BYTES = 4096
#: A saved game is JSON that names its format.
_SAVED_GAME = re.compile(rf'[^\w{{]*{{.*"format"\s*:\s*"{FORMAT}"'.encode(), re.DOTALL)
#: What systems, editors and SQLite leave beside people's files. These are not even mentioned.
_LITTER = re.compile(r"(\.|~\$).*|.*-journal|__macosx|__pycache__|thumbs\.db|desktop\.ini", re.IGNORECASE)
#: What zipfile raises for damage, for a password, and for a feature that it lacks.
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


class FileKind(Enum):
    """What a file holds."""

    PROFILE = auto()
    SAVED_GAME = auto()
    #: It may hold a player's work, but cannot be opened.
    UNREADABLE = auto()
    OTHER = auto()


@dataclass(frozen=True)
class FoundFile:
    """A file and its contents. In `path`, a zip is like a folder."""

    path: PurePosixPath
    kind: FileKind
    data: bytes = b""
    #: When it was last written, in seconds since 1970.
    modified: float = 0
    #: Why it is unreadable.
    problem: str = ""


class _OverTheLimit(PyramidError):
    """There is too much in all the files together, so no one file is to blame."""


class FileFinder:
    """A search of folders and zips. Its limits hold for all that it is given, taken together."""

    def __init__(self) -> None:
        self._files_left = MAX_FILES
        self._bytes_left = MAX_UNPACKED_BYTES

    def find(self, source: Path, path: PurePosixPath) -> Iterator[FoundFile]:
        """Yield the files in a folder or a zip, or else the one file. `path` is what to call `source`."""
        if not source.is_dir():
            yield from self._on_disk(source, path)
            return
        for file in self._list_folder(source):
            yield from self._on_disk(file, path / readable(file.relative_to(source).as_posix()))

    def _list_folder(self, folder: Path) -> list[Path]:
        """Return the files at any depth, and each folder that cannot be listed."""
        files: list[Path] = []
        errors: list[OSError] = []
        for parent, folders, names in os.walk(folder, onerror=errors.append):
            folders[:] = [name for name in folders if not _LITTER.fullmatch(name)]
            wanted = [name for name in names if not _LITTER.fullmatch(name)]
            self._files_left -= len(wanted)
            if self._files_left < 0:
                raise _OverTheLimit(_too_many_files(readable(folder)))
            files += [Path(parent, name) for name in wanted]
        return sorted(files + [Path(error.filename) for error in errors])

    def _on_disk(self, file: Path, path: PurePosixPath) -> Iterator[FoundFile]:
        try:
            if not (file.is_file() or file.is_dir()):  # to read a pipe could take for ever
                raise PyramidError(_("That is not an ordinary file."))
            with file.open("rb") as stream:
                if is_zip(file.name):
                    yield from self._in_zip(stream, path, depth=1)
                else:
                    yield _read_file(stream, path, file.stat().st_size, file.stat().st_mtime)
        except _OverTheLimit:
            raise
        except PyramidError as error:
            yield _unreadable(path, str(error))
        except OSError as error:
            # Translators: {cause} is the system's own message.
            yield _unreadable(path, _("Cannot use {file}: {cause}.", file=path, cause=error.strerror))

    def _in_zip(self, stream: IO[bytes], path: PurePosixPath, depth: int) -> Iterator[FoundFile]:
        if depth > MAX_ZIP_DEPTH:
            raise PyramidError(_("{file} lies inside too many zips. Unpack them first.", file=path))
        try:
            archive = ZipFile(stream)
        except _ZIP_ERRORS:
            raise PyramidError(_cannot_unpack(path)) from None
        members = _members_by_path(archive)
        if len(members) > self._files_left:
            raise PyramidError(_too_many_files(str(path)))
        self._files_left -= len(members)
        if not members:  # so that a pupil's empty zip is mentioned
            yield FoundFile(path, FileKind.OTHER)
        for inner_path, member in sorted(members.items()):
            try:
                yield from self._unpack(archive, member, path / inner_path, depth)
            except _OverTheLimit:
                raise
            except PyramidError as error:
                yield _unreadable(path / inner_path, str(error))
            except _ZIP_ERRORS:
                yield _unreadable(path / inner_path, _cannot_unpack(path / inner_path))

    def _unpack(
        self, archive: ZipFile, member: ZipInfo, path: PurePosixPath, depth: int
    ) -> Iterator[FoundFile]:
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile cannot limit the others' size
            raise PyramidError(_cannot_unpack(path))
        with archive.open(member) as stream:
            if is_zip(path.name):
                data = _read_all(stream, member.file_size, MAX_UNPACKED_BYTES // 2, path)
                self._count_unpacked(len(data))
                yield from self._in_zip(io.BytesIO(data), path, depth + 1)
            else:
                modified = time.mktime((*member.date_time, 0, 0, -1))
                found = _read_file(stream, path, member.file_size, modified)
                self._count_unpacked(stream.tell())
                yield found

    def _count_unpacked(self, size: int) -> None:
        self._bytes_left -= size
        if self._bytes_left < 0:
            limit = MAX_UNPACKED_BYTES / 10**6
            raise _OverTheLimit(f"The zips hold too much: the limit is {limit:g} MB. Unpack them first.")


def readable(path: Path | str) -> str:
    """Return a path as text that any file can hold, and that is the same from a Mac as from elsewhere."""
    return normalize("NFC", path_text(path))


def is_zip(name: str) -> bool:
    """Return whether a file is to be searched as a zip. Its name decides, since a .docx is a zip too."""
    return name.lower().endswith(".zip")


def _members_by_path(archive: ZipFile) -> dict[PurePosixPath, ZipInfo]:
    """Return a zip's files without its litter. A path that is there twice gets a number."""
    members: dict[PurePosixPath, ZipInfo] = {}
    copies: dict[PurePosixPath, int] = {}
    for member in archive.infolist():
        name = readable(member.filename).replace("\\", "/")  # as some tools on Windows write it
        parts = [part for part in name.split("/") if part not in ("", ".", "..")]
        if not parts or name.endswith("/") or any(_LITTER.fullmatch(part) for part in parts):
            continue
        original = path = PurePosixPath(*parts)
        while path in members:
            copies[original] = copies.get(original, 1) + 1
            path = original.with_stem(f"{original.stem} ({copies[original]})")
        members[path] = member
    return members


def _read_file(stream: IO[bytes], path: PurePosixPath, size: int, modified: float) -> FoundFile:
    """Return a file with its contents, or without them if it is neither a profile nor a saved game."""
    head = stream.read(_HEAD_BYTES)
    if starts_like_a_profile(head) or path.suffix.lower() == ".pyramid":
        return FoundFile(path, FileKind.PROFILE, head + _read_all(stream, size, MAX_COPY_BYTES, path))
    if _SAVED_GAME.match(head.replace(b"\0", b"")):  # in UTF-16, every other byte is a zero
        return FoundFile(path, FileKind.SAVED_GAME, head + stream.read(MAX_BYTES), modified)
    return FoundFile(path, FileKind.OTHER)


def _read_all(stream: IO[bytes], size: int, limit: int, path: PurePosixPath) -> bytes:
    """Return the rest of a file, or raise if its `size` is more than `limit` bytes."""
    if size > limit:
        raise PyramidError(
            _(
                "{file} is too large: the limit is {limit} MB. Is it the right file?",
                file=path,
                limit=limit // 10**6,
            )
        )
    return stream.read(size)


def _unreadable(path: PurePosixPath, problem: str) -> FoundFile:
    return FoundFile(path, FileKind.UNREADABLE, problem=problem)


def _cannot_unpack(path: PurePosixPath) -> str:
    return _(
        "{file} cannot be unpacked. The zip is damaged, has a password or is packed in an unusual way. "
        "Unpack it yourself, or ask for another copy.",
        file=path,
    )


def _too_many_files(name: str) -> str:
    return _("{file} has too many files: the limit is {limit} in all.", file=name, limit=MAX_FILES)
