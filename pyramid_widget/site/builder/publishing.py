"""Putting a finished site into the user's folder: all of it or none, and never over a file of theirs."""

import json
import shutil
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ...engine.errors import PyramidError
from .downloads import sha256

#: Lists what the last build wrote, with checksums. Nothing else is ever replaced or removed.
MANIFEST = ".pyramid-site.json"
_STAGE = ".building-"


def check_folder(out: Path, names: Iterable[str]) -> None:
    """Raise if a file of the user's is in the way of one of these. It is quick, so a build does it first."""
    _check(out, dict.fromkeys(names, ""), _ours(out))


def publish(site: Path, out: Path) -> None:
    """Make `out` hold the files of `site`. If anything fails, it is left as it was."""
    files = (path for path in sorted(site.rglob("*")) if path.is_file())
    new = {path.relative_to(site).as_posix(): sha256(path.read_bytes()) for path in files}
    ours = _ours(out)
    _check(out, new, ours)
    # A file of the user's that happens to be the same stays theirs.
    new = {name: digest for name, digest in new.items() if name in ours or not (out / name).is_file()}
    incoming = [name for name in new if ours.get(name) != new[name]]
    outgoing = [name for name in ours if ours[name] != new.get(name)]
    (site / MANIFEST).write_text(json.dumps(new, indent=0), "utf-8")
    incoming.append(MANIFEST)
    outgoing += [MANIFEST] * (out / MANIFEST).exists()
    out.mkdir(parents=True, exist_ok=True)
    # Copied to the same disk first, so that the change itself is only renames, and can be taken back.
    with TemporaryDirectory(prefix=_STAGE, dir=out) as stage, ExitStack() as undo:
        for number, name in enumerate(incoming):
            shutil.copyfile(site / name, Path(stage, f"new-{number}"))
        for number, name in enumerate(outgoing):
            _move(out / name, Path(stage, f"old-{number}"), out, undo)
        for number, name in enumerate(incoming):
            _move(Path(stage, f"new-{number}"), out / name, out, undo)
        undo.pop_all()


def _move(source: Path, target: Path, out: Path, undo: ExitStack) -> None:
    undo.callback(_rename, target, source, out)
    _rename(source, target, out)


def _rename(source: Path, target: Path, out: Path) -> None:
    """Rename a file, if it is there, and remove the folders that this leaves empty."""
    if source.is_file():
        target.parent.mkdir(parents=True, exist_ok=True)
        source.replace(target)
    with suppress(OSError):  # stops at the first folder that is not empty
        for folder in source.relative_to(out).parents[:-1]:
            if not folder.name.startswith(_STAGE):
                (out / folder).rmdir()


def _ours(out: Path) -> dict[str, str]:
    """The files that the last build wrote and that nobody has changed since."""
    if out.exists() and not out.is_dir():
        raise PyramidError(f"{out} is a file. Name a folder for the site, then any notebooks and lessons.")
    if not (out / MANIFEST).exists():
        return {}
    try:
        listed = dict(json.loads((out / MANIFEST).read_bytes()).items())
    except (ValueError, AttributeError, RecursionError):
        raise PyramidError(f"{out / MANIFEST} is damaged. Build the site in an empty folder.") from None
    # Found by walking, so that a name in the list can never lead out of the folder.
    present = {path.relative_to(out).as_posix(): path for path in out.rglob("*") if not path.is_symlink()}
    return {
        name: digest
        for name, digest in listed.items()
        if name in present and present[name].is_file() and sha256(present[name].read_bytes()) == digest
    }


def _check(out: Path, new: dict[str, str], ours: dict[str, str]) -> None:
    for name, digest in new.items():
        for part in map(Path.as_posix, (Path(name), *Path(name).parents[:-1])):
            path = out / part
            if part in ours or not (path.exists() or path.is_symlink()):
                continue
            if part != name:
                fits = path.is_dir()
            elif path.is_dir():  # it goes with the last of the old files
                ends = [end for end in (path, *path.rglob("*")) if not (end.is_dir() and any(end.iterdir()))]
                fits = all(end.relative_to(out).as_posix() in ours for end in ends)
            else:
                fits = path.is_file() and sha256(path.read_bytes()) == digest
            if path.is_symlink() or not fits:
                raise PyramidError(
                    f"{path} is in the way: this command did not write it, or it has been changed since. "
                    "Move it away, or build the site in another folder."
                )
