"""Runs in Pyodide during a build, to find the modules that visitors will import and to compile them.

Bytecode belongs to one version of Python, so only Pyodide's own can make it.
"""

import ast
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
from ..browser.precompiled import PRECOMPILED, Precompiled

#: The header of a .pyc that is never checked against its source (PEP 552).
_UNCHECKED_HEADER = MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)
_OURS_FOR_PAGES = ("controller", "profile", "solver", "coach", "lessons", "site.browser")
#: For a lesson's file, which on a page lies in a zip; and for a link that carries its lesson.
_OTHERS_FOR_PAGES = ("encodings.cp437", "tomli_w")
_OURS_FOR_NOTEBOOKS = ("lab", "reports", "widget")
_OTHERS_FOR_NOTEBOOKS = ("IPython.terminal.ipapp", "jedi", "micropip", "tqdm.auto", "tqdm.notebook")


def write_bytecode(packages: str, output: str, precompiled: Precompiled) -> None:
    """Write a zip of bytecode by its source's name, in the folders pages/ and notebooks/.

    With the pages' is what their imports compile, which `precompiled` has been noting since Pyodide started.
    """
    _import_all(_OURS_FOR_PAGES, _OTHERS_FOR_PAGES)
    _open_some_pages()
    imported_by_pages = _imported_sources()
    compiled_by_pages = precompiled.to_bytes()
    _import_all(_OURS_FOR_NOTEBOOKS, _OTHERS_FOR_NOTEBOOKS)
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr(PRECOMPILED, compiled_by_pages)
        for path in _imported_sources():
            name = _short_name(path, packages)
            archive.writestr(f"notebooks/{name}", _compiled(path, packages, for_pages=False))
            if path in imported_by_pages:
                archive.writestr(f"pages/{name}", _compiled(path, packages, for_pages=True))


def _import_all(our_packages: tuple[str, ...], other_modules: tuple[str, ...]) -> None:
    """Import every module of some of our packages, and some other modules."""
    for name in our_packages:
        package = import_module(f"pyramid_widget.{name}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for name in other_modules:
        import_module(name)


def _open_some_pages() -> None:
    """Open a board, a lesson and an address with a slip, so that what they import late is imported."""
    for query in ("", "lesson=pairs", "puzzle=1&dael=1"):
        request: dict[str, object] = {
            "query": query,
            "frame": "",
            "memory": None,
            "byLink": False,
            "finishedLessons": [],
            "shownDeal": None,
            "setup": {"languages": {}},
        }
        Bridge("profile.pyramid", post=lambda _report: None).open(json.dumps(request), "{}")


def _imported_sources() -> set[str]:
    """Return the path of the source of each module that has been imported."""
    # From vars(), since a lazy module would import more if it were asked for an attribute.
    specs = [
        vars(module).get("__spec__")
        for module in list(sys.modules.values())
        if isinstance(module, ModuleType)
    ]
    return {spec.origin for spec in specs if spec and spec.origin and spec.origin.endswith(".py")}


def _short_name(path: str, packages: str) -> str:
    """Return a source's path within the standard library's zip, or within the folder of packages."""
    return path.partition(".zip/")[2] or path.removeprefix(f"{packages}/")


def _compiled(path: str, packages: str, *, for_pages: bool) -> bytes:
    """Return the contents of a source's .pyc file."""
    name = _short_name(path, packages)
    if ".zip/" in path:
        tree = ast.parse(zipimporter(path.removesuffix(f"/{name}")).get_data(name))
        shown_path = path
    else:
        tree = ast.parse(Path(path).read_bytes())
        shown_path = name
    if for_pages and not name.startswith(("pyodide/", "_pyodide/")):  # Pyodide reads its own
        _drop_docstrings_and_types(tree)
    return _UNCHECKED_HEADER + marshal.dumps(compile(tree, shown_path, "exec", dont_inherit=True))


def _drop_docstrings_and_types(tree: ast.Module) -> None:
    """Take them out of each function that has no decorator to read them, so that a page loads less.

    Python's own `optimize=2` would slow the start: a dataclass with no docstring works one out.
    """
    for function in ast.walk(tree):
        if not isinstance(function, ast.FunctionDef) or function.decorator_list:
            continue
        if ast.get_docstring(function):
            function.body[0] = ast.copy_location(ast.Pass(), function.body[0])
        function.returns = None
        for parameter in ast.walk(function.args):
            if isinstance(parameter, ast.arg):
                parameter.annotation = None
