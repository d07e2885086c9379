"""How long a review takes, and the accuracy that it gives to random play, the best tips and the coach.

python -m benchmarks.reviews                    medium
python -m benchmarks.reviews hard --deals 10    other rules, on fewer deals
"""

import argparse
import sys
from collections import Counter
from itertools import count, islice, pairwise
from statistics import mean, median, quantiles
from time import process_time

from pyramid_widget import Game, simulate, solve, strategies
from pyramid_widget.coach import Grade, best_move
from pyramid_widget.coach.reviewing.decisions import Grading
from pyramid_widget.coach.reviewing.reviews import review_in_pieces
from pyramid_widget.solver import DEFAULT_BUDGET

MEDIAN_SECONDS = 1.0
PLAYERS: dict[str, strategies.Strategy] = {
    "Random": strategies.random,
    "The best tips": strategies.best_tips,
    "The coach": best_move,
}


def timed_review(game: Game) -> tuple[Grading, list[float]]:
    """Review a game, with its chart and reasons. Return its grading, and the time of each piece of work."""
    grading = Grading(game, charted=True)
    clock = [process_time()]
    while not grading.is_done:
        grading.work()
        clock.append(process_time())
    clock += [process_time() for _piece in review_in_pieces(game, grading, DEFAULT_BUDGET, DEFAULT_BUDGET)]
    clock.append(process_time())
    for decision in grading.decisions:
        assert decision.reason
        clock.append(process_time())
    return grading, [end - start for start, end in pairwise(clock)]


def measure(rules: str, number: int) -> bool:
    """Print a row for each player. Return whether the reviews are quick, and rank the players rightly."""
    deals = list(islice((deal for deal in count(1) if solve(Game(deal, rules)).winnable), number))
    # All are played first, so that no review finds the coach's work still in its cache.
    results = {name: simulate(player, deals, rules, progress=False) for name, player in PLAYERS.items()}
    accuracies, all_seconds = [], []
    for name, result in results.items():
        grades: Counter[Grade] = Counter()
        seconds, pieces, has_figure = [], [], []
        for deal in deals:
            grading, times = timed_review(result.game(deal))
            grades.update(decision.grade for decision in grading.decisions)
            seconds.append(sum(times))
            pieces += times
            has_figure += [odds.chance is not None for odds in grading.odds]
        accuracies.append(grades[Grade.GOOD] / grades.total())
        all_seconds += seconds
        print(
            f"| `{rules}` | {name} | {grades.total() / number:.1f} | {accuracies[-1]:.2f} "
            f"| {', '.join(str(grades[grade]) for grade in Grade if grade is not Grade.GOOD)} "
            f"| {mean(has_figure):.0%} "
            f"| {median(seconds):.2f} s, {max(seconds):.1f} s "
            f"| {1000 * quantiles(pieces, n=100)[-1]:.0f} ms, {max(pieces):.2f} s |",
            flush=True,
        )
    met = median(all_seconds) < MEDIAN_SECONDS and accuracies == sorted(accuracies) and accuracies[-1] == 1
    print(f"{rules}: the median review takes {median(all_seconds):.2f} s" + "; MISSED" * (not met))
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rules", nargs="*", default=["medium"])
    parser.add_argument("--deals", type=int, default=30, help="how many winnable deals each player plays")
    options = parser.parse_args()
    print(
        "| Rules | Player | Key decisions a game | Accuracy | Inaccuracies, mistakes, blunders "
        "| Moves with a figure | A review: median, longest | A piece: 99th percentile, longest |"
    )
    met = [measure(rules, options.deals) for rules in options.rules]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
