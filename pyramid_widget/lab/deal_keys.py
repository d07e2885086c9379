"""The deals of a run. A deal is held as its number where it has one, so that millions fit in memory."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import islice

from ..engine.deals import MAX_NUMBER, Deal
from ..engine.errors import PyramidError, listed, quote, whole_number
from ..engine.game import Game, HasPosition
from ..engine.layout import ROWS
from ..engine.position import Position
from ..engine.rules import Rules

#: A deal's number, the Deal itself when a number does not name it in its run, or a position to play from.
DealKey = int | Deal | Position
#: Where a game starts, as a user gives it. A puzzle or a Game stands for its position.
Start = Deal | int | str | Position | HasPosition
#: How many deals to play, or which.
Deals = int | Deal | Position | HasPosition | Iterable[Start]

_MAX_LISTED = 5_000_000


def is_count(deals: Deals) -> bool:
    """Return whether a user said how many deals to play, and not which."""
    return isinstance(deals, str | bytes) or not isinstance(deals, Iterable | Deal | Position | HasPosition)


def read_deals(deals: Deals, rules: Rules | str | None, rows: int) -> tuple[Sequence[DealKey], Rules]:
    """Return the keys of the deals that a user asked for, and the rules. All are checked before any play."""
    rules = None if rules is None else Rules.of(rules)
    if is_count(deals):
        count = whole_number(deals, "deals, unless it is a list of deals,", 1, MAX_NUMBER)
        deals = range(1, count + 1)
    if isinstance(deals, range) and deals:
        for end in (deals[0], deals[-1]):
            key_of(end, rules, rows)  # raises for a number that is no deal's
        return deals, rules or Rules.of("medium")
    starts = deals if isinstance(deals, Iterable) and not isinstance(deals, Deal) else [deals]
    keys = [key_of(start, rules, rows) for start in islice(starts, _MAX_LISTED + 1)]
    if not keys:
        raise PyramidError(
            f"There are no deals in {quote(deals)}. Give at least one, or a count: deals=1000."
        )
    if len(keys) > _MAX_LISTED:
        raise PyramidError(f"That is more than {_MAX_LISTED:,} deals. Give fewer, or a count or a range.")
    numbers = [key for key in keys if isinstance(key, int)]
    return array("q", numbers) if len(numbers) == len(keys) else keys, rules or _shared_rules(keys)


def key_of(start: Start, rules: Rules | None, rows: int) -> DealKey:
    """Return the key of a deal or a position, in a run whose numbered deals have so many rows."""
    if type(start) is int and 1 <= start <= MAX_NUMBER:
        return start
    if isinstance(start, HasPosition):
        start = start.position
    if isinstance(start, Position):
        if start.unknown:
            raise PyramidError("A followed game cannot be played out until its whole stock has been seen.")
        return start if rules in (None, start.rules) else start.under(rules)
    deal = Deal.of(start, None if rows == ROWS else rows, rules=rules or "medium")
    return deal.number if deal.number and deal.rows == rows else deal


def start_of(key: DealKey, rules: Rules, rows: int) -> Position:
    """Return the first position of the game that a key stands for."""
    if isinstance(key, Position):
        return key
    return Position.start(key if isinstance(key, Deal) else Deal.numbered(key, rows), rules)


def game_from(key: DealKey, rules: Rules, rows: int) -> Game:
    """Return the game that a key stands for, before its first move."""
    if isinstance(key, Position):
        return Game(key)
    return Game(key if isinstance(key, Deal) else Deal.numbered(key, rows), rules)


def exported(key: DealKey, number: int) -> int | str:
    """Return what a table calls a key that comes at this place in its run, from 1."""
    if isinstance(key, Position):
        return f"position {number}"
    return key if isinstance(key, int) else key.text


def _shared_rules(keys: Sequence[DealKey]) -> Rules:
    """Return the rules of all the positions. A deal's are "medium"."""
    medium = Rules.of("medium")
    found = {key.rules if isinstance(key, Position) else medium for key in keys}
    if len(found) > 1:
        names = listed(sorted(rules.name for rules in found))
        raise PyramidError(f"A run has one set of rules, but these games have {names}. Choose with rules=.")
    return found.pop()
