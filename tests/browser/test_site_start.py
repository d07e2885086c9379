"""A page before Python has loaded, and when it cannot."""

import re
from itertools import takewhile

import pytest
from playwright.sync_api import expect

from pyramid_widget import Game, lessons, solve
from tests.browser.lab import PATIENCE, Board
from tests.browser.site import board_in, visiting

PYTHON = "**/library.zip"


@pytest.fixture
def site(server):
    return server[0]


@pytest.fixture
def page(browser):
    # A stored site would ask for none of the files that these tests hold back.
    with visiting(browser, service_workers="block") as page:
        yield page


def without_python(page, address):
    """Opens a page whose Python never arrives. "Try again" brings it."""
    page.context.route(PYTHON, lambda route: route.abort(), times=1)
    page.goto(address)
    expect(page.get_by_role("alert")).to_contain_text("library.zip did not arrive", timeout=PATIENCE)
    return page.locator(".pw-root")


def try_again(page):
    page.get_by_role("button", name="Try again").click()
    return board_in(page)


def test_a_real_deal_comes_within_300_kb_and_its_moves_outlast_a_failed_download(page, site):
    held, asked = [], []
    page.context.on("request", lambda request: asked.append(request))
    page.context.route(PYTHON, lambda route: held.append(route), times=1)
    page.goto(site)
    board = board_in(page, early=True)
    before_python = takewhile(lambda request: "/pyodide" not in request.url, asked)
    assert 100_000 < sum(request.sizes()["responseBodySize"] for request in before_python) < 300_000
    expect(page.locator("#loading")).to_contain_text("You can start to play", use_inner_text=True)
    assert Board(page.locator("html")).violations() == []

    title = re.search(r"Deal (\d+)", board.facts.text_content())
    game = Game(int(title[1]))
    moves = solve(game).moves[:1]
    for target in [*map(board.card, moves[0].cards), *[page.locator("[data-stock]")] * 2]:
        target.click()
    page.wait_for_function("document.querySelector('#loading progress').value > 0.5")
    expect(page.locator("#loading")).to_contain_text("Your moves will follow", use_inner_text=True)
    held[0].abort()
    try_again(page).expect_moves(2 + bool(moves[0].cards))
    expect(board.facts).to_contain_text(title[0])
    expect(page.locator("#loading progress")).to_have_attribute("value", "1")

    tab = page.context.new_page()
    expect(without_python(tab, site)).to_contain_text(title[0])
    expect(tab.locator(".pw-root")).to_have_attribute("data-moves", board.root.get_attribute("data-moves"))


def test_undo_takes_back_only_the_last_of_the_moves_that_wait_for_python(page, site):
    held = []
    page.context.route(PYTHON, lambda route: held.append(route), times=1)
    page.goto(site)
    board = board_in(page, early=True)
    game = Game(int(re.search(r"Deal (\d+)", board.facts.text_content())[1]))
    # Only the cards that are face up from the start can be clicked yet.
    while len(game.moves) < 3:
        pairs = [
            move for move in game.legal_moves if move.cards and set(move.cards) <= set(game.position.pyramid)
        ]
        move = pairs[0] if pairs else "draw"
        game.play(move)
        if pairs:
            board.click(*move.cards)
        else:
            board.stock.click()
    board.button("Undo").click()
    page.wait_for_function("document.querySelector('#loading progress').value > 0.5")
    held[0].continue_()
    board_in(page).settle()
    board.expect_moves(2)
    board.press("Redo")
    expect(board.root.locator("[data-card]")).to_have_count(game.cards_left + bool(game.position.waste))


def test_a_lesson_opens_at_once_unless_work_elsewhere_may_have_moved_it(page, site):
    steps = len(lessons.get("pairs").steps)
    expect(without_python(page, f"{site}embed.html?course")).to_contain_text("lessons done")
    expect(without_python(page, f"{site}embed.html?lesson=pairs&scheme=dark")).to_contain_text(
        f"Step 1 of {steps}"
    )
    try_again(page).press("Next")
    expect(without_python(page, page.url)).to_contain_text("Step 2 of")
    expect(without_python(page, f"{site}?lesson=kings")).to_contain_text("Step 1 of")
    for query in ("course=pairs", "course", "deal=7", "puzzle", "rules=hard&rows=4"):
        expect(without_python(page, f"{site}?{query}")).to_have_count(0)
        expect(page.get_by_role("img", name="face down")).to_be_visible()


def test_a_link_never_shows_another_deal_that_was_played_from_it(page, site):
    page.goto(f"{site}?deal=7")
    board_in(page).press("New")
    page.goto("about:blank")
    expect(without_python(page, f"{site}?deal=7")).to_have_count(0)
    expect(try_again(page).facts).to_contain_text("Deal 7 ")


def test_a_download_that_stands_still_is_offered_again(page, site):
    page.clock.install()
    page.context.route(PYTHON, lambda route: None, times=1)
    page.goto(site)
    board_in(page, early=True).stock.click()
    for _ in range(PATIENCE // 500):  # the other files are still arriving at first
        page.clock.fast_forward(31_000)
        page.wait_for_timeout(500)
        if page.locator("#notice").is_visible():
            break
    expect(page.get_by_role("alert")).to_contain_text("stood still")
    try_again(page).expect_moves(1)


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("pyodide.asm.wasm", None, "pyodide.asm.wasm did not arrive (no connection)"),
        ("library.zip", {"status": 404}, "library.zip did not arrive (error 404)"),
        ("pyodide.mjs", {"content_type": "text/html", "body": "Blocked"}, "a web page came in its place"),
        ("pyodide.asm.wasm", {"body": "damaged"}, "WebAssembly"),
        ("library.zip", {"body": "damaged"}, ""),
        ("worker.js", None, "worker.js did not load"),
        ("kit.json", {"status": 500}, "kit.json did not arrive (error 500)"),
        ("board.js", {"status": 404}, "board.js did not load"),
    ],
)
def test_a_file_that_does_not_arrive_gives_a_message(browser, site, name, answer, words):
    with visiting(browser) as page:
        page.context.route(f"**/{name}", lambda route: route.fulfill(**answer) if answer else route.abort())
        page.goto(site)
        expect(page.get_by_role("alert")).to_contain_text("The game could not start", timeout=PATIENCE)
        expect(page.get_by_role("alert")).to_contain_text(words)
        expect(page.get_by_role("button", name="Try again")).to_be_visible()
