"""What each tip's last step says of it over many deals, measured again by the lab."""

import pytest

from pyramid_widget import Game, compare, lessons, solve, strategies
from pyramid_widget.analysis.tip_truth import is_true_of
from pyramid_widget.analysis.tips import MISTAKES, TIPS
from pyramid_widget.analysis.view import View
from pyramid_widget.coach.stages import stage_after
from pyramid_widget.strategies import combine

pytestmark = pytest.mark.slow

PLAYING = [name for name, tip in TIPS.items() if tip.score]
LAPSES = [name for name in MISTAKES if name != "drawing-early"]
ORDERS = ["scarce blockers", "blockers scarce", "look-first scarce"]


def beats(run, tips, others="random"):
    return run.difference(tips, others).interval[0] > 0


def gains_at_most(run, tip, games_in_a_hundred):
    return run[tip].wins - run["random"].wins <= games_in_a_hundred * run.games / 100


def gains_nothing(run, tip):
    return not beats(run, tip) and gains_at_most(run, tip, 1)


CLAIMS = {
    "kings": ("wins no more games", lambda run: gains_nothing(run, "kings")),
    "pyramid-king": ("wins no more games", lambda run: gains_nothing(run, "pyramid-king")),
    "bottom-row": (
        "a few more",
        lambda run: beats(run, "bottom-row") and gains_at_most(run, "bottom-row", 6),
    ),
    "reveal": ("clearly more games", lambda run: beats(run, "reveal")),
    "blockers": (
        "more than just",
        lambda run: beats(run, "blockers") and beats(run, "blockers", "bottom-row"),
    ),
    "look-first": (
        "the costliest mistake",
        lambda run: (
            all(beats(run, lapse, "drawing-early") for lapse in LAPSES)
            and beats(run, "scarce", "look-first scarce")
        ),
    ),
    "stock": (
        "With no limit on passes it gains nothing",
        lambda run: (
            beats(run, "stock")
            and gains_at_most(run, "stock", 6)
            and gains_nothing(compare([strategies.random, strategies.stock], 200, "unlimited"), "stock")
        ),
    ),
    "scarce": (
        "more games than any other tip",
        lambda run: (
            all(beats(run, "scarce", other) for other in PLAYING if other != "scarce")
            and beats(run, "scarce blockers", "blockers scarce")
        ),
    ),
}


@pytest.fixture(scope="module")
def run():
    tips = TIPS | MISTAKES
    players = {names: combine(*map(tips.get, names.split())) for names in (*PLAYING, *MISTAKES, *ORDERS)}
    return compare({"random": strategies.random} | players, 800, "medium")


@pytest.mark.parametrize("name", PLAYING)
def test_the_lab_bears_out_the_last_step(name, run):
    step, (words, holds) = lessons.get(name).steps[-1], CLAIMS[name]
    assert words in step.text
    assert holds(run)
    assert solve(step.position).winnable


def test_a_careful_player_most_often_loses_by_pairing_the_wastes_card_when_a_draw_wins():
    step, causes = lessons.get("which-card").steps[-1], []
    for game in map(Game, range(1, 151)):
        while game.legal_moves:
            game.play(strategies.best_tips(View(game.position)))
        if game.status == "lost" and solve(game.positions[0]):
            at = next(at for at in reversed(range(len(game.moves))) if solve(game.positions[at]))
            before, move = game.positions[at], game.moves[at]
            by_waste = move.kind == "pair" and before.waste_top in move.cards
            causes.append(by_waste and "draw" in before.legal_moves and bool(solve(before.after("draw"))))
    assert "most often" in step.text
    assert sum(causes) > len(causes) / 2 > 5
    assert solve(step.position).winnable


def look_ahead(view):
    """Whichever move leaves the pyramid best off for partners. It never searches the stock."""
    position = view.imagine(view.unseen)

    def pace(move):
        step_status = stage_after(position, move)
        return move.kind == "king", -1 if step_status is None else step_status.pace, bool(move.cards)

    return max(view.legal_moves, key=pace)


def test_looking_through_the_whole_pyramid_beats_the_best_tips():
    step = lessons.get("look-ahead").steps[-1]
    run = compare({"ahead": look_ahead, "tips": strategies.best_tips}, 150, "medium")
    assert "more games than the best tips" in step.text
    assert beats(run, "ahead", "tips")
    assert solve(step.position).winnable


def spares_the_stocks_card(view, move):
    return set(move.cards) != {view.stock_top, view.waste_top}


def dig_at_every_chance(view):
    usual = strategies.best_tips(view)
    digs = [move for move in view.removals if view.waste_top in move.cards and not view.strands(move)]
    return next((move for move in digs if is_true_of("dig", view, move, usual)), usual)


def test_digging_with_the_stocks_card_pays_but_not_at_every_chance():
    step = lessons.get("dig").steps[-1]
    never = combine(spares_the_stocks_card, strategies.best_tips)
    players = {"never": never, "tips": strategies.best_tips, "always": dig_at_every_chance}
    run = compare(players, 1000, "microsoft")
    assert "a few more games in a hundred" in step.text
    assert beats(run, "tips", "never")
    assert run["tips"].wins - run["never"].wins <= 6 * run.games / 100
    assert "at every chance costs games" in step.text
    assert beats(run, "tips", "always")
    assert step.position.rules.name == "microsoft"
    assert solve(step.position).winnable
