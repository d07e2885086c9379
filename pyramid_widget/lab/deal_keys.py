"""The deals of a run. A deal is held as its number where it has one, so that millions fit in memory."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import islice

from ..engine.deals import MAX_NUMBER, Deal
from ..engine.errors import PyramidError, quote, whole_number
from ..engine.layout import ROWS

#: A deal's number, or the Deal itself when a number does not name it in its run.
DealKey = int | Deal
#: How many deals to play, or which.
Deals = int | Iterable[Deal | int | str]

_MAX_LISTED = 5_000_000


def read_deals(deals: Deals, rows: int) -> Sequence[DealKey]:
    """Return the keys of the deals that a user asked for. All are checked before the first is played."""
    if isinstance(deals, Deal):
        deals = [deals]
    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        count = whole_number(deals, "deals, unless it is a list of deals,", 1, MAX_NUMBER)
        return range(1, count + 1)
    if isinstance(deals, range) and deals:
        for end in (deals[0], deals[-1]):
            key_of(end, rows)  # raises for a number that is no deal's
        return deals
    keys = [key_of(deal, rows) for deal in islice(deals, _MAX_LISTED + 1)]
    if not keys:
        raise PyramidError(
            f"There are no deals in {quote(deals)}. Give at least one, or a count: deals=1000."
        )
    if len(keys) > _MAX_LISTED:
        raise PyramidError(f"That is more than {_MAX_LISTED:,} deals. Give fewer, or a count or a range.")
    numbers = [key for key in keys if isinstance(key, int)]
    return array("q", numbers) if len(numbers) == len(keys) else keys


def key_of(deal: Deal | int | str, rows: int) -> DealKey:
    """Return a deal's key in a run whose numbered deals have so many rows."""
    if type(deal) is int and 1 <= deal <= MAX_NUMBER:
        return deal
    deal = Deal.of(deal, None if rows == ROWS else rows)
    return deal.number if deal.number and deal.rows == rows else deal


def deal_of(key: DealKey, rows: int) -> Deal:
    """Return the deal that a key stands for."""
    return key if isinstance(key, Deal) else Deal.numbered(key, rows)
