"""Playing in JupyterLab, by mouse, finger and keyboard."""

import pytest
from playwright.sync_api import expect

from pyramid_widget import Game, solve

WIN = solve(Game(1)).moves
SMALL = 'board = Pyramid(Position.setup("2C / 9C 9H / 6H 7S 7D", stock="4C 4D KS", waste="5D")); board'


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(board, card, x, y):
    mouse = board.page.mouse
    mouse.move(*centre(board.card(card)))
    mouse.down()
    mouse.move(x, y, steps=4)
    mouse.up()
    board.settle()


def tab_to(board, target):
    for _ in range(60):
        if target.evaluate("node => node === document.activeElement"):
            return
        ahead = target.evaluate("node => node.compareDocumentPosition(document.activeElement) & 2")
        board.page.keyboard.press("Tab" if ahead else "Shift+Tab")
    pytest.fail("Tab does not reach it")


@pytest.mark.real_game
def test_win_a_fresh_deal_by_clicks(notebook):
    notebook.page.emulate_media(reduced_motion="no-preference")
    board = notebook.show("board = Pyramid(); board")
    board.play(notebook.value("solve(board.game).moves"))
    expect(board.ending).to_contain_text("You won!")
    assert notebook.value("board.status") == "won"
    assert board.violations() == []
    board.press("New game")
    expect(board.root.locator("[data-card]")).to_have_count(28)


def test_win_by_keyboard_without_setting_off_labs_shortcuts(notebook):
    board = notebook.show("board = Pyramid(1); board")
    keyboard = notebook.page.keyboard
    board.click("7C")
    board.root.get_by_role("group", name="The cards").click(position={"x": 20, "y": 260})
    expect(board.card("7C")).to_have_attribute("aria-pressed", "false")
    for key in ("a", "b", "x", "m", "ArrowDown", "ArrowUp", "Shift+Enter", "d", "d", "u", "Control+z"):
        keyboard.press(key)
    board.settle()
    for move in WIN:
        for target in [board.card(card) for card in move.cards] or [board.stock]:
            tab_to(board, target)
            assert target.evaluate("node => getComputedStyle(node).outlineStyle") == "solid"
            keyboard.press("Enter" if move.cards else "Space")
        board.settle()
    expect(board.ending).to_be_focused()
    expect(board.spoken).to_contain_text("You won!")
    assert notebook.value("board.moves") == list(WIN)
    expect(notebook.page.locator(".jp-Cell")).to_have_count(1)
    expect(notebook.page.locator(".jp-CodeCell")).to_have_count(1)


def test_saving_is_the_one_shortcut_that_reaches_lab(notebook):
    board = notebook.show(SMALL)
    board.stock.focus()
    notebook.page.evaluate(
        "() => { window.ran = []; jupyterapp.commands.commandExecuted.connect((_, { id }) => ran.push(id)) }"
    )
    for key in ("ControlOrMeta+s", "ControlOrMeta+b"):
        notebook.page.keyboard.press(key)
        notebook.page.wait_for_timeout(300)
    ran = notebook.page.evaluate("ran")
    assert ("docmanager:save" in ran, "application:toggle-left-area" in ran) == (True, False)


def test_arrows_reach_covered_cards_and_all_have_spoken_names(notebook):
    board = notebook.show(SMALL)
    board.card("6H").focus()
    notebook.page.keyboard.press("ArrowUp")
    expect(board.root.get_by_role("button", name="9 of clubs, row 2, covered")).to_be_focused()
    board.play(["6H+7S"])
    expect(board.spoken).to_contain_text("Removed 6 of hearts and 7 of spades. Now available: 9 of clubs.")


def test_lose_a_game(notebook):
    board = notebook.show('board = Pyramid(Position.setup("2C", stock="4C", pass_number=2)); board')
    board.play(["draw"])
    expect(board.stock).to_have_text("Redeal")
    board.play(["redeal", "draw"])
    expect(board.facts).to_contain_text("Pass 3 of 3")
    expect(board.ending).to_contain_text("All 3 passes are used")
    assert notebook.value("board.status") == "lost"
    assert board.violations() == []


def test_a_slip_is_explained_until_the_next_click(notebook):
    board = notebook.show(SMALL)
    selected = board.root.locator("[aria-pressed=true]")
    board.click("6H")
    expect(selected).to_have_attribute("data-card", "6H")
    board.click("5D")
    expect(selected).to_have_attribute("data-card", "5D")
    expect(board.message).to_contain_text("6 + 5 is 11, not 13.")
    board.click("5D")
    expect(selected).to_have_count(0)
    expect(board.message).to_be_hidden()
    board.click("6H", "9C")
    expect(board.message).to_have_text("9♣ is still covered by 6♥ and 7♠.")
    assert notebook.value("board.selected") == "6H"
    notebook.page.keyboard.press("Escape")
    board.settle()
    expect(selected).to_have_count(0)
    assert notebook.value("board.selected") is None


def test_a_drag_takes_one_partner_only(notebook):
    board = notebook.show(SMALL)
    drag(board, "6H", *centre(board.card("5D")))
    expect(board.message).to_contain_text("6 + 5 is 11, not 13.")
    (left, y), (right, _) = centre(board.card("7S")), centre(board.card("7D"))
    drag(board, "6H", (left + right) / 2 + 1, y)
    assert notebook.value("board.moves") == ["6H+7D"]


