"""A few moves in each notebook host, read back in Python."""

import re
import sys
import tarfile
import venv
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import jupyter, run, serve, write_notebook
from tests.browser.lab import PATIENCE, Board, Notebook, wait_for_kernel
from tests.helpers import ROOT

#: What Google Colab has before any install.
COLAB = [
    "anywidget==0.9.21",
    "ipykernel==6.17.1",
    "ipython==7.34.0",
    "ipywidgets==7.7.1",
    "notebook==6.5.7",
    "traitlets==5.7.1",
]
#: The npm packages that exported pages fetch from a CDN.
SCRIPTS = ["requirejs@2.3.7", "@jupyter-widgets/html-manager@1.0.15"]

CELL = """
import ipywidgets
from pyramid_widget import Pyramid
board, label = Pyramid(deal=1, layout=ipywidgets.Layout(height="500px")), ipywidgets.Label()
board.observe(lambda _: setattr(label, "value", f"Python has {' '.join(board.game.moves)}"), "moves")
ipywidgets.VBox([label, board])
"""

MARIMO_APP = """
import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo
    from pyramid_widget import Pyramid
    board = mo.ui.anywidget(Pyramid(deal=1, layout={"height": "500px"}))
    board.center()
    return board, mo

@app.cell
def _(board, mo):
    mo.md(f"Python has {' '.join(board.value['moves'])}")
    return
"""

PANEL_APP = """
import panel as pn
from pyramid_widget import Pyramid
pn.extension("ipywidgets")
board, label = Pyramid(deal=1, layout={"height": "500px"}), pn.pane.Str()
board.observe(lambda _: setattr(label, "object", f"Python has {' '.join(board.game.moves)}"), "moves")
pn.Column(label, board).servable()
"""


@pytest.fixture
def page(browser):
    """A page that reaches no other host. It gets anywidget's script from the installed package."""
    page = browser.new_page(viewport={"width": 1200, "height": 1000})
    page.route(lambda url: url.startswith("http") and "//127.0.0.1:" not in url, lambda route: route.abort())
    script = Path(sys.prefix, "share/jupyter/nbextensions/anywidget/index.js")
    page.route(re.compile(r"^https://.*/anywidget@"), lambda route: route.fulfill(path=script))
    yield page
    page.close()


@contextmanager
def jupyterlab(page, folder):
    with jupyter(folder, "jupyterlab") as address:
        Notebook(page, address, folder).show(CELL)
        yield


@contextmanager
def notebook_7(page, folder):
    write_notebook(folder / "play.ipynb", CELL)
    with jupyter(folder, "notebook") as address:
        page.goto(f"{address}/notebooks/play.ipynb")
        wait_for_kernel(page)
        page.locator(".jp-Cell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        yield


@contextmanager
def voila(page, folder):
    write_notebook(folder / "play.ipynb", CELL)
    with serve(
        folder, "voila", "play.ipynb", "--no-browser", "--port={port}", "--Voila.ip=127.0.0.1"
    ) as address:
        page.goto(address, timeout=PATIENCE)
        yield


@contextmanager
def marimo(page, folder):
    (folder / "play.py").write_text(MARIMO_APP)
    with serve(folder, "marimo", "run", "play.py", "--headless", "--port={port}") as address:
        page.goto(address, timeout=PATIENCE)
        yield


@contextmanager
def panel(page, folder):
    (folder / "play.py").write_text(PANEL_APP)
    options = ["--address=127.0.0.1", "--port={port}", "--allow-websocket-origin=127.0.0.1:{port}"]
    with serve(folder, "panel", "serve", "play.py", *options) as address:
        page.goto(f"{address}/play", timeout=PATIENCE)
        yield


@contextmanager
def colab_versions(page, folder):
    """Colab's own page cannot be run here, so the classic Notebook that it ships stands in for it."""
    venv.create(folder / "venv", symlinks=True)
    python = folder / "venv/bin/python"
    pip = [sys.executable, "-m", "pip", "--python", python]
    run(*pip, "install", "--no-compile", *COLAB)
    before = set(run(*pip, "freeze").splitlines())
    run(*pip, "install", "--no-compile", ROOT)
    assert set(COLAB) <= before <= set(run(*pip, "freeze").splitlines())

    write_notebook(folder / "play.ipynb", CELL)
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port={port}", "--NotebookApp.token="]
    with serve(folder, "notebook", *options, python=python) as address:
        # A widget that is shown before the page has asked the kernel for older ones is thrown away.
        with page.expect_console_message(lambda said: "widget.control" in said.text, timeout=PATIENCE):
            page.goto(f"{address}/notebooks/play.ipynb")
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        yield


@pytest.mark.parametrize("host", [jupyterlab, notebook_7, voila, marimo, panel, colab_versions])
def test_moves_reach_python_and_the_layouts_height_is_kept(page, tmp_path, host):
    with host(page, tmp_path):
        board = Board(page.locator(".pw-root"))
        board.root.wait_for(timeout=PATIENCE)
        board.play(["KS", "draw", "3S+TC"])
        page.keyboard.press("d")
        expect(page.get_by_text("Python has KS draw 3S+TC draw")).to_be_visible()
        assert board.card("7C").bounding_box()["width"] > 60
        assert board.root.bounding_box()["height"] == 500
        page.goto("about:blank")


def npm_file(folder, package, name):
    archive = run("npm", "pack", "--silent", package, cwd=folder).strip()
    with tarfile.open(folder / archive) as files:
        return files.extractfile(f"package/{name}").read()


def test_an_exported_page_shows_the_position_and_says_to_run_the_cell(page, tmp_path):
    write_notebook(tmp_path / "play.ipynb", CELL, "board.game.play('KS');")
    run(sys.executable, "-m", "nbconvert", "--execute", "--to=html", tmp_path / "play.ipynb")
    require, manager = map(npm_file, [tmp_path] * 2, SCRIPTS, ["require.js", "dist/embed-amd.js"])
    page.route("**/require.min.js", lambda route: route.fulfill(body=require, content_type="text/javascript"))
    page.route("**/embed-amd.js", lambda route: route.fulfill(body=manager, content_type="text/javascript"))
    page.goto((tmp_path / "play.html").as_uri())

    board = Board(page.locator(".pw-root"))
    expect(board.root).to_contain_text(re.compile("[Rr]un (the|this) cell"), timeout=PATIENCE)
    expect(board.card("7C")).to_be_visible()
    expect(board.card("KS")).to_be_hidden()
    expect(board.root.locator('[data-tool="hint"]')).to_be_hidden()
    before = board.root.inner_text()
    board.stock.click(force=True)
    board.settle()
    assert board.root.inner_text() == before


def test_an_executed_notebook_that_is_exported_without_its_widget_state_needs_no_script(page, tmp_path):
    write_notebook(tmp_path / "play.ipynb", "from pyramid_widget import Pyramid\nPyramid(deal=1)")
    nbconvert = [sys.executable, "-m", "nbconvert", tmp_path / "play.ipynb"]
    run(*nbconvert, "--execute", "--inplace")
    run(*nbconvert, "--to=html", "--ClearMetadataPreprocessor.enabled=True")
    page.goto((tmp_path / "play.html").as_uri())
    expect(page.get_by_alt_text("row by row: Q♠; 9♥ 7♠")).to_be_visible()
    expect(page.get_by_text(re.compile("[Rr]un (the|this) cell"))).to_be_visible()
