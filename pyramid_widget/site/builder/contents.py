"""The notebooks, lessons, languages and other files of a site: the examples, and the user's own."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ...engine.errors import PyramidError
from ...engine.files import decode
from ...language import ENGLISH, compiled_messages, installed_files
from ...lessons.lesson import Lesson, read_lesson
from ...lessons.lesson_file import FORMAT
from ...notebooks import example_notebooks
from ...translations.choice import add_language, languages, load_language
from ...translations.codes import SUFFIXES
from .files import Files, is_hidden
from .output import MANIFEST

_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_MAX_BYTES = 100_000_000


class Contents(NamedTuple):
    #: What JupyterLite's file browser shows.
    files: Files
    #: By the name that `lesson=` takes: the file's, without its ending.
    lessons: dict[str, Lesson]
    #: The title of each notebook, by its path.
    notebooks: dict[str, str]
    #: The code of the language for visitors whose browser asks for none that the site has.
    language: str


def gather(paths: Iterable[Path], out: Path, language: str = ENGLISH) -> Contents:
    """Return the examples and the user's files, each checked. A folder gives all that is in it.

    A language's file that is named among `paths`, or as `language`, becomes one of `languages()`.
    """
    named = list(paths)
    language_files = [path for path in named if path.suffix.lower() in SUFFIXES]
    # Of fr.mo and fr.po, the one that is edited comes last, and so counts.
    for path in sorted(language_files, key=lambda path: path.suffix.lower()):
        add_language(path)
    default_language = load_language(language)
    contents = Contents(_own_languages(), {}, {}, default_language)

    sources = _sources([path for path in named if path not in language_files], out)
    for name, path in sources.items():
        if any(parent.as_posix() in sources for parent in Path(name).parents):
            raise PyramidError(f"The folder of {path} has the name of another file on the site. Rename one.")
        data = _read(path)
        if path.suffix.lower() == ".ipynb":
            data, title = _read_notebook(data, path)
            contents.notebooks[name] = title
        elif _is_lesson(data, path, was_named=path in named):
            if path.stem in contents.lessons:
                raise PyramidError(f"Two lesson files are named {path.stem}, one of them {path}. Rename one.")
            contents.lessons[path.stem] = _read_lesson(data, path)
        contents.files[name] = data
    return contents


def _own_languages() -> Files:
    """Return the user's languages as .mo files, which the site's notebooks can read without Babel."""
    built_in = [ENGLISH, *installed_files(".mo")]
    return {f"{code}.mo": compiled_messages(code) for code in languages() if code not in built_in}


def _sources(paths: Sequence[Path], out: Path) -> dict[str, Path]:
    """Return the user's files, and the examples that they do not replace, by their names on the site."""
    sources: dict[str, Path] = {}
    for given in paths:
        for name, path in _files_at(given, out.resolve()).items():
            earlier = sources.setdefault(name, path)
            if not earlier.samefile(path):
                raise PyramidError(f"{earlier} and {path} would both be {name} on the site. Rename one.")
    for example in example_notebooks(in_browser=True):
        sources.setdefault(example.name, example)
    return sources


def _files_at(given: Path, out: Path) -> dict[str, Path]:
    """Return a file, or those of a folder that may be published, by their names on the site."""
    if given.is_file():
        if given.name.startswith("."):
            raise PyramidError(f"{given} is a hidden file, which JupyterLite does not show. Rename it.")
        return {given.name: given}
    if not given.is_dir():
        raise PyramidError(f"There is no file or folder {given}. Check the path.")
    if given.resolve().is_relative_to(out):
        raise PyramidError(f"{given} is within the site's folder. Build the site in a folder of its own.")
    built_sites = [out, *(manifest.parent.resolve() for manifest in given.rglob(MANIFEST))]
    files = {}
    for path in sorted(given.rglob("*")):
        name = path.relative_to(given)
        is_profile = path.suffix == ".pyramid"  # it is private, and would become every visitor's
        if not path.is_file() or is_hidden(name) or is_profile:
            continue
        if not any(path.resolve().is_relative_to(site) for site in built_sites):
            files[name.as_posix()] = path
    return files


def _read(path: Path) -> bytes:
    if path.stat().st_size > _MAX_BYTES:
        raise PyramidError(f"{path} is too large for a site: the limit is {_MAX_BYTES / 1e6:g} MB a file.")
    return path.read_bytes()


def _is_lesson(data: bytes, path: Path, *, was_named: bool) -> bool:
    """Return whether a file is meant as a lesson. A TOML file that is found in a folder may be any other."""
    suffix = path.suffix.lower()
    if was_named and suffix == ".toml":
        return True
    # Without its zero bytes, the format's name is also found in UTF-16.
    return suffix in (".toml", ".lesson", ".txt", "") and FORMAT.encode() in data.replace(b"\0", b"")


def _read_lesson(data: bytes, path: Path) -> Lesson:
    """Return a lesson under its file's name. It does not warn: the command prints the warnings."""
    try:
        return read_lesson(data).renamed(path.stem)
    except PyramidError as error:
        raise PyramidError(f"{path}: {error}") from None


def _read_notebook(data: bytes, path: Path) -> tuple[bytes, str]:
    """Return a notebook with the site's kernel, so that no visitor is asked to choose one; and its title."""
    text = decode(data, str(path))
    try:
        notebook: Any = json.loads(text)
        notebook.setdefault("metadata", {})["kernelspec"] = _KERNEL
        prose = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise PyramidError(f"{path} is not a notebook. Open it in Jupyter and save it again.") from None
    return json.dumps(notebook, indent=1).encode(), _first_heading("\n".join(prose)) or path.stem


def _first_heading(markdown: str) -> str:
    for line in markdown.splitlines():
        if line.startswith("# "):
            # JSON can hold half of a character, which no page can.
            return line.removeprefix("# ").strip().encode(errors="replace").decode()
    return ""
