"""A new user's first visit: from the README's command to a saved game, and back to it."""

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


def test_from_the_readme_to_a_saved_game_and_back(browser, tmp_path):
    page = browser.new_page(viewport={"width": 1280, "height": 900}, reduced_motion="reduce")
    with serve(tmp_path, *COMMAND.split()) as address:
        notebook = Example(page, address)
        page.keyboard.press("Shift+Enter")
        board = notebook.board()
        expect(board.stock).to_be_in_viewport()
        expect(page.get_by_text("Jupyter news")).to_have_count(0)

        board.play(notebook.value("__import__('pyramid_widget').solve(board, shortest=True).moves"))
        expect(notebook.run_cell("board.game.status").locator(".jp-OutputArea")).to_contain_text("won")
        won = notebook.value("board.game.to_json()")
        notebook.run_cell(".save(")

        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        notebook.wait_for_kernel()
        assert not notebook.value("'board' in globals()")
        expect(notebook.run_cell(".load(").locator(".pw-root")).to_contain_text("won", ignore_case=True)
        assert notebook.value("resumed.game.to_json()") == won

        notebook.command("notebook:run-all-cells")
        assert notebook.value("resumed.game.to_json()") == won
        page.close()
