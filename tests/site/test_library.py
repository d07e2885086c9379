import marshal
import pkgutil
import subprocess
import sys
from importlib import import_module

import pytest

from pyramid_widget.site.browser.library import LibraryImporter
from pyramid_widget.site.builder.files import zipped

SOURCES = {"piles/__init__": "from .stock import SIZE", "piles/stock": "SIZE = 24", "piles/bad": "1 / 0"}


@pytest.fixture
def archive(tmp_path, monkeypatch):
    files = {
        f"{name}.pyc": bytes(16) + marshal.dumps(compile(source, f"{name}.py", "exec"))
        for name, source in SOURCES.items()
    }
    path = tmp_path / "library.zip"
    path.write_bytes(zipped(files | {"piles/data/cards.txt": "7♣".encode()}))
    monkeypatch.setattr(sys, "meta_path", [LibraryImporter(str(path)), *sys.meta_path])
    yield path
    for name in ("piles", "piles.stock"):
        sys.modules.pop(name, None)


def test_a_package_imports_its_modules_and_reads_its_data(archive):
    assert import_module("piles").SIZE == 24
    assert sys.modules["piles.stock"].__file__ == f"{archive}/piles/stock.pyc"
    assert pkgutil.get_data("piles", "data/cards.txt").decode() == "7♣"


@pytest.mark.parametrize(("name", "error"), [("waste", ModuleNotFoundError), ("bad", ZeroDivisionError)])
def test_a_module_that_is_missing_or_fails_raises_as_usual(archive, name, error):
    with pytest.raises(error):
        import_module(f"piles.{name}")
    assert f"piles.{name}" not in sys.modules


@pytest.mark.parametrize(
    ("query", "visit", "other"),
    [("deal=1", "board_visit", "lessons"), ("lesson=pairs", "lesson_visit", "controller.board")],
)
def test_each_kind_of_page_starts_without_the_other(query, visit, other):
    code = f"""
import sys
from pyramid_widget.controller.links.address import Address
from pyramid_widget.site.browser.bridge import Arrival, open_visit
open_visit(Address({query!r}), Arrival(), {{}})
print(*sys.modules)"""
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert f"pyramid_widget.site.browser.{visit}" in imported
    assert f"pyramid_widget.{other}" not in imported
