"""What keeps some cards from being one whole deck, with the place of each card at fault."""

from collections import Counter
from collections.abc import Sequence

from ..engine.cards import DECK, Typed, rank_name
from ..engine.errors import PyramidError, counted, listed
from ..engine.layout import SLOTS, place_name


def check_deck(typed: Sequence[Typed]) -> None:
    """Raise unless these cards are one whole deck."""
    faults = []
    if len(typed) != len(DECK):
        faults.append(f"A deal has 52 cards, 28 in the pyramid and 24 in the stock; this has {len(typed)}.")
    if len(typed) == SLOTS:
        faults.append("Add the stock, in the order it is drawn.")
    elif SLOTS < len(typed) < 2 * len(DECK):
        faults += _suit_faults(typed) if all(card.suit for card in typed) else _rank_faults(typed)
    if faults:
        raise PyramidError(" ".join(faults))


def _repeats(typed: Sequence[Typed]) -> list[str]:
    places = {card: [place_name(i) for i, t in enumerate(typed) if t.card == card] for card in DECK}
    return [
        f"{card} ({card.label}) is there {'twice' if len(at) == 2 else f'{len(at)} times'}: {'; '.join(at)}."
        for card, at in places.items()
        if len(at) > 1
    ]


def _suit_faults(typed: Sequence[Typed]) -> list[str]:
    present = {card.card for card in typed}
    missing = [f"{card} ({card.label})" for card in DECK if card not in present]
    return _repeats(typed) + ([f"Missing: {listed(missing)}."] if missing else [])


def _rank_faults(typed: Sequence[Typed]) -> list[str]:
    faults = _repeats(typed)
    counts = Counter(card.rank for card in typed)
    for rank in range(1, 14):
        if counts[rank] > 4:
            places = "; ".join(place_name(i) for i, card in enumerate(typed) if card.rank == rank)
            faults.append(f"There are {counts[rank]} {rank_name(rank)}s, not 4: {places}.")
        elif counts[rank] < 4:
            faults.append(f"Missing: {counted(4 - counts[rank], 'card')} of rank {rank_name(rank)}.")
    return faults
