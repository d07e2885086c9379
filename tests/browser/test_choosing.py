"""The form for a new game, a tap that takes a pair, and panels on a phone."""

import re

import pytest
from playwright.sync_api import expect

from pyramid_widget import Challenge, Game, Position, Pyramid, Rules, grade
from tests.browser.plain import PlainPage
from tests.browser.test_frame import CHOICE


@pytest.fixture
def plain(browser):
    page = browser.new_page(reduced_motion="reduce", viewport={"width": 360, "height": 640})
    yield PlainPage(page)
    page.close()


def test_the_chooser_opens_on_the_six_rule_sets_and_their_passes(plain):
    board = plain.show(widget := Pyramid(1, "giza"))
    board.press("Choose game")
    expect(board.sheet.get_by_role("radio", name="Giza")).to_be_checked()
    for index, name in enumerate(["Easy", "Medium", "Hard", "Unlimited", "Relaxed", "Microsoft"]):
        radio = board.sheet.get_by_role("radio").nth(index)
        expect(radio).to_have_accessible_name(re.compile(f"^{name} .* pass"))
        expect(radio).to_be_in_viewport()
    board.sheet.get_by_role("radio", name="Relaxed").check()
    expect(board.sheet.get_by_role("radio", name="Giza")).not_to_be_checked()
    board.press("Deal")
    assert widget.game.rules == Rules.of("relaxed")
    board.press("Choose game")
    expect(board.sheet.get_by_role("radio", name="Giza")).to_be_hidden()


def test_the_chooser_offers_only_what_applies(plain):
    board = plain.show(widget := Pyramid(1))
    board.press("Choose game")
    form = board.sheet

    def menu(name):
        return form.get_by_role("combobox", name=name, exact=True)

    def radio(name):
        return form.get_by_role("radio", name=name, exact=True)

    expect(form.get_by_role("combobox")).to_have_count(0)
    form.get_by_text("More choices").click()
    form.get_by_text("The rules one by one").click()
    expect(menu("Idle pass")).to_be_hidden()
    menu("Passes").select_option(label="No limit")
    menu("Idle pass").select_option(label="Ends the game")
    expect(form.get_by_role("radio", name="Easy")).to_be_checked()
    menu("Size").select_option(label="4 rows")
    expect(form.get_by_role("button", name="Today’s deal")).to_be_visible()
    menu("Size").select_option(label="7 rows")

    radio("1").check()
    form.get_by_text("Other games").click()
    radio("Giza").check()
    expect(radio("1")).to_be_disabled()
    expect(radio("Any")).to_be_checked()
    for name in ("Passes", "Idle pass", "Stock"):
        expect(menu(name)).to_be_hidden()
    radio("Apophis").check()
    radio("2").check()
    menu("Challenge").select_option(label="Remove 4 Kings")
    assert (board.misfits(), board.violations()) == ([], [])
    board.press("Deal")
    assert (widget.game.rules, grade(widget), widget.challenge) == (
        Rules.of("apophis"),
        2,
        Challenge(rank="K"),
    )
    expect(board.facts).to_contain_text("Challenge: 0 of 4")

    board.press("Choose game")
    expect(radio("2")).to_be_checked()
    form.get_by_role("textbox").fill("7")
    expect(radio("2")).to_be_disabled()
    board.press("Deal")
    assert (widget.game.deal.number, widget.level) == (7, None)


def test_one_tap_takes_a_pair_only_where_there_is_no_choice(plain):
    start = Position.setup("2C / 3D 4D / 6H 7S 5C", stock="2H", waste="7D")
    board = plain.show(widget := Pyramid(start, one_tap=True))
    board.click("6H", "6H")
    board.card("7S").drag_to(board.stock)
    board.settle()
    assert widget.moves == ()
    plain.page.keyboard.press("Escape")
    board.click("7D")
    board.settle()
    assert widget.moves == ("6H+7D",)


def test_on_a_phone_in_jupyterlab_a_review_has_room_and_shows_its_reason(notebook):
    notebook.page.set_viewport_size({"width": 360, "height": 640})
    board = notebook.show(
        f"game = Game(1); game.replay('{CHOICE} AC+QD')\n"
        "while game.legal_moves: game.play(game.legal_moves[0])\nPyramid(game)"
    )
    board.press("Review")
    board.root.get_by_role("button", name="Go to move").click()
    board.press("Show me")
    assert board.root.locator(".pw-side .pw-body").bounding_box()["height"] > 170
    board.panel.get_by_text("Why?").click()
    expect(board.panel.locator(".pw-reason p").nth(1)).to_be_in_viewport(ratio=0.3)

    board = notebook.show(
        "t = Tutorial(); t.open_lesson('pairs'); t.step = len(t.lesson.steps) - 1; t.reveal(); t"
    )
    expect(board.button("Next lesson")).to_be_visible()
    assert board.misfits() == []


def test_setting_up_has_the_same_form_with_only_the_rules(plain):
    board = plain.show(widget := Pyramid(follow=True))
    board.press("Rules: Medium")
    form = board.sheet
    for absent in ("Level", "More choices", "Deal number", "Today"):
        expect(form.get_by_text(absent).filter(visible=True)).to_have_count(0)
    assert (board.misfits(), board.violations()) == ([], [])
    form.get_by_text("One pass through the stock.").click()
    form.get_by_text("The rules one by one").click()
    form.get_by_label("Cover", exact=True).select_option(label="Overlap pairs")
    form.get_by_role("button", name="Done").click()
    expect(form).to_be_hidden()
    board.root.focus()
    plain.page.keyboard.type("".join(card[0] for card in Game(1).position.pyramid) + "\n")
    expect(board.button("Play it")).to_be_visible()
    board.settle()
    assert widget.game.rules == Rules(passes=1, cover="overlap")
