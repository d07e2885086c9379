"""The sounds, as the browser's AudioContext is asked for them."""

import pytest

from pyramid_widget import Lesson, Position, Pyramid, Tutorial
from tests.browser.plain import PlainPage

LISTEN = """() => {
  window.contexts = [];
  window.pitches = [];
  window.AudioContext = class extends AudioContext {
    constructor() { super(); contexts.push(this) }
  };
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (time) {
    pitches.push(this.frequency.value);
    start.call(this, time);
  };
}"""


@pytest.fixture
def plain(browser):
    with browser.new_page(reduced_motion="reduce") as page:
        page.evaluate(LISTEN)
        yield PlainPage(page)


def heard(page):
    """Return the pitches of the notes since the last call."""
    return page.evaluate("pitches.splice(0)")


def test_it_is_silent_until_switched_on_under_options(plain):
    widget = Pyramid(1)
    board = plain.show(widget)
    board.play(["KS", "draw"])
    assert plain.page.evaluate("contexts.length") == 0
    board.press("Options")
    board.sheet.get_by_role("switch", name="Play sounds").click()
    board.settle()
    assert (widget.sound, heard(plain.page)) == (True, [])
    board.play(["draw"])
    assert heard(plain.page)
    plain.page.wait_for_function("contexts[0].state === 'running'")
    widget.sound = False
    plain.flush()
    board.play(["draw"])
    assert heard(plain.page) == []


def test_a_draw_a_pair_and_a_win_each_have_their_own(plain):
    board = plain.show(Pyramid(Position.setup("KS / 6D 7S", stock="2C 3C"), sound=True))
    sounds = []
    for move in ("draw", "6D+7S", "KS"):
        board.play([move])
        sounds.append(heard(plain.page))
    assert [len(notes) for notes in sounds] == [1, 2, 4]
    board.press("Undo")
    assert heard(plain.page) == []


def test_a_lesson_has_them_too(plain):
    lesson = Lesson("Pairs").setup("KS / 6D 7S").ask("Clear it.", "6+7 K")
    plain.show(Tutorial(lesson, sound=True)).play(["6D+7S"])
    assert len(heard(plain.page)) == 2


def test_a_new_view_and_the_moves_of_a_program_are_silent(plain):
    widget = Pyramid(1, sound=True)
    widget.game.play("KS")
    plain.show(widget)
    widget.game.play("draw")
    plain.flush()
    plain.show(widget).expect_moves(2)
    assert plain.page.evaluate("contexts.length") == 0


def test_of_two_views_in_jupyterlab_only_the_one_that_is_played_sounds(notebook):
    notebook.page.evaluate(LISTEN)
    first = notebook.show("board = Pyramid(1, sound=True)\ndisplay(board, board)")
    second = notebook.board(1)
    for count, (played, watching) in enumerate([(first, second), (second, first)], 1):
        played.play(["draw"])
        watching.expect_moves(count)
        assert len(heard(notebook.page)) == 1
