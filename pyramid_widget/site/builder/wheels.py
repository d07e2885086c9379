"""Wheels held in memory, and the lock file from which Pyodide loads whatever a cell imports."""

import io
import json
import re
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pyodide_lock.spec import InfoSpec, PyodideLockSpec
from pyodide_lock.utils import add_wheels_to_spec

from .downloads import PYODIDE_VERSION, sha256

Files = dict[str, bytes]

LOCK = "pyodide-lock.json"
PACKAGE = Path(__file__).parents[2]
#: Jupyter's front end comes from the site, and the examples lie among its files.
_NOT_FOR_PYODIDE = re.compile(
    r"[^/]+\.data/|anywidget/(lab|nb)extension/|pyramid_widget/(site/examples/|locale/.*\.po)"
)


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same bytes for the same files, so that a rebuilt site changes only where it must."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def read_files(folder: Path) -> Files:
    """Every file under a folder, but for hidden ones and Python's caches."""
    names = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    return {
        name.as_posix(): (folder / name).read_bytes()
        for name in names
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def fingerprint(files: Mapping[str, bytes]) -> str:
    """A short name that changes whenever any of the files does."""
    return sha256(json.dumps({name: sha256(data) for name, data in files.items()}, sort_keys=True).encode())[
        :10
    ]


@dataclass
class Wheel:
    files: Files

    def __post_init__(self) -> None:
        self.files = {name: data for name, data in self.files.items() if not _NOT_FOR_PYODIDE.match(name)}
        folders = (re.fullmatch(r"([^/]+)-([^/]+)\.dist-info/METADATA", name) for name in self.files)
        self.name, self.version = next(filter(None, folders)).groups()

    def packed(self) -> tuple[str, bytes]:
        """The file's name and bytes. With the hash as its build tag, no cache takes an old one for it."""
        data = zipped(self.files)
        return f"{self.name}-{self.version}-0{sha256(data)[:8]}-py3-none-any.whl", data


def own_wheel() -> Wheel:
    """This package as it is installed, so that the site runs the very code that built it."""
    installed = metadata.distribution("pyramid-widget")
    info = f"pyramid_widget-{installed.version}.dist-info"
    headers = ["Metadata-Version: 2.1", "Name: pyramid-widget", f"Version: {installed.version}"]
    headers += [f"Requires-Dist: {need}" for need in installed.requires or ()]
    files = {f"{PACKAGE.name}/{name}": data for name, data in read_files(PACKAGE).items()}
    files[f"{info}/METADATA"] = "\n".join([*headers, ""]).encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[f"{info}/RECORD"] = b""
    return Wheel(files)


def locked(wheels: Iterable[Wheel], info: dict[str, Any]) -> Files:
    """The wheels as files, with their lock file. `info` comes from Pyodide's own."""
    packed = dict(wheel.packed() for wheel in wheels)
    # Only calls that pyodide-lock 0.1 and 0.2 share: which one pip takes depends on the Python.
    info = {**info, "version": PYODIDE_VERSION}
    empty = PyodideLockSpec(info=InfoSpec(**info), packages={})
    with TemporaryDirectory() as name:
        write_files(folder := Path(name), packed)
        lock = add_wheels_to_spec(empty, [folder / name for name in packed], ignore_missing_dependencies=True)
        for package in lock.packages.values():  # what is missing is only front ends, which the site has
            package.depends = [name for name in package.depends if name in lock.packages]
        lock.to_json(folder / LOCK, indent=1)
        return packed | {LOCK: (folder / LOCK).read_bytes()}
