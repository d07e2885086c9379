"""Imports the bytecode in library.zip from memory. zipimport is slow, since it opens the file each time.

The worker installs this while Pyodide is still starting, so it imports as little as it can. It reads
zipimport's index of the file, which is safe since a site has one pinned Pyodide.
"""

import marshal
import sys
import zipimport
import zlib
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

LIBRARY = __file__.partition("/pyramid_widget/")[0]

#: In a zip, each file's data follows a header of this size, and then its name.
_ZIP_HEADER_SIZE = 30
_PYC_HEADER_SIZE = 16


class LibraryImporter:
    """Finds and loads the modules in a zip of bytecode that the builder has written."""

    def __init__(self, archive: str) -> None:
        self._archive = archive
        zipimport.zipimporter(archive)  # it reads the index, unless Python has already
        self._index = vars(zipimport)["_zip_directory_cache"][archive]
        with open(archive, "rb") as file:  # noqa: PTH123 (pathlib is not imported yet)
            self._bytes = file.read()

    def get_data(self, path: str) -> bytes:
        """Return the contents of a file in the zip. Its path may begin with the zip's."""
        name = path.removeprefix(f"{self._archive}/")
        _path, _method, packed_size, _size, offset, *_ = self._index[name]
        start = offset + _ZIP_HEADER_SIZE + len(name)
        return zlib.decompress(self._bytes[start : start + packed_size], -zlib.MAX_WBITS)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        path = name.replace(".", "/")
        is_package = f"{path}/__init__.pyc" in self._index
        file = f"{path}/__init__.pyc" if is_package else f"{path}.pyc"
        if file not in self._index:
            return None
        spec = ModuleSpec(name, self, origin=f"{self._archive}/{file}")  # type: ignore[arg-type]
        spec.has_location = True
        if is_package:
            spec.submodule_search_locations = [f"{self._archive}/{path}"]
        return spec

    def create_module(self, _spec: ModuleSpec) -> None:
        """Leave it to Python to make the empty module."""

    def exec_module(self, module: ModuleType) -> None:
        bytecode = self.get_data(str(module.__file__))[_PYC_HEADER_SIZE:]
        exec(marshal.loads(bytecode), vars(module))


def install() -> LibraryImporter:
    """From now on, import from the library by a `LibraryImporter`, which is returned."""
    importer = LibraryImporter(LIBRARY)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), importer)
    return importer
