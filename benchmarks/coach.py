"""How often the coach's hints win, whether they keep their word, and how long a hint and a review take.

python -m benchmarks.coach                  every preset, and reviews
python -m benchmarks.coach medium --first 1001 --deals 2000
"""

import argparse
import gc
import sys
from collections import Counter
from itertools import count, islice
from statistics import mean, median, quantiles
from time import process_time
from typing import NamedTuple

from pyramid_widget import Game, Position, hint, review, simulate, solve, strategies
from pyramid_widget.analysis.facts.moves import Change, WaitIsOver
from pyramid_widget.coach import Hint
from pyramid_widget.engine.rules import PRESETS
from pyramid_widget.strategies import View
from tests.coach.promises import is_short, promises

#: The deals to play. So few can be won on hard that only those count there.
DEALS = {"easy": 300, "unlimited": 300, "medium": 500, "hard": 200, "relaxed": 100, "microsoft": 100}
DEALS |= {"tut": 300, "apophis": 100, "giza": 300}
OTHER_DEALS = {"reviews": 60, "pointing": 1000}
#: The share of the winnable deals to win; on hard, the multiple of what the best tips win.
TARGETS = {"easy": 1, "unlimited": 1, "medium": 0.96, "hard": 1.4, "tut": 0.97, "giza": 0.97}
MEDIAN_SECONDS, REVIEW_SECONDS, POINTING_SHARE = 0.05, 1, 0.9
#: Under other rules a hint may take a second.
LONGEST_SECONDS = {"easy": 0.3, "unlimited": 0.3, "medium": 0.3}
#: On medium, the share of hints that may draw past a pair that strands no card.
LEFT_SHARE = 0.08
#: The share of the reasons for a choice that must have at most 45 words and 7 cards.
SHORT_SHARE = 0.9


def winnable(deal: int, rules: str) -> bool:
    return solve(Game(deal, rules)).winnable is True


class Timed(NamedTuple):
    """A hint, with where it was given and how long it took."""

    seconds: float
    deal: int
    move_number: int
    position: Position
    advice: Hint


def follow_hints(deal: int, rules: str) -> tuple[Game, list[Timed]]:
    """Play to the end or to a certain loss, and return the game and its hints."""
    game = Game(deal, rules)
    hints = []
    while game.legal_moves:
        start = process_time()
        advice = hint(game)
        hints.append(Timed(process_time() - start, deal, len(game.moves) + 1, game.position, advice))
        if advice.lost or advice.move is None:
            break
        game.play(advice.move)
    return game, hints


def share_left(hints: list[Timed]) -> float:
    """Return how often a hint says to draw or redeal while a pair that strands no card is on the table."""
    draws = []
    for timed in hints:
        view, move = View(timed.position), timed.advice.move
        has_safe_pair = any(pair.kind == "pair" and not view.strands(pair) for pair in view.removals)
        if has_safe_pair and move and move.kind != "king" and not timed.advice.lost:
            draws.append(not move.cards)
    return mean(draws)


def how_waits_end(hints: list[Timed]) -> str:
    """Say how many hints end a wait, and how many of those give no cause."""
    facts = [fact for timed in hints for fact in timed.advice.facts]
    changes = Counter(fact.change for fact in facts if isinstance(fact, WaitIsOver))
    return (
        f"{changes.total()} waits ended, {changes[Change.WAS_CLOSE]} as close calls "
        f"and {changes[Change.WEIGHED_AGAIN]} others with no cause"
    )


