"""A program that follows the last release's manual keeps working."""

import tomllib

import pytest

from pyramid_widget import Game, Position, Pyramid, Tutorial
from tests.released.pinned import THIRD

MANUAL = tomllib.loads((THIRD / "manual.toml").read_text("utf-8"))
TRAP = Position.setup("9D / 4S 9C", waste="4H")


@pytest.mark.slow
@pytest.mark.parametrize("page", MANUAL)
def test_the_examples_of_a_page_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for number, code in enumerate(MANUAL[page], 1):
        exec(compile(code, f"{page}, example {number}", "exec"), names)


_ANY_WIDGET = {"controls": True, "read_only": False, "hints": True}
_ANY_WIDGET |= dict.fromkeys(["four_colour", "show_partners", "show_values"], False)
_A_BOARD = {"winnable": True, "guard": False, "tell_lost": True}


@pytest.mark.parametrize(
    ("widget", "subject", "switches"),
    [(Pyramid, 7, _ANY_WIDGET | _A_BOARD), (Tutorial, "pairs", _ANY_WIDGET)],
)
def test_a_switch_keeps_its_default_and_is_an_argument_and_a_trait(widget, subject, switches):
    for name, default in switches.items():
        assert getattr(widget(subject), name) is default
        made, changes = widget(subject, **{name: not default}), []
        made.observe(changes.append, name)
        setattr(made, name, default)
        assert [(change.old, change.new) for change in changes] == [(not default, default)]


def test_the_other_traits_can_be_observed():
    board, tutorial, seen = Pyramid(TRAP), Tutorial("pairs"), {}
    on_board = ["moves", "status", "cards_left", "game", "marks", "arrows", "caption", "selected"]
    board.observe(lambda change: seen.update({change.name: change.new}), on_board)
    board.moves = ["4S+9C", "4H+9D"]
    assert seen == {"moves": ("4S+9C", "4H+9D"), "status": "won", "cards_left": 0}
    board.game = Game(7)
    board.marks, board.arrows, board.caption = "6C", [("6C", "7S")], "Look"
    assert set(on_board) - set(seen) == {"selected"} <= set(board.trait_names())
    tutorial.observe(lambda change: seen.update({change.name: change.new}), ["step", "done", "state"])
    tutorial.step = next(at for at, step in enumerate(tutorial.lesson.steps) if step.kind == "ask")
    tutorial.done = ["kings"]
    assert (seen["step"], seen["state"], seen["done"]) == (tutorial.step, "your move", ("kings",))
