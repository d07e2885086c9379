"""What each tip and each mistake is worth."""

import argparse

from pyramid_widget import strategies
from pyramid_widget.analysis.tips import MISTAKES, TIPS
from pyramid_widget.lab import Comparison, Difference, compare
from pyramid_widget.lab.statistics import wilson
from pyramid_widget.strategies import best_tips, combine, random
from pyramid_widget.strategies.combination import Combination

#: Hard is won so rarely that its figures need a second decimal.
DECIMALS = {"easy": 1, "medium": 1, "hard": 2, "tut": 1, "apophis": 1, "giza": 1}
#: The two tables: their rules, and their deals. The other games' solver is slower.
TABLES = (("easy", "medium", "hard"), 10_000), (("tut", "apophis", "giza"), 1_000)
#: Each section's strategies, and the one that they are measured against.
SECTIONS: dict[str, tuple[list[Combination], Combination]] = {
    "One tip": ([combine(tip) for tip in TIPS.values() if tip.score], random),
    "One mistake": ([combine(mistake) for mistake in MISTAKES.values()], random),
    "Tips together": ([best_tips], random),
    "A careful player's lapses": (
        [best_tips.without("scarce"), combine("look-first", best_tips), strategies.random_pairing],
        best_tips,
    ),
}


def measure(names: tuple[str, ...], deals: int, workers: int) -> dict[str, Comparison]:
    players = dict.fromkeys([random, *(player for group, _ in SECTIONS.values() for player in group)])
    return {rules: compare(list(players), deals, rules, workers=workers) for rules in names}


def table(runs: dict[str, Comparison]) -> str:
    def rate(wins: int, run: Comparison) -> str:
        shares = wins / run.games, *wilson(wins, run.games)
        return "{}% ({} to {})".format(*(f"{100 * share:.{DECIMALS[run.rules.name]}f}" for share in shares))

    def worth(gap: Difference, run: Comparison) -> str:
        form = f"+.{DECIMALS[run.rules.name]}f"
        value, low, high = (f"{100 * share:{form}}".replace("-", "−") for share in (gap.value, *gap.interval))
        bold = "" if gap.verdict == "could be noise" else "**"
        return f"{bold}{value}{bold} ({low} to {high})"

    rows = [
        ["", *(f"{rules}, {run.games:,} deals" for rules, run in runs.items())],
        ["---"] * (1 + len(runs)),
        ["The solver wins", *(rate(run.winnable, run) for run in runs.values())],
    ]
    for player in (best_tips, random):
        rows.append([f"`{player.name}` wins", *(rate(run[player].wins, run) for run in runs.values())])
    for title, (group, baseline) in SECTIONS.items():
        rows.append([f"**{title}, against `{baseline.name}`**", *[""] * len(runs)])
        for player in group:
            cells = [worth(run.difference(player, baseline), run) for run in runs.values()]
            rows.append([f"`{player.name}`", *cells])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int)
    parser.add_argument("--family", action="store_true", help="King Tut, Apophis and Giza")
    parser.add_argument("--workers", type=int, default=1)
    arguments = parser.parse_args()
    names, deals = TABLES[arguments.family]
    print(table(measure(names, arguments.deals or deals, arguments.workers)), end="")


if __name__ == "__main__":
    main()
