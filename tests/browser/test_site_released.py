"""What the sites of releases 0.2 and 0.3 left in a visitor's browser is found again.

The data was taken from Chromium after visits to those releases' pages, and never changes.
"""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.site import board_in, downloaded_profile, visiting
from tests.helpers import DATA
from tests.site import test_release_0_3 as release_0_3

RELEASE = DATA / "release-0.2"
STORED = json.loads((RELEASE / "site-storage.json").read_text("utf-8"))
#: A frame's place is named after the page around it, so that page needs an address that never changes.
COURSE_PAGE = "http://127.0.0.1:8000/week-1.html"

_FILL_DATABASE = """async ([file, others]) => {
  const request = indexedDB.open("pyramid-widget");
  request.onupgradeneeded = () => request.result.createObjectStore("profiles");
  await new Promise((resolve) => { request.onsuccess = resolve });
  const transaction = request.result.transaction("profiles", "readwrite");
  transaction.objectStore("profiles").put(new Uint8Array(file), ["/class/pyramid/", "file"]);
  for (const [name, value] of Object.entries(others))
    transaction.objectStore("profiles").put(value, ["/class/pyramid/", name]);
  await new Promise((resolve) => { transaction.oncomplete = resolve });
  request.result.close();
}"""


@pytest.fixture
def page(browser, server):
    """A new tab in the browser that visited release 0.2."""
    with visiting(browser) as page:
        page.goto(server[0].replace("pyramid/", ""))
        page.evaluate(_FILL_DATABASE, [list((RELEASE / "site.pyramid").read_bytes()), {"stamp": 0.5}])
        page.evaluate("(items) => { Object.assign(localStorage, items) }", STORED["localStorage"])
        yield page


@pytest.fixture
def page_0_3(browser, server):
    """A new tab in the browser that visited release 0.3."""
    file = (release_0_3.RELEASE / "site-profile.pyramid").read_bytes()
    others = json.loads((release_0_3.RELEASE / "site-database.json").read_text("utf-8"))
    with visiting(browser) as page:
        page.goto(server[0].replace("pyramid/", ""))
        page.evaluate(_FILL_DATABASE, [list(file), others])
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
    profile = downloaded_profile(page)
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


def test_release_0_3_keeps_its_language_options_frame_lessons_and_games(page_0_3, server):
    page, site = page_0_3, server[0]
    board = show_course_page(page, site)
    board.expect_moves(2)
    expect(board.root).to_have_attribute("lang", "de")
    expect(board.root).to_have_attribute("data-four-colour", "")

    page.goto(f"{site}embed.html?course=scarce&lang=en")
    expect(board_in(page).root).to_contain_text("5 of 6")
    page.goto(f"{site}?deal=7&challenge=300&lang=en")
    board_in(page).expect_moves(1)
    profile = downloaded_profile(page)
    assert release_0_3.games_in(profile) == [game[:2] for game in release_0_3.STORED["games"]]
    assert profile.progress["kings"].finished


def test_a_tab_of_release_0_3_reloads_its_game_and_its_switch(page_0_3, server):
    page, query = page_0_3, "?deal=9&show_values=1"
    items = release_0_3.STORED["tabs"][query]["sessionStorage"]
    page.goto(f"{server[0]}{query}")
    board_in(page)
    page.evaluate("(items) => { Object.assign(sessionStorage, items) }", items)
    page.reload()
    board = board_in(page)
    board.expect_moves(1)
    board.root.locator("[data-menu]").click()
    board.root.locator('[data-tool="options"]').click()
    expect(board.sheet.locator('[data-key="show_values"]')).to_have_attribute("aria-checked", "false")
