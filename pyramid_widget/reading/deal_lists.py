"""A file of deals: one deal, a deal on each row of a list or table, or deals typed over several rows."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from ..engine.cards import DECK, KING, join_suits
from ..engine.deals import DEAL_NAME
from ..engine.errors import PyramidError, listed, quote
from ..engine.layout import ROWS, SLOTS
from ..engine.notation.deal_words import read_words
from ..engine.notation.deals import MAX_LETTERS, read_deal
from ..engine.notation.tables import TableRow, read_cells

#: A "#" starts a comment, but not in quotes, in "#7", as a heading, or in a spreadsheet's "#REF!".
_COMMENT = re.compile(
    r"""( (?<![^\n,;|\t])"[^"]{0,2000}"
    | (?:^|[,;|\t]|deal|game|pysol)\ ?\#[0-9]+\b | \#(?=[,;|\t]\w)
    | \#(?:N/A|[A-Z/0]{3,5}[!?])(?=[,;|\t]|\s*$) ) | \#.*""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
#: Headings of a column of deals' numbers, the surest first.
_HEADINGS = [rf"(?i)({word})s?([ _]?(number|no|nr|id))?[ .:#]*" for word in ("deal", "game|seed", "number")]
#: How a spreadsheet's row of totals starts, in English, German, Spanish and French.
_TOTAL = re.compile(
    r"(?i)(grand |sub-?)?(total(s|es)?|sum(me|a)?|somme|(gesamt|zwischen)(summe|ergebnis)?|ergebnis|count"
    r"|anzahl|average|avg|mean|median|mittelwert|promedio|moyenne)( [^\W\d]+){0,2}[ .:]*"
)
_DATE = re.compile(r"[0-9]{1,4}([./-])[0-9]{1,2}\1[0-9]{1,4}")
_THOUSANDS = re.compile(r"#?[1-9][0-9]{0,2}([,' \xa0\u202f])[0-9]{3}(\1[0-9]{3})*")
_FLOAT = re.compile(r"[0-9]+,00?|[0-9]([.,][0-9]+)?[Ee][+]?[01]?[0-9]")
_NOTE_AFTER = re.compile(r"(?<=[0-9])(?::| +[-–—(]) *[^\W\d]\D*$")
#: With this many cards, a row is meant for a whole deal.
_NEARLY_ALL = 40


class GivenDeal(NamedTuple):
    """A deal as it was given, and its line unless it is the whole text. With a `fault` it is unreadable."""

    text: str
    line: int | None = None
    fault: str = ""
    columns: Sequence[int] = ()


class Listing(NamedTuple):
    """The deals of a text, and a sentence for each line or column that was passed over."""

    entries: list[GivenDeal]
    passed_over: list[str]


def read_listing(text: str) -> Listing:
    """Find the deals in a file's text, without reading them yet."""
    try:
        read_deal(text)
        as_one = ""
    except PyramidError as error:
        as_one = str(error)
    titles, header, body = _sections(read_cells(_COMMENT.sub(lambda found: found[1] or "", text)))
    column = _numbers_column(header)
    counts = [_count(row.text) for row in body[:200] if not _is_number(row.text)]
    in_parts = len(body) > 1 and max(counts, default=0) < _NEARLY_ALL
    if in_parts and not as_one:
        return Listing([GivenDeal(text)], [])
    totals = {row.number for row in body if _TOTAL.fullmatch(next(filter(None, row.cells)))}
    entries = [_entry(row, header, column) for row in body if row.number not in totals]
    if _numbers_column(header, sure=True) is None and could_be_cards([entry.text for entry in entries]):
        fault = f"These are one deal's cards, or else deals' numbers. As cards: {as_one} "
        return Listing([GivenDeal(text, fault=f'{fault}If they are deals\' numbers, head them "deal".')], [])
    # With a slip in them they are still a deal's rows, if they hold most of a pyramid and few are numbers.
    enough = sum(map(bool, counts)) > 1 and sum(counts) >= max(SLOTS - 1, 3 * (len(body[:200]) - len(counts)))
    if in_parts and enough and not (header and (column is not None or min(counts) > 2 * ROWS)):
        return Listing(list(_groups(text)) if sum(counts) >= 2 * _NEARLY_ALL else [GivenDeal(text)], [])
    if len(body) == 1 and not header and _are_several(names := body[0].text.split()):
        entries = [GivenDeal(name, body[0].number) for name in names]
    notes = [f"Line {row.number} is taken for a title: {quote(row.text)}." for row in titles]
    notes += [
        f"Line {row.number} is taken for a total: {quote(row.text)}." for row in body if row.number in totals
    ]
    used = {at for entry in entries for at in entry.columns}
    if unused := [quote(cell) for at, cell in enumerate(header) if cell and at not in used]:
        notes.append(f"Columns not used: {listed(unused)}.")
    return Listing(entries, notes)


