"""Where a board's box comes from, and that nothing on the board changes it."""

from contextlib import suppress

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from pyramid_widget import Pyramid, Tutorial
from tests.browser.lab import Board
from tests.browser.plain import PlainPage
from tests.browser.scenes import staged


def size_of(locator):
    box = locator.bounding_box()
    return round(box["width"]), round(box["height"])


def bottom_of(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


def wait_for_height(board, least, most):
    with suppress(PlaywrightTimeout):  # the assertion says more
        board.page.wait_for_function(
            "([root, least, most]) => least <= root.offsetHeight && root.offsetHeight <= most",
            arg=[board.root.element_handle(), least, most],
        )
    assert least <= size_of(board.root)[1] <= most


def card_width(board):
    return board.root.locator(".pw-table > .pw-card:visible").last.bounding_box()["width"]


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
    yield page
    page.close()


@pytest.fixture
def laptop(notebook):
    notebook.page.set_viewport_size({"width": 1280, "height": 800})
    return notebook


@pytest.mark.parametrize(("width", "height"), [(256, 416), (360, 640), (568, 336), (667, 375), (1280, 800)])
def test_by_default_it_fits_the_window(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    board = PlainPage(page).show(Pyramid(1))
    assert board.misfits() == []
    assert card_width(board) > 27


@pytest.mark.parametrize("frame_height", [20, 5000])
def test_a_frames_height_is_no_measure(page, frame_height):
    """Colab's frame starts with no height, and VS Code's is as high as the whole notebook."""
    page.set_content(f"<iframe style='width: 1000px; height: {frame_height}px'></iframe>")
    board = PlainPage(page, page.frames[1]).show(Pyramid(1))
    assert size_of(board.root) == (984, 456)


@pytest.mark.parametrize("size", [(240, 400), (360, 640), (568, 320), (880, 462)])
def test_no_move_message_or_caption_moves_the_cards(page, size):
    plain = PlainPage(page)
    board = plain.show(widget := Pyramid(1, caption="Begin."))
    board.root.evaluate(
        "(root, [w, h]) => (root.parentElement.style.cssText = `width: ${w}px; height: ${h}px`)", size
    )

    def caption(text):
        widget.caption = text
        plain.flush()

    def warn():
        board.root.locator(".pw-alert").evaluate(
            "alert => (alert.textContent = 'No answer came. '.repeat(9))"
        )

    before = board.card("QS").bounding_box()
    for step in (
        lambda: board.play(["KS", "draw"]),
        lambda: board.card("9H").click(position={"x": 8, "y": 6}),
        lambda: board.press("Hint"),
        lambda: caption("A long caption. " * 20),
        lambda: caption(""),
        lambda: board.press("Options"),
        warn,
    ):
        step()
        board.settle()
        assert (size_of(board.root), board.card("QS").bounding_box()) == (size, before)
        assert board.misfits() == []


def test_a_tutorial_has_the_box_of_a_board(page):
    plain = PlainPage(page)
    assert size_of(plain.show(Tutorial()).root) == size_of(plain.show(Pyramid(1)).root)


def test_the_next_cell_and_its_output_are_in_view_with_it(laptop):
    board = laptop.show("Pyramid(1)")
    area = laptop.page.locator(".jp-WindowedPanel-outer").bounding_box()
    wait_for_height(board, 440, area["height"] - 230)
    assert card_width(board) >= 60


@pytest.mark.parametrize("widget", ["Pyramid", "Tutorial"])
def test_it_has_its_layouts_height_and_the_next_widget_comes_after_it(laptop, widget):
    board = laptop.show(
        f"board = {widget}(layout=ipywidgets.Layout(height='600px'))\n"
        "ipywidgets.VBox([board, ipywidgets.Label('After')])"
    )
    after = laptop.page.locator(".widget-label", has_text="After")
    for change, least, most in (
        ("", 600, 600),
        ("board.layout.height = '340px'", 340, 340),
        ("board.layout.height, board.layout.max_height = None, '400px'", 400, 400),
        ("board.layout.max_height = None", 440, 480),
        ("board.layout = ipywidgets.Layout(height='500px')", 500, 500),
    ):
        laptop.execute(change)
        wait_for_height(board, least, most)
        assert 0 <= after.bounding_box()["y"] - bottom_of(board.root) < 10
        assert board.misfits() == []


@pytest.mark.parametrize(("width", "least_card"), [(1280, 40), (800, 40), (360, 30)])
def test_it_stays_playable_in_a_row_with_a_watch(laptop, width, least_card):
    laptop.page.set_viewport_size({"width": width, "height": 800})
    board = laptop.show(
        "board = Pyramid(1)\n"
        "ipywidgets.HBox([board, board.watch(lambda game: 'word ' * 99 * len(game.moves))])"
    )
    board.play(["KS"])
    before = size_of(board.root)
    board.play(["draw"])
    expect(laptop.page.locator(".widget-output")).to_contain_text("word " * 150)
    assert size_of(board.root) == before
    assert card_width(board) > least_card
    assert board.misfits() == []


def test_it_fills_the_output_view(laptop):
    laptop.show("Pyramid(1)")
    laptop.command("notebook:create-output-view")
    pane = laptop.page.locator(".jp-LinkedOutputView")
    board = Board(pane.locator(".pw-root"))
    for height in (900, 1100):
        laptop.page.set_viewport_size({"width": 1280, "height": height})
        laptop.page.wait_for_function(
            "pane => Math.abs(pane.clientHeight - pane.querySelector('.pw-root')?.offsetHeight - 16) < 2",
            arg=pane.element_handle(),
        )
        assert bottom_of(board.root) <= bottom_of(pane)
        assert board.misfits() == []
    laptop.command("application:close")


_BOXES = """(root) => {
    const origin = root.getBoundingClientRect();
    return [...root.querySelectorAll(":not(svg *)")].filter((node) => node.checkVisibility()).map((node) => {
        const { x, width, height } = node.getBoundingClientRect();
        return [node.localName, node.getAttribute("class"), ...[x - origin.x, width, height].map(Math.round)];
    });
}"""


def test_jupyterlabs_own_styles_move_nothing(page, laptop):
    """JupyterLab styles the lists, tables and code in an output. A copy of each scene is put in one."""
    host = laptop.show("Pyramid(1, layout={'width': '800px', 'height': '440px'})").root.locator("..")
    host, plain = host.element_handle(), PlainPage(page)
    for scene in ("won", "blunder", "traceback", "record", "partners", "course", "chooser", "rules and keys"):
        root = staged(plain, scene, "en").root
        root.evaluate("root => (root.parentElement.style.cssText = 'width: 800px; height: 440px')")
        html, boxes = root.evaluate(f"root => [root.outerHTML, ({_BOXES})(root)]")
        copy = f"(host, html) => ((host.innerHTML = html), ({_BOXES})(host.firstChild))"
        assert host.evaluate(copy, html) == boxes, scene
