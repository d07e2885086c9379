"""A new user's first visit: from the README's command to a game that the profile keeps, and back to it."""

from playwright.sync_api import expect

from tests.browser.hosts import serve
from tests.browser.lab import PATIENCE, Notebook

# What `make play` runs, with no token and with a handle on the page for the test.
COMMAND = (
    "pyramid_widget play notebooks --no-browser --port={port} "
    "--lab --ip=127.0.0.1 --IdentityProvider.token= --LabApp.expose_app_in_browser=True"
)


class Example(Notebook):
    """The notebook that the command opens."""

    def __init__(self, page, address):
        self.page = page
        page.goto(address, timeout=PATIENCE)
        self.wait_for_kernel()

    def run_cell(self, holding):
        """Runs the cell that holds some text, and gives its element."""
        self.page.evaluate(
            """text => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.activeCellIndex = notebook.widgets.findIndex(
                    ({model}) => model.type === "code" && model.sharedModel.getSource().includes(text));
                return notebook.scrollToItem(notebook.activeCellIndex);
            }""",
            holding,
        )
        self.command("notebook:run-cell")
        return self.page.locator(".jp-CodeCell", has_text=holding)


def test_from_the_readme_to_a_game_that_outlives_the_kernel(browser, tmp_path):
    page = browser.new_page(viewport={"width": 1280, "height": 900}, reduced_motion="reduce")
    with serve(tmp_path, *COMMAND.split()) as address:
        notebook = Example(page, address)
        page.keyboard.press("Shift+Enter")
        board = notebook.board()
        expect(board.stock).to_be_in_viewport()
        expect(page.get_by_text("Jupyter news")).to_have_count(0)

        win = notebook.value("__import__('pyramid_widget').solve(board, shortest=True).moves")
        board.play(win[:5])
        left = notebook.value("board.game.to_json()")

        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        notebook.wait_for_kernel()
        assert not notebook.value("'board' in globals()")
        notebook.run_cell("press Shift+Enter to play")
        assert notebook.value("board.game.to_json()") == left

        board = notebook.board()
        board.play(win[5:])
        expect(notebook.run_cell("board.game.status").locator(".jp-OutputArea")).to_contain_text("won")

        notebook.command("notebook:run-all-cells")
        assert notebook.value("[played.result for played in board.profile.games if played.move_count]") == [
            "won"
        ]
        page.close()
