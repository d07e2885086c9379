"""The modules in spare.zip, which the build did not see a page import.

They are downloaded only if a page does import one, which saves a first visit 1.9 MB.
"""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from zipimport import zipimporter

from .library import LIBRARY

#: The names of the files in spare.zip, so that a search for a module that exists nowhere downloads nothing.
SPARE_LIST = "pyramid_widget/site/browser/spare.txt"


class _SpareFinder:
    def __init__(self, names: set[str], download: Callable[[str], object]) -> None:
        self._names = names
        self._download = download
        self._archive = Path("/home/spare.zip")

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        path = name.replace(".", "/")
        if f"{path}.py" not in self._names and f"{path}/__init__.py" not in self._names:
            return None
        if not self._archive.exists():
            self._download(str(self._archive))
        return zipimporter(str((self._archive / path).parent)).find_spec(name)


def allow_spare_imports(download: Callable[[str], object]) -> None:
    """Let the spare modules be imported. The first that is needed calls `download(path)` for spare.zip."""
    names = set(zipimporter(LIBRARY).get_data(SPARE_LIST).decode().split())
    # Ahead of Python's own finder, which would take a package's data files for an empty package.
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _SpareFinder(names, download))
