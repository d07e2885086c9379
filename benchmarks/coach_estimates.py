"""The chance that is shown for a move, against how often the coach then wins.

The best tips play deals that are not proved lost, and make one move in ten at random. At one position in
three a legal move is picked at random, and its chance is noted. That is a case. A deal gives at most one case
to each band of chances, so a band's cases are independent, and its error is their standard error.

A case's unseen cards are then shuffled afresh, many times. The coach cannot win a shuffle that the solver
proves lost, so it plays only a few of the others, and its share of wins is scaled by their share.

python -m benchmarks.coach_estimates                            every preset, and short games
python -m benchmarks.coach_estimates short:hard medium,passes=4 --deals 200
python -m benchmarks.coach_estimates --save cases.jsonl         keep the cases, and go on from those kept
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import sqrt
from pathlib import Path
from random import Random
from statistics import mean, stdev
from typing import NamedTuple

from pyramid_widget import Game, Position, solve, strategies
from pyramid_widget.analysis.facts.odds import Method, Odds
from pyramid_widget.coach.judge import judge_of
from pyramid_widget.engine.moves import Move

#: For each kind of game, the deals to look through and the most cases in a band. A short one has 4 to 6 rows.
PLANS = {"medium": (500, 30), "microsoft": (600, 20), "hard": (3000, 20), "tut": (80, 10)}
PLANS |= {"short:hard": (1000, 30), "short:medium": (200, 20), "short:microsoft": (200, 20)}
PLANS |= dict.fromkeys(("easy", "unlimited", "relaxed", "apophis", "giza"), (30, 10))
OTHER_PLAN = 120, 8
BAND_EDGES = 0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1
EXACT, CERTAIN = "Exact, under 100%", "Certain win"
#: By how much a band's mean chance may differ from the coach's share of wins.
TARGET = 0.1
#: For each case: the shuffles, the positions that the solver may look at in each, and the coach's games.
SHUFFLES, SOLVER_BUDGET, GAMES = 24, 1500, 2


class Case(NamedTuple):
    """The chance that was shown for the last of some moves, and the coach's share of wins from there."""

    kind: str
    deal: int
    moves: list[str]
    band: str
    shown: float
    won: float


def band_of(odds: Odds) -> str | None:
    """Return the name of a chance's band; None if it is a proved loss, or if no number is shown."""
    if odds.chance is None:
        return None
    if odds.method is Method.EXACT:
        return {0.0: None, 1.0: CERTAIN}.get(odds.chance, EXACT)
    return next(f"{low:.0%} to {high:.0%}" for low, high in pairwise(BAND_EDGES) if odds.chance <= high)


def picked_moves(game: Game, random: Random) -> Iterator[Move]:
    """Play the start of a game, until its stock has been seen, and yield a legal move now and then."""
    while game.legal_moves and (game.position.unseen or len(game.moves) < 12):
        if random.random() < 1 / 3:
            if judge_of(game.position).lost:
                return
            yield random.choice(game.legal_moves)
        if random.random() < 0.1:
            game.play(random.choice(game.legal_moves))
        else:
            game.play(strategies.next_move(strategies.best_tips, game))


def coach_wins(position: Position) -> bool:
    """Return whether the coach wins from a position."""
    while position.legal_moves and not judge_of(position).lost:
        position = position.after(judge_of(position).best)
    return position.status == "won"


def share_won(position: Position, move: Move, random: Random) -> float:
    """Return the share of fresh shuffles of the unseen cards that the coach wins after a move."""
    unseen = position.unseen
    orders = [random.sample(unseen, len(unseen)) for _ in range(SHUFFLES if unseen else 1)]
    shuffles = [position.with_unseen(order).after(move) for order in orders]
    hopeful = [each for each in shuffles if solve(each, budget=SOLVER_BUDGET).winnable is not False]
    if not hopeful:
        return 0
    return len(hopeful) / len(shuffles) * mean(coach_wins(each) for each in hopeful[:GAMES])


def new_cases(kind: str, deals: range, wanted: int, known: list[Case]) -> Iterator[Case]:
    """Yield cases from the deals after those of the `known` ones, until each band has `wanted`."""
    counts = Counter(case.band for case in known)
    last_known = max((case.deal for case in known), default=0)
    rules = kind.removeprefix("short:")
    for deal in deals:
        game = Game(deal, rules, rows=7 if rules == kind else 4 + deal % 3)
        if deal <= last_known or solve(game, budget=SOLVER_BUDGET).winnable is False:
            continue
        random, bands = Random(deal), set()
        for move in picked_moves(game, random):
            odds = judge_of(game.position).odds(move)
            band = band_of(odds)
            if odds.chance is not None and band and band not in bands and counts[band] < wanted:
                bands.add(band)
                counts[band] += 1
                won = share_won(game.position, move, Random(f"{deal} {band}"))
                yield Case(kind, deal, [str(each) for each in (*game.moves, move)], band, odds.chance, won)


def report(kind: str, cases: list[Case]) -> bool:
    """Print a row for each band, and return whether all meet the target. A band of one case is left out."""
    met = True
    for band in dict.fromkeys(case.band for case in sorted(cases, key=lambda case: case.shown)):
        inside = [case for case in cases if case.band == band]
        if len(inside) < 2:
            continue
        shown, won = mean(case.shown for case in inside), mean(case.won for case in inside)
        error = stdev(case.won - case.shown for case in inside) / sqrt(len(inside))
        missed = " MISSED" if abs(won - shown) > TARGET else ""
        met = met and not missed
        print(f"| {kind} | {band} | {len(inside)} | {shown:.0%} | {won:.0%} ± {error * 100:.0f}{missed} |")
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kinds", nargs="*", help='rules, with "short:" in front for short games')
    parser.add_argument("--first", type=int, default=10_001, help="the first deal")
    parser.add_argument("--deals", type=int, help="how many deals to look through")
    parser.add_argument("--cases", type=int, help="the most cases in a band")
    parser.add_argument("--save", type=Path, help="a file that keeps the cases, one a line")
    options = parser.parse_args()
    saved = []
    if options.save and options.save.exists():
        saved = [Case(*json.loads(line)) for line in options.save.read_text().splitlines()]

    print("| Rules | Band | Cases | Shown | The coach won |\n" + "|---" * 5 + "|")
    met = []
    for kind in options.kinds or PLANS:
        cases = [case for case in saved if case.kind == kind]
        deal_count, wanted = PLANS.get(kind, OTHER_PLAN)
        deals = range(options.first, options.first + (options.deals or deal_count))
        for case in new_cases(kind, deals, options.cases or wanted, cases):
            cases.append(case)
            if options.save:
                with options.save.open("a") as file:
                    print(json.dumps(case), file=file)
        met.append(report(kind, cases))
        sys.stdout.flush()
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