def test_tap_and_drag_by_finger(notebook):
    board = notebook.show(SMALL)
    touch = notebook.page.context.new_cdp_session(notebook.page)
    (x0, y0), (x1, y1) = centre(board.card("7D")), centre(board.card("6H"))
    for step in range(6):
        point = {"x": x0 + (x1 - x0) * step / 5, "y": y0 + (y1 - y0) * step / 5}
        touch.send(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if step else "touchStart", "touchPoints": [point]},
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    board.expect_moves(1)
    for _ in range(3):
        board.stock.tap()
    board.card("KS").tap()
    board.expect_moves(5)
    assert notebook.value("board.moves") == ["6H+7D", "draw", "draw", "draw", "KS"]


def test_an_open_stock_and_overlap_pairs(notebook):
    rules = 'Rules(open_stock=True, cover="overlap")'
    board = notebook.show(f'board = Pyramid(Position.setup("2C / JD .", "4C 9D 3S", rules={rules})); board')
    board.click("4C")
    expect(board.card("4C")).to_have_attribute("aria-pressed", "true")
    expect(board.stock).to_have_text("Draw 3")
    board.play(["draw", "9D+4C", "2C+JD"])
    assert notebook.value("board.status") == "won"


@pytest.mark.parametrize(("motion", "moving"), [("no-preference", True), ("reduce", False)])
def test_cards_move_unless_motion_is_reduced(notebook, motion, moving):
    notebook.page.emulate_media(reduced_motion=motion)
    board = notebook.show(SMALL)
    notebook.page.evaluate("""() => {
        window.animated = [];
        window.plainAnimate ??= Element.prototype.animate;
        Element.prototype.animate = function (...a) { animated.push(a); return plainAnimate.apply(this, a) };
    }""")
    for move in ("draw", "6H+7S"):
        board.play([move])
        assert bool(notebook.page.evaluate("animated.splice(0).length")) == moving


def test_the_controls(notebook):
    board = notebook.show("board = Pyramid(1); board")
    board.play(["KS", "draw", "draw"])
    board.press("Waste 2")
    expect(board.sheet.get_by_role("img", name="3 of spades")).to_be_visible()
    notebook.page.keyboard.press("Escape")
    expect(board.button("Waste 2")).to_be_focused()
    for control, moves in (("Undo", 2), ("Redo", 3), ("Restart", 0), ("Previous game", 3), ("New", 0)):
        board.press(control)
        board.expect_moves(moves)
    board.press("Rules and keys")
    expect(board.root.locator(".pw-sheet")).to_contain_text("3 + 10")
    board.press("Choose game")
    board.root.get_by_role("radio", name="Microsoft").check()
    board.sheet.get_by_text("More choices").click()
    expect(board.root.get_by_label("Passes", exact=True)).to_be_hidden()
    board.root.get_by_text("The rules one by one").click()
    board.root.get_by_label("Passes", exact=True).select_option(label="2")
    board.root.get_by_label("Deal number").fill("x")
    board.press("Deal")
    expect(board.sheet.get_by_role("alert")).to_contain_text("'x' is not a deal's number")
    expect(board.root.get_by_label("Deal number")).to_be_focused()
    board.root.get_by_label("Deal number").fill("9007199254740991")
    notebook.page.keyboard.press("Enter")
    expect(board.facts).to_contain_text("Deal 9007199254740991 Custom")
    assert notebook.value("repr(board.game.rules)") == "Rules(passes=2, open_stock=True)"


def test_the_options(notebook):
    board = notebook.show(SMALL)
    inks = "cards => new Set(cards.map(card => getComputedStyle(card).color)).size"
    assert board.root.locator("[data-card]").evaluate_all(inks) == 2
    board.press("Options")
    board.root.get_by_role("switch", name="Four-colour deck").click()
    board.root.get_by_role("switch", name="Light up partners").click()
    board.settle()
    board.click("6H")
    assert board.root.locator("[data-card]").evaluate_all(inks) == 4
    assert board.root.locator("[data-lit]").evaluate_all("all => all.map(c => c.dataset.card)") == [
        "7S",
        "7D",
    ]
    assert notebook.value("[board.four_colour, board.show_partners]") == [True, True]
    notebook.execute("board.controls = False")
    expect(board.button("Undo")).to_be_hidden()
    notebook.execute("board.read_only = True")
    board.click("7S")
    expect(board.message).to_have_text("This board is read-only.")


@pytest.mark.parametrize(("theme", "width"), [("Dark", 360), ("Light", 1180)])
def test_it_fits_the_notebook_follows_the_theme_and_passes_axe(notebook, theme, width):
    page = notebook.page
    page.set_viewport_size({"width": width, "height": 640})
    notebook.command("apputils:change-theme", theme=f"JupyterLab {theme}")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    board = notebook.show("board = Pyramid(1, moves=['draw'] * 12); board")
    for control in ("Hint", "Rules and keys", "Choose game", "Show the solution"):
        board.press(control)
        assert (board.violations(), board.misfits()) == ([], [])
    area = page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert 400 <= board.root.bounding_box()["height"] <= area["height"]
    red = board.root.evaluate("root => Number(getComputedStyle(root).color.match(/[0-9.]+/)[0])")
    assert (red > 200) == (theme == "Dark")
