"""Quick games to the end of a single pass, in many orders of the stock.

Nearly all of them are lost, so each is graded by the *pace* of the pyramid that it leaves: 1 for a pyramid
that needs no more cards, and less for each draw that it can expect to wait for a partner.
"""

from functools import lru_cache
from typing import NamedTuple

from ..cards import KING, Card
from ..moves import DRAW, Move
from ..position import Position
from ..shape import Shape
from .guesses import shuffles

#: Half cover has so many shapes that each play-out meets new ones, which costs far more.
_PLAYOUTS, _HALF_COVER_PLAYOUTS = 1000, 12
#: Where there is no pace to go by, each card left keeps this share of the grade.
_PER_CARD = 0.7


class Playouts(NamedTuple):
    wins: int
    games: int
    grade: float


def play_out(position: Position, move: Move) -> Playouts:
    """Make a move in the only pass, and play on by rule of thumb. Every move gets the same orders."""
    rules, top = position.rules, position.stock_top
    open_stock, whole_deck = rules.open_stock, rules.goal == "deck"
    start = _stage(position.after(move).pyramid, rules.cover, whole_deck)
    pile = [0, *(card.rank for card in position.waste if card not in move.cards)]  # 0 matches nothing
    known = bytes([top.rank] if top and top not in move.cards else [])
    if move is DRAW:
        pile, known = [*pile, *known], b""
    if move is not DRAW or open_stock:
        while (after := start[pile[-1]]) is not None:
            start = after
            pile.pop()
    ranks = bytes(card.rank for card in position.unseen).ljust(256)
    orders = shuffles(len(position.unseen), _HALF_COVER_PLAYOUTS if rules.cover == "half" else _PLAYOUTS)
    wins, grades = 0, 0.0
    for order in orders:
        stage, waste = start, pile.copy()
        for rank in known + order.translate(ranks):
            if (after := stage[rank]) is not None:
                stage = after
            elif open_stock and rank + waste[-1] == KING:
                waste.pop()
            else:
                waste.append(rank)
                continue
            while (after := stage[waste[-1]]) is not None:
                stage = after
                waste.pop()
        grade = stage.pace * _PER_CARD ** (len(waste) - 1) if whole_deck else stage.pace
        wins += grade == 1
        grades += grade
    return Playouts(wins, len(orders), grades / len(orders))


class _Stage(dict[int, "_Stage | None"]):
    """A pyramid with no free King. It maps the rank on the waste to the stage after taking that card.

    A pair in the pyramid is left until it is in the way: meanwhile either card can take one off the waste.
    """

    __slots__ = ("_matches", "_pairs", "_shape", "_whole_deck", "pace")

    def __init__(self, shape: Shape, whole_deck: bool) -> None:
        super().__init__({KING: self})
        self._shape, self._whole_deck = shape, whole_deck
        self._matches: dict[int, _Stage | None] = {}
        half = shape.cover == "half"
        self._pairs = [self._without(*move.cards) for move in shape.removals[: 1 if half else None]]
        waiting = _PER_CARD**shape.size if half or not shape.size else self._pace_of_waiting()
        self.pace: float = max([waiting, *(stage.pace for stage in self._pairs)])

    def __missing__(self, rank: int) -> "_Stage | None":
        after = self._match(rank)
        worth_it = after is not None and (self._whole_deck or after.pace > self.pace)
        self[rank] = after if worth_it else None
        return self[rank]

    def _pace_of_waiting(self) -> float:
        """The next card worth taking is any of k ranks, and the wait for it costs a factor k / (k + 1)."""
        paces = [after.pace for rank in range(1, KING) if (after := self._match(rank)) is not None]
        total, shares = 0.0, 1
        for pace in sorted(paces, reverse=True):
            if pace > total / shares:
                total, shares = total + pace, shares + 1
        return total / shares

    def _match(self, rank: int) -> "_Stage | None":
        """The best stage after a card of this rank finds a partner, free now or uncovered by pairs."""
        if rank not in self._matches:
            stages = [self._without(card) for card in self._shape.partners.get(rank, ())]
            stages += [after for stage in self._pairs if (after := stage._match(rank)) is not None]
            self._matches[rank] = max(stages, key=lambda stage: stage.pace) if stages else None
        return self._matches[rank]

    def _without(self, *cards: Card) -> "_Stage":
        slots = list(self._shape.slots)
        for card in cards:
            slots[slots.index(card)] = None
        return _stage(tuple(slots), self._shape.cover, self._whole_deck)


@lru_cache(maxsize=4096)  # a deal has at most 1,430 shapes, unless the cover is half
def _stage(slots: tuple[Card | None, ...], cover: str, whole_deck: bool) -> _Stage:
    shape = Shape(slots, cover)
    if kings := [card for card in shape.available if card.rank == KING]:
        return _stage(tuple(None if card in kings else card for card in slots), cover, whole_deck)
    return _Stage(shape, whole_deck)
