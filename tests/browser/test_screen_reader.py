"""A game and a lesson as a screen reader has them: by role and name, with keys, and by what is announced."""

import re

import pytest
from playwright.sync_api import expect

from pyramid_widget import Game, Pyramid, Tutorial, lessons, solve
from tests.browser.plain import PlainPage


class Listener:
    """It knows the page only through its accessibility tree."""

    def __init__(self, page):
        self.page = page
        self.board = page.get_by_role("group", name="Pyramid Solitaire")

    def use(self, name, role="button"):
        self.board.get_by_role(role, name=name, exact=isinstance(name, str)).press("Enter")

    def hears(self, words):
        expect(self.board.get_by_role("log")).to_contain_text(words)

    def play(self, move, after):
        if not move.cards:
            self.use(re.compile("^Draw a card" if move == "draw" else "^Redeal"))
            self.hears(f"Drew {after.waste_top.name}." if move == "draw" else "Turned the waste over.")
            return
        for card in move.cards:
            self.use(re.compile(f"^{card.name},.* available"))
        self.hears(f"Removed {' and '.join(card.name for card in move.cards)}.")

    def play_all(self, position, moves):
        for move in moves:
            position = position.after(move)
            self.play(move, position)


@pytest.fixture
def open_for_listener(browser):
    with browser.new_page(reduced_motion="reduce") as page:
        plain = PlainPage(page)
        yield lambda widget: plain.show(widget) and Listener(page)


def test_a_whole_game(open_for_listener):
    game = Game(3)
    listener = open_for_listener(Pyramid(3))
    table = listener.board.get_by_role("group", name="The cards").aria_snapshot()
    assert re.findall(r'button "(.+?), row \d', table) == [card.name for card in game.position.pyramid]
    assert not [card for card in game.position.unseen if card.name in table]

    apex = game.position.pyramid[0]
    listener.use(f"{apex.name}, row 1, covered")
    listener.hears(f"{apex.name} is still covered")
    listener.use("Hint")
    listener.hears(re.compile("Pair|Draw|Remove|Take"))
    listener.play_all(game.position, solve(game, shortest=True).moves)
    listener.hears("You won!")
    expect(listener.board.get_by_role("group", name="You won!")).to_be_focused()
    listener.use("New game")
    listener.hears("Medium rules. Remove pairs that total 13.")


def test_a_whole_lesson(open_for_listener):
    lesson = lessons.get("pairs")
    listener = open_for_listener(Tutorial())
    listener.use(lesson.title)
    for number, step in enumerate(lesson.steps, 1):
        listener.hears(f"Step {number} of {len(lesson.steps)}")
        if step.kind == "ask":
            listener.hears("Your move.")
            listener.play_all(step.position, step.moves)
            expect(listener.board.get_by_role("button", name=re.compile("^Next"))).to_be_focused()
        if number < len(lesson.steps):
            listener.use("Next")
    listener.hears("lesson complete")
    listener.use("Lessons")
    expect(listener.board.get_by_role("button", name=f"{lesson.title}, done")).to_be_visible()
