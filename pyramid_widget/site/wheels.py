"""Wheels held in memory, and the lock file from which Pyodide loads whatever a cell imports."""

import io
import json
import re
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from email import message_from_bytes
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from .downloads import sha256

Files = dict[str, bytes]

_PACKAGE = Path(__file__).parent.parent
#: Jupyter's front end comes from the site, and the examples lie among its files.
_NOT_FOR_PYODIDE = re.compile(r"[^/]+\.data/|anywidget/(lab|nb)extension/|pyramid_widget/site/examples/")
_BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}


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
        path = next(name for name in self.files if re.fullmatch(r"[^/]+\.dist-info/METADATA", name))
        self._metadata = message_from_bytes(self.files[path])
        self.name, self.version = canonicalize_name(self._metadata["Name"]), self._metadata["Version"]

    def imports(self) -> list[str]:
        tops = {name.partition("/")[0].removesuffix(".py") for name in self.files if name.endswith(".py")}
        return sorted(tops)

    def needs(self) -> set[str]:
        wanted = map(Requirement, self._metadata.get_all("Requires-Dist", []))
        return {canonicalize_name(r.name) for r in wanted if not r.marker or r.marker.evaluate(_BROWSER)}


def own_wheel() -> Wheel:
    """This package as it is installed, so that the site runs the very code that built it."""
    installed = metadata.distribution("pyramid-widget")
    info = f"pyramid_widget-{installed.version}.dist-info"
    headers = ["Metadata-Version: 2.1", "Name: pyramid-widget", f"Version: {installed.version}"]
    headers += [f"Requires-Dist: {need}" for need in installed.requires or ()]
    files = {f"{_PACKAGE.name}/{name}": data for name, data in read_files(_PACKAGE).items()}
    files[f"{info}/METADATA"] = "\n".join([*headers, ""]).encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[f"{info}/RECORD"] = b""
    return Wheel(files)


def locked(wheels: Iterable[Wheel], info: object) -> Files:
    """The wheels as files, with their pyodide-lock.json. `info` comes from Pyodide's own lock."""
    known = {wheel.name: wheel for wheel in wheels}
    files: Files = {}
    packages = {}
    for name, wheel in known.items():
        data = zipped(wheel.files)
        # With the hash as its build tag, a browser never takes an old wheel from its cache for a new one.
        file_name = f"{name.replace('-', '_')}-{wheel.version}-0{sha256(data)[:8]}-py3-none-any.whl"
        files[file_name] = data
        packages[name] = {
            "name": name,
            "version": wheel.version,
            "file_name": file_name,
            "sha256": sha256(data),
            "imports": wheel.imports(),
            "depends": sorted(wheel.needs() & known.keys()),
            "install_dir": "site",
            "package_type": "package",
            "unvendored_tests": False,
        }
    return files | {"pyodide-lock.json": json.dumps({"info": info, "packages": packages}, indent=1).encode()}
