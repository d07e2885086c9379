"""A visitor of the built site, in a browser that can reach no other host."""

import json
import re
from contextlib import contextmanager

from pyramid_widget import Profile
from tests.browser.hosts import serve
from tests.browser.lab import PATIENCE, Board, Notebook
from tests.site.built import built_site

_ELSEWHERE = re.compile(r"^(?!http://(127\.0\.0\.1|([\w.]+\.)?localhost):|file:)")
_EXECUTE = """async code => {
  const messages = [];
  const future = jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({ code });
  future.onIOPub = message => { messages.push(message.content) };
  await future.done;
  return messages;
}"""


class LiteNotebook(Notebook):
    def __init__(self, page):
        self.page = page
        self.wait_for_kernel()

    def execute(self, code, expression="None"):
        """This kernel has no user_expressions, so the value is printed."""
        messages = self.page.evaluate(_EXECUTE, f"{code}\nprint(__import__('json').dumps({expression}))")
        assert [message for message in messages if "traceback" in message] == []
        return json.loads("".join(message.get("text", "") for message in messages).splitlines()[-1])


def static_server(folder):
    return serve(folder, "http.server", "{port}", "--bind=127.0.0.1")


@contextmanager
def served(tmp_path_factory):
    """The site's address, under a sub-path of a plain static server; and the server's own folder."""
    root = built_site(tmp_path_factory).folder.parents[1]
    with static_server(root) as address:
        yield f"{address}/class/pyramid/", root


@contextmanager
def visiting(browser, **options):
    """A new visitor's page. Asking another host for anything fails the test."""
    asked = []

    def block(route):
        asked.append(route.request.url)
        route.abort()

    options = {"viewport": {"width": 1100, "height": 900}, "reduced_motion": "reduce"} | options
    with browser.new_context(**options) as context:
        context.route(_ELSEWHERE, block)
        context.set_default_timeout(PATIENCE)
        yield context.new_page()
    assert asked == []


def board_in(page_or_frame, *, early=False):
    """Once Python has loaded or, if `early`, as soon as there is a table."""
    root = page_or_frame.locator(".pw-root").first
    root.wait_for()
    if not early:
        page_or_frame.locator('#table[data-state="loading"]').wait_for(state="detached")
    return Board(root)


def choose_in_menu(page_or_frame, tool):
    """Press an entry of the board's menu, in any language."""
    root = board_in(page_or_frame).root
    root.locator("[data-menu]").click()
    root.locator(f'[data-tool="{tool}"]').click()


def download(page, frame=None):
    """Press Download, and agree to the name that the dialog offers."""
    where = frame or page
    board_in(where)
    if where.locator("#download").is_visible():
        where.locator("#download").click()
    else:
        choose_in_menu(where, "download")
    with page.expect_download() as started:
        where.locator("#name-confirm").click()
    return started.value


def downloaded_profile(page, frame=None):
    return Profile(download(page, frame).path())