def could_be_cards(names: Sequence[str]) -> bool:
    """Are these many small numbers, like cards' values, or a shuffle of 1 to 52 or of 0 to 51?"""
    numbers = [int(float(name)) for name in names if re.fullmatch(r"[0-9]{1,2}(\.0)?", name)]
    shuffle = abs(len(names) - len(DECK)) < 3 and len(set(numbers) & set(range(53))) >= len(DECK) - 2
    small = sum(number <= KING for number in numbers) >= max(SLOTS - 1, 0.8 * len(names))
    return small or (shuffle and sorted(numbers) not in (numbers, numbers[::-1]))


def _sections(table: list[TableRow]) -> tuple[list[TableRow], list[str], list[TableRow]]:
    """The titles, the header and the body. Ruled lines, and the header when it comes again, are left out."""
    table = [row for row in table if row.text.strip("-=_*:` ")]
    # A date above other deals is a title; it is a day's deal only in a list of dates.
    dated = next((at for at, row in enumerate(table) if any(map(_name, row.cells))), len(table))
    start = next((at for at, row in enumerate(table) if _has_deal(row.cells)), dated)
    wide = [at for at in range(start) if sum(map(bool, table[at].cells)) > 1]
    known = [at for at in [*wide, start - 1] if at >= 0 and _numbers_column(table[at].cells) is not None]
    if not known and start - 1 not in wide:
        return table[:start], [], table[start:]
    at = max(known, default=start - 1)
    return table[:at], table[at].cells, [row for row in table[at + 1 :] if row.cells != table[at].cells]


def _has_deal(cells: list[str]) -> bool:
    """Is this more than a title or a header? A row that starts with a number is, unless that is a date."""
    ends = [re.sub(r"^\D+", "", cell)[:9] for cell in cells[-2 * ROWS :]]
    if len(cells) >= len(DECK) and all(a.isdecimal() and b == str(int(a) + 1) for a, b in pairwise(ends)):
        return False  # a numbered heading for each card
    cells = [cell for cell in cells if not _DATE.fullmatch(cell)]
    mistyped = re.match(r"#|[0-9]|\S?[0-9]{3}", " ".join(cells).strip())
    return bool(mistyped and cells[0] != "#") or any(_name(cell) or _count(cell) for cell in cells)


def _numbers_column(header: list[str], *, sure: bool = False) -> int | None:
    forms = _HEADINGS[:-1] if sure else _HEADINGS
    return next((at for form in forms for at, cell in enumerate(header) if re.fullmatch(form, cell)), None)


