"""A published board on a page of another host than its site."""

import pytest
from playwright.sync_api import expect

from pyramid_widget import Lesson, Position, Pyramid, Tutorial
from tests.browser.site import board_in, static_server, visiting


@pytest.fixture
def article(server, tmp_path, monkeypatch):
    """The address of a page with one board."""
    monkeypatch.setenv("PYRAMID_SITE", server[0])
    board = Pyramid(Position.setup("KS / 6D 7S"), marks="6", caption="Long. " * 1500, show_values=True)
    html = board._repr_mimebundle_()[0]["text/html"]
    (tmp_path / "index.html").write_text(f'<!doctype html><meta charset="utf-8">{html}', "utf-8")
    with static_server(tmp_path) as address:
        yield address.replace("127.0.0.1", "localhost")


def test_the_picture_stays_until_the_site_can_be_reached(browser, article):
    with visiting(browser) as page:
        page.goto(article)
        page.context.set_offline(True)
        page.get_by_role("link").click()
        expect(page.get_by_role("status")).to_contain_text("could not be reached")
        expect(page.get_by_role("img")).to_be_visible()

        page.context.set_offline(False)
        page.get_by_role("link").press("Enter")
        board = board_in(page.frame_locator("iframe"))
        expect(page.locator("iframe")).to_be_focused()
        expect(board.card("6D")).to_have_attribute("data-mark", "gold")
        board.play(["6D+7S"])
        board.expect_moves(1)


def test_a_link_opens_a_lesson_that_the_site_was_not_built_with(browser, server):
    lesson = Lesson("Mine").setup("KS / 6D 7S").say("Hello.").ask("Which?", "6+7", right="Just so.")
    with visiting(browser) as page:
        page.goto(Tutorial(lesson, step=1).link(server[0]))
        board_in(page).play(["6D+7S"])
        page.reload()
        expect(board_in(page).root).to_contain_text("Just so.")


def test_without_scripts_it_is_a_picture(browser, article):
    with visiting(browser, java_script_enabled=False) as page:
        page.goto(article)
        assert page.get_by_role("img").bounding_box()["width"] > 300
