import subprocess
import sys

from js.write_state import FILE, state_ts
from pyramid_widget.controller.board import Board
from tests.widget.front_end import FrontEnd


def test_the_front_ends_types_are_those_of_the_snapshot():
    assert FILE.read_text(encoding="utf-8") == state_ts(), "Run make bundle."


def test_an_action_that_changes_nothing_keeps_the_revision():
    page = FrontEnd(Board(1))
    revision = page.table["revision"]
    page.act("hello")
    page.act("tick", revision=revision - 1)
    assert page.table["revision"] == revision
    page.play("KS")
    assert page.table["revision"] == page.answer["revision"] > revision


def test_a_board_starts_without_widgets_lessons_lab_or_sqlite():
    script = "import sys; from pyramid_widget.controller.board import Board; Board(1); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    heavy = {
        "traitlets",
        "IPython",
        "sqlite3",
        "markdown_it",
        "pyramid_widget.lab",
        "pyramid_widget.lessons",
    }
    assert "pyramid_widget.controller.board" in loaded
    assert loaded & heavy == set()
