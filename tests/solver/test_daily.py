"""The day's deal. People share these, so the samples in daily-deals.tsv never change."""

import json
import pickle
from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_widget import Deal, Game, Position, PyramidError, Rules, grade, simulate, solve, winnable_deal
from pyramid_widget.cli import main
from pyramid_widget.engine.deals import unnamed_deal
from pyramid_widget.solver.planned_deals import Style, planned_cards
from pyramid_widget.solver.players import CARELESS, moves_to_win
from tests.helpers import DATA, every_rules, read_table

MONDAY, SUNDAY = date(2027, 1, 25), date(2027, 1, 31)


@pytest.fixture
def on_monday(monkeypatch):
    monkeypatch.setattr("pyramid_widget.engine.days.today", lambda: MONDAY)


@pytest.mark.parametrize("row", read_table("daily-deals.tsv"), ids=lambda row: f"{row['rules']} {row['day']}")
def test_released_days_keep_their_cards_and_can_be_won(row):
    deal = winnable_deal(row["rules"], rows=int(row["rows"]), day=date.fromisoformat(row["day"]))
    assert str(deal) == row["cards"]
    game = Game(deal, row["rules"])
    assert grade(game) == int(row["level"])
    game.play_all(solve(game))
    assert game.status == "won"


@pytest.mark.parametrize(
    ("rules", "rows", "levels"),
    [
        ("hard", 7, [1, 2, 3, 3, 4, 4, 5]),
        ("medium,passes=2", 7, [1, 2, 3, 3, 4, 4, 5]),
        ("giza", 7, [3, 3, 3, 3, 4, 4, 5]),
        ("medium", 5, [1, 2, 3, 3, 4, 4, 5]),
        ("giza", 4, [1, 2, 3, 3, 4, 4, 4]),
    ],
)
def test_a_week_gets_harder_and_repeats_no_deal(rules, rows, levels):
    week = [winnable_deal(rules, rows=rows, day=date(2027, 3, day)) for day in range(1, 8)]
    assert [grade(Game(deal, rules)) for deal in week] == levels
    assert len(set(week)) == 7


def test_where_every_deal_is_gentle_sundays_take_longer():
    def moves_on(first):
        deals = [winnable_deal("relaxed", day=first + timedelta(weeks=week)) for week in range(4)]
        return [moves_to_win(Position.start(deal, "relaxed"), CARELESS, 0) for deal in deals]

    assert max(moves_on(MONDAY)) < min(moves_on(SUNDAY))


@settings(max_examples=150)
@given(every_rules, st.integers(3, 5), st.integers(0, 10**6), st.sampled_from([0.2, 0.7]))
def test_a_planned_deal_can_be_won_under_its_rules(rules, rows, seed, draws):
    cards = planned_cards(rules, rows, Style(draws, 0.5, 2), Random(seed).random)
    assert len(set(cards)) == len(cards)
    game = Game(unnamed_deal(cards, rows), rules)
    game.play_all(solve(game))
    assert game.status == "won"


def test_a_day_may_be_given_in_any_form():
    deal = winnable_deal(day=MONDAY)
    for day in ("2027-01-25", datetime(2027, 1, 25, 23, 59), datetime(2027, 1, 25, tzinfo=UTC)):
        assert (winnable_deal(day=day), winnable_deal(day=day).day) == (deal, MONDAY)
    same_rules = Rules(passes=3, idle_pass_ends=True)
    assert (winnable_deal(same_rules, day=MONDAY), Game(deal, same_rules).day) == (deal, MONDAY)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"seed": 0}, "Leave out seed"),
        ({"level": 2}, "Leave out seed"),
        ({"challenge": "4-A"}, "Leave out seed"),
        ({"rows": 8}, "rows"),
        ({"day": "2027-02-30"}, "is not a date"),
        ({"day": 20270131}, "is not a date"),
    ],
)
def test_bad_arguments_are_refused(arguments, words):
    with pytest.raises(PyramidError, match=words):
        winnable_deal(**{"day": MONDAY} | arguments)


@pytest.mark.parametrize("rules", ["medium", "tut"])
def test_today_is_the_days_deal_under_the_rules_in_use(on_monday, capsys, rules):
    deal = winnable_deal(rules, day=MONDAY)
    assert Game("Today", rules).deal == Game("day-2027-01-25", rules).deal == deal
    assert Position.start("today", rules) == Position.start(deal, rules)
    assert Game("today", rules, rows=4).deal == winnable_deal(rules, rows=4, day=MONDAY)
    run = simulate(lambda view: view.legal_moves[0], deals=["today"], rules=rules, progress=False)
    assert run.game("today").deal == deal
    main(["solve", "today", "--rules", rules, "--json"])
    assert json.loads(capsys.readouterr().out)["name"] == deal.text


def test_a_date_alone_is_not_the_days_deal():
    game = Game("2027-01-25")
    assert (game.deal, game.day) == (Deal.daily(MONDAY), None)


@pytest.mark.parametrize(("rules", "rows"), [("medium", 7), ("giza", 3), ("apophis,passes=2", 5)])
def test_it_is_still_that_days_deal_when_it_is_opened_again(rules, rows):
    game = Game(winnable_deal(rules, rows=rows, day=MONDAY), rules)
    game.play(game.legal_moves[0])
    for again in (Game.from_json(game.to_json()), pickle.loads(pickle.dumps(game)), game.copy()):
        assert (again.positions, again.day, again.deal.text) == (game.positions, MONDAY, game.deal.text)
    assert Deal.of(game.deal.text) == Deal.of(game.title, rules=rules) == eval(repr(game.deal)) == game.deal


def test_under_other_rules_it_keeps_its_cards_but_is_not_the_days_deal():
    deal = winnable_deal("hard", day=MONDAY)
    game = Game.from_json(Game(deal, "giza").to_json())
    assert (game.deal, game.day, game.title) == (deal, None, "Cards of 2027-01-25")


def test_stored_games_open():
    for game in (Game.load(DATA / "day-game.json"), pickle.loads((DATA / "day-game.pickle").read_bytes())):
        assert (game.day, game.deal, len(game.moves)) == (SUNDAY, winnable_deal("giza", day=SUNDAY), 1)


@pytest.mark.parametrize(
    "damage",
    [
        {"day": "2027-01-31"},
        {"day": {"date": "soon", "rules": "giza", "level": 5}},
        {"day": {"date": "2027-01-31", "rules": "giza", "level": 6}},
        {"day": {"date": "2027-01-31", "level": 5}},
        {"pyramid": ["KS"], "waste": ""},
    ],
)
def test_a_damaged_saved_game_is_refused(damage):
    fields = json.loads((DATA / "day-game.json").read_text())
    with pytest.raises(PyramidError):
        Game.from_json(json.dumps(fields | {"moves": []} | damage))
