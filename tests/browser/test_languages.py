"""The board in other languages on a phone: nothing is clipped, and no word is left in English."""

import re

import pytest
from playwright.sync_api import expect

from pyramid_widget import Pyramid
from tests.browser.plain import PlainPage
from tests.language.made_up import CODE, STARTS, check_translated, installed, texts_in, wander

#: The starts that lead to most modes. The others add a look or two of their own.
DEEP = ("lost", "profile", "lesson", "setting up")


@pytest.fixture(scope="module")
def plain(browser, tmp_path_factory):
    page = browser.new_page(reduced_motion="reduce", has_touch=True, viewport={"width": 360, "height": 640})
    with installed(tmp_path_factory.mktemp("locale")):
        yield PlainPage(page)
    page.close()


def look_of(table):
    """States that have the same buttons are laid out alike."""
    panels = filter(None, (table["sheet"], table["panel"], table["ending"], table["reminder"]))
    buttons = (b["label"] for panel in panels for b in panel["buttons"] + panel["playback"] + panel["footer"])
    return table["tab"], table["sheet"] and table["sheet"]["title"], *buttons


def states(plain, widget, count):
    """The board in each state that looks new, with all that is folded open."""
    board, seen = plain.show(widget), set()
    if (more := board.root.locator(".pw-bar [aria-expanded]:visible")).count():
        more.click()
        yield board
        plain.page.keyboard.press("Escape")
    for _ in wander(plain.front, count):
        if (look := look_of(plain.front.table)) not in seen:
            seen.add(look)
            plain.flush()
            board.root.evaluate("root => root.querySelectorAll('details').forEach((d) => (d.open = true))")
            yield board


@pytest.mark.parametrize("start", STARTS)
def test_a_longer_language_fits_and_no_word_escapes_it(plain, tmp_path, start):
    faults, texts = set(), []
    for board in states(plain, STARTS[start](tmp_path, CODE), 40 if start in DEEP else 8):
        faults.update(board.misfits())
        texts += texts_in(board.root.evaluate("root => root.outerHTML"))
    assert not faults, "\n".join(sorted(faults))
    check_translated(texts)


@pytest.mark.parametrize("code", ["es", "de"])
@pytest.mark.parametrize("start", ["lost", "lesson"])
def test_spanish_and_german_fit(plain, tmp_path, start, code):
    faults = set()
    for board in states(plain, STARTS[start](tmp_path, code), 25):
        faults.update(board.misfits())
    assert not faults, "\n".join(sorted(faults))


def test_choosing_a_language_changes_the_whole_board_and_keeps_the_focus(plain):
    board = plain.show(widget := Pyramid(1))
    board.press("Options")
    board.sheet.get_by_text("Español").click()
    expect(board.root).to_have_attribute("lang", "es")
    expect(board.card("KS")).to_have_accessible_name(re.compile("^Rey de picas"))
    assert board.root.evaluate("root => root.contains(document.activeElement)")
    plain.page.keyboard.press("Escape")
    board.play(["KS"])
    assert (widget.language, widget.moves) == ("es", ("KS",))
    expect(board.spoken).to_contain_text("Has retirado")
