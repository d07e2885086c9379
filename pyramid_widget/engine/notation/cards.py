"""Several cards as people type them, in a line or in a pyramid's rows."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from ..cards import DECK, Card, Typed, rank_name, read_word, split_words
from ..duplicates import check_no_duplicates
from ..errors import PyramidError, counted, listed, quote
from ..layout import ROWS, SLOTS, place_name

_GAP = re.compile(r"[-._·–—]+")


def read_places(text: str | Iterable[str], where: str) -> list[Typed | None]:
    """The cards in a text or a list, with None for each gap (a dot or a dash)."""
    places: list[Typed | None] = []
    for word in split_words(" ".join(texts(text, where))):
        cards = [None] if _GAP.fullmatch(word) else read_word(word)
        if cards is None:
            raise PyramidError(f"{quote(word)} in {where} is not a card. Write cards like 7S, 10♥ or Q.")
        places += cards
    return places


def read_rows(pyramid: str | Iterable[str]) -> list[Typed | None]:
    """A pyramid's slots from the apex: rows that end with a new line or a slash, or all 28."""
    text = "\n".join(texts(pyramid, "the pyramid"))
    lines = [line for line in re.split(r"[\n/]", text) if line.strip()]
    if len(lines) == 1 and len(whole := read_places(lines, "the pyramid")) == SLOTS:
        return whole
    if len(lines) > ROWS:
        raise PyramidError(f"A pyramid has at most {ROWS} rows, not {len(lines)}.")
    slots: list[Typed | None] = []
    for number, line in enumerate(lines, 1):
        row = read_places(line, f"row {number} of the pyramid")
        if len(row) != number:
            raise PyramidError(
                f"Row {number} of the pyramid needs {counted(number, 'place')}, not {len(row)}. "
                'Start at the apex, end each row with "/" and write "." for a gap: "K / 6 7 / . 3 10".'
            )
        slots += row
    return slots


def give_suits(places: Sequence[Typed | None]) -> list[Card | None]:
    """Real cards, with a suit that is still unused for each bare rank."""
    if any(typed and not typed.suit for typed in places):
        check_no_duplicates(places)  # so that a suit is left for each
    taken = {typed.card for typed in places if typed}
    cards: list[Card | None] = []
    for typed in places:
        card = typed.card if typed else None
        if typed and not card:
            # Starting each rank on another suit mixes the colours, as a real deal does.
            suits = DECK[4 * typed.rank - 4 : 4 * typed.rank] * 2
            card = next(c for c in suits[typed.rank % 4 :] if c not in taken)
            taken.add(card)
        cards.append(card)
    return cards


def check_deck(typed: Sequence[Typed]) -> None:
    """Raise unless these cards are one whole deck, with the place of each card at fault."""

    def places(wanted: Typed) -> list[str]:
        return [place_name(at) for at, card in enumerate(typed) if wanted in (card, (card.rank, ""))]

    faults = []
    if len(typed) != len(DECK):
        faults.append(f"A deal has 52 cards, 28 in the pyramid and 24 in the stock; this has {len(typed)}.")
    if len(typed) == SLOTS:
        faults.append("Add the stock, in the order it is drawn. If it is unknown, see Game.follow.")
    elif SLOTS < len(typed) < 2 * len(DECK):
        found = Counter(card.card for card in typed)
        for card in (card for card in DECK if found[card] > 1):
            times = "twice" if found[card] == 2 else f"{found[card]} times"
            faults.append(
                f"{card} ({card.label}) is there {times}: {'; '.join(places(Typed(card.rank, card.suit)))}."
            )
        if not found[None] and (missing := [f"{card} ({card.label})" for card in DECK if not found[card]]):
            faults.append(f"Missing: {listed(missing)}.")
        for rank in range(1, 14) if found[None] else ():
            if len(at := places(Typed(rank, ""))) > 4:
                faults.append(f"There are {len(at)} {rank_name(rank)}s, not 4: {'; '.join(at)}.")
            elif len(at) < 4:
                faults.append(f"Missing: {counted(4 - len(at), 'card')} of rank {rank_name(rank)}.")
    if faults:
        raise PyramidError(" ".join(faults))


def texts(text: object, where: str) -> list[str]:
    items = list(text) if isinstance(text, Iterable) and not isinstance(text, str) else [text]
    found = [item for item in items if isinstance(item, str)]
    if len(found) < len(items):
        raise PyramidError(f'Give {where} as text, such as "7S 10H Q", not {quote(text)}.')
    return found


def split_moves(line: str) -> list[str]:
    """The moves of a typed line, which spaces or commas part: "K, draw 3 + 10"."""
    return re.sub(" ?[+] ?", "+", " ".join(line.replace(",", " ").split())).split()
