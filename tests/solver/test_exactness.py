"""Verdicts and shortest lengths, against reference answers and a plain search over the engine."""

import pytest
from hypothesis import given, settings

from pyramid_widget import Game, Position, Rules, solve
from tests.helpers import games, read_table, reference_game
from tests.solver.exhaustive import FAMILY_RULES, fewest_moves, small_position, small_positions, wins

DEALS = read_table("deals.tsv")
POSITIONS = read_table("positions.tsv")
FAMILY_POSITIONS = read_table("family-positions.tsv")


def check(position, winnable, length=None):
    solution = solve(position, shortest=length is not None)
    assert solution.winnable is winnable
    assert wins(position, solution.moves) is winnable
    assert bool(solution.reason) is not winnable
    if length is not None:
        assert len(solution.moves) == length


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["easy", "medium", "hard", "microsoft"])
def test_verdicts_of_the_reference_deals(rules):
    for row in DEALS:
        check(Position.start(int(row["deal"]), rules), row[rules] == "1")


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["medium", "hard", "microsoft"])
def test_shortest_wins_of_the_reference_deals(rules):
    known = [row for row in DEALS if row[f"{rules}_shortest"].isdigit()]
    assert known
    for row in known:
        check(Position.start(int(row["deal"]), rules), True, int(row[f"{rules}_shortest"]))


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["tut", "apophis", "giza"])
def test_verdicts_of_the_reference_deals_in_the_other_games(rules):
    for row in read_table("family-deals.tsv"):
        if row[rules] != "?":
            check(Position.start(int(row["deal"]), rules), row[rules] == "1")


@pytest.mark.parametrize(
    "rows", [POSITIONS, pytest.param(FAMILY_POSITIONS, marks=pytest.mark.slow)], ids=["one card", "family"]
)
def test_the_reference_positions(rows):
    for row in rows:
        position = reference_game(row).position
        if row["winnable"] != "?":
            check(position, row["winnable"] == "1")
        if row["shortest"].isdigit():
            check(position, True, int(row["shortest"]))


@pytest.mark.slow
@settings(max_examples=200)
@given(small_positions)
def test_small_positions_agree_with_a_plain_search(position):
    length = fewest_moves(position)
    check(position, length is not None)
    if length is not None:
        check(position, True, length)


@pytest.mark.parametrize("rules", FAMILY_RULES, ids=lambda rules: rules.text)
def test_small_positions_of_the_other_games_agree_with_a_plain_search(rules):
    for seed in range(8):
        position = small_position(f"{seed} {rules.text}", rules, most_pairs=6)
        length = fewest_moves(position)
        check(position, length is not None)
        check(position, length is not None, length)


@settings(max_examples=60)
@given(games())
def test_a_verdict_agrees_with_those_one_move_on(game):
    position = game.position
    onward = [solve(position.after(move)).winnable for move in position.legal_moves]
    check(position, any(onward) or position.status == "won")


def test_an_idle_pass_loses_on_easy_but_not_on_unlimited():
    cards = {"pyramid": "6", "stock": "2", "waste": "7 3"}
    check(Position.setup(**cards, rules="easy"), False)
    check(Position.setup(**cards, rules="easy", removed_this_pass=True), True, 4)
    check(Position.setup(**cards, rules="unlimited"), True, 4)


def test_a_king_in_the_stock_saves_an_idle_pass():
    position = Position.setup("6S", stock="KS 2S", waste="7S 3S", rules="easy")
    assert solve(position, shortest=True).moves == ("draw", "KS", "draw", "redeal", "draw", "6S+7S")


def test_the_shortest_line_removes_only_the_kings_in_its_way():
    position = Position.setup("6S / . 5S", stock="KC 7S KD 8S", rules="hard")
    assert [move for move in solve(position, shortest=True).moves if move.cards] == ["KD", "5S+8S", "6S+7S"]


@pytest.mark.parametrize(("stock", "winnable"), [("2 3 10 J", True), ("2 3 J 10", False)])
def test_to_clear_the_deck_spare_cards_must_pair_as_neighbours(stock, winnable):
    check(Position.setup("K", stock=stock, rules=Rules(passes=None, open_stock=True, goal="deck")), winnable)


def test_a_won_game_needs_no_moves():
    game = Game(Position.setup("K", stock="2"))
    game.play("K")
    check(game.position, True, 0)
