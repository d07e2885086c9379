"""How a page imports modules: from library.zip and with no work done twice, or else from spare.zip.

The spare modules are those that the build did not see a page import. They are downloaded only if one does,
which saves a first visit 1.9 MB.
"""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from zipimport import zipimporter

from .precompiled import PRECOMPILED, Precompiled

#: The names of the files in spare.zip, so that a search for a module that exists nowhere downloads nothing.
SPARE_LIST = "pyramid_widget/site/browser/spare.txt"


class _BytecodeImporter(zipimporter):
    """An importer for a zip that holds only bytecode."""

    def get_filename(self, fullname: str) -> str:
        """Return a module's path. zipimporter would unpack and load the whole module to learn it."""
        path = f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}"
        return f"{path}/__init__.pyc" if self.is_package(fullname) else f"{path}.pyc"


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


def prepare_imports(download: Callable[[str], object]) -> None:
    """Set up a page's imports. The first spare module that is needed calls `download(path)` for spare.zip."""
    library = zipimporter(str(Path(__file__).parents[3]))
    sys.path_hooks.insert(0, _BytecodeImporter)
    sys.path_importer_cache.clear()
    Precompiled(library.get_data(PRECOMPILED)).install()
    spare_names = set(library.get_data(SPARE_LIST).decode().split())
    # Ahead of Python's own finder, which would take a package's data files for an empty package.
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _SpareFinder(spare_names, download))
