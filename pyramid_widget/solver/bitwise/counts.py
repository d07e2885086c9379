"""A count for each rank, all held in one number, so that one addition changes them all.

The main such count is the *shortage*: for each rank, its cards in the pyramid less their partners in the
talon. That many pairs must be made inside the pyramid. Pairing a pyramid card with a talon card leaves the
shortage as it was.
"""

from ...engine.pairs import LOW_RANKS, PAIRED_RANKS, PARTNER

#: The indexes of a table by rank. Rank 0 stands for no card.
RANK_INDEXES = range(len(PARTNER))
#: Each rank's count takes this many bits.
COUNT_BITS = 5
COUNT_MASK = (1 << COUNT_BITS) - 1
#: By rank, the counts that hold one card of it. Kings and empty slots are not counted.
ONE_OF = [1 << (COUNT_BITS * rank) if rank in PAIRED_RANKS else 0 for rank in RANK_INDEXES]
#: By rank, the bits of its count. `counts & BITS_OF[rank]` is a quick test that the count is not 0.
BITS_OF = [COUNT_MASK * one for one in ONE_OF]
#: By rank, the counts that hold one card of it and one of its partners' rank.
PAIR_OF = [ONE_OF[rank] + ONE_OF[PARTNER[rank]] for rank in RANK_INDEXES]
#: A count that may fall below zero is stored with this added. It is negative when this bit is clear.
BIAS = 1 << (COUNT_BITS - 1)
#: The bias for every rank. `counts & BIASES == BIASES` says that no count is negative.
BIASES = BIAS * sum(ONE_OF)
#: From this bit up, a shortage also holds the price of the talon cards that have been written off.
PRICE_SHIFT = COUNT_BITS * len(RANK_INDEXES)
PRICE_MASK = -1 << PRICE_SHIFT


def count_of(counts: int, rank: int) -> int:
    """Return one rank's count as it is stored, with any bias still in it."""
    return (counts >> COUNT_BITS * rank) & COUNT_MASK


def shortage_of(shortage: int, rank: int) -> int:
    """Return one rank's shortage. It is negative if the talon has partners to spare."""
    return ((shortage >> COUNT_BITS * rank) & COUNT_MASK) - BIAS


def pyramid_pairs_needed(shortage: int) -> int:
    """Return how many pairs must be made inside the pyramid, counted under each pair's lower rank."""
    needed = 0
    for rank in LOW_RANKS:
        pairs = max(shortage_of(shortage, rank), shortage_of(shortage, PARTNER[rank]))
        if pairs > 0:
            needed += pairs * ONE_OF[rank]
    return needed


def talon_pairs_needed(shortage: int) -> int:
    """Return how many pairs must be made inside the talon if every card is to go, under both their ranks."""
    return sum(max(0, -shortage_of(shortage, rank)) * ONE_OF[rank] for rank in PAIRED_RANKS)
