"""Files held in memory, by their paths."""

import hashlib
import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path

Files = dict[str, bytes]

#: The folder of pyramid_widget, as it is installed.
PACKAGE = Path(__file__).parents[2]


def is_hidden(path: Path) -> bool:
    """Return whether a relative path is or lies in a dotfile or one of Python's caches."""
    return any(part.startswith(".") or part == "__pycache__" for part in path.parts)


def read_files(folder: Path) -> Files:
    """Return every file under a folder, but for hidden ones."""
    files = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not is_hidden(name):
            files[name.as_posix()] = path.read_bytes()
    return files


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write files under a folder, and make any folders that they need."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def unzipped(data: bytes) -> Files:
    """Return the files of a zip archive."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Return a zip archive. It has no dates, so that a rebuilt site changes only where it must."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def fingerprint(files: Mapping[str, bytes]) -> str:
    """Return a short name that changes whenever any of the files does."""
    checksums = {name: sha256(data) for name, data in files.items()}
    return sha256(json.dumps(checksums, sort_keys=True).encode())[:10]
