"""Pointing at a live board from the kernel, and watching it, in JupyterLab and JupyterLite."""

from playwright.sync_api import expect

from tests.browser.site import served, visiting
from tests.browser.test_site_notebooks import LiteNotebook

POINTED = """board = Pyramid(1, marks={"KS": "gold", "AS AH": "red", "2H": "blue"}, arrows=[("TC", "3H")])
board.caption = "The **apex** goes last. <b>Raw</b>"
board"""
SLOW = """import time
from pyramid_widget import Pyramid
runs = []
def slow(game):
    runs.append(time.sleep(0.5))
    return f"{len(game.moves)} moves"
board = Pyramid(1)
display(board, board.watch(slow))"""


def watched(notebook):
    return notebook.page.locator(".widget-output")


def test_marks_follow_their_cards_and_survive_a_reload(notebook):
    board = notebook.show(POINTED)
    expect(board.card("KS")).to_have_attribute("data-mark", "gold")
    assert "red" in board.card("AH").get_attribute("aria-label")
    expect(board.root.locator('[data-card="2H"]')).to_have_count(0)
    board.play(["KS"])
    expect(board.root.locator('[data-mark="gold"]')).to_have_count(0)
    board.press("Undo")
    notebook.command("docmanager:save")
    notebook.page.reload()
    notebook.wait_for_kernel()
    board = notebook.board()
    expect(board.card("KS")).to_have_attribute("data-mark", "gold")
    expect(board.root.locator("strong", has_text="apex")).to_be_visible()
    expect(board.root).to_contain_text("<b>Raw</b>")
    assert board.violations() == []


def test_python_knows_which_card_is_picked_up(notebook):
    board = notebook.show("board = Pyramid(1); board")
    for held in ("TC", None):
        board.click("TC")
        board.settle()
        assert notebook.value("board.selected") == held


def test_a_watch_beside_the_board_follows_clicks_and_shows_errors(notebook):
    board = notebook.show(
        "board = Pyramid(1)\nipywidgets.HBox([board, board.watch(lambda game: game.moves[-1].label)])"
    )
    expect(watched(notebook)).to_contain_text("IndexError")
    board.play(["KS"])
    expect(watched(notebook)).to_have_text("K♠")
    board.play(["draw"])
    expect(watched(notebook)).to_have_text("draw")
    board.press("Undo")
    expect(watched(notebook)).to_have_text("K♠")


def test_a_watch_shows_one_plot(notebook):
    board = notebook.show("""import matplotlib.pyplot as plt
def chart(game):
    print(len(game.moves), "moves")
    plt.figure(figsize=(2, 1)).gca().plot([p.cards_left for p in game.positions])
    return plt.gcf()
board = Pyramid(1)
display(board, board.watch(chart))""")
    board.play(["KS", "draw"])
    expect(watched(notebook)).to_have_text("2 moves")
    expect(notebook.page.locator(".jp-RenderedImage img")).to_have_count(1)


def check_fast_clicks(notebook):
    board = notebook.show(SLOW)
    expect(watched(notebook)).to_have_text("0 moves")
    board.stock.evaluate("""async stock => {
        for (let i = 0; i < 50; i++) { stock.click(); await new Promise(done => setTimeout(done, 20)) }
    }""")
    expect(watched(notebook)).to_have_text("50 moves")
    assert notebook.value("len(runs)") < 15


def test_fifty_fast_clicks_do_not_wait_for_fifty_runs(notebook):
    check_fast_clicks(notebook)


def test_nor_do_they_in_jupyterlite(browser, tmp_path_factory):
    with served(tmp_path_factory) as (site, _), visiting(browser) as page:
        page.goto(f"{site}notebooks/index.html?path=week 2/my work.ipynb")
        check_fast_clicks(LiteNotebook(page))


def test_a_watch_that_is_no_longer_shown_rests(notebook):
    notebook.show(
        "board, runs = Pyramid(1), []\ndisplay(board, board.watch(lambda g: runs.append(1) or 'old'))"
    )
    expect(watched(notebook)).to_have_text("old")
    notebook.show("display(board, board.watch(lambda game: f'new {len(game.moves)}'))")
    expect(watched(notebook)).to_have_text("new 0")
    notebook.board().play(["KS"])
    expect(watched(notebook)).to_have_text("new 1")
    assert notebook.value("len(runs)") == 1
