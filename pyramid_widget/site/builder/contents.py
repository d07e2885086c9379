"""The notebooks, lessons and other files of a site: the examples, and the user's own."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ...engine.errors import PyramidError
from ...lessons import Lesson
from ...lessons.lesson_file import FORMAT
from ...notebooks import example_notebooks
from ...reading.files import decode
from .publishing import MANIFEST
from .wheels import Files

_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_MAX_BYTES = 100_000_000


class Contents(NamedTuple):
    files: Files
    #: By the name that `lesson=` takes: the file's, without its ending.
    lessons: dict[str, Lesson]
    #: The title of each notebook, by its path.
    notebooks: dict[str, str]


def gather(paths: Iterable[Path], out: Path) -> Contents:
    """The examples with the user's files, each checked. A folder gives all that is in it."""
    own: dict[str, Path] = {}
    named = list(paths)
    for name, path in (found for given in named for found in _files(given, out.resolve())):
        if not own.setdefault(name, path).samefile(path):
            raise PyramidError(f"{own[name]} and {path} would both be {name} on the site. Rename one.")
    sources = own | {path.name: path for path in example_notebooks(in_browser=True) if path.name not in own}
    contents = Contents({}, {}, {})
    for name, path in sources.items():
        if any(parent.as_posix() in sources for parent in Path(name).parents):
            raise PyramidError(f"The folder of {path} has the name of another file on the site. Rename one.")
        data = _read(path)
        if path.suffix.lower() == ".ipynb":
            data, contents.notebooks[name] = _notebook(data, path)
        elif _is_lesson(data, path, named=path in named):
            if path.stem in contents.lessons:
                raise PyramidError(f"Two lesson files are named {path.stem}, one of them {path}. Rename one.")
            contents.lessons[path.stem] = _lesson(data, path)
        contents.files[name] = data
    return contents


def _files(given: Path, out: Path) -> Iterator[tuple[str, Path]]:
    if given.is_file():
        if given.name.startswith("."):
            raise PyramidError(f"{given} is a hidden file, which JupyterLite does not show. Rename it.")
        yield given.name, given
    elif not given.is_dir():
        raise PyramidError(f"There is no file or folder {given}. Check the path.")
    elif given.resolve().is_relative_to(out):
        raise PyramidError(f"{given} is within the site's folder. Build the site in a folder of its own.")
    else:
        sites = [out, *(found.parent.resolve() for found in given.rglob(MANIFEST))]
        for path in sorted(given.rglob("*")):
            name = path.relative_to(given)
            hidden = any(part.startswith(".") or part == "__pycache__" for part in name.parts)
            hidden |= path.suffix == ".pyramid"  # a profile is private, and would become every visitor's
            if path.is_file() and not hidden and not any(map(path.resolve().is_relative_to, sites)):
                yield name.as_posix(), path


def _read(path: Path) -> bytes:
    if path.stat().st_size > _MAX_BYTES:
        raise PyramidError(f"{path} is too large for a site: the limit is {_MAX_BYTES / 1e6:g} MB a file.")
    return path.read_bytes()


def _is_lesson(data: bytes, path: Path, *, named: bool) -> bool:
    """In a folder, other TOML files are just files."""
    return (named and path.suffix.lower() == ".toml") or (
        path.suffix.lower() in (".toml", ".lesson", ".txt", "")
        and FORMAT.encode() in data.replace(b"\0", b"")
    )


def _lesson(data: bytes, path: Path) -> Lesson:
    try:
        return Lesson._read(data).renamed(path.stem)  # the command prints its warnings
    except PyramidError as error:
        raise PyramidError(f"{path}: {error}") from None


def _notebook(data: bytes, path: Path) -> tuple[bytes, str]:
    """The notebook with the site's kernel, so that no visitor is asked to choose one; and its title."""
    text = decode(data, str(path))
    try:
        notebook: Any = json.loads(text)
        notebook.setdefault("metadata", {})["kernelspec"] = _KERNEL
        prose = "\n".join("".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "markdown")
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise PyramidError(f"{path} is not a notebook. Open it in Jupyter and save it again.") from None
    title = next((line[2:].strip() for line in prose.splitlines() if line.startswith("# ")), "")
    return json.dumps(notebook, indent=1).encode(), title.encode(errors="replace").decode() or path.stem
