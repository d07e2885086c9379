"""The position of each numbered puzzle: its theme, its size, and the search for one that fits.

People keep puzzle numbers, so nothing here ever changes. That is why the themes do not call the tips, whose
scoring may be tuned, and why all chance comes from `Random.random`, whose sequence Python promises to keep.
"""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from ..analysis.partners import Partners
from ..analysis.view import View
from ..engine.cards import DECK, KING, Card
from ..engine.layout import ABOVE, COVERS, ROW, SLOTS, STOCK_SIZE
from ..engine.moves import DRAW, Move
from ..engine.position import Position
from ..solver import solve

_T = TypeVar("_T")
#: Given a position, its winning move and a losing one: whether the theme is what tells them apart.
Fits = Callable[[Position, Move, Move], bool]


class Theme(NamedTuple):
    fits: Fits
    #: The chance that a removal in the making of a puzzle is a King's.
    kings: float = 0.08
    #: The most legal moves that can be asked for: with more, such positions are too rare to find quickly.
    choices: int = 3


def _kings(position: Position, good: Move, bad: Move) -> bool:
    return good.kind == "king" and bad is DRAW


def _pyramid_king(position: Position, good: Move, bad: Move) -> bool:
    return _kings(position, good, bad) and _uncovered(position, good) > 0


def _bottom_row(position: Position, good: Move, bad: Move) -> bool:
    slots = _rivals(position, good, bad)
    return bool(slots and ROW[slots[0]] > ROW[slots[1]])


def _reveal(position: Position, good: Move, bad: Move) -> bool:
    return bool(_rivals(position, good, bad)) and _uncovered(position, good) > _uncovered(position, bad)


def _blockers(position: Position, good: Move, bad: Move) -> bool:
    blocked = [sum(1 for s in ABOVE[slot] if position.pyramid[s]) for slot in _rivals(position, good, bad)]
    return bool(blocked) and blocked[0] > blocked[1]


def _look_first(position: Position, good: Move, bad: Move) -> bool:
    return good.kind == "pair" and bad is DRAW and bool(position.waste)


def _stock(position: Position, good: Move, bad: Move) -> bool:
    """The waste's card is bait: the answer draws, or finds its partner another card."""
    top = position.waste_top
    if bad.kind != "pair" or top not in bad.cards:
        return False
    return good is DRAW or (top not in good.cards and not set(good.cards).isdisjoint(bad.cards))


def _scarce(position: Position, good: Move, bad: Move) -> bool:
    return bad.kind == "pair" and _strands_a_card(position.after(bad))


def _impossible(position: Position, good: Move, bad: Move) -> bool:
    """The losing move shuts a needed card in the waste, under one that has no partner."""
    after = position.after(bad)
    ranks = {KING, *(KING - card.rank for card in after.pyramid if card)}
    walls = [at for at, card in enumerate(after.waste) if card.rank not in ranks]
    return bool(walls) and not _strands_a_card(after) and _strands_a_card(after, after.waste[: walls[-1]])


def _rivals(position: Position, good: Move, bad: Move) -> list[int]:
    """The slots of the two cards between which two pairs choose, when they share their other card."""
    mine, other = set(good.cards) - set(bad.cards), set(bad.cards) - set(good.cards)
    if good.kind == bad.kind == "pair" and len(mine) == 1 and mine | other <= set(position.pyramid):
        return [position.pyramid.index(card) for card in (*mine, *other)]
    return []


def _uncovered(position: Position, move: Move) -> int:
    return len(View(position).uncovers(move))


def _strands_a_card(position: Position, dead: Sequence[Card] = ()) -> bool:
    """Whether a card of the pyramid has no partner but dead ones."""
    partners = Partners(position)
    cards = (card for card in position.pyramid if card and card.rank != KING)
    return any(set(partners.of(card)).issubset(dead) for card in cards)


THEMES = {
    "kings": Theme(_kings, kings=0.2, choices=2),
    "pyramid-king": Theme(_pyramid_king, kings=0.2, choices=2),
    "bottom-row": Theme(_bottom_row),
    "reveal": Theme(_reveal),
    "blockers": Theme(_blockers),
    "look-first": Theme(_look_first),
    "stock": Theme(_stock),
    "scarce": Theme(_scarce),
    "impossible": Theme(_impossible, choices=2),
}


