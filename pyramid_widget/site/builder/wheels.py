"""Wheels held in memory, and the lock file from which Pyodide loads whatever a cell imports."""

import re
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pyodide_lock.spec import InfoSpec, PyodideLockSpec
from pyodide_lock.utils import add_wheels_to_spec

from .downloads import PYODIDE_VERSION
from .files import PACKAGE, Files, read_files, sha256, write_files, zipped

LOCK = "pyodide-lock.json"
#: Jupyter's front end comes from the site, and the examples lie among its files.
_NOT_FOR_PYODIDE = re.compile(
    r"[^/]+\.data/|anywidget/(lab|nb)extension/|pyramid_widget/(site/examples/|locale/.*\.po)"
)
_METADATA = re.compile(r"(?P<name>[^/]+)-(?P<version>[^/]+)\.dist-info/METADATA")


class Wheel:
    """The files of a wheel that Pyodide needs."""

    def __init__(self, files: Files) -> None:
        self.files = {name: data for name, data in files.items() if not _NOT_FOR_PYODIDE.match(name)}
        for name in self.files:
            match = _METADATA.fullmatch(name)
            if match:
                self.name = match["name"]
                self.version = match["version"]

    def packed(self) -> tuple[str, bytes]:
        """Return the file's name and bytes. The name has its hash, so no cache takes an old one for it."""
        data = zipped(self.files)
        build_tag = f"0{sha256(data)[:8]}"  # it must start with a digit
        return f"{self.name}-{self.version}-{build_tag}-py3-none-any.whl", data


def own_wheel() -> Wheel:
    """Return this package as it is installed, so that the site runs the very code that built it."""
    installed = metadata.distribution("pyramid-widget")
    info = f"pyramid_widget-{installed.version}.dist-info"
    headers = ["Metadata-Version: 2.1", "Name: pyramid-widget", f"Version: {installed.version}"]
    headers += [f"Requires-Dist: {requirement}" for requirement in installed.requires or ()]
    files = {f"{PACKAGE.name}/{name}": data for name, data in read_files(PACKAGE).items()}
    files[f"{info}/METADATA"] = "".join(f"{header}\n" for header in headers).encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[f"{info}/RECORD"] = b""
    return Wheel(files)


def with_lock_file(wheels: Iterable[Wheel], info: dict[str, Any]) -> Files:
    """Return the wheels as files, and their lock file. `info` comes from Pyodide's own lock file."""
    packed = dict(wheel.packed() for wheel in wheels)
    # Only calls that pyodide-lock 0.1 and 0.2 share: which one pip takes depends on the Python.
    info = {**info, "version": PYODIDE_VERSION}
    empty = PyodideLockSpec(info=InfoSpec(**info), packages={})
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        write_files(folder, packed)
        lock = add_wheels_to_spec(empty, [folder / name for name in packed], ignore_missing_dependencies=True)
        for package in lock.packages.values():  # what is missing is only front ends, which the site has
            package.depends = [name for name in package.depends if name in lock.packages]
        lock.to_json(folder / LOCK, indent=1)
        return packed | {LOCK: (folder / LOCK).read_bytes()}
