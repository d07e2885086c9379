import pytest
from hypothesis import given, settings
from pyramid_widget.solver.obstacles import late_partners

from pyramid_widget import Game, Position, Rules, solve
from pyramid_widget.solver import obstacle
from tests.helpers import games, read_table, reshuffled
from tests.solver.exhaustive import fewest_moves, small_positions

setup = Position.setup


@pytest.mark.parametrize(
    ("position", "words", "cards"),
    [
        (setup("5H", stock="2S"), "it needs an 8, and none is left", "5H"),
        (setup("9H / 4S 4D", stock="9S 9D"), "4♠ and 4♦ lie beneath it", "9H 4S 4D"),
        (setup("9H / 9S 9D", stock="4S 4D"), "need three 4s, but only 4♦ and 4♠ are left", "9H 9S 9D 4D 4S"),
        (
            setup("6H", waste="7S 2D", stock="3C", rules="hard"),
            "7♠, is buried in the waste under 2♦, which no Jack can reach. There is no redeal left.",
            "6H 7S 2D",
        ),
        (
            setup("6H / . JS", waste="7S 2D 2C", rules="hard"),
            "under 2♦ and 2♣, which have only J♠ to pair with",
            "6H 7S 2D 2C JS",
        ),
        (
            setup("KS / 5H 6H / 7S . 8S"),
            "one 5–8 pair and one 6–7 pair must come from the pyramid",
            "5H 6H 7S 8S",
        ),
        (setup("KS", stock="2S JD", rules=Rules(goal="deck")), "two waste cards never pair", "2S JD"),
        (setup("6H", waste="7S 3S", stock="2S", rules="easy"), "A whole pass without a removal", "6H"),
    ],
)
def test_a_visible_obstacle_is_named_with_its_cards(position, words, cards):
    reason, shown = obstacle(position)
    assert words in reason
    assert set(shown) == set(cards.split())
    assert (solve(position).reason, solve(position).cards) == (reason, shown)


def test_a_cover_is_a_partner_where_the_rules_allow_it():
    assert obstacle(setup("9H / 4S K")) is not None
    assert obstacle(setup("9H / 4S K", rules=Rules(cover="overlap"))) is None


def test_only_the_solver_speaks_of_the_stocks_order():
    position = setup("6H / . 5H", stock="7S 2D 8S", rules="hard")
    assert obstacle(position) is None
    solution = solve(position)
    assert "5♥ must go before 6♥, but its first 8 comes after 2♦" in solution.reason
    assert solution.cards == ("6H", "5H", "2D")


def test_a_loss_that_only_search_shows_says_so():
    solution = solve(Game(34))
    assert solution.reason.startswith("Only a search")
    assert "the 3 passes left" in solution.reason
    assert solution.cards == ()


def test_most_lost_deals_on_medium_have_an_obstacle_and_no_winnable_one_has():
    rows = read_table("deals.tsv")
    lost = {row["deal"] for row in rows if row["medium"] == "0"}
    explained = {row["deal"] for row in rows if obstacle(Game(row["deal"]))}
    assert explained <= lost
    assert len(explained) >= 0.75 * len(lost)


@settings(max_examples=300)
@given(small_positions)
def test_an_obstacle_is_never_wrong(position):
    if found := obstacle(position) or late_partners(position):
        assert fewest_moves(position) is None
        assert set(found.cards) <= set(position.cards)


@given(games() | small_positions.map(Game))
def test_an_obstacle_is_fair(game):
    assert obstacle(reshuffled(game.position)) == obstacle(game)
