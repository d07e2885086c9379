"""How long the reasons of reviews and hints are, how many name a cause, and how long they take.

python -m benchmarks.reasons                    both players and the hints, under microsoft, medium and hard
python -m benchmarks.reasons hard --reasons 200 --show
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import count, islice
from statistics import median, quantiles
from time import process_time

from pyramid_widget import Game, hint, simulate, strategies
from pyramid_widget.analysis.facts.harms import NoSingleCause
from pyramid_widget.coach.reviewing.decisions import Decision, Grading, marked
from tests.coach.promises import is_short

PLAYERS = {"careful": strategies.best_tips, "careless": strategies.drawing_early}
RULES = ("microsoft", "medium", "hard")
#: So many reasons in all must keep to 45 words and 7 card labels.
SHORT_SHARE = 0.9
MEDIAN_SECONDS = 0.1


def marked_moves(player: str, rules: str) -> Iterator[Decision]:
    """Yield the player's decisions that are not good, from deal 1 on."""
    for deal in count(1):
        game = simulate(PLAYERS[player], [deal], rules, progress=False).game(deal)
        yield from marked(Grading(game).finish())


def measure_hints(rules: str, deals: int, show: bool) -> bool:
    """Follow the hints through some deals, and measure each that chooses among moves or gives up."""
    reasons = []
    for deal in range(1, deals + 1):
        game = Game(deal, rules)
        while game.legal_moves:
            advice = hint(game)
            if len(game.legal_moves) > 1 or advice.lost:
                reasons.append(advice.reason)
                if show:
                    print(f"  deal {deal}, move {len(game.moves) + 1}, {advice.tip}: {advice.reason}")
            if advice.lost or advice.move is None:
                break
            game.play(advice.move)
    words = [len(reason.split()) for reason in reasons]
    short = sum(map(is_short, reasons)) / len(reasons)
    print(
        f"{rules}, hints: of {len(reasons)} reasons, {short:.0%} are short "
        f"(median {median(words):.0f} words, most {max(words)})",
        flush=True,
    )
    return short >= SHORT_SHARE


def measure(player: str, rules: str, number: int, show: bool) -> bool:
    seconds, words = [], []
    short = with_cause = with_card = with_tip = 0
    for decision in islice(marked_moves(player, rules), number):
        start = process_time()
        reason = decision.reason
        seconds.append(process_time() - start)
        words.append(len(reason.split()))
        short += is_short(reason)
        with_cause += not isinstance(decision.facts[0], NoSingleCause)
        with_card += decision.stuck is not None
        with_tip += decision.tip is not None
        if show:
            print(f"  {decision.move.label}, {decision.grade}, {decision.tip}: {reason}")
    print(
        f"{rules}, {player}: of {number} reasons, {short / number:.0%} are short "
        f"(median {median(words):.0f} words, most {max(words)}); {with_cause / number:.0%} name a cause, "
        f"{with_card / number:.0%} a card and {with_tip / number:.0%} a tip; "
        f"median {median(seconds):.3f} s, nine in ten within {quantiles(seconds, n=10)[-1]:.2f} s",
        flush=True,
    )
    return short >= SHORT_SHARE * number and median(seconds) <= MEDIAN_SECONDS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=RULES)
    parser.add_argument("--reasons", type=int, default=50, help="for each player under each rule set")
    parser.add_argument("--deals", type=int, default=20, help="for the hints under each rule set")
    parser.add_argument("--show", action="store_true", help="print every reason")
    options = parser.parse_args()
    met = []
    for rules in options.rules:
        met += [measure(player, rules, options.reasons, options.show) for player in PLAYERS]
        met.append(measure_hints(rules, options.deals, options.show))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
