"""How well the hints play, and how a hint behaves as an object."""

from itertools import product

import pytest
from hypothesis import given, settings

from pyramid_widget import (
    Game,
    Move,
    Position,
    Pyramid,
    PyramidError,
    Rules,
    assess,
    hint,
    review,
    simulate,
    solve,
    strategies,
    tip_table,
)
from pyramid_widget.analysis.facts.causes import Even
from pyramid_widget.analysis.tip_truth import is_true_of
from pyramid_widget.analysis.tips import TIPS
from pyramid_widget.analysis.view import View
from pyramid_widget.coach import best_move, certainty, judge, proved_lost, warning
from tests.analysis.proofs import lost, orders
from tests.coach.truth import coached, few_unseen, played_by, true_chance
from tests.helpers import read_table
from tests.solver.exhaustive import small_positions

DEALS = read_table("deals.tsv")


def winnable_deals(rules, count):
    return [int(row["deal"]) for row in DEALS if row[rules] == "1"][:count]


@pytest.mark.parametrize("rules", ["easy", "unlimited"])
@pytest.mark.slow
def test_every_winnable_deal_is_won_when_passes_are_not_limited(rules):
    for row in DEALS[:20]:
        assert (coached(int(row["deal"]), rules).status == "won") is (row["easy"] == "1")


@pytest.mark.slow
def test_it_wins_on_medium():
    assert simulate(strategies.coach, winnable_deals("medium", 5), progress=False).wins == 5


@pytest.mark.slow
def test_it_beats_the_tips_on_hard():
    deals = winnable_deals("hard", 16)
    coach, tips = (
        simulate(s, deals, "hard", progress=False) for s in (strategies.coach, strategies.best_tips)
    )
    assert coach.wins >= 1.4 * tips.wins > 0


@settings(max_examples=150)
@given(small_positions)
@pytest.mark.slow
def test_once_the_order_is_known_a_win_is_never_let_go(position):
    game = coached(position)
    known = next((p for p in game.positions if not p.unseen), game.position)
    assert (game.status == "won") is solve(known).winnable


@settings(max_examples=150)
@given(few_unseen)
@pytest.mark.slow
def test_with_few_cards_unseen_the_hint_is_the_best_move(position):
    chances = {move: true_chance(position, move) for move in position.legal_moves}
    advice = hint(position)
    assert chances[advice.move] == max(chances.values())
    assert advice.lost is not any(chances.values())


@pytest.mark.parametrize("budget", [1, 30])
@pytest.mark.slow
def test_no_circles_when_the_solver_cannot_tell(monkeypatch, budget):
    monkeypatch.setattr(certainty, "_PROOF_BUDGET", budget)
    for cached in (judge._cached_judge, certainty.quick_solution, certainty.proof_of_loss):
        cached.cache_clear()
    for deal, cover, idle in product([1, 3], ["strict", "half"], [False, True]):
        assert coached(deal, Rules(None, idle, cover)).status != "playing"
    for cached in (judge._cached_judge, certainty.quick_solution, certainty.proof_of_loss):
        cached.cache_clear()


def test_a_lost_game_says_why_and_still_has_a_move():
    advice = hint(Position.setup("9H / 4S 2D", stock="JC"))
    assert (advice.lost, advice.move, repr(advice)) == (True, "draw", "<Hint: cannot be won>")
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
    assert hint(ahead).move == best_move(ahead) in ahead.legal_moves


@pytest.mark.parametrize("ask", [hint, assess, review, best_move, lambda bad: warning(bad, "draw")])
@pytest.mark.parametrize("bad", [None, 7, "draw", Game])
def test_what_is_not_a_game_is_refused(ask, bad):
    with pytest.raises(PyramidError, match=r"[Gg]ive"):
        ask(bad)


