"""What the site of release 0.2 left in a visitor's browser (storage version 2) is found again.

The data was taken from Chromium after visits to that release's pages, and never changes.
"""

import json

import pytest
from playwright.sync_api import expect

from pyramid_widget import Profile
from tests.browser.site import board_in, visiting
from tests.helpers import DATA

RELEASE = DATA / "release-0.2"
STORED = json.loads((RELEASE / "site-storage.json").read_text("utf-8"))
#: A frame's place is named after the page around it, so that page needs an address that never changes.
COURSE_PAGE = "http://127.0.0.1:8000/week-1.html"

_FILL_DATABASE = """async (file) => {
  const request = indexedDB.open("pyramid-widget");
  request.onupgradeneeded = () => request.result.createObjectStore("profiles");
  await new Promise((resolve) => { request.onsuccess = resolve });
  const transaction = request.result.transaction("profiles", "readwrite");
  transaction.objectStore("profiles").put(new Uint8Array(file), ["/class/pyramid/", "file"]);
  transaction.objectStore("profiles").put(0.5, ["/class/pyramid/", "stamp"]);
  await new Promise((resolve) => { transaction.oncomplete = resolve });
  request.result.close();
}"""


@pytest.fixture
def page(browser, server):
    """A new tab in the visitor's browser."""
    with visiting(browser) as page:
        page.goto(server[0].replace("pyramid/", ""))
        page.evaluate(_FILL_DATABASE, list((RELEASE / "site.pyramid").read_bytes()))
        page.evaluate("(items) => { Object.assign(localStorage, items) }", STORED["localStorage"])
        yield page


def show_course_page(page, site):
    frame = (
        f'<iframe src="{site}embed.html?deal=7&rules=hard" width="100%" height="640" '
        'referrerpolicy="no-referrer-when-downgrade"></iframe>'
    )
    page.context.grant_permissions(["local-network-access"])
    page.route(COURSE_PAGE, lambda route: route.fulfill(content_type="text/html", body=frame))
    page.goto(COURSE_PAGE)
    return board_in(page.frame_locator("iframe"))


def test_each_page_goes_on_where_it_was_left(page, server):
    site, _ = server
    show_course_page(page, site).expect_moves(2)

    page.goto(f"{site}embed.html?course")
    board = board_in(page)
    expect(board.root).to_contain_text("Protect scarce partners")
    expect(board.root).to_contain_text("4 of 6")

    page.goto(site)
    board = board_in(page)
    expect(board.facts).to_contain_text(f"Deal {STORED['front page deal']}")
    board.expect_moves(3)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    profile = Profile(download.value.path())
    assert [[entry.game.deal.number, " ".join(entry.game.moves)] for entry in profile.games] == STORED[
        "games"
    ]
    assert profile.progress["pairs"].finished


def test_a_tab_that_was_open_reloads_its_own_game(page, server):
    page.evaluate("(items) => { Object.assign(sessionStorage, items) }", STORED["sessionStorage"])
    page.goto(f"{server[0]}embed.html")
    board = board_in(page)
    expect(board.facts).to_contain_text(f"Deal {STORED['open tab deal']}")
    board.expect_moves(1)
    board.press("Redo")
    board.expect_moves(2)
