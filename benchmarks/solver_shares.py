"""The share of deals that can be won under each preset, and under rules for which others publish one."""

import argparse

from pyramid_widget import Position, Rules
from pyramid_widget.engine.rules import PRESETS
from pyramid_widget.lab.statistics import wilson
from pyramid_widget.solver import DEFAULT_BUDGET, solve

#: The winnable shares that solitairewinrates.com gives.
PUBLISHED = {
    Rules.of("unlimited"): 0.6687,
    Rules(passes=None, cover="overlap"): 0.8315,
    Rules(passes=1, open_stock=True): 0.0902,
    Rules(passes=1, open_stock=True, cover="overlap"): 0.2277,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000, help="how many deals (default: 10,000)")
    parser.add_argument("rules", nargs="*", help="only these (default: all)")
    options = parser.parse_args()
    deals = options.deals
    print("| Rules | Deals | Winnable | 95% interval | Undecided | Published |\n|---|---|---|---|---|---|")
    for rules in dict.fromkeys(map(Rules.of, options.rules or [*PRESETS, *PUBLISHED])):
        # One pass with an open stock is ten times the work.
        count = max(deals // 2, 1) if rules.passes == 1 and rules.open_stock else deals
        budget = 10**7
        if rules.draw != "one":  # the plain search is slower, and leaves a few deals undecided
            count, budget = max(deals // 10, 1), DEFAULT_BUDGET
        verdicts = [solve(Position.start(n, rules), budget=budget).winnable for n in range(1, count + 1)]
        wins = verdicts.count(True)
        low, high = wilson(wins, count)
        name = rules if rules.name == "custom" else rules.name
        published = f"{PUBLISHED[rules]:.2%}" if rules in PUBLISHED else ""
        print(
            f"| `{name}` | {count:,} | {wins / count:.2%} | {low:.2%} to {high:.2%} "
            f"| {verdicts.count(None)} | {published} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
