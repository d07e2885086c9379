"""A few moves in each notebook host, read back in Python."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import jupyter, serve, write_notebook
from tests.browser.lab import PATIENCE, Board, Notebook

CELL = """
import ipywidgets
from pyramid_widget import Pyramid
board, label = Pyramid(deal=1), ipywidgets.Label()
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
    board = Pyramid(deal=1)
    get_moves, set_moves = mo.state(())
    board.observe(lambda change: set_moves(change.new), "moves")
    board
    return board, get_moves, mo

@app.cell
def _(board, get_moves, mo):
    get_moves()
    mo.md(f"Python has {' '.join(board.game.moves)}")
    return
"""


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
        page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for(timeout=PATIENCE)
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


@pytest.mark.parametrize("host", [jupyterlab, notebook_7, voila, marimo])
def test_moves_reach_python(browser, tmp_path, host):
    page = browser.new_page(viewport={"width": 1200, "height": 1000})
    page.route(lambda url: url.startswith("http") and "//127.0.0.1:" not in url, lambda route: route.abort())
    with host(page, tmp_path):
        board = Board(page.locator(".pw-root"))
        board.root.wait_for(timeout=PATIENCE)
        board.play(["KS", "draw", "3S+TC"])
        page.keyboard.press("d")
        expect(page.get_by_text("Python has KS draw 3S+TC draw")).to_be_visible()
        assert board.card("7C").bounding_box()["width"] > 60
        page.close()
