"""The check that cards can all come from one deck."""

from collections import defaultdict
from collections.abc import Sequence

from ...language import _
from ..cards import ALL_RANKS, DECK, SUITS, Card, Typed, english_rank_name, rank_name
from ..errors import PyramidError, counted, listed
from ..layout import SLOTS, place_name


def find_duplicates(cards: Sequence[Card | Typed | None]) -> dict[Typed, list[int]]:
    """Return each card that is there twice or more, then each rank that is there over four times.

    Each maps to its indexes in `cards`, where None is a gap. A rank is a `Typed` with no suit.

    >>> find_duplicates([Card("7S"), None, Card("7S")])
    {Typed(rank=7, suit='S'): [0, 2]}
    >>> find_duplicates([Typed(7, "")] * 5)
    {Typed(rank=7, suit=''): [0, 1, 2, 3, 4]}
    """
    different = {(card.rank, card.suit) for card in cards if card is not None and card.suit}
    if len(different) == len(cards):  # the usual case, and quick to see
        return {}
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


def check_whole_deck(cards: Sequence[Card | Typed]) -> None:
    """Raise unless a deal's cards are one whole deck. The error gives the place of each card at fault."""
    faults = []
    count = len(cards)
    if count != len(DECK):
        faults.append(f"A deal has 52 cards, 28 in the pyramid and 24 in the stock; this has {count}.")
    if count == SLOTS:
        faults.append("Add the stock, in the order it is drawn. If it is unknown, see Game.follow.")
    elif SLOTS < count < 2 * len(DECK):  # near enough to a deal for single cards to be the cause
        faults += _duplicates_in_a_deal(cards)
        faults += _missing_from_a_deal(cards)
    if faults:
        raise PyramidError(" ".join(faults))


def _duplicates_in_a_deal(cards: Sequence[Card | Typed]) -> list[str]:
    """Return a sentence for each card that a deal has twice, and each rank that it has too often."""
    all_have_suits = all(card.suit for card in cards)
    faults = []
    for duplicate, indexes in find_duplicates(cards).items():
        places = "; ".join(place_name(index) for index in indexes)
        if duplicate.suit:
            times = "twice" if len(indexes) == 2 else f"{len(indexes)} times"
            faults.append(f"{duplicate.card} ({duplicate.label}) is there {times}: {places}.")
        elif not all_have_suits:
            faults.append(f"There are {len(indexes)} {english_rank_name(duplicate.rank)}s, not 4: {places}.")
    return faults


def _missing_from_a_deal(cards: Sequence[Card | Typed]) -> list[str]:
    """Return sentences that name the cards which a deal lacks or, if it has bare ranks, the ranks."""
    if all(card.suit for card in cards):
        present = {(card.rank, card.suit) for card in cards}
        missing = [f"{card} ({card.label})" for card in DECK if (card.rank, card.suit) not in present]
        return [f"Missing: {listed(missing)}."] if missing else []
    ranks = [card.rank for card in cards]
    faults = []
    for rank in ALL_RANKS:
        lacking = len(SUITS) - ranks.count(rank)
        if lacking > 0:
            faults.append(f"Missing: {counted(lacking, 'card')} of rank {english_rank_name(rank)}.")
    return faults
