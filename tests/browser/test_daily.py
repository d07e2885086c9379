"""The day's deal in a browser: copying its result, its calendar, and the visitor's own date."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from pyramid_widget import Game, solve
from tests.browser.plain import PlainPage
from tests.browser.scenes import staged
from tests.browser.site import board_in, visiting


def test_the_calendar_is_used_with_the_keyboard(browser):
    page = browser.new_page(viewport={"width": 376, "height": 660}, reduced_motion="reduce")
    plain = PlainPage(page)
    board = staged(plain, "calendar", "en")
    assert board.violations() == []
    board.sheet.get_by_role("button", name="Later month").focus()
    for key in ("Tab", "Home", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    assert board.root.locator(":focus").get_attribute("aria-label").endswith(": won with help")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(board.sheet).to_be_hidden()
    assert plain.front.widget.game.day.day == 2
    page.close()


def test_the_day_is_the_visitors_own_and_its_line_opens_it_for_others(browser, server):
    site, _ = server
    # These zones are 25 hours apart, so their dates always differ.
    day = (datetime.now(UTC) - timedelta(hours=11)).date()
    game = Game(f"day-{day}", "tut", rows=3)
    permissions = ["clipboard-read", "clipboard-write"]
    with visiting(browser, timezone_id="Pacific/Pago_Pago", permissions=permissions) as page:
        page.goto(f"{site}embed.html?deal=today&rules=tut&rows=3")
        board = board_in(page)
        board.play(solve(game).moves)
        board.root.get_by_role("button", name="Copy result").click()
        expect(board.root.get_by_role("button", name="Copied")).to_be_visible()
        expect(board.root.locator(".pw-ending .pw-figures")).to_contain_text("Days in a row1")
        link = page.evaluate("navigator.clipboard.readText()").split()[-1]
        assert link == f"{site}?deal=day-{day}-in-3-rows&rules=tut"

    with visiting(browser, timezone_id="Pacific/Kiritimati") as page:
        page.goto(link)
        board = board_in(page)
        expect(board.facts).to_contain_text(game.title)
        for card in game.deal.pyramid:
            expect(board.card(card)).to_be_visible()
        board.press("Today’s deal")
        expect(board.facts).to_contain_text(str((datetime.now(UTC) + timedelta(hours=14)).date()))