def _entry(row: TableRow, header: list[str], column: int | None) -> GivenDeal:
    """A row's deal: its typed cards, or else the number under the heading, or else its only number."""
    line, over = row.number, dict(enumerate(header))
    # Under a header, a first column with no heading is only an index.
    cells = {at: cell for at, cell in enumerate(row.cells) if cell and (at or over.get(0, True))}
    names = {at: name for at, cell in cells.items() if (name := _name(cell))}
    if len(cells) == 1 and column in (None, *cells):
        [(at, cell)] = cells.items()
        if not names and (noted := re.match(r"#?([0-9]{1,25}) +[^\W\d]{3}\D*$", cell)) and not _count(cell):
            fault = (
                f'{quote(cell)} is deal {noted[1]} with a note, or else a remark. Put "# " before the words.'
            )
            return GivenDeal("", line, fault)
        return GivenDeal(names.get(at, cell), line, columns=[at])
    counts = {at: _count(cell) for at, cell in cells.items() if len(cell) < 3 or at not in names}
    if sum(counts.values()) >= SLOTS:
        used = [at for at in counts if counts[at] > 2 * ROWS]
        if sum(counts[at] for at in used) < _NEARLY_ALL:  # a cell for each card, or for each row
            used = [at for at, cell in cells.items() if at != column and (counts.get(at, 1) or len(cell) < 3)]
        labelled = "\n".join(f"{over.get(at, '')}: {cells[at]}".removeprefix(": ") for at in used)
        plain = ";".join(cell * (at in used) for at, cell in enumerate(row.cells))
        return GivenDeal(labelled if header and len(used) > 1 else plain, line, columns=used)
    if column is None:
        names = {at: name for at, name in names.items() if not _DATE.fullmatch(name)} or names
        if len(names) < 2:
            return GivenDeal(next(iter(names.values()), row.text), line, columns=list(names))
        choices = listed([quote(name) for name in names.values()][:4], "or")
        return GivenDeal("", line, f'The deal could be {choices}. Keep one, or head its column "deal".')
    if len(names) > 1 and max(names) >= len(header):
        return GivenDeal("", line, "It has more numbers than the header has cells. Keep one.")
    cell = names.get(column) or cells.get(column, "")
    return GivenDeal(cell, line, "" if cell else f"Its {quote(header[column])} is empty.", [column])


def _groups(text: str) -> Iterator[GivenDeal]:
    """Cut after each 52nd card, or at a blank line once a deal is nearly whole."""
    lines, count, start = [*text.splitlines(), ""], 0, 0
    for end, line in enumerate(lines, 1):
        start += start == end - 1 and not line.strip()
        count += _count(line)
        ended = (count >= _NEARLY_ALL and not line.strip(" \t,;")) or (count and end == len(lines))
        if count == len(DECK) or ended:
            yield GivenDeal("\n".join(lines[start:end]), start + 1)
            count, start = 0, end


def _count(text: str) -> int:
    """How many cards a cell or line has, or seems meant to have."""
    return len(read_words(text[:MAX_LETTERS]).cards)


def _name(cell: str) -> str | None:
    """The deal that a cell names, if it names one."""
    cell = cell if DEAL_NAME.fullmatch(cell) else _NOTE_AFTER.sub("", join_suits(cell[:200]))
    if DEAL_NAME.fullmatch(cell):
        return cell
    if _THOUSANDS.fullmatch(cell):
        return re.sub(r"\D", "", cell)
    number = Decimal(cell.replace(",", ".")) if _FLOAT.fullmatch(cell) else None
    # 1.23457E+11 has lost its last digits.
    exact = number is not None and len(number.as_tuple().digits) > number.adjusted() and not number % 1
    return str(int(number or 0)) if exact else None


def _is_number(text: str) -> bool:
    return bool(_name(text) or re.fullmatch(r"(?=.*[0-9]{3})[#0-9. ]*", text))


def _are_several(names: list[str]) -> bool:
    """Is a file's only line several deals, rather than cards or the groups of one long number?"""
    plain = len(names) > 2 and all(map(DEAL_NAME.fullmatch, names))
    return plain and not (_THOUSANDS.fullmatch(" ".join(names)) or could_be_cards(names))
