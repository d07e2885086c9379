"""How well the hints play, and how a hint behaves as an object."""

from itertools import product

import pytest
from hypothesis import given, settings

from pyramid_widget import (
    Game,
    Position,
    PyramidError,
    Rules,
    assess,
    hint,
    review,
    simulate,
    solve,
    strategies,
)
from pyramid_widget.analysis.view import View
from pyramid_widget.coach import best_move, certainty, warning
from tests.coach.truth import coached, few_unseen, forget, true_chance
from tests.helpers import read_table
from tests.solver.exhaustive import small_positions

DEALS = read_table("deals.tsv")


def winnable_deals(rules, count):
    return [int(row["deal"]) for row in DEALS if row[rules] == "1"][:count]


@pytest.mark.parametrize("rules", ["easy", "unlimited"])
def test_every_winnable_deal_is_won_when_passes_are_not_limited(rules):
    for row in DEALS[:20]:
        assert (coached(int(row["deal"]), rules).status == "won") is (row["easy"] == "1")


def test_it_wins_on_medium():
    assert simulate(strategies.coach, winnable_deals("medium", 5), progress=False).wins == 5


def test_it_beats_the_tips_on_hard():
    deals = winnable_deals("hard", 16)
    coach, tips = (
        simulate(s, deals, "hard", progress=False) for s in (strategies.coach, strategies.best_tips)
    )
    assert coach.wins >= 1.4 * tips.wins > 0


@settings(max_examples=150)
@given(small_positions)
def test_once_the_order_is_known_a_win_is_never_let_go(position):
    game = coached(position)
    known = next((p for p in game.positions if not p.unseen), game.position)
    assert (game.status == "won") is solve(known).winnable


@settings(max_examples=150)
@given(few_unseen)
def test_with_few_cards_unseen_the_hint_is_the_best_move(position):
    chances = {move: true_chance(position, move) for move in position.legal_moves}
    advice = hint(position)
    assert chances[advice.move] == max(chances.values())
    assert advice.lost is not any(chances.values())


@pytest.mark.parametrize("budget", [1, 30])
def test_no_circles_when_the_solver_cannot_tell(monkeypatch, budget):
    monkeypatch.setattr(certainty, "_PROOF_BUDGET", budget)
    forget()
    for deal, cover, idle in product([1, 3], ["strict", "half"], [False, True]):
        assert coached(deal, Rules(None, idle, cover)).status != "playing"
    forget()


def test_a_lost_game_says_why_and_still_has_a_move():
    advice = hint(Position.setup("9H / 4S 2D", stock="JC"))
    assert (advice.lost, advice.move, repr(advice)) == (True, "draw", "<Hint: cannot be won>")
    assert "9♥" in advice.reason
    assert "9H" in advice.cards


def test_a_deal_lost_only_by_its_order_is_not_given_away():
    game = Game(1, "hard")
    assert solve(game).winnable is False
    assert not hint(game).lost


@pytest.mark.parametrize(("pyramid", "lost"), [("K", False), ("2 / K .", True)])
def test_a_finished_game_has_no_move(pyramid, lost):
    game = coached(Position.setup(pyramid))
    advice = hint(game)
    assert (advice.move, advice.lost, advice.reason) == (None, lost, game.outcome.reason)
    assert assess(game) == ()
    assert "over" in assess(game)._repr_html_()
    with pytest.raises(PyramidError, match="over"):
        best_move(View(game))


def test_a_hint_shows_its_words_its_tip_and_the_table():
    game = Game(1)
    advice = hint(game)
    assert (repr(advice), str(advice), game.moves) == ("<Hint: K♠>", advice.reason, ())
    assert all(part in advice._repr_html_() for part in (advice.reason, "Take free Kings", "<svg"))


def test_a_view_that_looks_ahead_gets_one_of_its_own_moves():
    position = Position.setup("3 / 5 8 / 6 2 J", stock="7H 10 7S", rules="microsoft")
    ahead = View(position).after(next(move for move in position.legal_moves if "7H" in move.cards))
    assert best_move(ahead) in ahead.legal_moves


@pytest.mark.parametrize("ask", [hint, assess, review, best_move, lambda bad: warning(bad, "draw")])
@pytest.mark.parametrize("bad", [None, 7, "draw", Game])
def test_what_is_not_a_game_is_refused(ask, bad):
    with pytest.raises(PyramidError, match=r"[Gg]ive"):
        ask(bad)
