"""One of our own deals, followed as if it lay on another table."""

from playwright.sync_api import expect

from pyramid_widget import Deal, Pyramid
from tests.browser.plain import PlainPage

DEAL = Deal.numbered(3)


def test_by_keyboard_in_jupyterlab(notebook):
    board, keyboard = notebook.show("board = Pyramid(follow=True); board"), notebook.page.keyboard
    board.button("Row 1, card 1, Empty").click()
    keyboard.type("".join(card.label[:-1] for card in DEAL.pyramid) + "\n")  # without waiting for Python
    expect(board.button("Play it")).to_be_visible()
    board.settle()
    assert board.root.locator("[data-card]:visible").count() == 28
    assert board.root.locator("[data-suit]:visible").count() == 0
    stock, presses = iter(DEAL.stock), 0
    while not board.ending.is_visible():
        keyboard.press(next(stock)[0] if board.panel.get_by_text("Which card came up?").count() else "Enter")
        presses += 1
        board.settle()
    expect(board.ending).to_contain_text("You won!")
    moves, unknown = notebook.value("[len(board.moves), len(board.game.position.unknown)]")
    assert presses == moves + len(DEAL.stock) - unknown
    assert notebook.page.locator(".jp-Cell").count() == 1


def test_by_touch_on_a_phone_from_pasted_rows(browser):
    page = browser.new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce", has_touch=True)
    board = PlainPage(page).show(Pyramid(follow=True), "dark")
    keypad = board.root.locator(".pw-keypad")

    def name(card):
        keypad.get_by_role("button", name=card.label[:-1], exact=True).tap()

    def check():
        board.settle()
        assert (board.misfits(), board.violations()) == ([], [])

    check()
    paste = """(field, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        field.focus();
        field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }"""
    board.root.get_by_role("textbox").evaluate(paste, "{}\n{} {}".format(*DEAL.pyramid))
    for card in DEAL.pyramid[3:]:
        name(card)
    check()
    board.button("Start").tap()
    check()
    board.stock.tap()
    check()
    name(DEAL.stock[0])
    board.button("Play it").tap()
    board.expect_moves(2)
    page.close()
