"""The frame in each of its states, on a phone and in a small window."""

import pytest
from playwright.sync_api import expect

from pyramid_widget import Game, Lesson, Position, Pyramid, Tutorial, puzzle, solve
from tests.browser.plain import PlainPage
from tests.browser.scenes import CHOICE, unfold_all


def midway(**options):
    return Pyramid(1, moves=CHOICE, **options)


def doomed():
    return Pyramid(1, moves=f"{CHOICE} AC+QD")


def lost():
    board = doomed()
    while board.game.legal_moves:
        board.game.play(board.game.legal_moves[0])
    return board


def won():
    return Pyramid(1, moves=solve(Game(1)).moves)


def unfold(board):
    board.root.locator("summary:visible").first.click()
    board.settle()


def to_the_end(board):
    while board.button("Later").is_enabled():
        board.press("Later")


def to_the_turning_point(board):
    board.press("Go to move 18")


def wrong(board):
    board.play(["3D+TH"])


#: A widget, and what is pressed in turn. The frame is measured after each.
JOURNEYS = {
    "hint": (
        midway,
        ["Hint", unfold, "Play it", "Undo", "Can this still be won?", "Show the solution", "Step"],
    ),
    "tabs": (midway, [lambda b: b.tab("Moves"), "Earlier", lambda b: b.tab("Partners")]),
    "sheets": (midway, ["More", "Options", "Rules and keys", "Your record", "Choose game", unfold]),
    "proved lost": (doomed, [lambda b: expect(b.ending).to_be_visible(), unfold]),
    "review": (lost, ["Review", to_the_turning_point, "Show me", unfold, "Later", "Retry move 18"]),
    "sequel": (
        lost,
        [
            "Review",
            to_the_turning_point,
            "Show me",
            "What happens then?",
            "Pause",
            "Later",
            to_the_end,
            "Back to the review",
        ],
    ),
    "challenge": (
        lambda: Pyramid(7, "microsoft", challenge="1-7"),
        ["Hint", unfold, "Play it", "Choose game"],
    ),
    "won": (won, ["Review"]),
    "open stock": (lambda: Pyramid(1, "microsoft", show_values=True), ["Hint", "Play it", "Waste 0"]),
    "tut": (lambda: Pyramid(1, "tut", moves="draw draw"), ["Hint", "Waste 6"]),
    "apophis": (lambda: Pyramid(2, "apophis", moves="draw draw"), ["Hint", "Waste 2, pile 3"]),
    "giza": (lambda: Pyramid(1, "giza"), ["Hint", "Play it"]),
    "pointing": (lambda: midway(marks="3S QS", arrows=[("3S", "7C")], caption="Look at Q♠. " * 30), ["Hint"]),
    "course": (Tutorial, [lambda b: b.root.locator(".pw-list button").last.click(), "Next"]),
    "lesson": (
        lambda: Tutorial("scarce"),
        ["Next", "Step", "Step back", "Next", "Next", wrong, unfold, "Try again", "Next", "Next", "Finish"],
    ),
    "puzzle": (lambda: Tutorial(puzzle(7, difficulty="hard")), ["Show the answer"]),
    "no controls": (lambda: Pyramid(1, controls=False), []),
}


@pytest.fixture(scope="module")
def shared_page(browser):
    page = browser.new_page(reduced_motion="reduce", has_touch=True)
    yield PlainPage(page)
    page.close()


@pytest.fixture
def plain(shared_page):
    shared_page.page.set_viewport_size({"width": 1180, "height": 640})
    return shared_page


@pytest.mark.parametrize("journey", JOURNEYS)
@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1180, "light")])
def test_every_state_fits_and_passes_axe_and_no_button_moves(plain, journey, width, scheme):
    plain.page.set_viewport_size({"width": width, "height": 640})
    make, steps = JOURNEYS[journey]
    board = plain.show(make(), scheme)
    frame, table = board.root.bounding_box(), board.root.locator(".pw-table").first.bounding_box()
    for step in [lambda _: None, *steps]:
        if callable(step):
            step(board)
        elif (button := board.button(step)).count() == 1 and button.evaluate("b => !b.closest('.pw-body')"):
            pressed = button.element_handle()
            before = pressed.bounding_box()
            board.press(step)
            assert pressed.bounding_box() in (before, None), step
        else:
            board.press(step)
        board.settle()
        assert (board.misfits(), board.violations(), board.root.bounding_box()) == ([], [], frame), step
        assert (
            journey in ("course", "lesson") or board.root.locator(".pw-table").first.bounding_box() == table
        )


