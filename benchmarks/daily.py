"""How long the day's deal takes to find over a year, and whether each week gets harder.

Give presets or rules to look at only those. "medium:4" means four rows.
"""

import statistics
import sys
import time
from collections import Counter
from datetime import date, timedelta

from pyramid_widget import winnable_deal
from pyramid_widget.engine.deals import chosen_for
from pyramid_widget.engine.rules import PRESETS

FIRST_MONDAY, WEEKS = date(2027, 1, 4), 52
#: For the slowest day of the year.
TARGET_SECONDS = 1.0


def check(rules: str, rows: int) -> bool:
    """Print a year's times and weeks of levels, and return whether all days are quick and no week falls."""
    seconds, levels = [], []
    for offset in range(7 * WEEKS):
        start = time.process_time()
        of_day = chosen_for(winnable_deal(rules, rows=rows, day=FIRST_MONDAY + timedelta(offset)))
        seconds.append(time.process_time() - start)
        assert of_day
        levels.append(str(of_day.level))
    weeks = Counter("".join(levels[monday : monday + 7]) for monday in range(0, len(levels), 7))
    times = f"{statistics.median(seconds):.2f} ({max(seconds):.2f})"
    print(f"{rules}, {rows} rows", times, dict(weeks.most_common()), sep=" | ", flush=True)
    return max(seconds) < TARGET_SECONDS and all(list(week) == sorted(week) for week in weeks)


if __name__ == "__main__":
    print("Rules | Processor seconds: median (slowest) | The weeks' levels, and how often")
    asked = [argument.partition(":") for argument in sys.argv[1:] or PRESETS]
    results = [check(rules, int(rows or 7)) for rules, _colon, rows in asked]
    if not all(results):
        sys.exit("A target was MISSED.")
