"""The share of deals that can be won under each preset, and under rules for which others publish one."""

import argparse

from pyramid_widget import Position, Rules
from pyramid_widget.engine.rules import PRESETS
from pyramid_widget.lab.statistics import wilson
from pyramid_widget.solver import solve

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
    deals = parser.parse_args().deals
    print("| Rules | Deals | Winnable | 95% interval | Published |\n|---|---|---|---|---|")
    for rules in dict.fromkeys([*PRESETS.values(), *PUBLISHED]):
        # One pass with an open stock is ten times the work.
        count = max(deals // 2, 1) if rules.passes == 1 and rules.open_stock else deals
        verdicts = [solve(Position.start(n, rules), budget=10**7).winnable for n in range(1, count + 1)]
        if None in verdicts:
            raise SystemExit(f"Deal {verdicts.index(None) + 1} is undecided under {rules}.")
        wins = verdicts.count(True)
        low, high = wilson(wins, count)
        name = rules if rules.name == "custom" else rules.name
        published = f"{PUBLISHED[rules]:.2%}" if rules in PUBLISHED else ""
        print(
            f"| `{name}` | {count:,} | {wins / count:.2%} | {low:.2%} to {high:.2%} | {published} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
