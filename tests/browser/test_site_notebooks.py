"""The notebooks, in JupyterLite's Pyodide kernel."""

import json

import pytest
from playwright.sync_api import expect

from pyramid_widget.notebooks import example_notebooks
from tests.browser.site import LiteNotebook, board_in, served, visiting

RUN_ALL = """async () => {
  await jupyterapp.commands.execute("notebook:run-all-cells");
  return jupyterapp.shell.currentWidget.model.toJSON().cells.filter(cell => cell.cell_type === "code");
}"""
FACTS = """
from pyramid_widget import Deal, Game, hint, puzzle, review, simulate, solve, strategies
from pyramid_widget.engine.rules import PRESETS
lost = Game(1, "hard")
while lost.legal_moves:
    lost.play(lost.legal_moves[-1])
facts = {
    "deals": [str(Deal.numbered(number)) for number in (1, 7, 2**32, 2**53 - 1)],
    "verdicts": [solve(Game(n, rules)).winnable for n in range(1, 21) for rules in PRESETS],
    "hints": [hint(Game(number)).reason for number in range(1, 9)],
    "puzzles": [puzzle(number).to_text() for number in range(1, 4)],
    "turning point": review(lost).turning_point,
    "wins": simulate(strategies.random, deals=200, rules="relaxed").wins,
}
"""
WATCH = """
from ipywidgets import HBox, VBox
from pyramid_widget import Pyramid, tip_table
board = Pyramid(1)
VBox([board, HBox([board.watch(lambda game: f"{game.cards_left} cards to go"), board.watch(tip_table)])])
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with served(tmp_path_factory) as (address, _):
        yield address


@pytest.fixture
def page(browser):
    with visiting(browser) as page:
        yield page


@pytest.mark.parametrize("name", [path.name for path in example_notebooks(in_browser=True)])
def test_an_example_runs_with_no_install_cell(page, site, name):
    page.goto(f"{site}notebooks/index.html?path={name}")
    LiteNotebook(page)
    cells = page.evaluate(RUN_ALL)
    outputs = [output for cell in cells for output in cell["outputs"]]
    assert [output for output in outputs if "traceback" in output or output.get("name") == "stderr"] == []
    assert [cell["execution_count"] for cell in cells] == list(range(1, len(cells) + 1))
    assert any("text/html" in output.get("data", ()) for output in outputs)


def test_a_teachers_notebook_plays_and_agrees_with_cpython(page, site):
    page.goto(site)
    page.get_by_role("link", name="my work").click()
    notebook = LiteNotebook(page)
    page.evaluate(RUN_ALL)
    board = board_in(page)
    board.play(["KS", "draw"])
    expect(board.root).to_have_attribute("data-moves", "2")
    assert notebook.value("[__import__('sys').platform, *Out[1].moves]") == ["emscripten", "KS", "draw"]

    here = {}
    exec(FACTS, here)
    assert notebook.execute(FACTS, "facts") == json.loads(json.dumps(here["facts"]))

    two_workers = """
import contextlib, io
with contextlib.redirect_stdout(io.StringIO()) as note:
    result = simulate(strategies.random, deals=200, rules="relaxed", workers=2)
"""
    note, wins = notebook.execute(two_workers, "[note.getvalue(), result.wins]")
    assert "one worker" in note
    assert wins == here["facts"]["wins"]


def test_the_first_notebook_keeps_its_game_in_a_profile_on_the_drive(page, site):
    def run_the_first_cell():
        page.goto(f"{site}notebooks/index.html?path=play.ipynb")
        notebook = LiteNotebook(page)
        notebook.command("notebook:run-cell")
        return notebook, board_in(page)

    notebook, board = run_the_first_cell()
    board.play(["draw", "draw"])
    played = notebook.value("board.game.to_json()")
    notebook, board = run_the_first_cell()
    kept = (
        "[__import__('os').getcwd(), board.game.to_json(), len(board.profile.games), board.profile.trouble]"
    )
    assert notebook.value(kept) == ["/drive", played, 1, None]


def test_a_watch_follows_the_clicks(page, site):
    page.goto(f"{site}notebooks/index.html?path=week 2/my work.ipynb")
    board = LiteNotebook(page).show(WATCH)
    board.play(["KS"])
    expect(page.get_by_text("27 cards to go")).to_be_visible()
    board.press("Undo")
    expect(page.get_by_text("28 cards to go")).to_be_visible()
    expect(page.get_by_role("cell", name="✓ a King")).to_be_visible()


def test_a_saved_notebook_reopens_on_its_picture_and_has_its_icons(page, site):
    page.goto(f"{site}notebooks/index.html?path=week 2/my work.ipynb")
    notebook = LiteNotebook(page)
    page.evaluate(RUN_ALL)
    board_in(page)
    notebook.command("docmanager:save")
    page.reload()
    output = page.locator(".jp-OutputArea-output")
    expect(output).to_contain_text("Run this cell")
    expect(output.get_by_role("img")).to_be_visible()
    notebook.wait_for_kernel()
    page.evaluate(RUN_ALL)
    board = board_in(page)
    board.play(["KS"])
    expect(board.card("KS")).to_have_count(0)
    for name in ("notebook", "busy-1"):  # a headless browser does not ask for the icons of its tabs
        assert page.request.get(f"{site}static/favicons/favicon-{name}.ico").ok


def test_jupyterlab_lists_the_files_and_has_only_the_sites_extensions(page, site):
    page.goto(site)
    page.get_by_role("link", name="JupyterLab").click()
    page.locator(".jp-DirListing-item", has_text="week-1.toml").wait_for()
    config = json.loads(page.locator("#jupyter-config-data").text_content())
    assert sorted(extension["name"] for extension in config["federated_extensions"]) == [
        "@jupyter-widgets/jupyterlab-manager",
        "@jupyterlite/pyodide-kernel-extension",
        "anywidget",
        "pyramid-widget-site",
    ]


def test_check_ends_a_strategy_that_never_returns_with_no_threads_or_signals(page, site):
    code = """
import time
from pyramid_widget import Position, check

def sleeps(view):
    while True:
        time.sleep(0.1)

def catches(view):
    while True:
        try:
            while True: pass
        except: pass

trials = [check(each, Position.setup("K"), timeout=0.5).trials[0] for each in (sleeps, catches)]
"""
    page.goto(f"{site}notebooks/index.html?path=week 2/my work.ipynb")
    reasons = LiteNotebook(page).execute(code, "[trial.reason for trial in trials]")
    assert ["was stopped after 0.5 s" in reason for reason in reasons] == [True, True]
