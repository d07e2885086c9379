"""Each click is one move, in order: double clicks, input that has to wait, and where the focus is left."""

import pytest
from playwright.sync_api import expect

from pyramid_widget import Game, Lesson, Position, Pyramid, Tutorial, review
from tests.browser.plain import PlainPage

#: Each of these removals but the first needs a card that the one before uncovers.
CHAIN = Position.setup("2C / 9C 8H / 6H 7S 4D", stock="3C 3D 3H", waste="5D")
CHAIN_MOVES = ("6H+7S", "4D+9C", "5D+8H")

_HOLD = """() => {
    const send = toPython, held = [];
    window.toPython = (action) => new Promise((resolve) => held.push(() => resolve(send(action))));
    window.release = () => { window.toPython = send; held.forEach((go) => go()) };
}"""


@pytest.fixture
def plain(browser):
    page = browser.new_page(reduced_motion="reduce", viewport={"width": 900, "height": 700}, has_touch=True)
    yield PlainPage(page)
    page.close()


def point_on(locator, across=0.5, down=0.5):
    box = locator.bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] * down


def press(board, point, how, count):
    """Makes the `count`th of some quick clicks or taps, and waits for its answer."""
    page = board.page
    if how == "mouse":
        page.mouse.move(*point)
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
    else:  # with the time that a quick finger would have, however slow this computer is
        touch = page.context.new_cdp_session(page)
        start = page.evaluate("n => window.firstTap = n > 1 ? firstTap : Date.now() / 1000", count)
        for kind, points in (("touchStart", [{"x": point[0], "y": point[1]}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": start + 0.2 * (count - 1)}
            touch.send("Input.dispatchTouchEvent", event)
    page.evaluate("new Promise(requestAnimationFrame)")
    board.settle()


def press_twice(board, point, how):
    press(board, point, how, 1)
    press(board, point, how, 2)


def put_under(control, point):
    """Moves a control to a point, where some other size of board would have it."""
    control.evaluate(
        """(node, [x, y]) => {
            const box = node.getBoundingClientRect();
            node.style.transform = `translate(${x - box.x - 9}px, ${y - box.y - 9}px)`;
            node.style.zIndex = 99;
        }""",
        point,
    )
    assert control.evaluate("(node, [x, y]) => node.contains(document.elementFromPoint(x, y))", point)


def drag(board, card, target):
    mouse = board.page.mouse
    mouse.move(*point_on(board.card(card), down=0.2))
    mouse.down()
    mouse.move(*point_on(board.card(target), down=0.2), steps=3)
    mouse.up()


@pytest.mark.parametrize("how", ["mouse", "finger"])
def test_a_double_click_does_not_play_what_comes_to_lie_under_it(plain, how):
    widget = Pyramid(100, moves=["draw", "draw"], one_tap=True)
    board = plain.show(widget)
    press_twice(board, point_on(board.card(widget.game.position.waste_top)), how)
    assert len(widget.moves) == 3

    for start, card, down in [
        (Position.setup("2C", stock="JD", waste="KH KS"), None, 0.5),
        (Position.setup("2C / KH 3D / KS . .", stock="JD"), "KS", 0.1),
        (Position.setup("2C", stock="KS KH", rules="microsoft"), "KS", 0.5),
        (Position.setup("2C", stock="KS", waste="3D", rules="microsoft"), "KS", 0.5),  # then Redeal is there
    ]:
        board = plain.show(widget := Pyramid(start))
        king = card or start.waste_top
        press_twice(board, point_on(board.card(king), 0.8, down), how)
        assert (widget.moves, widget.selected) == ((king,), None)


@pytest.mark.parametrize("how", ["mouse", "finger"])
def test_quick_clicks_all_count_on_the_stock_on_undo_and_on_two_cards(plain, how):
    board = plain.show(widget := Pyramid(CHAIN))
    for target, moves in ((board.stock, 3), (board.button("Undo"), 0)):
        for count in (1, 2, 3):
            press(board, point_on(target), how, count)
        assert len(widget.moves) == moves
    press(board, point_on(board.card("6H")), how, 1)
    press(board, point_on(board.card("7S")), how, 2)  # Android counts taps that are this far apart
    assert widget.moves == ("6H+7S",)


def test_a_double_click_that_closes_a_sheet_does_not_press_what_it_hid(plain):
    plain.page.set_viewport_size({"width": 360, "height": 640})
    board = plain.show(widget := Pyramid(1))
    board.press("Choose game")
    close = point_on(board.sheet.get_by_role("button", name="Close"))
    press(board, close, "mouse", 1)
    put_under(board.button("New"), close)
    press(board, close, "mouse", 2)
    assert widget.game.deal.number == 1


@pytest.mark.parametrize("how", ["mouse", "finger"])
def test_a_double_click_on_the_last_card_of_the_stock_does_not_redeal(plain, how):
    board = plain.show(widget := Pyramid(CHAIN, moves=["draw", "draw"]))
    stock = point_on(board.stock)
    press_twice(board, stock, how)
    assert widget.moves[2:] == ("draw",)
    press(board, stock, how, 3)
    press(board, stock, how, 4)
    assert widget.moves[2:] == ("draw", "redeal", "draw")


@pytest.mark.parametrize("how", ["mouse", "finger"])
def test_a_double_click_plays_one_move_of_a_followed_games_advice(plain, how):
    game = Game.follow("2C / KH KD / KS KC 4D\nStock: JD 9C")
    board = plain.show(widget := Pyramid(game))
    press_twice(board, point_on(board.button("Play it")), how)
    expect(board.button("Play it")).to_be_visible()
    assert len(widget.moves) == 1


def test_a_double_click_does_not_undo_its_own_first_click(plain):
    board = plain.show(Pyramid(1))
    board.press("Hint")
    press_twice(board, point_on(board.panel.get_by_text("Why?")), "mouse")
    expect(board.panel.locator(".pw-reason")).to_be_visible()
    press_twice(board, point_on(board.button("More")), "mouse")
    expect(board.sheet).to_be_visible()
    board.press("Options")
    before = board.sheet.get_by_role("switch", checked=True).count()
    press_twice(board, point_on(board.sheet.get_by_role("switch", checked=False).first), "mouse")
    expect(board.sheet.get_by_role("switch", checked=True)).to_have_count(before + 1)
    plain.page.keyboard.press("Escape")
    board.press("Show the solution")
    press_twice(board, point_on(board.button("Play")), "mouse")
    expect(board.button("Pause")).to_be_visible()


def test_a_double_click_that_opens_the_chooser_chooses_nothing(plain):
    board = plain.show(Pyramid(1))
    board.press("More")
    entry = point_on(board.button("Choose game"))
    press(board, entry, "mouse", 1)
    put_under(board.sheet.locator("label", has_text="One pass"), entry)
    press(board, entry, "mouse", 2)
    expect(board.sheet.get_by_role("radio", name="Medium")).to_be_checked()


def test_quick_taps_on_the_near_edges_of_two_cards_both_count(plain):
    plain.page.set_viewport_size({"width": 320, "height": 640})
    board = plain.show(widget := Pyramid(Position.setup("2C / 6H 7S", stock="JD")))
    left, right = point_on(board.card("6H"), across=0.95), point_on(board.card("7S"), across=0.05)
    assert right[0] - left[0] < 20
    press(board, left, "finger", 1)
    press(board, right, "finger", 2)
    assert widget.moves == ("6H+7S",)


def test_a_held_enter_takes_one_king(plain):
    board = plain.show(widget := Pyramid(Position.setup("2C", stock="JD", waste="KH KS")))
    board.card(widget.game.position.waste_top).focus()
    for _ in range(3):
        plain.page.keyboard.down("Enter")
        board.settle()
    assert len(widget.moves) == 1


@pytest.mark.parametrize(
    ("inputs", "moves"),
    [
        ("6H 7S 4D 9C 5D 8H u", CHAIN_MOVES[:2]),
        ("6H 7S 4D 9C 5D 8H Undo Undo Redo", CHAIN_MOVES[:2]),
        ("Hint 6H 7S 4D 9C Undo", CHAIN_MOVES[:1]),
        ("6H 7S u 6H 7S", CHAIN_MOVES[:1]),
        ("6H 7S 4D 9C Escape 8H 5D", CHAIN_MOVES),
        ("6H 7S 4D 9C 8H Escape 5D d", (*CHAIN_MOVES[:2], "draw")),
        ("6H>7S 9C>4D 5D>8H", CHAIN_MOVES),
    ],
)
def test_input_keeps_its_order_while_python_is_busy(plain, inputs, moves):
    board = plain.show(widget := Pyramid(CHAIN))
    plain.page.evaluate(_HOLD)
    for each in inputs.split():
        if ">" in each:
            drag(board, *each.split(">"))
        elif each in CHAIN.cards:
            board.click(each)
        elif each in ("Undo", "Redo", "Hint"):
            board.button(each).click(force=True)
        else:
            plain.page.keyboard.press(each)
    assert widget.moves == ()
    plain.page.evaluate("release()")
    board.settle()
    assert widget.moves == moves


def test_next_waits_for_the_answer_that_was_played_before_it(plain):
    lesson = Lesson("Chain").setup("2C / 9C 8H / 6H 7S 4D", stock="JD", waste="5D")
    board = plain.show(widget := Tutorial(lesson.ask("Take three.", " ".join(CHAIN_MOVES)).say("Done.")))
    plain.page.evaluate(_HOLD)
    board.click("6H", "7S", "4D", "9C", "5D", "8H")
    expect(board.card("8H")).to_have_attribute("aria-pressed", "true")
    board.button("Next").click()
    plain.page.evaluate("release()")
    board.settle()
    assert (widget.step, widget.results) == (1, {0: True})


def test_a_lost_answer_does_not_hold_up_the_queue_for_ever(plain):
    plain.page.clock.install()
    board = plain.show(widget := Pyramid(CHAIN))
    plain.page.evaluate(
        "() => { const send = toPython; toPython = () => new Promise(() => toPython = send) }"
    )
    board.button("Hint").click()
    board.click("6H")
    plain.page.clock.fast_forward(5000)
    board.click("7S")
    board.expect_moves(1)
    assert widget.moves == ("6H+7S",)


def test_escape_closes_a_review_from_each_of_its_controls(plain):
    game = Game(2)
    while game.legal_moves:
        game.play(game.legal_moves[-1])
    board, found = plain.show(widget := Pyramid(game)), review(game)
    controls = board.root.locator(".pw-side [data-lm-suppress-shortcuts]:not([tabindex='-1'])").filter(
        visible=True
    )
    kinds = set()
    for index in range(100):
        widget.show(found)
        plain.flush()
        expect(board.root.get_by_role("slider")).to_be_visible()
        if index >= controls.count():
            break
        kinds.add(controls.nth(index).evaluate("node => (node.focus(), node.localName)"))
        plain.page.keyboard.press("Escape")
        expect(board.ending).to_be_focused()
    assert {"input", "button"} <= kinds


@pytest.mark.parametrize("tool", ["Hint", "More", "Choose game", "Options", "Follow a game"])
def test_escape_closes_a_panel_or_a_sheet_from_each_kind_of_control(plain, tool):
    board = plain.show(Pyramid(1, challenge=None if tool == "Hint" else "4-A"))
    opened = board.root.locator(".pw-sheet, .pw-advice").filter(visible=True)
    for kind in ("button", "summary", "select", "[type=radio]", "[type=text]", "[tabindex='0']"):
        if not opened.count():
            board.press(tool)
        controls = opened.locator(kind).filter(visible=True)
        if controls.count():
            controls.last.press("Escape")
            expect(opened).to_have_count(0)
            assert board.root.evaluate("root => root.matches(':focus-within')")


def play_by_keys(board, moves):
    for move in moves.split():
        for target in [board.stock] if move == "draw" else map(board.card, move.split("+")):
            target.press("Enter")
        board.settle()


@pytest.mark.parametrize(
    ("challenge", "moves", "title"),
    [
        ("1-6", "6H+7S", "Challenge met!"),
        ("1-2", "6H+7S draw draw", "the challenge is not met"),
        ("5-points", "6H+7S", "Challenge met!"),
        (None, "6H+7S draw draw", "No moves left"),
    ],
)
@pytest.mark.parametrize("tab", ["Coach", "Moves"])
def test_an_ending_takes_the_focus(plain, challenge, moves, title, tab):
    start = Position.setup("2C / 9C 8H / 6H 7S 3D", stock="JD 3H", rules="hard")
    board = plain.show(Pyramid(start, challenge=challenge))
    board.tab(tab)
    *earlier, last = moves.split()
    play_by_keys(board, " ".join(earlier))
    if earlier:  # the notice that the game is lost comes first, in the ending's place
        expect(board.ending).not_to_have_attribute("hidden", "")
    play_by_keys(board, last)
    expect(board.ending).to_contain_text(title)
    expect(board.ending).to_be_focused()


@pytest.mark.parametrize("controls", [True, False])
def test_a_win_by_keys_takes_the_focus_and_undo_gives_it_back_to_the_table(plain, controls):
    board = plain.show(widget := Pyramid(Position.setup("KC / 6H 7S", stock="JD"), controls=controls))
    play_by_keys(board, "6H+7S KC")
    expect(board.ending).to_be_focused()
    widget.game.undo()
    plain.flush()
    expect(board.stock).to_be_focused()


def test_free_play_that_ends_in_a_lesson_leaves_the_focus_on_its_verdict(plain):
    board = plain.show(Tutorial(Lesson("Stuck").setup("2C", stock="3H", rules="hard").say("Look.")))
    play_by_keys(board, "draw")
    expect(board.panel).to_be_focused()


def test_a_board_that_starts_slowly_still_hears_from_python(notebook):
    board = notebook.show(
        "class Slow(Pyramid):\n"
        "    _esm = 'await new Promise((go) => setTimeout(go, 2200));' + Pyramid._esm\n"
        "board = Slow(1); board.game.play('draw'); board"
    )
    board.expect_moves(1)
    board.play(["KS"])
    board.expect_moves(2)
