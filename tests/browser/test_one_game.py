"""Python and the board are one game, in JupyterLab with a real kernel."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

from pyramid_widget import Deal, Pyramid
from tests.browser.lab import PRELUDE, Notebook


@contextmanager
def busy(notebook, then=""):
    """Keeps the kernel running a cell, which ends with `then`."""
    flag = notebook.path.with_suffix(".busy")
    notebook.start(
        f"import os; open({flag.name!r}, 'w').close()\n"
        f"while os.path.exists({flag.name!r}): time.sleep(0.05)\n{then}"
    )
    while not flag.exists():
        notebook.page.wait_for_timeout(50)
    yield
    flag.unlink()


def test_python_moves_the_board_and_clicks_reach_observers_and_links(notebook):
    board = notebook.show(
        "board, label, heard = Pyramid(Position.setup('KD / 6H 7S')), ipywidgets.Label(), []\n"
        "traitlets.link((board, 'status'), (label, 'value'))\n"
        "board.observe(lambda change: heard.append(change.new), ['moves', 'cards_left'])\n"
        "ipywidgets.VBox([label, board])"
    )
    notebook.execute("board.game.play('6+7')")
    expect(board.card("6H")).to_have_count(0)
    board.play(["KD"])
    expect(notebook.page.locator(".widget-label", has_text="won")).to_be_visible()
    assert notebook.value("heard") == [["6H+7S"], 1, ["6H+7S", "KD"], 0]


def test_two_views_stay_in_step_and_two_boards_apart(notebook):
    first = notebook.show("a, b = Pyramid(1), Pyramid(1); ipywidgets.HBox([a, a, b])")
    second, other = notebook.board(1), notebook.board(2)
    first.play(["KS"])
    second.play(["draw"])
    for view, moves in ((first, 2), (second, 2), (other, 0)):
        view.expect_moves(moves)
        assert 250 < view.root.bounding_box()["width"] < 430
    notebook.execute("a.close(); a.game.play('draw')")
    expect(notebook.page.locator(".pw-root")).to_have_count(1)
    assert notebook.value("len(a.moves)") == 2


def test_a_board_in_a_hidden_tab(notebook):
    board = notebook.show(
        "board = Pyramid(1); ipywidgets.Tab([ipywidgets.Label(), board], titles=['One', 'Two'])"
    )
    notebook.page.get_by_role("tab", name="Two").click()
    board.play(["KS"])
    assert notebook.value("board.moves") == ["KS"]


def test_fifty_fast_clicks_are_applied_in_order(notebook):
    board = notebook.show("board = Pyramid(1); board")
    expected = (["draw"] * 24 + ["redeal"]) * 2
    board.stock.click(click_count=50)
    board.settle()
    assert notebook.value("board.moves") == expected
    board.press("Restart")
    with busy(notebook):
        board.stock.click(click_count=50)
    board.settle()
    assert notebook.value("board.moves") == expected


def test_a_click_on_a_position_that_has_changed(notebook):
    board = notebook.show("board = Pyramid(Position.setup('2C / 6H 9C', stock='7D', waste='7S')); board")
    board.click("6H")
    # Holding the lock keeps the click waiting also where Lab handles it on another thread.
    notebook.execute("board.game.lock.acquire()")
    with busy(notebook, then="board.game.play('draw'); board.game.lock.release()"):
        board.click("7S")
    expect(board.message).to_contain_text("7♠ is buried in the waste")
    assert notebook.value("board.moves") == ["draw"]


def test_clicks_on_cards_that_a_waiting_move_uncovers(notebook):
    board = notebook.show("board = Pyramid(Position.setup('KD / 6H 7S')); board")
    notebook.execute("board.game.lock.acquire()")
    with busy(notebook, then="board.game.lock.release()"):
        board.click("6H", "7S", "KD")
        expect(board.root.locator(".pw-alert")).to_contain_text("No answer from Python yet")
    expect(board.ending).to_contain_text("You won!")
    expect(board.root.locator(".pw-alert")).to_be_empty()


def test_a_malformed_message_changes_nothing_and_an_error_shows(notebook):
    board = notebook.show("board = Pyramid(1); board.observe(lambda _: 1 / 0, 'moves'); board")
    for content in (None, "KS", {"type": "remove", "cards": ["KS"]}):
        notebook.page.evaluate(
            """([comm_id, content]) => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const header = { msg_id: `${Math.random()}`, msg_type: "comm_msg", session: kernel.clientId,
                    username: "", version: "5.3", date: new Date().toISOString() };
                const request = { comm_id, data: { method: "custom", content } };
                const message = { channel: "shell", header, parent_header: {}, metadata: {}, buffers: [] };
                return kernel.sendShellMessage({ ...message, content: request }).done.then(() => {});
            }""",
            [notebook.value("board.model_id"), content],
        )
    assert notebook.value("board.moves") == []
    board.play(["KS"])
    expect(board.message).to_contain_text("ZeroDivisionError")
    board.expect_moves(1)


def test_a_reload_keeps_the_game_and_a_lost_kernel_is_reported(browser, lab_server):
    page, frames = browser.new_page(), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(str(frame))))
    notebook = Notebook(page, *lab_server)
    notebook.show("board = Pyramid(1); board").play(["KS", "draw"])
    notebook.command("docmanager:save")
    page.reload()
    notebook.wait_for_kernel()
    board = notebook.board()
    board.play(["3S+TC"])
    assert notebook.value("board.moves") == ["KS", "draw", "3S+TC"]

    sent = "".join(frames)
    # The script names a few cards for its picture of a win.
    secret = [card for card in Deal.numbered(1).stock if f'"{card}"' not in Pyramid(1)._esm]
    assert [card for card in secret if re.search(rf'"{card}\\*"', sent)] == ["3S"]

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    board.stock.click()
    expect(board.root.locator(".pw-alert")).to_contain_text("un the cell again")
    page.close()


def test_a_saved_notebook_shows_a_picture(notebook, browser, tmp_path):
    notebook.show(f"{PRELUDE}\nPyramid(1, moves=['KS'])")
    notebook.command("docmanager:save")
    assert "image/svg+xml" in json.loads(notebook.path.read_text())["cells"][0]["outputs"][0]["data"]
    command = ["-m", "nbconvert", "--to=html", "--template=basic", "--output-dir", tmp_path, "--output=page"]
    subprocess.run([sys.executable, *command, notebook.path], check=True, capture_output=True)
    page = browser.new_page()
    page.goto((tmp_path / "page.html").as_uri())
    picture = page.get_by_role("img", name="Deal 1. Pyramid, row by row")
    assert picture.evaluate("image => image.naturalWidth") > 400
    page.close()
