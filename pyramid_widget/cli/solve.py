"""`pyramid-widget solve`: verdicts and lines for deals."""

import argparse
import json
import sys
from collections import Counter

from tqdm import tqdm

from ..engine.challenge import Challenge
from ..engine.deals import Deal
from ..engine.errors import PyramidError, counted, listed, whole_number
from ..engine.game import Game
from ..engine.layout import FEWEST_ROWS, ROWS
from ..engine.position import Position
from ..engine.rules import PRESETS, Rules
from ..reading.entries import Entry
from ..solver import DEFAULT_BUDGET, best_score, grade, solve, winnable_deal
from .solve_input import find_deals, read_given_deal
from .solve_output import SolvedDeal, as_json, as_text, how_it_was_read, show

_UNREADABLE = "unreadable"

ABOUT = "say whether deals can be won, and how"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.epilog = (
        "The solver sees the face-down cards. "
        "The exit status is 0 if every deal was read, 1 if some were not, 2 for other bad input."
    )
    parser.add_argument(
        "deal",
        nargs="*",
        help="deal numbers, dates, today or day-2027-01-31, the cards of a deal or of a game under way, "
        "or a file of them (- is standard input)",
    )
    parser.add_argument(
        "--rules",
        default="medium",
        help=f"{listed(PRESETS, 'or')} (default: %(default)s), and any settings to change: "
        "microsoft,passes=2,goal=deck",
    )
    parser.add_argument(
        "--level", type=int, help="in place of a deal, a fresh one of this level, from 1 to 5"
    )
    parser.add_argument("--grade", action="store_true", help="give each deal's level too")
    parser.add_argument("--shortest", action="store_true", help="find a line with the fewest moves")
    parser.add_argument("--json", action="store_true", help="print each result as one line of JSON")
    parser.add_argument(
        "--budget",
        type=int,
        default=DEFAULT_BUDGET,
        metavar="POSITIONS",
        help="how much searching a deal may take (default: %(default)s)",
    )
    asking = parser.add_argument_group("what to find instead of a win")
    goal = asking.add_mutually_exclusive_group()
    goal.add_argument("--score", type=int, metavar="POINTS", help="a line that reaches this score")
    goal.add_argument("--rank", help="a line that removes the cards of this rank: A, 2 to 10, J, Q or K")
    goal.add_argument(
        "--challenge", help="either of those, as a link writes it: 300-points, or 4-A for four Aces"
    )
    goal.add_argument("--best-score", action="store_true", help="the line with the highest score")
    asking.add_argument("--count", type=int, help="how many of --rank to remove (default: all 4)")
    reading = parser.add_argument_group("how to read the deals").add_mutually_exclusive_group()
    reading.add_argument("--reverse-stock", action="store_true", help="a typed stock has its top card last")
    reading.add_argument("--pysol", action="store_true", help="the numbers are PySolFC's game numbers")
    reading.add_argument("--rows", type=int, help="the numbers are of short deals, with 3 to 6 rows")


def run(options: argparse.Namespace) -> int:
    """Solve each deal and print the results. Return the exit status."""
    rules = Rules.of(options.rules)
    _check_options(options)
    challenge = _challenge(options)
    words = options.deal
    if not words:
        words = [
            winnable_deal(rules, rows=options.rows or ROWS, level=options.level, challenge=challenge).text
        ]
    entries, passed_over = find_deals(words)
    for note in passed_over:
        show(note, aside=True)

    alone = len(entries) == 1
    tally = Counter[str]()
    seconds_between_updates = 0.1 if sys.stderr.isatty() else 10  # a log gets the progress too, but seldom
    for entry in tqdm(entries, unit="deal", disable=alone, mininterval=seconds_between_updates):
        try:
            given = read_given_deal(entry, rules, options)
        except PyramidError as error:
            if alone and entry.line is None:
                raise
            _show_unreadable(entry, error, options)
            tally[_UNREADABLE] += 1
            continue
        if given.typed:
            show(how_it_was_read(given), aside=True)
        solved = _search(given.deal, rules, challenge, options)
        tally[solved.counted_as] += 1
        show(as_json(solved, given) if options.json else as_text(solved, given, alone=alone))
    if not alone:
        show(_summary(tally), aside=True)
    return 1 if tally[_UNREADABLE] else 0