@pytest.mark.parametrize(
    ("position", "tip"),
    [
        (Position.setup("2 / 6 K", waste="J 7", stock="9"), "kings"),
        (Position.setup("2 / K .", waste="J K"), "pyramid-king"),
        (Position.setup("9D / 4S 9C", waste="4H"), "scarce"),
        (Position.setup("2 / 6 3", waste="7", stock="J 10"), "look-first"),
        (Position.setup("Q / J 2", waste="A 2", stock="J", rules="easy"), "reveal"),
        (Position.setup("2C / 3C 4C / 6D 6C 6H", "JC TC 9C 7C 7D", "7S", rules="hard"), "blockers"),
        (Position.setup("Q / 10 2 / . . 3", stock="A 3 10 J", rules="hard"), None),
        (Position.setup("8D / 3C .", waste="5C TD", stock="TS", rules="microsoft", pass_number=3), "dig"),
        (Position.setup("K / 6 7"), None),
        (Position.setup("9H / 4S 2D", stock="JC"), "impossible"),
    ],
)
def test_a_hint_names_its_tip(position, tip):
    assert hint(position).tip == tip


def test_a_move_that_loses_with_the_whole_stock_in_hand_is_not_the_hint():
    game = played_by(strategies.random, 277958, "hard")
    before = game.positions[19]
    assert game.moves[19] == "AH+QC" != hint(before).move
    assert certainty.proof_of_loss_after(before, game.moves[19]).even is Even.WITH_THE_STOCK_IN_HAND
    assert warning(before, "AH+QC").headline == "Taking A♥ + Q♣ loses the game"
    assert (review(game).verdict, review(game).turning_point) == ("mistake", 19)


def test_with_half_cover_no_card_is_said_to_block():
    game = Game(1, "relaxed")
    game.replay("KS KH 3H+TC 5H+8S 6C+7D 6H+7C 2D+JC 4S+9C 4H+9H KC 2S+JD AH+QH")
    assert hint(game).tip != "blockers"


def test_a_view_and_a_board_get_their_game_s_hint():
    board = Pyramid(deal=1)
    assert hint(View(board)) == hint(board) == hint(board.game)
    assert review(board) == review(board.game)
    assert assess(board) == assess(board.game)


def test_a_game_is_proved_lost_only_by_what_can_be_seen():
    assert proved_lost(Game(9)).cards[0] == "4D"
    assert solve(Game(1, "hard")).winnable is False
    assert proved_lost(Game(1, "hard")) is None


@pytest.mark.parametrize(("deal", "moves"), [(25, "KC KH AH+QH draw draw"), (3, "KC draw")])
def test_a_pair_that_is_as_good_as_a_draw_is_taken(deal, moves):
    game = Game(deal)
    game.replay(moves)
    assert hint(game).move.kind == "pair"


def test_a_hint_that_leaves_a_pair_says_what_for():
    advice = hint(Position.setup("Q / 10 2 / . . 3", stock="A 3 10 J", rules="hard"))
    assert advice.reason == (
        "Draw a card. 3♠ + 10♥ will still be there afterwards, so you can decide on it then. "
        "3♠ may be needed for 10♠, which is in the stock."
    )


@pytest.mark.parametrize(("deal", "moves"), [(406, "5C+8H draw"), (16, "draw"), (20, "KC draw")])
def test_a_card_is_kept_for_a_partner_that_some_order_of_the_stock_cannot_win_without(deal, moves):
    game = Game(deal, "hard", rows=4)
    game.replay(moves)
    wait = hint(game).facts[1]
    pair = Move.of(*wait.kept[:2])
    winnable = [world for world in orders(game.position) if not lost(world)]
    assert any(lost(world, lambda move: move is not pair) for world in winnable)


def check_advice(position):
    advice, (first, *others) = hint(position), tip_table(position)
    if advice.lost or not others:
        return
    rivals = [row.move for row in others]
    if advice.tip:
        assert any(is_true_of(advice.tip, View(position), advice.move, worse) for worse in [None, *rivals])
    if advice.tip in TIPS and any(row.move.kind != "king" for row in others):
        assert advice.tip in first.preferred_by
    safe = [row for row in others if row.move.kind == "pair" and not View(position).strands(row.move)]
    if safe and advice.move == "draw":
        assert advice.tip in (None, "look-ahead", "dig")
        assert len(advice.facts) > 1
        assert safe[0].assessment.chance != first.assessment.chance or not first.assessment.exact


@settings(max_examples=150)
@given(small_positions.filter(lambda position: position.legal_moves))
def test_a_tip_is_cited_only_where_it_supports_the_move(position):
    check_advice(position)


@pytest.mark.slow
@pytest.mark.parametrize("deal", [1, 4])
def test_that_holds_through_a_whole_game(deal):
    for position in coached(deal).positions[:-1]:
        check_advice(position)
