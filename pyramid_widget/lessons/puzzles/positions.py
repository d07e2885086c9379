"""The position of each numbered puzzle: its theme, its size, and the search for one that fits.

People keep puzzle numbers, so nothing here ever changes. That is why the themes do not call the tips, whose
scoring may be tuned, and why all chance comes from `Random.random`, whose sequence Python promises to keep.
"""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from ...analysis.partners import Partners
from ...analysis.view import View
from ...engine.cards import DECK, Card
from ...engine.layout import ABOVE, COVERS, ROW, SLOTS, STOCK_SIZE, size_of
from ...engine.moves import DRAW, Move
from ...engine.pairs import LONE_RANK, LOW_RANKS, PARTNER, goes_alone
from ...engine.position import Position
from ...engine.shuffles import pick
from ...solver import solve

_T = TypeVar("_T")
#: Given a position, its winning move and a losing one: whether the theme is what tells them apart.
Fits = Callable[[Position, Move, Move], bool]


class Theme(NamedTuple):
    """What a puzzle about one tip must be like."""

    fits: Fits
    #: The chance that a removal in the making of a puzzle is a King's.
    kings: float = 0.08
    #: The most legal moves that can be asked for: with more, such positions are too rare to find quickly.
    choices: int = 3


def _fits_kings(position: Position, good: Move, bad: Move) -> bool:
    """Return whether it wins to take a King, and loses to draw."""
    return good.kind == "king" and bad is DRAW


def _fits_pyramid_king(position: Position, good: Move, bad: Move) -> bool:
    """Return whether it wins to take a King that uncovers a card, and loses to draw."""
    return _fits_kings(position, good, bad) and _count_uncovered(position, good) > 0


def _fits_bottom_row(position: Position, good: Move, bad: Move) -> bool:
    """Return whether two pairs share a card, and the one that wins takes the card in the lower row."""
    slots = _rival_slots(position, good, bad)
    return slots is not None and ROW[slots.good] > ROW[slots.bad]


def _fits_reveal(position: Position, good: Move, bad: Move) -> bool:
    """Return whether two pairs share a card, and the one that wins uncovers more cards."""
    if _rival_slots(position, good, bad) is None:
        return False
    return _count_uncovered(position, good) > _count_uncovered(position, bad)


def _fits_blockers(position: Position, good: Move, bad: Move) -> bool:
    """Return whether two pairs share a card, and the one that wins takes the card that blocks more."""
    slots = _rival_slots(position, good, bad)
    return slots is not None and _count_blocked(position, slots.good) > _count_blocked(position, slots.bad)


def _fits_look_first(position: Position, good: Move, bad: Move) -> bool:
    """Return whether it wins to take a pair, and loses to draw onto the waste's top card."""
    return good.kind == "pair" and bad is DRAW and bool(position.waste)


def _fits_stock(position: Position, good: Move, bad: Move) -> bool:
    """Return whether it loses to pair the waste's top card, and wins to draw or to use its partner."""
    top = position.waste_top
    if bad.kind != "pair" or top not in bad.cards:
        return False
    return good is DRAW or (top not in good.cards and not set(good.cards).isdisjoint(bad.cards))


def _fits_scarce(position: Position, good: Move, bad: Move) -> bool:
    """Return whether the losing move is a pair that leaves a pyramid card with no partner."""
    return bad.kind == "pair" and _has_card_without_partner(position.after(bad))


def _fits_impossible(position: Position, good: Move, bad: Move) -> bool:
    """Return whether, after the losing move, a needed card lies in the waste under one that can never go."""
    after = position.after(bad)
    removable_ranks = {LONE_RANK, *(PARTNER[card.rank] for card in after.pyramid if card)}
    stuck = [index for index, card in enumerate(after.waste) if card.rank not in removable_ranks]
    if not stuck or _has_card_without_partner(after):
        return False
    return _has_card_without_partner(after, out_of_reach=after.waste[: stuck[-1]])


class _RivalSlots(NamedTuple):
    good: int
    bad: int


def _rival_slots(position: Position, good: Move, bad: Move) -> _RivalSlots | None:
    """Return the slots of the other two cards, if two pairs share a card and those are in the pyramid."""
    if not good.kind == bad.kind == "pair" or set(good.cards).isdisjoint(bad.cards):
        return None
    (good_card,) = set(good.cards) - set(bad.cards)
    (bad_card,) = set(bad.cards) - set(good.cards)
    if good_card not in position.pyramid or bad_card not in position.pyramid:
        return None
    return _RivalSlots(position.pyramid.index(good_card), position.pyramid.index(bad_card))


def _count_uncovered(position: Position, move: Move) -> int:
    return len(View(position).uncovers(move))


def _count_blocked(position: Position, slot: int) -> int:
    return sum(1 for above in ABOVE[slot] if position.pyramid[above])


def _has_card_without_partner(position: Position, out_of_reach: Sequence[Card] = ()) -> bool:
    partners = Partners(position)
    cards = (card for card in position.pyramid if card and not goes_alone(card.rank))
    return any(set(partners.of(card)).issubset(out_of_reach) for card in cards)


THEMES = {
    "kings": Theme(_fits_kings, kings=0.2, choices=2),
    "pyramid-king": Theme(_fits_pyramid_king, kings=0.2, choices=2),
    "bottom-row": Theme(_fits_bottom_row),
    "reveal": Theme(_fits_reveal),
    "blockers": Theme(_fits_blockers),
    "look-first": Theme(_fits_look_first),
    "stock": Theme(_fits_stock),
    "scarce": Theme(_fits_scarce),
    "impossible": Theme(_fits_impossible, choices=2),
}


