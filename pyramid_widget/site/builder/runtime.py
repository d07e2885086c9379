"""The Python that runs in the browser, with bytecode for what visitors import, since compiling is slow."""

import json
import re
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ..browser.precompiled import PRECOMPILED
from ..browser.spare import SPARE_LIST
from .downloads import PYTHON_VERSION, Say
from .files import Files, fingerprint, unzipped, write_files, zipped
from .programs import run
from .wheels import LOCK, Wheel, own_wheel, with_lock_file

_STDLIB = "python_stdlib.zip"
_WHEELS_FOR_PAGES = ("charset_normalizer", "markdown_it_py", "mdurl", "pyramid_widget", "tomli_w", "tqdm")
_NOT_FOR_PAGES = re.compile(
    r"pyramid_widget/(cli|locale|widget|site/builder|site/browser/static)/|[^/]+-info/"
)
_CACHE_TAG = f"cpython-{PYTHON_VERSION.replace('.', '')}"


class Runtime:
    """Pyodide and the packages, laid out once for the notebooks' kernel and once for the board's pages."""

    def __init__(self, pyodide: Files, wheels: Sequence[Path], cache: Path, say: Say) -> None:
        self._pyodide = pyodide
        self._wheels = [Wheel(unzipped(wheel.read_bytes())) for wheel in wheels]
        self._wheels.append(own_wheel())
        compiled = self._compile(cache, say)
        #: Both are by the name of the source.
        self._bytecode = _in_folder(compiled, "notebooks/")
        self._page_bytecode = _in_folder(compiled, "pages/")
        self._precompiled = compiled[PRECOMPILED]
        self._stdlib = unzipped(pyodide[_STDLIB])
        self._lock_info = json.loads(pyodide[LOCK])["info"]

    def _compile(self, cache: Path, say: Say) -> Files:
        """Return what bytecode.py writes. It is cached for as long as no source changes."""
        inputs = {f"pyodide/{name}": data for name, data in self._pyodide.items()}
        for wheel in self._wheels:
            inputs |= {f"packages/{name}": data for name, data in wheel.files.items()}
        cached = cache / f"bytecode-{fingerprint(inputs)}.zip"
        with suppress(OSError, zipfile.BadZipFile):
            return unzipped(cached.read_bytes())
        say("Compiling Python for the browser")
        with TemporaryDirectory() as folder:
            write_files(Path(folder), inputs)
            failure = "Pyodide did not run. If you gave --pyodide, check that the copy is whole."
            run("node", [str(Path(__file__).with_name("bytecode.mjs"))], Path(folder), failure)
            bytecode = Path(folder, "bytecode.zip").read_bytes()
        for old in cache.glob("bytecode-*.zip"):
            old.unlink(missing_ok=True)
        cached.write_bytes(bytecode)
        return unzipped(bytecode)

    def for_notebooks(self) -> Files:
        """Return a distribution of Pyodide. Sources stay beside the bytecode, for tracebacks and `??`."""
        stdlib = self._stdlib.copy()
        for name in self._stdlib.keys() & self._bytecode.keys():
            stdlib[_pyc_in_zip(name)] = self._bytecode[name]
        wheels = []
        for wheel in self._wheels:
            if wheel.name == "jupyterlab_widgets":  # only its front end is needed
                continue
            compiled = wheel.files.keys() & self._bytecode.keys()
            wheels.append(
                Wheel(wheel.files | {_pyc_in_folder(name): self._bytecode[name] for name in compiled})
            )
        return self._pyodide | {_STDLIB: zipped(stdlib)} | with_lock_file(wheels, self._lock_info)

    def for_pages(self) -> Files:
        """Return what a page loads in place of the standard library and the wheels."""
        everything = self._stdlib.copy()
        for wheel in self._wheels:
            if wheel.name in _WHEELS_FOR_PAGES:
                everything |= {
                    name: data for name, data in wheel.files.items() if not _NOT_FOR_PAGES.match(name)
                }
        library = {_pyc_in_zip(name): data for name, data in self._page_bytecode.items()}
        library[PRECOMPILED] = self._precompiled
        spare = {}
        for name, data in everything.items():
            if not name.endswith(".py"):
                library[name] = data
            elif name not in self._page_bytecode:
                spare[name] = data
        library[SPARE_LIST] = "\n".join(sorted(spare)).encode()
        return {"library.zip": zipped(library), "spare.zip": zipped(spare)} | with_lock_file(
            [], self._lock_info
        )


def _in_folder(files: Files, folder: str) -> Files:
    """Return the files in a folder, by their paths within it."""
    return {name.removeprefix(folder): data for name, data in files.items() if name.startswith(folder)}


def _pyc_in_zip(source: str) -> str:
    """Return where Python looks for the bytecode of a source in a zip: beside it."""
    return source.removesuffix(".py") + ".pyc"


def _pyc_in_folder(source: str) -> str:
    """Return where Python looks for the bytecode of a source in a folder: in __pycache__."""
    return re.sub(r"([^/]+)\.py$", rf"__pycache__/\1.{_CACHE_TAG}.pyc", source)
