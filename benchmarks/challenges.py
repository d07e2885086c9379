"""Shortest lines, challenges and best scores on microsoft: their speed, and another solver's answers.

One unit is the mean CPU time that an earlier release takes for a shortest line. It takes turns with this code
deal by deal, so that a busy machine slows both alike.
"""

import argparse
import csv
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from pyramid_widget import Deal, Game
from pyramid_widget.engine.cards import RANKS
from pyramid_widget.engine.challenge import Challenge
from pyramid_widget.solver import best_score, solve

UNIT_DECKS = 150
TIMED_DEALS = 30
EARLIER_RELEASE = """
import sys, time
from pyramid_widget import Game, solve
for cards in sys.stdin:
    game, start = Game(cards, "microsoft"), time.process_time()
    solve(game, shortest=True)
    print(time.process_time() - start, flush=True)
"""
UNSETTLED = "?"


def fewest_moves(game: Game, challenge: Challenge | None) -> str:
    """Return the length of a shortest line as text, or "-" if there is no line."""
    solution = solve(game, challenge=challenge, shortest=True)
    if not solution:
        return UNSETTLED if solution.winnable is None else "-"
    game.play_all(solution)
    if game.with_challenge(challenge).result != "won":
        raise SystemExit(f"The line for {game.deal} falls short.")
    return str(len(solution.moves))


def highest_score(game: Game) -> str:
    """Return the best score as text, marked if it is not proved."""
    found = best_score(game)
    game.play_all(found)
    return str(game.score) if found.proved else f"{game.score}{UNSETTLED}"


def four_of_a_rank(game: Game) -> str:
    """Return the fewest moves that remove all Aces for deal 1, all 2s for deal 2, and so on round."""
    assert game.deal
    assert game.deal.number
    return fewest_moves(game, Challenge(rank=RANKS[(game.deal.number - 1) % len(RANKS)]))


class Work(NamedTuple):
    title: str
    answer: Callable[[Game], str]
    units: float
    #: Where the other solver's table has the answer.
    column: str
    settled: float = 0


SHORTEST_WIN = Work("Shortest win", lambda game: fewest_moves(game, None), 0.5, "shortest")
CHALLENGES = (
    Work("Best score", highest_score, 12, "best_score", settled=0.9),
    Work(
        "Fewest moves to 300 points",
        lambda game: fewest_moves(game, Challenge(score=300)),
        11,
        "moves_to_300",
    ),
    Work("Fewest moves to four of a rank", four_of_a_rank, 4, "moves_to_four"),
)


def timed(work: Work, deal: Deal) -> tuple[str, float]:
    game, start = Game(deal, "microsoft"), time.process_time()
    return work.answer(game), time.process_time() - start


@contextmanager
def earlier_release(folder: Path) -> Iterator[Callable[[Deal], float]]:
    """Yield a function that times the shortest line of a deal with the code in another folder."""
    command, pipe = [sys.executable, "-B", "-c", EARLIER_RELEASE], subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as other:

        def seconds(deal: Deal) -> float:
            assert other.stdout
            print(deal, file=other.stdin, flush=True)
            return float(other.stdout.readline())

        yield seconds


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def report(work: Work, results: list[tuple[str, float]], unit: float | None) -> bool:
    """Print the mean time and the share settled, and return whether they meet their targets."""
    seconds = mean(took for _, took in results)
    settled = mean(UNSETTLED not in answer for answer, _ in results)
    units = f", {seconds / unit:.2f} units (target {work.units})" if unit else ""
    print(
        f"{work.title}, {len(results)} deals: mean {seconds:.3f} s{units}; {settled:.0%} settled", flush=True
    )
    return settled >= work.settled and (unit is None or seconds <= work.units * unit)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unit", type=Path, metavar="FOLDER", help="a checkout of release 3c2f915")
    parser.add_argument("--decks", type=Path, help="tab-separated column cards; without it, numbered deals")
    columns = ", ".join(work.column for work in CHALLENGES)
    parser.add_argument("--answers", type=Path, help=f"tab-separated columns deal, {columns}")
    options = parser.parse_args()
    deals = [Deal.numbered(number) for number in range(1, UNIT_DECKS + 1)]
    decks = (
        [Deal.parse(row["cards"]) for row in read_table(options.decks)[:UNIT_DECKS]]
        if options.decks
        else deals
    )
    unit = None
    if options.unit:
        with earlier_release(options.unit) as seconds:
            turns = [(seconds(deck), timed(SHORTEST_WIN, deck)) for deck in decks]
        unit, results = mean(theirs for theirs, _ in turns), [ours for _, ours in turns]
        print(f"One unit: {unit:.3f} s")
    else:
        results = [timed(SHORTEST_WIN, deck) for deck in decks]
    met = report(SHORTEST_WIN, results, unit)
    published = read_table(options.answers) if options.answers else []
    for work in CHALLENGES:
        found = {deal: timed(work, deal) for deal in deals[:TIMED_DEALS]}
        met &= report(work, list(found.values()), unit)
        differ = []
        for row in published:
            deal = Deal.of(row["deal"])
            answer, _ = found.get(deal) or timed(work, deal)
            if answer.removesuffix(UNSETTLED) != row[work.column]:
                differ.append(f"; deal {row['deal']} gives {answer}, not {row[work.column]}")
        if published:
            print(f"  {len(published) - len(differ)} of {len(published)} answers agree{''.join(differ)}")
        met &= not differ
    return int(not met)


if __name__ == "__main__":
    raise SystemExit(main())
