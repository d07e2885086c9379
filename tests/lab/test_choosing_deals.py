"""Runs on positions, on a level and on winnable deals; and what each game cost."""

import time

import pytest

from pyramid_widget import Game, Position, PyramidError, compare, grade, puzzle, simulate
from pyramid_widget.lab import chosen_deals
from tests.helpers import read_table

TRAP = Position.setup("6C / 6H 7S", stock="2C", waste="7D", rules="hard")


def test_positions_are_played_from_where_they_stand_under_their_own_rules():
    lost = TRAP.after("6H+7D")
    result = simulate("scarce", [TRAP, lost])
    assert (result.won, result.lost, result.winnable, result.rules.name) == ([TRAP], [lost], 1, "hard")
    assert result.game(TRAP).positions[0] == TRAP
    assert str(result).startswith("2 positions on hard")
    assert [line.split(",")[1] for line in result.to_csv().splitlines()] == [
        "deal",
        "position 1",
        "position 2",
    ]


def test_a_position_plays_as_its_deal_does():
    by_position = simulate("random", [Game(7).position, 8])
    assert by_position.game(Game(7)).moves == simulate("random", [7]).game(7).moves
    assert simulate("coach", puzzle(1)).wins == simulate("coach", TRAP).wins == 1


def test_rules_that_are_given_win_and_mixed_ones_are_refused():
    assert simulate("random", [TRAP, 1], "easy").game(TRAP).rules.name == "easy"
    with pytest.raises(PyramidError, match="have hard and medium"):
        simulate("random", [TRAP, 1])


def test_a_count_of_winnable_deals_is_the_first_so_many():
    winnable = [number for number, row in enumerate(read_table("deals.tsv"), 1) if row["medium"] == "1"]
    comparison = compare(["random", "scarce"], 20, winnable=True)
    assert (list(comparison.deals), comparison.winnable) == (winnable[:20], 20)
    assert list(simulate("random", range(1, 11), winnable=True).deals) == [n for n in winnable if n <= 10]


@pytest.mark.parametrize(("level", "rules", "rows"), [(3, "medium", 7), (2, "hard", 7), (1, "medium", 4)])
def test_every_deal_of_a_level_has_that_grade(level, rules, rows):
    result = simulate("random", 3, rules, rows=rows, level=level)
    assert [grade(result.game(deal)) for deal in result.deals] == [level] * 3
    assert len(set(result.deals)) == 3
    assert f"at level {level}" in str(result)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"level": 6}, "level must be"),
        ({"winnable": "yes"}, "True or False"),
        ({"deals": [9], "winnable": True}, "None of those deals can be won"),
        ({"rules": "hard", "level": 1}, "Found 100 deals of level 1"),
        ({"rules": "relaxed", "level": 5}, "Try another level"),
        ({"rules": "relaxed", "rows": 6, "level": 5}, "Try another level"),
    ],
)
def test_deals_that_cannot_be_found_are_refused(monkeypatch, arguments, message):
    monkeypatch.setattr(chosen_deals, "_MOST_MISSES", 5)
    with pytest.raises(PyramidError, match=message):
        simulate("random", **arguments)


def test_each_game_has_its_moves_and_time():
    def slow(view):
        time.sleep(0.001)
        return view.legal_moves[0]

    result = simulate(slow, 3, rows=4)
    assert result.moves == [len(result.game(deal).moves) for deal in result.deals]
    assert all(seconds >= 0.001 * moves for seconds, moves in zip(result.seconds, result.moves, strict=True))
    frame = result.to_pandas()
    assert (list(frame.moves), list(frame.seconds)) == (result.moves, result.seconds)
    assert result == simulate(lambda view: view.legal_moves[0], 3, rows=4)
