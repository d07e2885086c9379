"""A tip is cited only where its words are true of the table."""

import pytest

from pyramid_widget import Game, Position
from pyramid_widget.analysis.tip_truth import is_true_of, tip_for
from pyramid_widget.analysis.tips import SKILLS
from pyramid_widget.analysis.view import View
from pyramid_widget.engine.moves import Move

BURIED = {"pyramid": "8D / 3C .", "stock": "TS", "waste": "5C TD", "pass_number": 3}


@pytest.mark.parametrize(
    ("name", "table", "better", "worse", "is_true"),
    [
        ("kings", {"pyramid": "2C / KH 6H", "stock": "9C"}, "KH", "draw", True),
        ("kings", {"pyramid": "2C / KH KS"}, "KH", "KS", False),
        ("pyramid-king", {"pyramid": "2C / KH .", "waste": "KS"}, "KH", "KS", True),
        ("pyramid-king", {"pyramid": "2C / KH 6H", "waste": "KS"}, "KH", "KS", False),
        ("pyramid-king", {"pyramid": "2C / KH .", "stock": "KS", "rules": "microsoft"}, "KH", "KS", False),
        ("look-first", {"pyramid": "6H", "stock": "9C", "waste": "7S"}, "6H+7S", "draw", True),
        ("look-first", {"pyramid": "KC / 6H 7S", "stock": "9C"}, "6H+7S", "draw", False),
        ("look-first", {"pyramid": "6H", "waste": "7S"}, "6H+7S", "redeal", False),
        ("scarce", {"pyramid": "9D / 4S 9C", "waste": "4H"}, "4S+9C", "4H+9C", True),
        ("scarce", {"pyramid": "9D / 4S 9C", "waste": "4H"}, "4H+9C", "4S+9C", False),
        ("reveal", {"pyramid": "KD / 4S 9C", "waste": "4H"}, "4S+9C", "4H+9C", True),
        ("reveal", {"pyramid": "KD / 4S 9C", "stock": "2C"}, "4S+9C", "draw", False),
        ("blockers", {"pyramid": "2C / 3C 4C / 6D 6C 6H", "waste": "7S"}, "6C+7S", "6D+7S", True),
        (
            "blockers",
            {"pyramid": "2C / 3C 4C / 6D 6C 6H", "waste": "7S", "rules": "relaxed"},
            "6C+7S",
            "6D+7S",
            False,
        ),
        ("bottom-row", {"pyramid": "2C / 3C 6H / 6D . .", "waste": "7S"}, "6D+7S", "6H+7S", True),
        ("stock", {"pyramid": "KD / 4S 9C", "stock": "2C", "waste": "4H"}, "4S+9C", "4H+9C", True),
        ("stock", {"pyramid": "KD / 4S 9C", "waste": "4H"}, "4S+9C", "4H+9C", False),
        ("look-ahead", {"pyramid": "9D / 2S 9C", "stock": "4C", "waste": "4H"}, "draw", "4H+9C", True),
        ("look-ahead", {"pyramid": "KD / 2S 9C", "stock": "4C", "waste": "4H"}, "draw", "4H+9C", False),
        ("dig", BURIED | {"rules": "microsoft"}, "3C+TD", "3C+TS", True),
        ("dig", BURIED | {"rules": "microsoft"}, "3C+TS", "3C+TD", False),
        ("dig", BURIED | {"rules": "microsoft", "stock": "TS 5H"}, "3C+TD", "3C+TS", False),
        ("dig", BURIED | {"rules": "unlimited"}, "3C+TD", "draw", False),
        ("impossible", {"pyramid": "9H / KS .", "stock": "JC"}, "KS", "draw", False),
    ],
)
def test_a_tip_needs_the_cards_that_it_speaks_of(name, table, better, worse, is_true):
    assert is_true_of(name, View(Position.setup(**table)), Move(better), Move(worse)) is is_true


def test_with_no_covered_partner_it_is_digging_and_not_looking_ahead():
    game = Game(255708, "microsoft")
    game.replay("4D+9S draw 2H+JC draw draw draw KH draw 6D+7D draw")
    view, better, played = View(game), Move("3C+TH"), Move("3C+TS")
    assert [name for name in SKILLS if is_true_of(name, view, better, played)] == ["dig"]
    assert tip_for(view, better, played) == "dig"
    assert tip_for(view, better, played, ["scarce", "look-ahead"]) is None
