"""The pair rule: two cards go together if their ranks total 13, and a King, which is 13, goes alone."""

from .cards import ALL_RANKS

#: What the ranks of the cards that one move removes must add up to.
TOTAL = 13
#: The rank that reaches the total by itself.
LONE_RANK = TOTAL
#: `PARTNER[rank]` is the rank that it pairs with. It is 0, for no card, both for a King and for rank 0.
PARTNER = (0, *[TOTAL - rank for rank in ALL_RANKS])
#: The ranks that need a partner: Ace to Queen.
PAIRED_RANKS = tuple(rank for rank in ALL_RANKS if rank != LONE_RANK)
#: The lower rank of each kind of pair: Ace to 6.
LOW_RANKS = tuple(rank for rank in PAIRED_RANKS if rank < PARTNER[rank])


def goes_alone(rank: int) -> bool:
    """Return whether a card of this rank is removed without a partner."""
    return rank == LONE_RANK


def is_pair(rank: int, other_rank: int) -> bool:
    """Return whether cards of these two ranks are removed together.

    >>> is_pair(6, 7), is_pair(6, 10), PARTNER[6]
    (True, False, 7)
    """
    return PARTNER[rank] == other_rank
