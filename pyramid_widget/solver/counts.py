"""A count for each rank, packed into one number so that one addition changes them all.

The search's main count is the *shortage*: for each rank, its cards in the pyramid less their partners in the
talon (the stock and the waste). That many pairs must be made inside the pyramid. Pairing a pyramid card with
a talon card leaves the shortage as it was.
"""

from ..engine.cards import KING

WIDTH = 5
FIELD = (1 << WIDTH) - 1
#: One card of each rank. Kings and empty slots count for nothing.
ONE = [1 << WIDTH * rank if 0 < rank < KING else 0 for rank in range(KING + 1)]
#: Added to counts that may fall below zero. A count is then negative when its bit of ZERO is clear.
BIAS = 1 << WIDTH - 1
ZERO = BIAS * sum(ONE)
#: From this bit up, a shortage also holds the price of the talon cards that have been written off.
LOST = WIDTH * KING
#: The lower rank of each pair of ranks that total 13.
LOW_RANKS = range(1, 7)


def count(packed: int, rank: int) -> int:
    return packed >> WIDTH * rank & FIELD


def pairs_needed(shortage: int) -> int:
    """How many pairs the pyramid must supply, counted under each pair's lower rank."""
    needed = 0
    for rank in LOW_RANKS:
        most = max(shortage >> WIDTH * rank & FIELD, shortage >> WIDTH * (KING - rank) & FIELD)
        if most > BIAS:
            needed += (most - BIAS) * ONE[rank]
    return needed


def talon_pairs_needed(shortage: int) -> int:
    """How many pairs the talon must supply if every card is to go, counted under both ranks."""
    return sum(max(0, BIAS - count(shortage, rank)) * ONE[rank] for rank in range(1, KING))
