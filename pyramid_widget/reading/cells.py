"""What one cell of a table of deals holds: a deal's name, some other number, an error, or cards."""

import re
from decimal import Decimal

from ..engine.cards import join_suits
from ..engine.deals import DEAL_NAME
from ..engine.errors import quote
from ..engine.notation.deal_words import read_words
from ..engine.notation.deals import MAX_LETTERS

DATE = re.compile(r"[0-9]{1,4}([./-])[0-9]{1,2}\1[0-9]{1,4}")
#: A whole number in groups of three digits. A point is no such separator here: 1.000 may be 1.
THOUSANDS = re.compile(r"#?[1-9][0-9]{0,2}([,' \xa0\u202f])[0-9]{3}(\1[0-9]{3})*")
#: A spreadsheet's error, in any language, is one word in capitals or signs after a "#": #N/A, #WERT!, ###.
SPREADSHEET_ERROR = r"\#(?![^\s,;|]*(?-i:[a-z]{2}))[^\s,;|]+"
#: Any number, with a point or a comma in either use.
_NUMBER = re.compile(
    r"""
    [-+\#]? (?: [0-9]{1,25} | [0-9]{1,3}(?:[.,][0-9]{3}){1,8} )
    (?:[.,][0-9]{1,20})? (?P<exponent>[Ee][-+]?[0-9]{1,3})?
    """,
    re.VERBOSE,
)
#: The forms of a number that may well be whole: 1207,0 and 1.207E+3.
_FLOAT = re.compile(r"[0-9]+,00?|[0-9]([.,][0-9]+)?[Ee][+]?[01]?[0-9]")
#: What follows the number in "3: gentle", "3 - gentle" or "3 (gentle)".
_NOTE_AFTER_A_NUMBER = re.compile(r"(?<=[0-9])(?::| +[-–—(]) *[^\W\d]\D*$")
_LONGEST_NAME_WITH_NOTE = 200


def deal_name(cell: str) -> str | None:
    """Return the name or number of the deal that a cell stands for, as `Deal.of` reads it; or None."""
    if DEAL_NAME.fullmatch(cell):
        return cell
    cell = _NOTE_AFTER_A_NUMBER.sub("", join_suits(cell[:_LONGEST_NAME_WITH_NOTE]))
    if DEAL_NAME.fullmatch(cell):
        return cell
    if THOUSANDS.fullmatch(cell):
        return re.sub(r"\D", "", cell)
    if _FLOAT.fullmatch(cell):
        number = Decimal(cell.replace(",", "."))
        has_every_digit = len(number.as_tuple().digits) > number.adjusted()
        if has_every_digit and number == number.to_integral_value():
            return str(int(number))
    return None


def is_number(cell: str) -> bool:
    """Return whether a cell is one number, whole or not."""
    return _NUMBER.fullmatch(cell) is not None


def is_spreadsheet_error(cell: str) -> bool:
    """Return whether a cell is what a spreadsheet shows in place of a value that it cannot give."""
    return re.fullmatch(SPREADSHEET_ERROR, cell) is not None and not is_number(cell)


def why_no_deal(cell: str) -> str | None:
    """Return the error for a cell that names no deal, if it is a number or a spreadsheet's error."""
    if is_spreadsheet_error(cell):
        return f"{quote(cell)} is no deal, but looks like a spreadsheet's error. Put the deal's number there."
    number = _NUMBER.fullmatch(cell)
    if number is None:
        return None
    if number["exponent"]:
        return (
            f"{quote(cell)} is a number whose last digits are not written. "
            "Format the column as text, and enter the deal's number again."
        )
    return f"{quote(cell)} is not a deal's number. Write it in digits alone, with no sign, point or comma."


def count_cards(text: str) -> int:
    """Return how many cards a cell or a line has, or seems meant to have."""
    return len(read_words(text[:MAX_LETTERS]).cards)
