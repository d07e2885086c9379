"""The Python that runs in the browser, with bytecode for what visitors import, since compiling is slow."""

import json
import re
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ..browser.spare import SPARE_LIST
from .downloads import PYTHON_VERSION, Say, run
from .wheels import LOCK, Files, Wheel, fingerprint, locked, own_wheel, unzipped, write_files, zipped

_STDLIB = "python_stdlib.zip"
_FOR_PAGES = ("charset_normalizer", "markdown_it_py", "mdurl", "pyramid_widget", "tomli_w", "tqdm")
_NOT_FOR_PAGES = re.compile(
    r"pyramid_widget/(cli|locale|widget|site/builder|site/browser/static)/|[^/]+-info/"
)
_CACHE_TAG = f"cpython-{PYTHON_VERSION.replace('.', '')}"


class Runtime:
    """Pyodide and the packages, laid out once for the notebooks' kernel and once for the board's pages."""

    def __init__(self, pyodide: Files, wheels: Sequence[Path], cache: Path, say: Say) -> None:
        self._pyodide = pyodide
        self._wheels = [*(Wheel(unzipped(wheel.read_bytes())) for wheel in wheels), own_wheel()]
        self._bytecode = self._compile(cache, say)
        self._on_a_page = set(json.loads(self._bytecode.pop("page.json")))
        self._stdlib = unzipped(pyodide[_STDLIB])
        self._info = json.loads(pyodide[LOCK])["info"]

    def _compile(self, cache: Path, say: Say) -> Files:
        inputs = {f"pyodide/{name}": data for name, data in self._pyodide.items()}
        inputs |= {f"packages/{name}": data for wheel in self._wheels for name, data in wheel.files.items()}
        kept = cache / f"bytecode-{fingerprint(inputs)}.zip"
        with suppress(OSError, zipfile.BadZipFile):
            return unzipped(kept.read_bytes())
        say("Compiling Python for the browser")
        with TemporaryDirectory() as name:
            write_files(folder := Path(name), inputs)
            failure = "Pyodide did not run. If you gave --pyodide, check that the copy is whole."
            run("node", [Path(__file__).with_name("rehearsal.mjs")], folder, failure)
            bytecode = (folder / "bytecode.zip").read_bytes()
        for old in cache.glob("bytecode-*.zip"):
            old.unlink(missing_ok=True)
        kept.write_bytes(bytecode)
        return unzipped(bytecode)

    def for_notebooks(self) -> Files:
        """A distribution of Pyodide. Sources stay beside the bytecode, for tracebacks and `??`."""
        stdlib = self._stdlib | {f"{n}c": self._bytecode[n] for n in self._stdlib if n in self._bytecode}
        wheels = [
            Wheel(wheel.files | {_cached(n): self._bytecode[n] for n in wheel.files if n in self._bytecode})
            for wheel in self._wheels
            if wheel.name != "jupyterlab_widgets"  # only its front end is needed
        ]
        return self._pyodide | {_STDLIB: zipped(stdlib)} | locked(wheels, self._info)

    def for_pages(self) -> Files:
        """What a page loads in place of the standard library and the wheels. See also spare.py."""
        library = self._stdlib.copy()
        for wheel in self._wheels:
            if wheel.name in _FOR_PAGES:
                library |= {
                    name: data for name, data in wheel.files.items() if not _NOT_FOR_PAGES.match(name)
                }
        spare = {n: data for n, data in library.items() if n.endswith(".py") and n not in self._on_a_page}
        needed = {name: data for name, data in library.items() if not name.endswith(".py")}
        needed |= {f"{name}c": self._bytecode[name] for name in self._on_a_page}
        needed[SPARE_LIST] = "\n".join(sorted(spare)).encode()
        return {"library.zip": zipped(needed), "spare.zip": zipped(spare), **locked([], self._info)}

    @property
    def core_bytes(self) -> int:
        """The size of the files of Pyodide that a page loads."""
        return sum(len(data) for name, data in self._pyodide.items() if name not in (_STDLIB, LOCK))


def _cached(source: str) -> str:
    return re.sub(r"([^/]+)\.py$", rf"__pycache__/\1.{_CACHE_TAG}.pyc", source)
