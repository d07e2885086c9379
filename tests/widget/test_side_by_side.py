import base64
import re

import pytest
from ipywidgets import HBox

from pyramid_widget import Game, Position, Pyramid, PyramidError, View, hint, puzzle, side_by_side, solve

TABLE = Position.setup("9D / 4S 9C", waste="4H")


def pictures(row):
    return [base64.b64decode(data).decode() for data in re.findall('base64,(.*?)"', row.value)]


def titles(row):
    return re.findall("<figcaption.*?>(.*?)</figcaption>", row.value)


def test_it_draws_each_kind_of_thing_as_that_draws_itself():
    advice, board = hint(TABLE), Pyramid(TABLE, marks="9D")
    row = side_by_side(TABLE, Game(TABLE), View(TABLE), advice, board, puzzle(1), solve(TABLE))
    hinted = TABLE.svg(advice.marks, arrows=advice.arrows)
    plain = TABLE.svg()
    assert pictures(row) == [plain, plain, plain, hinted, TABLE.svg("9D"), puzzle(1).position.svg(), plain]
    assert titles(row) == [advice.headline, solve(TABLE).headline]


def test_titles_stay_text_and_marks_go_to_their_own_picture():
    row = side_by_side(TABLE, TABLE, titles=["<b>this</b>", None], marks=[None, {"4S": "red"}])
    assert titles(row) == ["&lt;b&gt;this&lt;/b&gt;"]
    assert pictures(row) == [TABLE.svg(), TABLE.svg({"4S": "red"})]


def test_a_box_holds_it_and_a_cell_shows_it_with_no_kernel():
    row = side_by_side(TABLE)
    assert HBox([Pyramid(TABLE), row]).children[1] is row
    assert row._repr_mimebundle_() == {"text/plain": "<SideBySide: 1 picture>", "text/html": row.value}


@pytest.mark.parametrize(
    ("items", "more", "cause"),
    [
        ([], {}, "takes 1 to 24"),
        ([TABLE] * 25, {}, "not 25"),
        ([[TABLE, TABLE]], {}, r"side_by_side\(\*positions\)"),
        ([7], {}, "not 7"),
        ([TABLE, TABLE], {"titles": "ab"}, "a list of 2"),
        ([TABLE], {"titles": [7]}, "A title is text"),
        ([TABLE], {"marks": ["KS"]}, "not on the table"),
    ],
)
def test_bad_input_names_its_cause(items, more, cause):
    with pytest.raises(PyramidError, match=cause):
        side_by_side(*items, **more)
