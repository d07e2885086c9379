from dataclasses import asdict

import pytest
from hypothesis import given

from pyramid_widget import Game, Position, PyramidError, Rules
from tests.helpers import any_rules


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("easy", Rules(None, True, "strict", False, "pyramid")),
        ("MEDIUM", Rules(3, False, "strict", False, "pyramid")),
        ("Three Passes", Rules(passes=3)),
        (" Hard ", Rules(passes=1)),
        ("one-pass", Rules(passes=1)),
        ("unlimited", Rules(passes=None)),
        ("relaxed", Rules(passes=None, cover="half")),
        ("Microsoft", Rules(passes=3, open_stock=True)),
    ],
)
def test_presets_by_any_name(name, rules):
    assert Game(1, name).rules == rules


@pytest.mark.parametrize("name", ["harder", "", 3, ["hard"]])
def test_a_wrong_name_gets_the_list(name):
    with pytest.raises(
        PyramidError, match=r"easy, medium .*hard .*unlimited, relaxed, microsoft, tut, apophis or giza"
    ):
        Game(1, name)


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        *(("passes", bad) for bad in (0, 10, 2.0, True, "3")),
        ("cover", "loose"),
        ("cover", []),
        ("goal", None),
        ("open_stock", 1),
        ("idle_pass_ends", "no"),
    ],
)
def test_a_bad_setting_is_named(setting, value):
    with pytest.raises(PyramidError, match=f"^{setting}"):
        Rules(**{setting: value})


@given(any_rules)
def test_repr_rebuilds_the_rules(rules):
    assert eval(repr(rules)) == rules


def test_a_setting_that_does_not_matter_keeps_the_name():
    assert Rules(passes=1, idle_pass_ends=True).name == "hard"


def test_drawing_past_the_last_useful_card_loses_on_easy_only():
    games = [Game(Position.setup("6", stock="7 2", rules=rules)) for rules in ("easy", "unlimited")]
    for game in games:
        game.replay("draw draw")
    assert [game.status for game in games] == ["lost", "playing"]


@pytest.mark.parametrize(
    "form",
    [
        "microsoft,passes=unlimited",
        " Microsoft , Passes = None ",
        "passes=no limit; open-stock",
        "passes=none,open_stock=1",
        "unlimited,open_stock=yes,",
        {"passes": None, "open_stock": True},
        {"rules": "microsoft", "passes": "unlimited", "cover": ""},
        {"rules": "unlimited", "open_stock": ""},
    ],
)
def test_one_reader_takes_every_form(form):
    assert Game(1, form).rules == Rules(passes=None, open_stock=True)


@given(any_rules)
def test_rules_read_what_they_write(rules):
    assert Rules.of(rules.text) == Rules.of(asdict(rules)) == Rules.of(repr(rules)) == rules


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ("passes=10", "passes must be from 1 to 9, or unlimited, not '10'."),
        ({"passes": True}, "passes must be from 1 to 9, or unlimited, not 'true'."),
        ("passes=-1", "passes must be from 1 to 9, or unlimited, not '-1'."),
        ("hard,open_stock=maybe", "open_stock must be true or false, not 'maybe'."),
        ({"cover": "loose"}, "cover must be strict, overlap or half, not 'loose'."),
        ("hard,passes", "passes must be from 1 to 9, or unlimited, not ''."),
    ],
)
def test_errors_suit_an_address_or_a_file(form, message):
    with pytest.raises(PyramidError) as error:
        Rules.of(form)
    assert str(error.value) == message
