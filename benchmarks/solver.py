"""The solver's speed against its targets, beside another solver if one is given.

The other solver's command may hold {passes} (0 for no limit) and {open_stock} (0 or 1). For each line of 52
cards on its input it must print, before it reads the next, a verdict (0 or 1) and the milliseconds it took.
The two solvers take turns deal by deal, so that a busy machine slows both alike.
"""

import argparse
import csv
import resource
import shlex
import subprocess
import time
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from pyramid_widget import Deal, Game, Rules
from pyramid_widget.solver import Solution, solve, winnable_deal

TIMED_DECKS = 150


class Row(NamedTuple):
    work: str
    measured: str
    target: str = ""
    met: bool | None = None


def timed(deal: Deal, rules: Rules, shortest: bool = False) -> tuple[Solution, float]:
    """Return a deal's solution and the milliseconds that it took. Exit if its line does not win."""
    game = Game(deal, rules)
    start = time.process_time()
    solution = solve(game, shortest=shortest)
    took = (time.process_time() - start) * 1000
    game.replay(solution.moves)
    if solution.winnable and game.status != "won":
        raise SystemExit(f"The line for {deal} does not win.")
    return solution, took


def race(
    command: str | None, deals: Sequence[Deal], rules: Rules, shortest: bool = False
) -> tuple[list[Solution], list[float], list[float]]:
    """Return our solutions and times, and the other solver's times for a verdict if there is one."""
    if command is None:
        results = [timed(deal, rules, shortest) for deal in deals]
        return [solution for solution, _ in results], [took for _, took in results], []
    words = shlex.split(command.format(passes=rules.passes or 0, open_stock=int(rules.open_stock)))
    solutions, ours, theirs = [], [], []
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as other:
        assert other.stdin
        assert other.stdout
        for deal in deals:
            print(deal, file=other.stdin, flush=True)
            verdict, their_time = other.stdout.readline().split()
            solution, took = timed(deal, rules, shortest)
            if solution.winnable == (verdict == "0"):
                raise SystemExit(f"The solvers disagree on {deal} under {rules}.")
            solutions.append(solution)
            ours.append(took)
            theirs.append(float(their_time))
    return solutions, ours, theirs


