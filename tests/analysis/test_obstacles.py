import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyramid_widget import Game, Position, Rules, solve
from pyramid_widget.analysis.facts.causes import (
    Deadlock,
    Even,
    IdlePass,
    LatePartner,
    NoLine,
    TooFewPartners,
    Wall,
)
from pyramid_widget.solver.causes import visible_cause
from tests.helpers import games, read_table, reshuffled
from tests.solver.exhaustive import small_positions

setup = Position.setup


@pytest.mark.parametrize(
    ("position", "fact"),
    [
        (setup("5H", stock="2S"), TooFewPartners(("5H",), ())),
        (setup("9H / 4S K", stock="9S"), TooFewPartners(("9H",), (), blocks=(("4S", "9H"),))),
        (setup("9H / 9S 9D", stock="4S 4D"), TooFewPartners(("9H", "9S", "9D"), ("4D", "4S"))),
        (
            setup("6H / . JS", waste="7S 2D 2C", rules="hard"),
            TooFewPartners(("6H",), (), buried=("7S",), wall=Wall(("2D", "2C"), ("JS",))),
        ),
        (setup("KS / 5H 6H / 7S . 8S"), Deadlock(((5, 1), (6, 1)), ("5H", "6H", "7S", "8S"))),
        (
            setup("KS", stock="2S JD", rules=Rules(goal="deck")),
            TooFewPartners(("2S",), (), piled=("JD",)),
        ),
        (setup("6H", waste="7S 3S", stock="2S", rules="easy"), IdlePass(("6H",))),
    ],
)
def test_a_visible_obstacle_is_found(position, fact):
    assert visible_cause(position) == fact
    assert solve(position).facts == (fact,)


def test_a_cover_is_a_partner_where_the_rules_allow_it():
    assert visible_cause(setup("9H / 4S K")) is not None
    assert visible_cause(setup("9H / 4S K", rules=Rules(cover="overlap"))) is None


def test_only_the_solver_speaks_of_the_stocks_order():
    position = setup("6H / . 5H", stock="7S 2D 8S", rules="hard")
    assert visible_cause(position) is None
    assert solve(position).facts == (LatePartner("5H", "6H", "2D"),)


def test_a_loss_that_only_search_shows_points_at_no_card():
    solution = solve(Game(34))
    assert (solution.facts, solution.cards) == ((NoLine(Even.AS_IT_LIES, 3, True),), ())


def test_most_lost_deals_on_medium_have_an_obstacle_and_no_winnable_one_has():
    rows = read_table("deals.tsv")[:400]
    lost = {row["deal"] for row in rows if row["medium"] == "0"}
    explained = {row["deal"] for row in rows if visible_cause(Position.start(row["deal"]))}
    assert explained <= lost
    assert len(explained) >= 0.9 * len(lost)


@given(games() | small_positions.map(Game), st.integers(0, 9))
def test_an_obstacle_is_fair(game, seed):
    assert visible_cause(reshuffled(game.position, seed)) == visible_cause(game.position)
