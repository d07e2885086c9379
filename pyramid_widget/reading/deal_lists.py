"""A file of deals: a list, a spreadsheet's table, or deals typed in rows."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from ..engine.cards import DECK, KING, join_suits
from ..engine.deals import DEAL_NAME
from ..engine.errors import PyramidError, listed, quote
from ..engine.layout import ROWS, SLOTS
from .deal_text import read_deal
from .deal_words import read_words
from .spreadsheets import Line, read_cells

#: A "#" starts a comment, but not in quotes, in "#7", as a heading, or in a spreadsheet's "#REF!".
_COMMENT = re.compile(
    r"""( (?<![^\n,;|\t])"[^"]{0,2000}"
    | (?:^|[,;|\t]|deal|game|pysol)\ ?\#[0-9]+\b | \#(?=[,;|\t]\w)
    | \#(?:N/A|[A-Z/0]{3,5}[!?])(?=[,;|\t]|\s*$) ) | \#.*""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
#: Headings of a column of deals' numbers, the surest first.
_HEADINGS = [
    re.compile(rf"({words})s?([ _]?(number|no|nr|id))?[ .:#]*", re.IGNORECASE)
    for words in ("deal", "game|seed", "number")
]
_DATE = re.compile(r"[0-9]{1,4}([./-])[0-9]{1,2}\1[0-9]{1,4}")
_THOUSANDS = re.compile(r"#?[1-9][0-9]{0,2}([,' \xa0\u202f])[0-9]{3}(\1[0-9]{3})*")
_FLOAT = re.compile(r"[0-9]+,00?|[0-9]([.,][0-9]+)?[Ee][+]?[01]?[0-9]")
_NOTE_AFTER = re.compile(r"(?<=[0-9])(?::| +[-–—(]) *[^\W\d]\D*$")
#: With this many cards, a line is meant for a whole deal.
_NEARLY_ALL = 40
_LONGEST_LINE = 5000


class GivenDeal(NamedTuple):
    """A deal as it was given, and its line unless it is the whole text. With a `fault` it is unreadable."""

    text: str
    line: int | None = None
    fault: str = ""


class Listing(NamedTuple):
    """The deals of a text, and a sentence for each line or column that was passed over."""

    entries: list[GivenDeal]
    passed_over: list[str]