def _check_options(options: argparse.Namespace) -> None:
    """Raise if a number is out of range, or if two options do not go together."""
    whole_number(options.budget, "--budget", 1)
    if options.rows is not None:
        whole_number(options.rows, "--rows", FEWEST_ROWS, ROWS)
    if options.count is not None and options.rank is None:
        raise PyramidError("--count needs a rank too, such as --rank A --count 3.")
    if options.best_score and options.shortest:
        raise PyramidError(
            "--shortest does not go with --best-score. Find the score, then give it as --score."
        )
    wants_a_fresh_deal = options.level is not None
    if wants_a_fresh_deal == bool(options.deal) or (wants_a_fresh_deal and options.pysol):
        raise PyramidError("Give deals, or else --level for a fresh one. --grade tells a deal's level.")
    if wants_a_fresh_deal:
        whole_number(options.level, "--level", 1, 5)


def _challenge(options: argparse.Namespace) -> Challenge | None:
    """Return the challenge that the options ask for, if any."""
    if options.score is not None or options.rank is not None:
        return Challenge(score=options.score, rank=options.rank, count=options.count)
    return None if options.challenge is None else Challenge.of(options.challenge)


def _search(
    deal: Deal | Position, rules: Rules, challenge: Challenge | None, options: argparse.Namespace
) -> SolvedDeal:
    """Return the answer to what the options ask about a deal, with its level if they ask for that too."""
    game = Game(deal, rules, challenge=challenge)
    solved = _find_best_score(game, options) if options.best_score else _find_line(game, options)
    if options.grade or options.level:
        level = grade(Game(deal, rules))
        solved.fields["level"] = level
        if level:
            solved = solved._replace(verdict=f"level {level}, {solved.verdict}")
    return solved


def _find_line(game: Game, options: argparse.Namespace) -> SolvedDeal:
    """Solve a game for the win or its challenge, play the line found in it, and return the result."""
    challenge = game.challenge
    solution = solve(game, shortest=options.shortest, budget=options.budget)
    game.play_all(solution.moves)
    if solution.winnable is None:
        counted_as = "undecided"
    elif not solution.winnable:
        counted_as = "cannot"
    else:
        counted_as = "can be met" if challenge else "can be won"
    verdict = f"{challenge}: {solution.verdict}" if challenge else solution.verdict
    fields = {
        "challenge": str(challenge) if challenge else None,
        "winnable": solution.winnable,
        "shortest": solution.shortest,
    }
    return SolvedDeal(verdict, counted_as, game, fields, solution.reason, solution.cards)


def _find_best_score(game: Game, options: argparse.Namespace) -> SolvedDeal:
    """Find a game's best score, play its line in the game, and return the result."""
    best = best_score(game, budget=options.budget)
    game.play_all(best)
    counted_as = "proved" if best.proved else "undecided"
    return SolvedDeal(best.verdict, counted_as, game, {"proved": best.proved})


def _show_unreadable(entry: Entry, error: PyramidError, options: argparse.Namespace) -> None:
    """Print why one of several deals could not be read."""
    fault = str(error).replace("(line 1; ", "(")  # it counts the lines of the one deal
    show(f"Line {entry.line}: {fault}" if entry.line else fault, aside=True)
    if options.json:
        show(json.dumps({"line": entry.line, "error": fault}))


def _summary(tally: Counter[str]) -> str:
    """Return the last line: "4 deals: 2 can be won, 1 cannot, 1 unreadable."."""
    in_order = sorted(tally, key=lambda words: (words == _UNREADABLE, words))
    counts = ", ".join(f"{tally[words]:,} {words}" for words in in_order)
    return f"{counted(tally.total(), 'deal')}: {counts}."
