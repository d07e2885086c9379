"""Short, daily and PySolFC deals. People keep their names, so the fingerprints here never change."""

import datetime
import hashlib
import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyramid_widget import Deal, Game, Position, PyramidError, solve
from tests.helpers import any_rules, deal_numbers

NEW_YEAR = datetime.date(2027, 1, 1)
NAMED = [
    Deal.numbered(7),
    Deal.numbered(7, rows=4),
    Deal.daily(NEW_YEAR),
    Deal.pysol(617),
    Deal.pysol("ms24"),
]


def fingerprint(deals):
    return hashlib.sha256("\n".join(map(str, deals)).encode()).hexdigest()[:16]


@pytest.mark.parametrize(
    ("rows", "pinned"),
    [(3, "1bea8bfa83b62436"), (4, "1f0d5e4a80a0fe93"), (5, "13f9ff084f776dd4"), (6, "68a07476c46111f2")],
)
def test_short_deals_are_fixed(rows, pinned):
    assert fingerprint(Deal.numbered(n, rows) for n in [*range(1, 201), 2**53 - 1]) == pinned


def test_daily_deals_are_fixed():
    assert fingerprint(Deal.daily(NEW_YEAR + datetime.timedelta(d)) for d in range(100)) == "5d71586a2b0024e3"


def test_pysol_deals_are_fixed():
    numbers = [1, 617, 31999, 32000, 10**20 - 1, *(f"ms{n}" for n in (24, 32000, 2**31, 2**32, 2**33 - 1))]
    assert fingerprint(map(Deal.pysol, numbers)) == "dcb84407a5715f23"
    assert Deal.pysol(31999) == Deal.pysol("ms31999")
    assert Deal.pysol(32000) != Deal.pysol("ms32000")
    assert Deal.pysol("#12345-67890-12345-67890") == Deal.pysol(12345678901234567890)


@pytest.mark.slow
@given(deal_numbers, st.integers(3, 6), any_rules)
def test_a_short_deal_can_be_won_under_any_rules(number, rows, rules):
    game = Game(number, rules, rows=rows)
    assert (game.cards_left, len(set(game.deal.cards))) == (sum(range(rows + 1)), len(game.deal.cards))
    assert len(game.deal.stock) >= rows
    game.play_all(solve(game))
    assert game.status == "won"


@pytest.mark.slow
@given(st.dates())
def test_a_daily_deal_can_be_won_in_one_pass(date):
    deal = Deal.daily(date)
    assert Deal(deal.cards) == deal
    assert solve(Game(deal, "hard")).winnable


def test_a_day_may_be_given_in_any_form():
    assert (
        Deal.daily("2027-01-01") == Deal.daily(datetime.datetime(2027, 1, 1, 23, 59)) == Deal.daily(NEW_YEAR)
    )
    before, today, after = datetime.date.today(), Deal.daily(), datetime.date.today()
    assert today.text in (str(before), str(after))


@pytest.mark.parametrize("deal", NAMED, ids=repr)
def test_a_deal_keeps_its_name(deal):
    game = Game(deal, "hard")
    game.play("draw")
    saved, pickled = Game.from_json(game.to_json()), pickle.loads(pickle.dumps(game))
    for same in (Deal.of(deal.text), Deal.of(deal.title), eval(repr(deal)), saved.deal, pickled.deal):
        assert (same, same.title) == (deal, deal.title)
    assert saved.positions == game.positions
    assert deal.title in game.svg()
    assert deal.title in deal.svg()


def test_a_save_opens_from_its_cards_without_the_deals_name():
    game = Game(7, rows=4)
    fields = json.loads(game.to_json())
    assert (fields["version"], fields["deal"], fields.pop("deal_name")) == (1, None, "7-in-4-rows")
    assert Game.from_json(json.dumps(fields)).position == game.position


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Game("hard"), "It goes in rules="),
        (lambda: Game("game.json"), "opens with Game.load"),
        (lambda: Game(rows=2), "rows must be a whole number from 3 to 7"),
        (lambda: Game(Deal.numbered(7), rows=4), "has 7 rows, not 4"),
        (lambda: Game(Position.setup("K"), rows=4), "has its rows already"),
        (lambda: Deal.of("2027-02-30"), "is not a date"),
        (lambda: Deal.daily(20270101), "is not a date"),
        (lambda: Deal.pysol(0), "PySolFC number must be"),
        (lambda: Deal.pysol(f"ms{2**33}"), "to 8,589,934,591"),
    ],
)
def test_bad_names(make, message):
    with pytest.raises(PyramidError, match=message):
        make()


@pytest.mark.parametrize("name", [Deal.pysol(1), "pysol-1", "PySolFC deal 1", "ms1"])
def test_pysol_deals_the_piles_of_giza_first(name):
    cards = Deal.pysol(1).cards
    game = Game(name, "giza")
    assert (game.position.pyramid, game.position.piles[0]) == (cards[24:], cards[0:24:8])
    assert game.position == Position.start(name, "giza") == Game(str(game.deal), "giza").position
    assert Game(game.deal, "giza").position == game.position
    assert Game(game.deal, "medium").deal == Deal.pysol(1)
    for twin in (Game.from_json(game.to_json()), pickle.loads(pickle.dumps(game))):
        assert (twin.position, twin.deal, twin.title) == (game.position, game.deal, game.title)


def test_a_pysol_giza_that_was_saved_with_the_pyramid_first_keeps_its_cards_but_not_the_name():
    old = Game(str(Deal.pysol(1)), "giza")
    loaded = Game.from_json(json.dumps(json.loads(old.to_json()) | {"deal_name": "pysol-1"}))
    assert (loaded.position, loaded.title) == (old.position, "Typed deal")
