"""The spare modules: those that the build did not see a page import. They are downloaded only if one does.

This saves a first visit 1.9 MB of 15.7.
"""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from zipimport import zipimporter

#: The names of the files in spare.zip, so that a search for a module that exists nowhere downloads nothing.
SPARE_LIST = "pyramid_widget/site/browser/spare.txt"


class _SpareFinder:
    def __init__(self, download: Callable[[str], object]) -> None:
        self._download = download
        library = zipimporter(str(Path(__file__).parents[3]))
        self._names = set(library.get_data(SPARE_LIST).decode().split())
        self._archive = Path("/home/spare.zip")

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        path = name.replace(".", "/")
        if f"{path}.py" not in self._names and f"{path}/__init__.py" not in self._names:
            return None
        if not self._archive.exists():
            self._download(str(self._archive))
        return zipimporter(str((self._archive / path).parent)).find_spec(name)


def add_spare_finder(download: Callable[[str], object]) -> None:
    """Let spare modules be imported. The first to be asked for calls `download(path)` for spare.zip."""
    # Ahead of Python's own finder, which would take a package's data files for an empty package.
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _SpareFinder(download))
