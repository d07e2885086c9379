"""The search for a cause of a loss that a person can check on the table."""

from collections.abc import Iterable
from itertools import combinations

from ..analysis.facts.causes import Cause, Deadlock
from ..analysis.obstacles import buried_partners, idle_pass, too_few_partners
from ..analysis.partners import Partners
from ..engine.pairs import LOW_RANKS, PARTNER
from ..engine.position import Position
from .bitwise.counts import ONE_OF
from .bitwise.masks import mask_of
from .bitwise.pairing import clearable_shapes
from .bitwise.shapes import NUMBER

#: A person can follow a deadlock of at most so many kinds of pair.
_MOST_KINDS = 3


def visible_cause(position: Position) -> Cause | None:
    """Return the plainest reason why the game is lost that a player can see, or None if none is found.

    None does not mean that the game can be won.
    """
    partners = Partners(position)
    return (
        too_few_partners(position, partners)
        or buried_partners(position, partners)
        or _deadlock(position, partners)
        or idle_pass(position)
    )


def _deadlock(position: Position, partners: Partners) -> Deadlock | None:
    """Return pairs that must be made inside the pyramid, and block each other however they are chosen."""
    cover = position.rules.cover
    if cover == "half":
        return None
    ranks = tuple(card.rank if card else 0 for card in position.pyramid)
    shape = mask_of(slot for slot, rank in enumerate(ranks) if rank)

    def shortage(rank: int) -> int:
        partners_outside = len(partners.of_rank[PARTNER[rank]]) - ranks.count(PARTNER[rank])
        return ranks.count(rank) - partners_outside

    pairs_needed = {low: max(shortage(low), shortage(PARTNER[low])) for low in LOW_RANKS}
    short_lows = [low for low in LOW_RANKS if pairs_needed[low] > 0]

    def cannot_all_be_made(lows: Iterable[int]) -> bool:
        counts = sum(pairs_needed[low] * ONE_OF[low] for low in lows)
        return not clearable_shapes(ranks, cover)[counts] & (1 << NUMBER[shape])

    if not cannot_all_be_made(short_lows):
        return None
    for kinds in range(1, _MOST_KINDS + 1):
        for lows in combinations(short_lows, kinds):
            if cannot_all_be_made(lows):
                involved = {*lows, *(PARTNER[low] for low in lows)}
                cards = tuple(card for card in position.pyramid if card and card.rank in involved)
                return Deadlock(tuple((low, pairs_needed[low]) for low in lows), cards)
    return None
