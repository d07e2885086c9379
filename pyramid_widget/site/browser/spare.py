"""A page loads only the modules that the rehearsal imported. If it needs another, the spares are fetched.

This saves a first visit 1.8 MB of 15.5.
"""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from zipimport import zipimporter

#: The names of the files in spare.zip, so that a search for a module that exists nowhere downloads nothing.
SPARE_LIST = "pyramid_widget/site/browser/spare.txt"


class _Spares:
    def __init__(self, download: Callable[[str], object]) -> None:
        self._download = download
        self._names = set(zipimporter(str(Path(__file__).parents[3])).get_data(SPARE_LIST).decode().split())
        self._archive = Path("/home/spare.zip")

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        path = name.replace(".", "/")
        if not {f"{path}.py", f"{path}/__init__.py"} & self._names:
            return None
        if not self._archive.exists():
            self._download(str(self._archive))
        return zipimporter(str((self._archive / path).parent)).find_spec(name)


def stand_by(download: Callable[[str], object]) -> None:
    """From now on, importing a spare calls `download(path)` for spare.zip, and looks there."""
    # Python's own finder would take a package's data files, which a page has, for an empty package.
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _Spares(download))
