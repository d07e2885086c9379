"""`pyramid-widget solve`: verdicts and lines for deals."""

import argparse
import json
import sys
from collections import Counter

from tqdm import tqdm

from ..engine.challenge import Challenge
from ..engine.errors import PyramidError, counted, listed, whole_number
from ..engine.game import Game
from ..engine.layout import FEWEST_ROWS, ROWS
from ..engine.rules import PRESETS, Rules
from ..solver import DEFAULT_BUDGET, best_score, grade, solve, winnable_deal
from .solve_input import find_deals, read_entry
from .solve_output import Answer, as_json, as_text, how_read, show

_UNREADABLE = "unreadable"

ABOUT = "say whether deals can be won, and how"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "The solver sees the face-down cards. "
        "The exit status is 0 if every deal was read, 1 if some were not, 2 for other bad input."
    )
    parser.add_argument(
        "deal",
        nargs="*",
        help="deal numbers, dates or today, the 52 cards of a deal, or a file of deals (- is standard input)",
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
    one = asking.add_mutually_exclusive_group().add_argument
    one("--score", type=int, metavar="POINTS", help="a line that reaches this score")
    one("--rank", help="a line that removes the cards of this rank: A, 2 to 10, J, Q or K")
    one("--challenge", help="either of those, as a link writes it: 300-points, or 4-A for four Aces")
    one("--best-score", action="store_true", help="the line with the highest score")
    asking.add_argument("--count", type=int, help="how many of --rank to remove (default: all 4)")
    reading = parser.add_argument_group("how to read the deals").add_mutually_exclusive_group()
    reading.add_argument("--reverse-stock", action="store_true", help="a typed stock has its top card last")
    reading.add_argument("--pysol", action="store_true", help="the numbers are PySolFC's game numbers")
    reading.add_argument("--rows", type=int, help="the numbers are of short deals, with 3 to 6 rows")


def run(options: argparse.Namespace) -> int:
    rules = Rules.of(options.rules)
    whole_number(options.budget, "--budget", 1)
    if options.rows is not None:
        whole_number(options.rows, "--rows", FEWEST_ROWS, ROWS)
    challenge = _challenge(options)
    if bool(options.deal) == (options.level is not None) or (options.pysol and not options.deal):
        raise PyramidError("Give deals, or else --level for a fresh one. --grade tells a deal's level.")
    if not options.deal:
        rows = options.rows or ROWS
        whole_number(options.level, "--level", 1, 5)
        options.deal = [winnable_deal(rules, rows=rows, level=options.level, challenge=challenge).text]
    entries, passed_over = find_deals(options.deal)
    for note in passed_over:
        show(note, aside=True)
    alone = len(entries) == 1
    tally = Counter[str]()
    # A log gets the progress too, but seldom.
    pause = 0.1 if sys.stderr.isatty() else 10
    for entry in tqdm(entries, unit="deal", disable=alone, mininterval=pause):
        try:
            given = read_entry(entry, options)
        except PyramidError as error:
            if alone and entry.line is None:
                raise
            fault = str(error).replace("(line 1; ", "(")  # it counts the lines of the one deal
            show(f"Line {entry.line}: {fault}" if entry.line else fault, aside=True)
            if options.json:
                show(json.dumps({"line": entry.line, "error": fault}))
            tally[_UNREADABLE] += 1
            continue
        if given.typed:
            show(how_read(given), aside=True)
        game = Game(given.deal, rules)
        outcome, answer = _best(game, options) if options.best_score else _solved(game, challenge, options)
        if options.grade or options.level:
            level = answer.fields["level"] = grade(game)
            answer = answer._replace(verdict=f"level {level}, {answer.verdict}") if level else answer
        tally[outcome] += 1
        show(as_json(answer, given) if options.json else as_text(answer, given, alone=alone))
    if not alone:
        counts = sorted(tally.items(), key=lambda item: (item[0] == _UNREADABLE, item[0]))
        show(
            f"{counted(len(entries), 'deal')}: {', '.join(f'{n:,} {words}' for words, n in counts)}.",
            aside=True,
        )
    return 1 if tally[_UNREADABLE] else 0


def _challenge(options: argparse.Namespace) -> Challenge | None:
    if options.count is not None and options.rank is None:
        raise PyramidError("--count needs a rank too, such as --rank A --count 3.")
    if options.best_score and options.shortest:
        raise PyramidError(
            "--shortest does not go with --best-score. Find the score, then give it as --score."
        )
    if options.score is None and options.rank is None:
        return None if options.challenge is None else Challenge.of(options.challenge)
    return Challenge(score=options.score, rank=options.rank, count=options.count)


def _solved(game: Game, challenge: Challenge | None, options: argparse.Namespace) -> tuple[str, Answer]:
    """The words under which the deal is counted at the end, and what to print of it."""
    solution = solve(game, challenge=challenge, shortest=options.shortest, budget=options.budget)
    game.play_all(solution.moves)
    can = "can be met" if challenge else "can be won"
    outcome = {True: can, False: "cannot", None: "undecided"}[solution.winnable]
    verdict = f"{challenge}: {solution.verdict}" if challenge else solution.verdict
    fields = {
        "challenge": challenge and str(challenge),
        "winnable": solution.winnable,
        "shortest": solution.shortest,
    }
    return outcome, Answer(verdict, game, solution.reason, solution.cards, fields)


def _best(game: Game, options: argparse.Namespace) -> tuple[str, Answer]:
    best = best_score(game, budget=options.budget)
    game.play_all(best)
    return "proved" if best.proved else "undecided", Answer(
        best.verdict, game, "", (), {"proved": best.proved}
    )