def test_it_grows_on_a_large_screen_and_goes_full_screen(plain):
    board = plain.show(Pyramid(1))
    small = board.card("KS").bounding_box()["width"]
    plain.page.set_viewport_size({"width": 1920, "height": 1080})
    plain.page.wait_for_function("document.querySelector('.pw-root').offsetHeight > 700")
    assert board.card("KS").bounding_box()["width"] > 1.5 * small
    board.press("Full screen")
    plain.page.wait_for_function("document.querySelector('.pw-root').offsetHeight === innerHeight")
    assert board.root.bounding_box()["width"] == plain.page.evaluate("innerWidth")
    board.press("Leave full screen")
    plain.page.wait_for_function("!document.fullscreenElement")


def test_a_card_in_the_text_is_found_on_the_table(plain):
    board = plain.show(midway())
    board.press("Hint")
    found = board.root.locator("[data-found]")
    board.panel.get_by_role("img", name="Queen of hearts").first.hover()
    expect(found).to_have_attribute("data-card", "QH")
    plain.page.mouse.move(0, 0)
    board.panel.get_by_role("img", name="Ace of clubs").first.focus()
    expect(found).to_have_attribute("data-card", "AC")
    board.stock.focus()
    expect(found).to_have_count(0)


def test_a_buried_cards_mark_is_on_that_card(plain):
    board = plain.show(Pyramid(Position.setup("2C", waste="JD 4H 5S"), marks={"JD": "red"}))
    expect(board.card("JD")).to_have_attribute("data-mark", "red")
    expect(board.root.locator("[data-mark]")).to_have_count(1)


def test_holding_d_stops_at_the_end_of_the_pass(plain):
    board = plain.show(widget := Pyramid(1))
    board.stock.focus()
    for _ in range(40):
        plain.page.keyboard.down("d")
    plain.page.keyboard.up("d")
    board.settle()
    assert widget.moves == ("draw",) * 24
    plain.page.keyboard.press("d")
    board.expect_moves(25)


def test_the_moves_are_stepped_through_by_keyboard(plain):
    board = plain.show(widget := midway())
    board.root.get_by_role("tab", name="Coach").focus()
    plain.page.keyboard.press("ArrowRight")
    board.root.get_by_role("button", name="5 3 of hearts").click()
    board.expect_moves(5)
    plain.page.keyboard.press("ArrowLeft")
    board.expect_moves(4)
    expect(board.root.get_by_role("button", name="2 Draw ×3")).to_be_focused()
    plain.page.keyboard.press("Escape")
    board.expect_moves(len(widget.moves))


def test_slow_work_shows_that_it_is_busy(plain):
    board = plain.show(Pyramid(1))
    plain.page.evaluate(
        """() => {
            const real = toPython, held = new Promise((resolve) => (window.release = resolve));
            window.toPython = (action) => held.then(() => (window.toPython = real)(action));
        }"""
    )
    board.button("Hint").click()
    expect(board.root.get_by_text("Thinking…")).to_be_visible()
    plain.page.evaluate("release()")
    expect(board.panel).to_be_visible()
    expect(board.root.get_by_text("Thinking…")).to_be_hidden()


def test_a_win_is_celebrated_without_motion_too(plain):
    board = plain.show(Pyramid(Position.setup("KH")))
    board.play(["KH"])
    expect(board.root.locator(".pw-prize")).to_be_visible()
    assert plain.page.evaluate("document.getAnimations().length") == 0


def has_the_focus(board):
    return board.root.evaluate("root => root.contains(document.activeElement)")


@pytest.mark.parametrize("opener", ["menu", "heading"])
@pytest.mark.parametrize("way_out", ["Escape", "Close", "Deal", "Today’s deal", "Enter"])
def test_the_focus_stays_in_the_board_when_the_chooser_closes(plain, opener, way_out):
    board = plain.show(Pyramid(1))
    if opener == "menu":
        board.press("Choose game")
    else:
        board.facts.get_by_role("button").click()
    unfold_all(board)
    board.sheet.get_by_role("textbox").click()
    if way_out in ("Escape", "Enter"):
        plain.page.keyboard.press(way_out)
    else:
        board.press(way_out)
    expect(board.sheet).to_be_hidden()
    assert has_the_focus(board)


@pytest.mark.parametrize("sheet", ["More", "Options"])
def test_letters_play_nothing_under_a_sheet(plain, sheet):
    board = plain.show(widget := Pyramid(1, moves="KS"))
    board.press(sheet)
    for key in ("d", "u", "Escape", "d"):
        plain.page.keyboard.press(key)
        board.settle()
    assert widget.moves == ("KS", "draw")


def test_after_an_answer_the_keyboard_is_on_what_comes_next(plain):
    board = plain.show(
        Tutorial(Lesson("Sevens").setup("6C / 6H 7S", waste="7D").ask("Which?", "6H+7S").say("So."))
    )
    for move, button in (("6H+7D", "Try again"), ("6H+7S", "Next")):
        board.play([move])
        expect(board.button(button)).to_be_focused()
        plain.page.keyboard.press("Enter")
        board.settle()
    expect(board.panel).to_contain_text("Step 2 of 2")