class _Size(NamedTuple):
    """How large a puzzle of one difficulty is."""

    rows: int
    #: How many cards the pyramid has.
    fewest: int
    most: int
    #: How many of the six kinds of pair it uses: fewer kinds mean more choices.
    kinds: int
    #: The fewest legal moves to choose from.
    choices: int
    #: The most cards in the stock that are there only to get in the way.
    spares: int


SIZES = {
    "easy": _Size(rows=4, fewest=4, most=7, kinds=2, choices=2, spares=1),
    "medium": _Size(rows=5, fewest=8, most=12, kinds=3, choices=2, spares=2),
    "hard": _Size(rows=6, fewest=13, most=18, kinds=3, choices=3, spares=3),
}


def invented_position(number: int, theme: str, difficulty: str) -> tuple[Position, Move]:
    """Return a puzzle's position, and the one move that wins it."""
    seed = (number * 64 + list(THEMES).index(theme)) * 8 + list(SIZES).index(difficulty)
    return _search(Random(seed), THEMES[theme], SIZES[difficulty])


def shuffled(chance: Random, items: Iterable[_T]) -> list[_T]:
    return sorted(items, key=lambda _: chance.random())


def cards_of_rank(rank: int) -> list[Card]:
    return [card for card in DECK if card.rank == rank]


def _search(chance: Random, theme: Theme, size: _Size) -> tuple[Position, Move]:
    """Return a position that fits the theme and has only one winning move, and that move.

    It makes up won games, and tries each position along them, until it finds one.
    """
    fewest_choices = min(size.choices, theme.choices)
    while True:
        position, line = _invent_win(chance, theme, size)
        for good in line:
            if position.cards_left < size.fewest:
                break
            others = [move for move in position.legal_moves if move != good]
            if (
                len(position.legal_moves) >= fewest_choices
                and any(theme.fits(position, good, bad) for bad in others)
                and not any(solve(position.after(bad)) for bad in others)
            ):
                return _in_last_pass(position.pyramid, position.stock, position.waste), good
            position = position.after(good)


def _invent_win(chance: Random, theme: Theme, size: _Size) -> tuple[Position, list[Move]]:
    """Return a position and a line that wins it. Each card is chosen when the line removes it.

    A place is a slot of the pyramid or, from SLOTS up, a card of the stock.
    """
    filled = set(range(size_of(size.rows)))
    while len(filled) > size.most:  # partly cleared, as in a real game
        filled.remove(_free_slots(chance, filled)[0])
    deck = _Deck(chance, size.kinds)
    card_at: dict[int, Card] = {}
    waste: list[int] = []
    spares: list[int] = []
    places: list[int] = []
    line: list[Move] = []
    drawn = 0
    while filled:
        free = _free_slots(chance, filled)
        roll = chance.random()
        if chance.random() < 0.7:  # a card just uncovered goes first, so that the order of moves matters
            free.sort(key=lambda slot: not any(cover in places for cover in COVERS[slot]))
        if roll < theme.kings and deck.has(LONE_RANK):
            places = [waste.pop() if waste and chance.random() < 0.3 else free[0]]
        elif roll > 0.65 and len(free) > 1:
            places = free[:2]
        elif waste and (chance.random() < 0.7 or len(waste) > 3):
            places = [free[0], waste.pop()]
        else:
            # A spare is never used. It shuts in whatever a careless draw leaves under it.
            if not waste and len(spares) < size.spares and chance.random() < 0.5:
                spares.append(SLOTS + drawn)
            else:
                waste.append(SLOTS + drawn)
            drawn += 1
            line.append(DRAW)
            continue
        removed = deck.take_pair() if len(places) == 2 else [deck.take(LONE_RANK)]
        card_at.update(zip(places, removed, strict=True))
        filled.difference_update(places)
        line.append(Move.of(*removed))
    if drawn > STOCK_SIZE:
        return _invent_win(chance, theme, size)
    for place in spares + waste:
        card_at[place] = deck.take_spare()
    pyramid = [card_at.get(slot) for slot in range(SLOTS)]
    stock = [card_at[place] for place in range(SLOTS, SLOTS + drawn)]
    return _in_last_pass(pyramid, stock, ()), line


def _free_slots(chance: Random, filled: set[int]) -> list[int]:
    """Return the uncovered slots in a random order."""
    return shuffled(chance, [slot for slot in sorted(filled) if filled.isdisjoint(COVERS[slot])])


def _in_last_pass(pyramid: Sequence[Card | None], stock: Sequence[Card], waste: Sequence[Card]) -> Position:
    return Position(pyramid, stock, waste, "medium", pass_number=3)


class _Deck:
    """Hands out cards, mostly from a few kinds of pair, so that they compete for partners."""

    def __init__(self, chance: Random, kinds: int) -> None:
        self._chance, self._kinds = chance, kinds
        self._low_ranks = shuffled(chance, LOW_RANKS)
        self._left: dict[int, list[Card]] = {}
        for card in DECK:
            self._left.setdefault(card.rank, []).append(card)

    def has(self, rank: int) -> bool:
        return bool(self._left[rank])

    def take(self, rank: int) -> Card:
        card = pick(self._chance.random, self._left[rank])
        self._left[rank].remove(card)
        return card

    def take_pair(self) -> list[Card]:
        usable = [low for low in self._low_ranks if self.has(low)]
        low = pick(self._chance.random, usable[: self._kinds])
        return shuffled(self._chance, [self.take(low), self.take(PARTNER[low])])

    def take_spare(self) -> Card:
        """Return a card from the kinds of pair that `take_pair` comes to last."""
        ranks = [rank for low in self._low_ranks for rank in (low, PARTNER[low]) if self.has(rank)]
        return self.take(pick(self._chance.random, ranks[-4:]))
