"""Pyodide and the pinned wheels: fetched by npm and pip as the user has set them up, checked and cached."""

import re
import tarfile
import zlib
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from ...engine.errors import PyramidError, counted, listed
from .files import Files, sha256
from .programs import run

PYODIDE_VERSION = "314.0.8"
PYTHON_VERSION = "3.14"
_PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_WASM = "pyodide.asm.wasm"
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", _WASM, "python_stdlib.zip", "pyodide-lock.json")
_PINS = Path(__file__).with_name("wheels.txt")
_PIN = re.compile(r"^\w.*sha256:(?P<checksum>\w+)$", re.MULTILINE)

Say = Callable[[str], object]


def fetch_pyodide(cache: Path, say: Say) -> Path:
    """Return the path of Pyodide's npm package in the cache. Download it if it is missing or damaged."""
    archive = cache / f"pyodide-{PYODIDE_VERSION}.tgz"
    if archive.is_file() and sha256(archive.read_bytes()) == _PYODIDE_SHA256:
        return archive
    say(f"Downloading Pyodide {PYODIDE_VERSION} with npm")
    way_out = "Check the network and npm's registry, or give a copy with --pyodide."
    with TemporaryDirectory(dir=cache) as folder:
        arguments = ["pack", f"pyodide@{PYODIDE_VERSION}", "--ignore-scripts", "--no-update-notifier"]
        arguments += ["--fetch-retries=1", "--loglevel=error", f"--pack-destination={folder}"]
        run("npm", arguments, Path(folder), f"npm could not download Pyodide. {way_out}")
        fetched = Path(folder, archive.name)
        if sha256(fetched.read_bytes()) != _PYODIDE_SHA256:
            raise PyramidError(f"The Pyodide that npm downloaded has the wrong checksum. {way_out}")
        fetched.replace(archive)
    return archive


def read_pyodide(source: Path) -> Files:
    """Return the files of Pyodide's core, from a folder or a tar archive."""
    way_out = f"Give a folder or an archive of Pyodide {PYODIDE_VERSION}, as `npm pack` makes it."
    try:
        files = _pyodide_in_folder(source) if source.is_dir() else _pyodide_in_archive(source)
    except OSError as error:
        cause = error.strerror or "it is not a whole tar archive"
        raise PyramidError(f"Cannot read {source}: {cause}. {way_out}") from None
    except (tarfile.TarError, EOFError, zlib.error):
        raise PyramidError(f"Cannot read {source}: it is not a whole tar archive. {way_out}") from None
    missing = [name for name in _PYODIDE_FILES if name not in files]
    if missing:
        raise PyramidError(f"{source} lacks {listed(missing)}. {way_out}")
    if f'"{PYODIDE_VERSION}"'.encode() not in files["pyodide.mjs"]:
        raise PyramidError(f"{source} is another version of Pyodide. {way_out}")
    return files


def _pyodide_in_folder(folder: Path) -> Files:
    """Return those of Pyodide's files that are in a folder, or in the one that was unpacked into it."""
    found = [*folder.glob(_WASM), *folder.glob(f"*/{_WASM}")]
    home = found[0].parent if found else folder
    return {name: (home / name).read_bytes() for name in _PYODIDE_FILES if (home / name).is_file()}


def _pyodide_in_archive(path: Path) -> Files:
    """Return those of Pyodide's files that are in a tar archive, at any depth."""
    files = {}
    with tarfile.open(path) as archive:
        for member in archive:
            name = member.name.rpartition("/")[2]
            if name not in _PYODIDE_FILES or not member.isfile():
                continue
            stream = archive.extractfile(member)
            if stream:
                files[name] = stream.read()
    return files


def fetch_wheels(cache: Path, say: Say) -> list[Path]:
    """Return the paths of the wheels that wheels.txt pins. Download those that are missing or damaged."""
    pins = {match["checksum"]: match.group() for match in _PIN.finditer(_PINS.read_text("utf-8"))}
    missing = sorted(pins.keys() - _wheels_by_checksum(cache).keys())
    if missing:
        say(f"Downloading {counted(len(missing), 'wheel')} with pip")
        _download_wheels([pins[checksum] for checksum in missing], cache)
    wheels = _wheels_by_checksum(cache)
    return [wheels[checksum] for checksum in pins]


def _wheels_by_checksum(cache: Path) -> dict[str, Path]:
    return {sha256(wheel.read_bytes()): wheel for wheel in cache.glob("*.whl")}


def _download_wheels(requirements: list[str], cache: Path) -> None:
    with TemporaryDirectory(dir=cache) as folder:
        Path(folder, "pins.txt").write_text("\n".join(requirements), "utf-8")
        arguments = ["-m", "pip", "download", "--quiet", "--no-input", "--no-deps", "--require-hashes"]
        arguments += ["--only-binary=:all:", "--platform=any", f"--python-version={PYTHON_VERSION}"]
        arguments += ["--dest=.", "--requirement=pins.txt"]
        failure = "pip could not download the site's packages. Check the network and pip's index."
        run("python", arguments, Path(folder), failure)
        for wheel in Path(folder).glob("*.whl"):
            wheel.replace(cache / wheel.name)