def percentile_99(times: Sequence[float]) -> float:
    return sorted(times)[(len(times) * 99 - 1) // 100]


def numbered(count: int) -> list[Deal]:
    return [Deal.numbered(number) for number in range(1, count + 1)]


def verdicts(options: argparse.Namespace) -> Iterator[Row]:
    for name, share in ("easy", 0.5), ("medium", 0.5), ("microsoft", 0.5), ("hard", 0.2):
        solutions, ours, theirs = race(options.other, numbered(options.deals), Rules.of(name))
        for label, figure in ("mean", mean), ("99th percentile", percentile_99):
            work, measured = f"Verdict and line, {name}: {label}", f"{figure(ours):.1f} ms"
            if theirs:
                ratio = figure(ours) / figure(theirs)
                measured += f", {ratio:.2f} of the other's {figure(theirs):.1f} ms"
                yield Row(work, measured, f"at most {share}", ratio <= share)
            else:
                yield Row(work, measured)
        if name == "medium":
            explained = mean(bool(solution.cards) for solution in solutions if solution.winnable is False)
            yield Row(
                "Lost deals with a specific reason, medium", f"{explained:.1%}", "75%", explained >= 0.75
            )


def settings(options: argparse.Namespace) -> Iterator[Row]:
    def row(work: str, results: Sequence[tuple[Solution, float]]) -> Row:
        middle = median(took for _, took in results)
        decided = mean(solution.winnable is not None for solution, _ in results)
        measured = f"median {middle:.1f} ms, {decided:.2%} decided"
        return Row(f"Verdict, {work}", measured, "under 10 ms, 99%", middle < 10 and decided >= 0.99)

    yield row("relaxed", [timed(deal, Rules.of("relaxed")) for deal in numbered(options.deals)])
    deals = numbered(max(options.deals // 5, 1))
    grid = product((1, 2, 3, None), ("strict", "overlap", "half"), (False, True), ("pyramid", "deck"))
    every = [Rules(passes, False, *rest) for passes, *rest in grid]  # type: ignore[arg-type]
    results = {rules: [timed(deal, rules) for deal in deals] for rules in every}
    pooled = [result for some in results.values() for result in some]
    yield row(f"{len(every)} combinations of settings, {len(deals)} deals each", pooled)
    for rules, its_results in results.items():
        its_row = row(repr(rules), its_results)
        if not its_row.met:
            yield its_row


def shortest(options: argparse.Namespace) -> Iterator[Row]:
    solutions, ours, _ = race(None, numbered(options.deals), Rules.of("medium"), shortest=True)
    found = mean(solution.winnable is True for solution in solutions if solution.winnable is not False)
    measured = f"{found:.1%} of winnable deals; mean {mean(ours):.0f} ms, longest {max(ours) / 1000:.1f} s"
    yield Row("Shortest line, medium", measured, "95% within the budget", found >= 0.95)


def decks(options: argparse.Namespace) -> Iterator[Row]:
    if options.decks is None:
        return
    with options.decks.open(newline="") as file:
        published = list(csv.DictReader(file, delimiter="\t"))
    deals = [Deal.parse(deck["cards"]) for deck in published]
    solutions, ours, theirs = race(options.other, deals, Rules.of("microsoft"), shortest=True)
    took = mean(ours[:TIMED_DECKS])
    work = f"Shortest line, microsoft, first {len(ours[:TIMED_DECKS])} decks: mean"
    if theirs:
        ratio = took / mean(theirs[:TIMED_DECKS])
        yield Row(work, f"{took:.0f} ms, {ratio:.0f} times the other's verdict", "at most 50", ratio <= 50)
    else:
        yield Row(work, f"{took:.0f} ms")
    # A verdict on a deck is checked even if its shortest line needs more than the default budget.
    spent = [at for at, solution in enumerate(solutions) if solution.winnable is None]
    for at in spent:
        solutions[at] = solve(solutions[at].position, shortest=True, budget=10**7)
    agree = sum(
        solution.winnable == (deck["winnable"] == "1")
        and (not solution.winnable or len(solution.moves) == int(deck["shortest"]))
        for solution, deck in zip(solutions, published, strict=True)
    )
    measured = f"{agree:,} of {len(deals):,}; {len(spent)} needed a larger budget"
    yield Row("Decks whose verdict and shortest length agree", measured, "all", agree == len(deals))


def dealing(options: argparse.Namespace) -> Iterator[Row]:
    times = []
    for seed in range(max(options.deals // 10, 1)):
        start = time.process_time()
        winnable_deal("hard", seed=seed)
        times.append(time.process_time() - start)
    yield Row(
        "A new winnable deal, hard", f"median {median(times):.3f} s", "under 0.2 s", median(times) < 0.2
    )


def limits(options: argparse.Namespace) -> Iterator[Row]:
    """Time shortest lines under half cover, the searches most likely to use up the budget."""
    heavy = Rules.of("relaxed"), Rules(cover="half", open_stock=True)
    for rules in heavy:
        solutions, ours, _ = race(None, numbered(max(options.deals // 100, 1)), rules, shortest=True)
        found = sum(solution.winnable is not None for solution in solutions)
        measured = f"{found} of {len(ours)} deals; longest {max(ours) / 1000:.1f} s"
        yield Row(f"Shortest line, {rules}", measured)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    yield Row("Peak memory", f"{peak:.0f} MB", "under 500 MB", peak < 500)


PARTS = {part.__name__: part for part in (verdicts, settings, shortest, decks, dealing, limits)}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--other", metavar="COMMAND", help="another solver to run beside this one")
    parser.add_argument("--decks", type=Path, help="tab-separated columns cards, winnable and shortest")
    parser.add_argument("--deals", type=int, default=1000, help="how many numbered deals (default: 1000)")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    options = parser.parse_args()
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    missed = False
    for name in options.only:
        for work, measured, target, met in PARTS[name](options):
            answer = {True: "yes", False: "no", None: ""}[met]
            print(f"| {work} | {measured} | {target} | {answer} |", flush=True)
            if met is False:
                missed = True
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
