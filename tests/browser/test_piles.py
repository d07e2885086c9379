"""King Tut, Apophis and Giza on the board, by mouse, by finger and by keyboard."""

import pytest
from playwright.sync_api import expect

from pyramid_widget import Game, Position, Pyramid, solve
from tests.browser.plain import PlainPage


@pytest.fixture
def plain(browser):
    """A page of its own: Chromium captures no pointer once a used page has been rewritten."""
    page = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True)
    errors = []
    page.on("pageerror", errors.append)
    yield PlainPage(page)
    page.close()
    assert errors == []


def by_keyboard(board, node):
    for _ in range(60):
        if node.evaluate("node => node === document.activeElement"):
            break
        board.page.keyboard.press("ArrowRight")
    board.page.keyboard.press("Enter")


@pytest.mark.parametrize(
    ("rules", "press"),
    [("tut", lambda _, node: node.tap()), ("apophis", lambda _, node: node.click()), ("giza", by_keyboard)],
    ids=["tut by finger", "apophis by mouse", "giza by keyboard"],
)
def test_a_short_game_is_played_to_a_win(plain, rules, press):
    games = (Game(number, rules, rows=4) for number in range(1, 20))
    game = next(game for game in games if len(game.deal.stock) > 5 and solve(game))
    board = plain.show(Pyramid(game))
    board.root.focus()
    for move in solve(game).moves:
        for node in [board.card(card) for card in move.cards] or [board.stock]:
            press(board, node)
        board.settle()
    assert game.status == "won"
    expect(board.root.locator(".pw-prize")).to_be_visible()


def test_three_cards_are_fanned_and_only_the_top_one_plays(plain):
    board = plain.show(Pyramid(Position.setup("6H", stock="2C 7S 9D 4C", rules="tut")))
    board.play(["draw"])
    expect(board.spoken).to_contain_text("Drew 2 of clubs, 7 of spades and 9 of diamonds. Now available: 9")
    expect(board.card("7S")).to_have_accessible_name("7 of spades, in the waste, covered")
    expect(board.card("9D")).to_have_accessible_name("9 of diamonds, top of the waste, available")
    board.click("7S")
    expect(board.message).to_contain_text("buried in the waste")


def test_a_card_is_dragged_from_pile_to_pile(plain):
    board = plain.show(widget := Pyramid(Position.setup("KH", waste="2C 6H / . / JD 7S", rules="giza")))
    expect(board.stock).to_be_hidden()
    expect(board.card("7S")).to_have_accessible_name("7 of spades, top of pile 3, available")
    board.card("6H").hover()
    box, mouse = board.card("7S").bounding_box(), plain.page.mouse
    mouse.down()
    mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=4)
    mouse.up()
    board.expect_moves(1)
    assert widget.game.position.tops == ("2C", "JD")