def play(rules: str, first: int, number: int) -> bool:
    deals = list(islice((n for n in count(first) if rules != "hard" or winnable(n, rules)), number))
    hints: list[Timed] = []
    won, kept = set(), []
    for deal in deals:
        game, given = follow_hints(deal, rules)
        hints += given
        # The hints that are kept here would lengthen garbage collection, which would be timed as a hint's.
        gc.collect()
        gc.freeze()
        if game.status == "won":
            won.add(deal)
        followed = [(timed.position, timed.advice) for timed in given if not timed.advice.lost]
        for at, is_kept in promises(followed):
            kept.append(is_kept)
            if not is_kept:
                print(f"{rules}, deal {deal}: the hint for move {at + 1} does not keep its word")
    wins, can_be_won = len(won), [deal for deal in deals if deal in won or winnable(deal, rules)]
    tips = simulate(strategies.best_tips, can_be_won, rules, progress=False).wins
    times = [timed.seconds for timed in hints]
    middle, p99 = median(times), quantiles(times, n=100)[-1]
    slowest = max(hints, key=lambda timed: timed.seconds)
    choices = [timed for timed in hints if len(timed.position.legal_moves) > 1]
    with_choice = median(timed.seconds for timed in choices)
    short = mean(is_short(timed.advice.reason) for timed in choices)
    left = share_left(hints)
    needed = TARGETS.get(rules, 0) * (tips if rules == "hard" else len(can_be_won))
    met = wins >= needed and middle < MEDIAN_SECONDS and max(times) < LONGEST_SECONDS.get(rules, 1)
    met &= rules != "medium" or left <= LEFT_SHARE
    met &= all(kept) and short >= SHORT_SHARE
    print(
        f"{rules}, deals {deals[0]} to {deals[-1]}: won {wins} of {len(can_be_won)} winnable "
        f"({wins / max(len(can_be_won), 1):.1%}), best tips {tips}; left {left:.1%} of safe pairs; "
        f"broke {kept.count(False)} of {len(kept):,} promises; {short:.1%} of reasons are short; "
        f"{how_waits_end(hints)}; "
        f"{len(times):,} hints: median {middle * 1000:.1f} ms ({with_choice * 1000:.1f} with a choice), "
        f"99th percentile {p99 * 1000:.0f} ms, longest {slowest.seconds * 1000:.0f} ms "
        f"(deal {slowest.deal}, move {slowest.move_number})" + "; MISSED" * (not met),
        flush=True,
    )
    return met


def reviews(first: int, number: int) -> bool:
    """Review winnable deals on medium, as a player who pairs at random leaves them."""
    times: dict[str, list[float]] = {"won": [], "lost": []}
    for deal in islice((n for n in count(first) if winnable(n, "medium")), number):
        game = Game(deal)
        while game.legal_moves:
            game.play(strategies.next_move(strategies.random, game))
        start = process_time()
        review(game)
        times[game.status].append(process_time() - start)
    for status, seconds in times.items():
        if seconds:
            figures = f"median {median(seconds) * 1000:.0f} ms, longest {max(seconds) * 1000:.0f} ms"
            print(f"reviews of {len(seconds)} {status} games: {figures}")
    return all(median(seconds) < REVIEW_SECONDS for seconds in times.values() if seconds)


def pointing(first: int, number: int) -> bool:
    """Review the winnable deals on medium that the best tips lose: how many point beyond the two moves?"""
    result = simulate(strategies.best_tips, range(first, first + number), progress=False)
    games = [result.game(deal) for deal in result.lost]
    turned = [(game, report) for game in games if (report := review(game)).turning_point is not None]
    beyond = 0
    for game, report in turned:
        moves = (game.moves[report.turning_point or 0], *report.better_line)
        beyond += bool(set(report.cards).difference(*(move.cards for move in moves)))
    met = beyond >= POINTING_SHARE * len(turned)
    print(f"{beyond} of {len(turned)} reviews point at a card beyond the two moves" + "; MISSED" * (not met))
    return met


_OTHERS = {"reviews": reviews, "pointing": pointing}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", help="presets, reviews or pointing")
    parser.add_argument("--first", type=int, default=1, help="the first deal")
    parser.add_argument("--deals", type=int, help="how many deals")
    options = parser.parse_args()
    if unknown := set(options.parts) - {*PRESETS, *_OTHERS}:
        parser.error(f"{unknown.pop()} is not a preset, reviews or pointing")
    met = [
        _OTHERS[part](options.first, options.deals or OTHER_DEALS[part])
        if part in _OTHERS
        else play(part, options.first, options.deals or DEALS[part])
        for part in options.parts or [*DEALS, *_OTHERS]
    ]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
