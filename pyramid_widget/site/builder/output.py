"""The user's folder for the site. It gets all of a build or none, and no file of theirs is ever replaced."""

import json
import shutil
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ...engine.errors import PyramidError
from .files import sha256

#: Lists what the last build wrote, with checksums. Nothing else is ever replaced or removed.
MANIFEST = ".pyramid-site.json"
_STAGING_PREFIX = ".building-"

#: The checksum of each file, by its path in the site.
_Checksums = dict[str, str]


def check_folder(out: Path, names: Iterable[str]) -> None:
    """Raise if a file of the user's is in the way of one of these. It is quick, so a build does it first."""
    _check_nothing_in_the_way(out, dict.fromkeys(names, ""), _last_build(out))


def publish(site: Path, out: Path) -> None:
    """Make `out` hold the files of `site`. If anything fails, it is left as it was."""
    paths = [path for path in sorted(site.rglob("*")) if path.is_file()]
    new = {path.relative_to(site).as_posix(): sha256(path.read_bytes()) for path in paths}
    old = _last_build(out)
    _check_nothing_in_the_way(out, new, old)
    # A file of the user's that happens to be the same stays theirs.
    new = {name: checksum for name, checksum in new.items() if name in old or not (out / name).is_file()}
    (site / MANIFEST).write_text(json.dumps(new, indent=0), "utf-8")
    to_add = [name for name in new if old.get(name) != new[name]]
    to_add.append(MANIFEST)
    to_remove = [name for name in old if old[name] != new.get(name)]
    if (out / MANIFEST).exists():
        to_remove.append(MANIFEST)
    out.mkdir(parents=True, exist_ok=True)
    # Copied to the same disk first, so that the change itself is only renames, and can be taken back.
    with TemporaryDirectory(prefix=_STAGING_PREFIX, dir=out) as staging, ExitStack() as undo:
        renames = [(out / name, Path(staging, f"old-{number}")) for number, name in enumerate(to_remove)]
        for number, name in enumerate(to_add):
            copy = shutil.copyfile(site / name, Path(staging, f"new-{number}"))
            renames.append((copy, out / name))
        for source, target in renames:
            undo.callback(_rename, target, source, out)
            _rename(source, target, out)
        undo.pop_all()


def _rename(source: Path, target: Path, out: Path) -> None:
    """Rename a file, if it is there, and remove the folders of `out` that this leaves empty."""
    if source.is_file():
        target.parent.mkdir(parents=True, exist_ok=True)
        source.replace(target)
    with suppress(OSError):  # stops at the first folder that is not empty
        for folder in source.relative_to(out).parents[:-1]:
            if not folder.name.startswith(_STAGING_PREFIX):
                (out / folder).rmdir()


def _last_build(out: Path) -> _Checksums:
    """Return the files that the last build wrote and that nobody has changed since."""
    if out.exists() and not out.is_dir():
        raise PyramidError(f"{out} is a file. Name a folder for the site, then any notebooks and lessons.")
    if not (out / MANIFEST).exists():
        return {}
    try:
        listed = json.loads((out / MANIFEST).read_bytes()).items()
    except (ValueError, AttributeError, RecursionError):
        raise PyramidError(f"{out / MANIFEST} is damaged. Build the site in an empty folder.") from None
    # Found by walking, so that a name in the list can never lead out of the folder.
    paths = [path for path in out.rglob("*") if path.is_file() and not path.is_symlink()]
    present = {path.relative_to(out).as_posix() for path in paths}
    return {
        name: checksum
        for name, checksum in listed
        if name in present and sha256((out / name).read_bytes()) == checksum
    }


def _check_nothing_in_the_way(out: Path, new: _Checksums, old: _Checksums) -> None:
    """Raise if anything but the last build is where a new file, or one of its folders, must go."""
    for name, checksum in new.items():
        if _blocks_file(out, name, checksum, old):
            raise _in_the_way(out / name)
        for folder in Path(name).parents[:-1]:
            if folder.as_posix() not in old and _blocks_folder(out / folder):
                raise _in_the_way(out / folder)


def _blocks_file(out: Path, name: str, checksum: str, old: _Checksums) -> bool:
    """Return whether something of the user's is where this file must go, and is not the same file."""
    path = out / name
    if path.is_symlink():
        return True
    if name in old or not path.exists():
        return False
    if path.is_dir():  # it goes with the last of the old files, if it holds nothing else
        return any(leaf.relative_to(out).as_posix() not in old for leaf in _leaves(path))
    return not path.is_file() or sha256(path.read_bytes()) != checksum


def _blocks_folder(path: Path) -> bool:
    return path.is_symlink() or (path.exists() and not path.is_dir())


def _leaves(folder: Path) -> list[Path]:
    """Return the files and the empty folders under a folder, or the folder itself if it is empty."""
    paths = [folder, *folder.rglob("*")]
    return [path for path in paths if not path.is_dir() or not any(path.iterdir())]


def _in_the_way(path: Path) -> PyramidError:
    return PyramidError(
        f"{path} is in the way: this command did not write it, or it has been changed since. "
        "Move it away, or build the site in another folder."
    )
