"""A whole deal as people type it: any separators, with or without suits, titles and labels."""

import re
from collections import Counter
from collections.abc import Sequence

from ..cards import DECK, Card, Typed, rank_name, read_word, split_words
from ..errors import PyramidError, counted, listed, quote
from ..layout import COLUMN, ROW, ROWS, SLOTS
from .card_text import give_suits
from .files import MAX_BYTES

_LABEL = re.compile(r"(pyramid|stock|talon|row ?[1-7])\b", re.IGNORECASE)
#: A list's numbering ("3. 7S"), dots and dashes, and what Python prints round a card.
_TRIMMINGS = re.compile(r"^\s*[0-9]{1,2}[.)]\s+(?=[^\s.]+(\s|$))|[.-]|Card\(")
_ROW_SIZES = list(range(1, ROWS + 1))


def read_deal(text: str) -> list[Card]:
    """The 52 cards of a typed deal, the pyramid from its apex and then the stock."""
    if not isinstance(text, str):
        raise PyramidError(f"A typed deal is text, not {quote(text)}. Give its 52 cards: 'QS 9H 7S ...'.")
    if len(text) > MAX_BYTES:
        raise PyramidError("That text is over 1 MB, far too long for a deal. Give just its 52 cards.")
    typed = [card for line in _in_order(_card_lines(text)) for card in line]
    if text.strip() and not typed:
        raise PyramidError(
            f"{quote(text)} is not a deal. Give its number or its 52 cards. "
            "A rule set goes in rules=, and a saved game opens with Game.load(path)."
        )
    check_deck(typed)
    return [card for card in give_suits(typed) if card]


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


def _place(index: int) -> str:
    if index < SLOTS:
        return f"row {ROW[index] + 1}, card {COLUMN[index] + 1}"
    return f"stock card {index - SLOTS + 1}"


def _repeats(typed: Sequence[Typed]) -> list[str]:
    places = {card: [_place(i) for i, t in enumerate(typed) if t.card == card] for card in DECK}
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
            places = "; ".join(_place(i) for i, card in enumerate(typed) if card.rank == rank)
            faults.append(f"There are {counts[rank]} {rank_name(rank)}s, not 4: {places}.")
        elif counts[rank] < 4:
            faults.append(f"Missing: {counted(4 - counts[rank], 'card')} of rank {rank_name(rank)}.")
    return faults


def _card_lines(text: str) -> list[list[Typed]]:
    """The cards of each line that has some; the lines labelled as the stock come last."""
    pyramid: list[list[Typed]] = []
    stock: list[list[Typed]] = []
    section, count = pyramid, 0
    for number, whole in enumerate(text.splitlines(), 1):
        for part in re.split(r"(?i)(?=\b(?:stock|talon|pyramid) ?:)|/", whole.partition("#")[0]):
            label, _, line = part.strip("\ufeff \t\"'").rpartition(":")
            if found := _LABEL.match(line):
                label, line = found[0], line[found.end() :]
            if found := _LABEL.match(label):
                section = stock if found[0].lower() in ("stock", "talon") else pyramid
            if cards := _read_line(line, number, count):
                section.append(cards)
                count += len(cards)
    return pyramid + stock


def _read_line(line: str, number: int, before: int) -> list[Typed]:
    words = split_words(_TRIMMINGS.sub(" ", line))
    runs = [read_word(word) for word in words]
    strangers = [word for word, run in zip(words, runs, strict=True) if run is None]
    if 2 * len(strangers) >= len(words) and any(len(word) > 2 and word[:3].isalpha() for word in strangers):
        return []  # a title or a remark
    cards: list[Typed] = []
    for word, run in zip(words, runs, strict=True):
        if run is None:
            raise PyramidError(
                f"{quote(word)} is not a card (line {number}; card {before + len(cards) + 1} of the deal). "
                "Write cards like 7S, 10♥ or Q."
            )
        cards += run
    return cards


def _in_order(lines: list[list[Typed]]) -> list[list[Typed]]:
    """Seven lines that grow or shrink by a card are the pyramid, wherever they stand."""
    sizes = [len(line) for line in lines]
    for start in range(len(lines) - ROWS + 1):
        if sizes[start : start + ROWS] in (_ROW_SIZES, _ROW_SIZES[::-1]):
            return sorted(lines[start : start + ROWS], key=len) + lines[:start] + lines[start + ROWS :]
    return lines
