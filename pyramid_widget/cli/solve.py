"""`pyramid-widget solve`: verdicts and winning lines for deals."""

import argparse
import json
import os
import re
import sys
from contextlib import suppress
from dataclasses import asdict
from typing import NamedTuple

from tqdm import tqdm

from ..engine.cards import KING, SYMBOLS
from ..engine.deals import Deal
from ..engine.errors import PyramidError, counted, whole_number
from ..engine.layout import ROWS, SLOTS
from ..engine.position import Position
from ..engine.rules import Rules
from ..engine.text.card_text import split_words
from ..engine.text.files import decode, read_text
from ..solver import DEFAULT_BUDGET, Solution, solve

_MAX_BYTES = 50_000_000
_NUMBER = re.compile(r"#?-?[0-9]+")
#: A "#" starts a comment, unless it is that of a line such as "#7".
_COMMENT = re.compile(r"(?!^#[0-9]+\s*$)#.*")
_ASCII = str.maketrans({symbol: suit for suit, symbol in SYMBOLS.items()} | {"–": "-"})


class _Entry(NamedTuple):
    """A deal as it was given, with its line if it has one to itself in a file."""

    text: str
    line: int | None = None


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "solve",
        help="say whether deals can be won, and how",
        description="Say whether deals can be won, and how. The solver sees the face-down cards.",
        epilog="The exit status is 0 if every deal was read, 1 if some were not, 2 for other bad input.",
    )
    parser.add_argument(
        "deal",
        nargs="+",
        help="deal numbers, the 52 cards of a deal, or a file with a deal on each line (- is standard input)",
    )
    parser.add_argument(
        "--rules",
        default="medium",
        help="easy, medium (the default), hard, unlimited, relaxed or microsoft, and any settings to change: "
        "microsoft,passes=2,goal=deck",
    )
    parser.add_argument("--shortest", action="store_true", help="find a win with the fewest moves")
    parser.add_argument("--json", action="store_true", help="print each result as one line of JSON")
    parser.add_argument(
        "--budget",
        type=int,
        default=DEFAULT_BUDGET,
        metavar="POSITIONS",
        help="how much searching a deal may take (default: %(default)s)",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    rules = Rules.of(arguments.rules)
    budget = whole_number(arguments.budget, "--budget", 1)
    entries = _read_entries(arguments.deal)
    alone = len(entries) == 1 and entries[0].line is None
    verdicts: list[bool | None] = []
    # A log gets the progress too, but seldom.
    pause = 0.1 if sys.stderr.isatty() else 10
    for text, line in tqdm(entries, unit="deal", disable=len(entries) == 1, mininterval=pause):
        try:
            deal = Deal.of(text)
        except PyramidError as error:
            if alone:
                raise
            fault = str(error).replace("(line 1; ", "(")  # it counts the lines of the one deal
            _show(f"Line {line}: {fault}" if line else fault, error=True)
            if arguments.json:
                _show(json.dumps({"line": line, "error": fault}))
            continue
        solution = solve(Position.start(deal, rules), shortest=arguments.shortest, budget=budget)
        verdicts.append(solution.winnable)
        _show(_as_json(solution, deal, line) if arguments.json else _as_text(solution, deal, line))
    unread = len(entries) - len(verdicts)
    if len(entries) > 1:
        outcomes = {True: "can be won", False: "cannot", None: "undecided"}
        tally = [f"{verdicts.count(v):,} {words}" for v, words in outcomes.items() if v or v in verdicts]
        tally += [f"{unread:,} unreadable"] * bool(unread)
        _show(f"{counted(len(entries), 'deal')}: {', '.join(tally)}.", error=True)
    return 1 if unread else 0


def _read_entries(words: list[str]) -> list[_Entry]:
    text = " ".join(words)
    if len(words) < SLOTS and all(map(_NUMBER.fullmatch, words)):
        return [_Entry(word) for word in words]
    if text == "-":
        return _read_file(decode(sys.stdin.buffer.read(), "The input"), "The input")
    with suppress(PyramidError):
        return [_Entry(str(Deal.parse(text)))]
    # Text too short to be a try at a deal is most likely a mistyped path.
    if os.path.exists(text) or len(split_words(text)) < ROWS:  # noqa: PTH110  Path raises on a long name
        return _read_file(read_text(text, _MAX_BYTES), text)
    if all(map(_NUMBER.fullmatch, words)) and any(len(w) > 2 or int(w.lstrip("#")) > KING for w in words):
        return [_Entry(word) for word in words]
    return [_Entry(text)]


def _read_file(text: str, name: str) -> list[_Entry]:
    lines = (_COMMENT.sub("", line.strip()).strip(" \t\xa0,;\"'\ufeff") for line in text.split("\n"))
    entries = [_Entry(line, number) for number, line in enumerate(lines, 1) if line]
    if not entries:
        raise PyramidError(f"{name} has no deal. Put a deal's number, or its 52 cards, on each line.")
    return [_Entry(text)] if _is_one_deal([entry.text for entry in entries]) else entries


def _is_one_deal(lines: list[str]) -> bool:
    """Are these the rows of a single deal, rather than a deal each?"""
    if not 1 < len(lines) < 3 * SLOTS:
        return False
    with suppress(PyramidError):
        return bool(Deal.parse("\n".join(lines)))
    # With a slip in it, it is still rows: enough cards for a pyramid, and no line near a whole deal.
    sizes = [len(split_words(line)) for line in lines if not _NUMBER.fullmatch(line)]
    return 2 * len(sizes) > len(lines) and sum(sizes) >= SLOTS - 1 and max(sizes) <= SLOTS + 1


def _as_text(solution: Solution, deal: Deal, line: int | None) -> str:
    name = f"Deal {deal.number}" if deal.number else f"Line {line}" if line else "Typed deal"
    details = solution.reason or " ".join(solution.moves)
    return f"{name}, {solution.position.rules.name}: {solution.verdict}. {details}"


def _as_json(solution: Solution, deal: Deal, line: int | None) -> str:
    return json.dumps(
        {
            "line": line,
            "number": deal.number,
            "deal": str(deal),
            "rules": asdict(solution.position.rules),
            "winnable": solution.winnable,
            "shortest": solution.shortest,
            "moves": solution.moves,
            "reason": solution.reason,
            "cards": solution.cards,
        }
    )


def _show(text: str, *, error: bool = False) -> None:
    stream = sys.stderr if error else sys.stdout
    if not (stream.encoding or "utf").lower().startswith("utf"):
        text = text.translate(_ASCII).encode("ascii", "backslashreplace").decode()
    if error or stream.isatty():
        tqdm.write(text, file=stream)  # clear of the progress bar
    else:
        print(text, file=stream, flush=True)
