import pytest
from hypothesis import given

from pyramid_widget import Game, Position, PyramidError, lessons, simulate
from pyramid_widget.analysis.tips import MISTAKES, SKILLS, TIPS, Tip
from pyramid_widget.analysis.view import View
from tests.helpers import games


def test_a_tips_name_finds_its_lesson_and_its_strategy():
    for name, tip in TIPS.items():
        assert lessons.get(name).steps
        assert not tip.score or simulate(name, 1).name == name


def test_looking_ahead_is_a_skill_and_no_tip():
    assert SKILLS["look-ahead"].title == "Look ahead"
    with pytest.raises(KeyError):
        TIPS["look-ahead"]


@pytest.mark.parametrize(
    ("name", "pyramid", "waste", "stock", "preferred"),
    [
        ("kings", "2C / KH 6H", "7S", "9C", ["KH"]),
        ("kings", "2C / KH 6H", "KS", "9C", ["KH", "KS"]),
        ("pyramid-king", "2C / KH 6H", "KS", "9C", ["KH"]),
        ("bottom-row", "2C / 6C 3C / . . 6H", "7S", "9C", ["6H+7S"]),
        ("reveal", "2C / 3C 4C / . 6C 6H", "7S", "9C", ["6C+7S"]),
        ("blockers", "2C / 3C 4C / 6D 6C 6H", "7S", "9C", ["6C+7S"]),
        ("look-first", "2C / KH 6H", "7S", "9C", ["KH", "6H+7S"]),
        ("stock", "2C / 7H 6H", "7S", "9C", ["6H+7H"]),
        ("stock", "2C / 3C 4C / 6C . 6H", "7S", "9C", ["6H+7S"]),
        ("scarce", "6S / 7H 6D", "7S", "9C", ["6D+7H", "draw"]),
        ("ignoring-structure", "2C / 6C 3C / . . 6H", "7S", "9C", ["6C+7S"]),
    ],
)
def test_what_each_prefers(name, pyramid, waste, stock, preferred):
    view = View(Position.setup(pyramid, stock, waste))
    assert list((TIPS | MISTAKES)[name].prefers(view)) == preferred


def test_the_stock_tip_is_silent_with_no_limit_on_passes():
    view = View(Position.setup("2C / 7H 6H", "9C", "7S", rules="easy"))
    assert TIPS["stock"].prefers(view) == view.legal_moves


@pytest.mark.parametrize(
    ("name", "move", "share"),
    [("drawing-early", "draw", 1 / 4), ("overlooking-kings", "draw", 3 / 4), ("random-pairing", "KH", 1)],
)
def test_mistakes_happen_as_often_as_they_say(name, move, share):
    position = Position.setup("2C / KH 6H", "9C")
    made = sum(MISTAKES[name].prefers(View(position, seed)) == (move,) for seed in range(1000))
    assert made / 1000 == pytest.approx(share, abs=0.04)


@given(games())
def test_a_tip_leaves_some_of_the_legal_moves(game):
    for tip in (TIPS | MISTAKES).values():
        preferred = tip.prefers(View(game))
        assert set(preferred) <= set(game.legal_moves)
        assert bool(preferred) == bool(game.legal_moves)


@pytest.mark.parametrize("score", [None, float("nan")])
def test_scores_with_no_highest_are_explained(score):
    with pytest.raises(PyramidError, match=r"The tip mine gave the scores .* a number for every move"):
        Tip("mine", "", "", lambda view, move: score).prefers(View(Game(1)))