class _Size(NamedTuple):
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
    """A puzzle's position, and the one move that wins it."""
    seed = (number * 64 + list(THEMES).index(theme)) * 8 + list(SIZES).index(difficulty)
    return _search(Random(seed), THEMES[theme], SIZES[difficulty])


def pick(chance: Random, items: Sequence[_T]) -> _T:
    return items[int(chance.random() * len(items))]


def reordered(chance: Random, items: Iterable[_T]) -> list[_T]:
    return sorted(items, key=lambda _: chance.random())


def _search(chance: Random, theme: Theme, size: _Size) -> tuple[Position, Move]:
    """Play invented wins until one passes a position where its move is the only one, and fits the theme."""
    while True:
        position, line = _invent(chance, theme, size)
        for good in line:
            if position.cards_left < size.fewest:
                break
            others = [move for move in position.legal_moves if move != good]
            fits = len(others) >= min(size.choices, theme.choices) - 1 and any(
                theme.fits(position, good, bad) for bad in others
            )
            if fits and not any(solve(position.after(bad)) for bad in others):
                return _last_pass(position.pyramid, position.stock, position.waste), good
            position = position.after(good)


def _invent(chance: Random, theme: Theme, size: _Size) -> tuple[Position, list[Move]]:
    """A position and a line that wins it. Each card is chosen at the moment that the line removes it."""
    left = set(range(size.rows * (size.rows + 1) // 2))

    def free_slots() -> list[int]:
        return reordered(chance, [slot for slot in sorted(left) if left.isdisjoint(COVERS[slot])])

    while len(left) > size.most:  # partly cleared, as in a real game
        left.remove(free_slots()[0])
    deck = _Deck(chance, size.kinds)
    #: The card at each place: a slot of the pyramid, or SLOTS and up for the stock.
    cards: dict[int, Card] = {}
    waste: list[int] = []
    spares: list[int] = []
    drawn, line, places = 0, list[Move](), list[int]()
    while left:
        free, roll = free_slots(), chance.random()
        if chance.random() < 0.7:  # a card just uncovered goes first, so that the order of moves matters
            free.sort(key=lambda slot: not any(cover in places for cover in COVERS[slot]))
        if roll < theme.kings and deck.has(KING):
            places = [waste.pop() if waste and chance.random() < 0.3 else free[0]]
        elif roll > 0.65 and len(free) > 1:
            places = free[:2]
        elif waste and (chance.random() < 0.7 or len(waste) > 3):
            places = [free[0], waste.pop()]
        else:
            # Some cards are never used. They shut in whatever a careless draw leaves under them.
            spare = not waste and len(spares) < size.spares and chance.random() < 0.5
            (spares if spare else waste).append(SLOTS + drawn)
            drawn += 1
            line.append(DRAW)
            continue
        removed = deck.take_pair() if len(places) == 2 else [deck.take(KING)]
        cards.update(zip(places, removed, strict=True))
        left.difference_update(places)
        line.append(Move.of(*removed))
    if drawn > STOCK_SIZE:
        return _invent(chance, theme, size)
    cards.update((place, deck.take_spare()) for place in spares + waste)
    stock = [cards[SLOTS + place] for place in range(drawn)]
    return _last_pass([cards.get(slot) for slot in range(SLOTS)], stock, ()), line


def _last_pass(pyramid: Sequence[Card | None], stock: Sequence[Card], waste: Sequence[Card]) -> Position:
    return Position(pyramid, stock, waste, "medium", pass_number=3)


class _Deck:
    """Hands out cards, mostly from a few kinds of pair, so that they compete for partners."""

    def __init__(self, chance: Random, kinds: int) -> None:
        self._chance, self._kinds = chance, kinds
        self._lows = reordered(chance, range(1, 7))
        self._left = {rank: list(DECK[4 * rank - 4 : 4 * rank]) for rank in range(1, KING + 1)}

    def has(self, rank: int) -> bool:
        return bool(self._left[rank])

    def take(self, rank: int) -> Card:
        return self._left[rank].pop(int(self._chance.random() * len(self._left[rank])))

    def take_pair(self) -> list[Card]:
        low = pick(self._chance, [low for low in self._lows if self.has(low)][: self._kinds])
        return reordered(self._chance, [self.take(low), self.take(KING - low)])

    def take_spare(self) -> Card:
        ranks = [rank for low in self._lows for rank in (low, KING - low) if self.has(rank)]
        return self.take(pick(self._chance, ranks[-4:]))
