import pytest

from pyramid_widget import Challenge, Game, PyramidError, Rules, grade, simulate, solve, winnable_deal
from pyramid_widget.engine.rules import PRESETS
from pyramid_widget.solver import dealing
from pyramid_widget.solver.levels import LEVELS, levels_of, rare_deals

#: People keep levels and seeds, so these never change. A dash is a deal that cannot be won.
GRADES = {
    "medium": "421421-2-2-1",
    "easy": "421421-2-2-1",
    "microsoft": "424423-3-3-2",
    "apophis": "432432-3-4-4",
}
SEEDED = [134365, 233085, 69516, 835765, 651593]


@pytest.mark.parametrize("rules", GRADES)
def test_a_deal_keeps_its_level(rules):
    assert "".join(str(grade(Game(deal, rules)) or "-") for deal in range(1, 13)) == GRADES[rules]


@pytest.mark.parametrize(
    ("deal", "rules", "level"), [(52, "medium", 3), (78, "medium", 3), (14, "apophis", 4)]
)
def test_a_level_does_not_follow_the_blockers_tip(deal, rules, level):
    """These deals would get another level from players who counted a shared card once, as the tip does."""
    assert grade(Game(deal, rules)) == level


def test_a_seed_keeps_its_deal_at_each_level():
    deals = [winnable_deal(level=level, seed=1) for level in LEVELS]
    assert ([deal.number for deal in deals], [*map(grade, deals)]) == (SEEDED, [*LEVELS])


def test_the_level_is_the_deals_however_far_the_game_has_got():
    game = Game(winnable_deal(level=2, seed=1))
    while game.legal_moves:
        game.play(game.legal_moves[-1])
    assert (game.status, grade(game)) == ("lost", 2)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*PRESETS, "medium,cover=overlap,passes=2"])
def test_each_level_that_is_offered_is_dealt(name):
    for level in levels_of(Rules.of(name)):
        assert grade(Game(winnable_deal(name, level=level, seed=level), name)) == level


def test_stored_deals_are_still_of_their_level():
    for name, rules in PRESETS.items():
        for level in LEVELS[:3]:  # the harder ones need the solver, and are tried above
            for number in (rare_deals(rules, 7, level) or ())[:4]:
                assert grade(Game(number, name)) == level


def test_short_games_have_levels():
    deal = winnable_deal("hard", rows=4, level=3, seed=1)
    assert (deal.rows, grade(Game(deal, "hard"))) == (4, 3)


@pytest.mark.slow
def test_careless_play_wins_the_first_level_and_the_best_tips_lose_the_last():
    gentle, fiendish = ([winnable_deal(level=level, seed=seed) for seed in range(20)] for level in (1, 5))
    assert sum(simulate("random", gentle, seed=seed).wins for seed in range(5)) >= 90
    assert sum(simulate("best_tips", fiendish, seed=seed).wins for seed in range(5)) < 10
    assert all(map(solve, fiendish))


def test_a_level_that_the_rules_do_not_have_is_refused():
    with pytest.raises(PyramidError, match="No deal of level 5"):
        winnable_deal("relaxed", level=5)


@pytest.mark.parametrize("level", [0, 6, "3", 2.0, True])
def test_a_bad_level_is_refused(level):
    with pytest.raises(PyramidError, match="from 1 to 5"):
        winnable_deal(level=level)


def test_a_deal_for_a_challenge_can_meet_it(monkeypatch):
    for seed, challenge in enumerate([Challenge(score=500), Challenge(rank="7")] * 2):
        deal = winnable_deal("hard", challenge=challenge, seed=seed)
        assert solve(Game(deal, "hard"), challenge=challenge)
    monkeypatch.setattr(dealing, "_MOST_TRIES", 20)
    with pytest.raises(PyramidError, match="No deal was found for this challenge"):
        winnable_deal(challenge="1300 points", rows=3)


TYPED = {"300": "300-points", "1,000 Points": "1000-points", "5-points": "5-points", "A": "4-A"}
TYPED |= {"Kings": "4-K", "4A": "4-A", "2 queens": "2-Q", "3x10": "3-10", " 1-7 ": "1-7", "2T": "2-10"}


@pytest.mark.parametrize(("typed", "text"), TYPED.items())
def test_a_challenge_is_read_as_it_is_typed(typed, text):
    assert (Challenge.of(typed).text, Challenge.of(text)) == (text, Challenge.of(typed))


@pytest.mark.parametrize("typed", ["", "7", "5-A", "4-AS", "jokers", 300, "9" * 5000])
def test_a_challenge_that_could_mean_two_things_or_none_is_refused(typed):
    with pytest.raises(PyramidError, match="is not a challenge"):
        Challenge.of(typed)
