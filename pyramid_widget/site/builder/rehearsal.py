"""Runs in Pyodide during a build, to find the modules that visitors will import and to compile them.

Bytecode belongs to one version of Python, so only Pyodide's own can make it.
"""

import json
import marshal
import pkgutil
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import ModuleType
from zipimport import zipimporter

from ..browser.bridge import Bridge

#: The header of a .pyc that is never checked against its source (PEP 552).
_UNCHECKED = MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)
_ON_A_PAGE = ("controller", "solver", "coach", "lessons", "site.browser")
_IN_A_NOTEBOOK = ("IPython.terminal.ipapp", "jedi", "micropip", "tqdm.auto", "tqdm.notebook")


def rehearse(packages: str, output: str) -> None:
    """Write a zip of bytecode by its source's name, with the list of those that a page imports."""
    for part in _ON_A_PAGE:
        _import_all(f"pyramid_widget.{part}")
    request = {"frame": "", "memory": None, "byLink": False, "done": (), "dealt": None}
    for query in ("", "lesson=pairs", "puzzle=1&dael=1"):
        page = Bridge("profile.pyramid", len)
        page.open(json.dumps(request | {"query": query, "setup": {"languages": {}}}), "{}")
    import_module("encodings.cp437")  # for a lesson's file, which there lies in a zip
    import_module("tomli_w")  # for a link that carries its lesson
    on_a_page = _sources()
    for name in _IN_A_NOTEBOOK:
        import_module(name)
    for part in ("lab", "profile", "widget"):
        _import_all(f"pyramid_widget.{part}")

    def short(path: str) -> str:
        return path.partition(".zip/")[2] or path.removeprefix(f"{packages}/")

    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr("page.json", json.dumps(sorted(map(short, on_a_page))))
        for path in _sources():
            library, _, inside = path.partition(".zip/")
            source = _read(library, inside) if inside else Path(path).read_bytes()
            code = compile(source, path if inside else short(path), "exec", dont_inherit=True)
            archive.writestr(short(path), _UNCHECKED + marshal.dumps(code))


def _import_all(name: str) -> None:
    module = import_module(name)
    for child in pkgutil.walk_packages(getattr(module, "__path__", []), f"{name}."):
        import_module(child.name)


def _sources() -> set[str]:
    origins = (
        getattr(vars(module).get("__spec__"), "origin", None)
        for module in list(sys.modules.values())
        if isinstance(module, ModuleType)
    )
    return {origin for origin in origins if origin and origin.endswith(".py")}


def _read(library: str, inside: str) -> bytes:
    return zipimporter(f"{library}.zip").get_data(inside)