class _Header:
    """A table's headings, if it has any."""

    def __init__(self, cells: list[str]) -> None:
        self.cells = cells
        #: The column of deals' numbers.
        self.numbers = next(
            (at for form in _HEADINGS for at, c in enumerate(cells) if form.fullmatch(c)), None
        )

    def over(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_listing(text: str) -> Listing:
    """Find the deals in a file's text, without reading them yet."""
    titles, header, body = _sections(read_cells(_COMMENT.sub(lambda found: found[1] or "", text)))
    if in_rows := _in_rows(text, body, header):
        return Listing(in_rows, [])
    notes = [f"Line {number} is taken for a title: {quote(_joined(cells))}." for number, cells in titles]
    entries, used = [], set[int]()
    for line in body:
        entry, columns = _typed_entry(line, header) or _named_entry(line, header)
        entries.append(entry)
        used.update(columns)
    if len(body) == 1 and not header.cells:
        entries = [GivenDeal(name, body[0].number) for name in _several_names(body[0].cells)] or entries
    if unused := [quote(cell) for at, cell in enumerate(header.cells) if cell and at not in used]:
        notes.append(f"Columns not used: {listed(unused)}.")
    return Listing(entries, notes)


def could_be_cards(numbers: Sequence[str]) -> bool:
    """Are these too many, and too small, to be taken for deals' numbers rather than the values of cards?"""
    small = sum(bool(re.fullmatch(r"[0-9]{1,2}(\.0)?", word)) and float(word) <= KING for word in numbers)
    return small >= max(SLOTS - 1, 0.8 * len(numbers))


def _count(cell: str) -> int:
    """How many cards a cell or line has, or seems meant to have."""
    try:
        return len(read_words(cell[:_LONGEST_LINE]).cards)
    except PyramidError:  # a long line of cards with a slip in it
        return max(len(cell.split()), len(cell) // 3)


def _name(cell: str) -> str | None:
    """The deal that a cell names, if it names one."""
    if DEAL_NAME.fullmatch(cell):
        return cell
    cell = _NOTE_AFTER.sub("", join_suits(cell[:200]))
    if _THOUSANDS.fullmatch(cell):
        return re.sub(r"\D", "", cell)
    if _FLOAT.fullmatch(cell):
        number = Decimal(cell.replace(",", "."))
        # 1.23457E+11 has lost its last digits.
        exact = len(number.as_tuple().digits) > number.adjusted() and number == int(number)
        return str(int(number)) if exact else None
    return cell if DEAL_NAME.fullmatch(cell) else None


def _joined(cells: list[str]) -> str:
    return " ".join(filter(None, cells))


def _sections(table: list[Line]) -> tuple[list[Line], _Header, list[Line]]:
    """The titles, the header and the body. Ruled lines, and the header when it comes again, are left out."""
    table = [line for line in table if _joined(line.cells).strip("-=_*:` ")]
    # A date above other deals is a title; it is a day's deal only in a list of dates.
    dated = next((at for at, line in enumerate(table) if any(map(_name, line.cells))), len(table))
    start = next((at for at, line in enumerate(table) if _has_deal(line.cells)), dated)
    above = [_Header(cells) for _, cells in table[:start]]
    wide = [at for at, header in enumerate(above) if sum(map(bool, header.cells)) > 1]
    known = [at for at in [*wide, start - 1] if at >= 0 and above[at].numbers is not None]
    if not known and start - 1 not in wide:
        return table[:start], _Header([]), table[start:]
    at = max(known, default=start - 1)
    return table[:at], above[at], [line for line in table[at + 1 :] if line.cells != above[at].cells]


def _has_deal(cells: list[str]) -> bool:
    """Is this more than a title or a header? A line that starts with a number is, unless that is a date."""
    ends = [re.sub(r"^\D+", "", cell)[:9] for cell in cells[-2 * ROWS :]]
    if len(cells) >= len(DECK) and all(a.isdecimal() and b == str(int(a) + 1) for a, b in pairwise(ends)):
        return False  # a numbered heading for each card
    cells = [cell for cell in cells if not _DATE.fullmatch(cell)]
    mistyped = re.match(r"#|[0-9]|\S?[0-9]{3}", _joined(cells))
    return bool(mistyped and cells[0] != "#") or any(_name(cell) or _count(cell) for cell in cells)


def _in_rows(text: str, body: list[Line], header: _Header) -> list[GivenDeal]:
    """The deals of a text that gives each several lines; none if it gives each one."""
    lines = [_joined(cells) for _, cells in body[:200]]
    numbers = [line for line in lines if _name(line) or re.fullmatch(r"[#0-9. ]*[0-9]{3}[#0-9. ]*", line)]
    counts = [_count(line) for line in lines if line not in numbers]
    if len(lines) < 2 or max(counts, default=0) >= _NEARLY_ALL:
        return []
    try:
        read_deal(text)
    except PyramidError as error:
        if header.numbers is None and could_be_cards(lines):
            fault = (
                f"These are the values of one deal's cards, or else deals' numbers. As cards: {error} "
                'If they are deals\' numbers, put the heading "deal" above them.'
            )
            return [GivenDeal(text, fault=fault)]
        # With a slip in them they are still rows, if they have most of a pyramid and few lines are numbers.
        enough = sum(map(bool, counts)) > 1 and sum(counts) >= max(SLOTS - 1, len(numbers) * 3)
        if not enough or (len(header.cells) > 1 and (header.numbers is not None or min(counts) > 2 * ROWS)):
            return []
        if sum(counts) >= 2 * _NEARLY_ALL:
            return list(_groups(text))
    return [GivenDeal(text)]


def _groups(text: str) -> Iterator[GivenDeal]:
    """Cut after each 52nd card, or at a blank line once a deal is nearly whole."""
    group: list[str] = []
    count = start = 0
    for number, line in enumerate([*text.splitlines(), ""], 1):
        start = start or (number if line.strip() else 0)
        group += [line] * bool(start)
        count += _count(line)
        if count == len(DECK) or (count >= _NEARLY_ALL and not line.strip(" \t,;")):
            yield GivenDeal("\n".join(group), start)
            group, count, start = [], 0, 0
    if count:
        yield GivenDeal("\n".join(group), start)


def _filled(line: Line, header: _Header) -> list[int]:
    """The columns that hold something. Under a header, a first one with no heading is only an index."""
    return [at for at, cell in enumerate(line.cells) if cell and (at or not header.cells or header.over(0))]


def _typed_entry(line: Line, header: _Header) -> tuple[GivenDeal, list[int]] | None:
    """A line's typed deal, if it has one, and the columns that this comes from."""
    number, cells = line
    columns = _filled(line, header)
    if len(columns) == 1 and header.numbers in (None, *columns):
        return None if _name(cells[columns[0]]) else (GivenDeal(cells[columns[0]], number), columns)
    counts = {at: _count(cells[at]) for at in columns if len(cells[at]) < 3 or not _name(cells[at])}
    if sum(counts.values()) < SLOTS:
        return None
    used = [at for at in counts if counts[at] > 2 * ROWS]
    if sum(counts[at] for at in used) < _NEARLY_ALL:  # a cell for each card, or for each row
        used = [at for at in columns if at != header.numbers and (counts.get(at, 1) or len(cells[at]) < 3)]
    if header.cells and len(used) > 1:
        text = "\n".join(f"{header.over(at)}: {cells[at]}".removeprefix(": ") for at in used)
    else:
        text = ";".join(cell * (at in used) for at, cell in enumerate(cells))
    return GivenDeal(text, number), used


def _named_entry(line: Line, header: _Header) -> tuple[GivenDeal, list[int]]:
    """A line's deal by number or name, and the column that this comes from."""
    number, cells = line
    names = {at: name for at in _filled(line, header) if (name := _name(cells[at]))}
    if (column := header.numbers) is not None:
        if len(names) > 1 and max(names) >= len(header.cells):
            return GivenDeal("", number, "It has more numbers than the header has cells. Keep one."), []
        cell = names.get(column) or _joined(cells[column : column + 1])
        return GivenDeal(cell, number, "" if cell else f"Its {quote(header.over(column))} is empty."), [
            column
        ]
    names = {at: name for at, name in names.items() if not _DATE.fullmatch(name)} or names
    if len(names) > 1:
        choices = listed([quote(name) for name in names.values()][:4], "or")
        return GivenDeal("", number, f'The deal could be {choices}. Keep one, or head its column "deal".'), []
    return GivenDeal(next(iter(names.values()), _joined(cells)), number), list(names)


def _several_names(cells: list[str]) -> list[str]:
    """The numbers on a file's only line, unless they could be cards, or the groups of one long number."""
    line = _joined(cells)
    words = line.split()
    plain = all(map(DEAL_NAME.fullmatch, words)) and not (_THOUSANDS.fullmatch(line) or could_be_cards(words))
    return words if plain and len(words) > 2 else []
