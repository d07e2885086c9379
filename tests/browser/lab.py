"""Driving a notebook in JupyterLab, and a board on any page."""

import ast
import json
import uuid

from playwright.sync_api import expect

from tests.browser.hosts import write_notebook
from tests.helpers import ROOT

PATIENCE = 90_000
PRELUDE = """import ipywidgets, time, traitlets
from pyramid_widget import Game, Position, Pyramid, Rules, Tutorial, solve"""
_KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"

MISFITS = (ROOT / "tests/browser/misfits.js").read_text(encoding="utf-8")


def wait_for_kernel(page):
    """Asks the kernel itself: the toolbar says idle before there is one, when Notebook 7 runs no cell."""
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    ready = f"{kernel}?.connectionStatus === 'connected' && {kernel}.status === 'idle'"
    page.wait_for_function(ready, timeout=PATIENCE)


class Board:
    """One view of a board or a tutorial."""

    def __init__(self, root):
        self.root, self.page = root, root.page
        self.stock = root.locator("[data-stock]")
        self.message = root.locator(".pw-message")
        self.facts = root.locator(".pw-facts")
        self.panel = root.locator(".pw-advice")
        self.ending = root.locator(".pw-ending")
        self.sheet = root.get_by_role("dialog")
        self.spoken = root.get_by_role("log")

    def card(self, card):
        return self.root.locator(f'.pw-table [data-card="{card}"]')

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def click(self, *cards):
        for card in cards:
            # Near the top, which is all that shows of a covered card.
            self.card(card).click(position={"x": 18, "y": 12})

    def play(self, moves):
        for move in moves:
            if move in ("draw", "redeal"):
                self.stock.click()
            else:
                self.click(*move.split("+"))
            self.settle()

    def press(self, name):
        """Presses a button, also one in the menu."""
        in_menu = self.root.locator(".pw-part .pw-tool:not([hidden])").filter(
            has=self.page.get_by_text(name, exact=True)
        )
        if in_menu.count() and not self.button(name).count():
            if self.sheet.is_visible():
                self.sheet.get_by_role("button", name="Close").click()
            self.button("More").click()
            if not in_menu.is_visible():
                in_menu.locator("xpath=ancestor::details/summary").click()
        self.button(name).first.click()
        self.settle()

    def expect_moves(self, count):
        expect(self.root).to_have_attribute("data-moves", str(count))

    def tab(self, name):
        self.root.get_by_role("tab", name=name).click()
        self.settle()

    def settle(self):
        """Waits until Python has answered every action."""
        expect(self.root).not_to_have_attribute("data-waiting", "")

    def misfits(self):
        """What is clipped, covered or outside the window, or too small to read or to touch."""
        return self.root.evaluate(f"({MISFITS})")

    def violations(self):
        """What axe-core finds wrong."""
        self.page.evaluate("Promise.allSettled(document.getAnimations().map(a => a.finished))")
        if not self.page.evaluate("'axe' in window"):
            self.page.add_script_tag(path=ROOT / "js/node_modules/axe-core/axe.min.js")
        found = self.root.evaluate("async root => (await axe.run(root)).violations")
        return [
            (rule["id"], node["html"][:150], node["failureSummary"])
            for rule in found
            for node in rule["nodes"]
        ]


class Notebook:
    """A notebook of one cell, open in JupyterLab with a running kernel."""

    def __init__(self, page, address, folder):
        self.page = page
        self.path = folder / f"{uuid.uuid4().hex}.ipynb"
        write_notebook(self.path, "")
        page.goto(f"{address}/lab/workspaces/{self.path.stem}/tree/{self.path.name}")
        self.wait_for_kernel()
        if page.evaluate("!jupyterapp.shell.leftCollapsed"):
            self.command("application:toggle-left-area")
        self.execute(PRELUDE)

    def wait_for_kernel(self):
        wait_for_kernel(self.page)

    def command(self, name, **arguments):
        self.page.evaluate("async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments])

    def show(self, code):
        """Runs code in the cell, and gives the first board that it shows."""
        self.page.evaluate(
            "code => jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel.setSource(code)",
            code,
        )
        self.command("notebook:run-cell")
        return self.board()

    def board(self, index=0):
        root = self.page.locator(".pw-root").nth(index)
        root.wait_for(state="attached", timeout=PATIENCE)
        return Board(root)

    def execute(self, code, expression="None"):
        """Runs code in the kernel, and gives the value of an expression that has a literal."""
        reply = self.page.evaluate(
            f"([code, value]) => {_KERNEL}.requestExecute({{code, user_expressions: {{value}}}})"
            ".done.then(reply => reply.content)",
            [code, f"__import__('json').dumps({expression})"],
        )
        assert reply["status"] == "ok", reply
        value = reply["user_expressions"]["value"]
        assert value["status"] == "ok", value
        return json.loads(ast.literal_eval(value["data"]["text/plain"]))

    def value(self, expression):
        return self.execute("", expression)

    def start(self, code):
        """Starts code in the kernel without waiting for it."""
        self.page.evaluate(f"code => {{ {_KERNEL}.requestExecute({{code}}) }}", code)
