"""The check that cards can all come from one deck."""

from collections import defaultdict
from collections.abc import Sequence

from ..language import _
from .cards import SUITS, Card, Typed, rank_name
from .errors import PyramidError


def find_duplicates(cards: Sequence[Card | Typed | None]) -> dict[Typed, list[int]]:
    """Return what there is more of than a deck has, with its indexes in `cards`. None is a gap.

    First come the cards that are there twice. Then come the ranks, with no suit, that have over four cards.

    >>> find_duplicates([Card("7S"), None, Card("7S")])
    {Typed(rank=7, suit='S'): [0, 2]}
    >>> find_duplicates([Typed(7, "")] * 5)
    {Typed(rank=7, suit=''): [0, 1, 2, 3, 4]}
    """
    by_card = defaultdict(list)
    by_rank = defaultdict(list)
    for index, card in enumerate(cards):
        if card is not None:
            by_rank[card.rank].append(index)
            if card.suit:
                by_card[card.rank, card.suit].append(index)
    duplicates = {Typed(*card): indexes for card, indexes in by_card.items() if len(indexes) > 1}
    for rank, indexes in by_rank.items():
        if len(indexes) > len(SUITS):
            duplicates[Typed(rank, "")] = indexes
    return duplicates


def check_no_duplicates(cards: Sequence[Card | Typed | None]) -> None:
    """Raise if a card is there twice, or if a rank has more than four cards."""
    faults = []
    for duplicate, indexes in find_duplicates(cards).items():
        if duplicate.suit:
            faults.append(_("{card} is there twice.", card=duplicate.label))
        else:
            rank = rank_name(duplicate.rank)
            faults.append(_("There are {count} {rank}s, but a deck has four.", count=len(indexes), rank=rank))
    if faults:
        raise PyramidError(" ".join(faults))
