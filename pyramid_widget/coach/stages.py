"""The ways to clear a pyramid, were any card of the stock or the waste to be had at any time.

They do not depend on the stock's order, so thousands of guesses at that order can share them.
"""

from collections.abc import Iterable
from functools import lru_cache

from ..engine.cards import KING, Card
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rules import Rules
from ..engine.shape import Shape

#: Counts by rank are packed into one number, three bits a rank.
_ONE = [1 << 3 * rank for rank in range(KING + 1)]
#: What waiting costs: the next card worth taking is any of n, and that scales the pace by n / (n + this).
_IMPATIENCE = 0.5


class Stage(dict[int, "Stage | None"]):
    """A pyramid with no free King, and the ranks left in the stock and the waste, if they could clear it.

    As a mapping it is the rule of thumb: from a rank on the waste to the stage after taking that card.
    """

    __slots__ = ("_uses", "held", "pace", "pairs", "takes")
    #: The pyramid's count of each rank, packed.
    held: int
    #: 1 if it needs no more cards, and less for each card that it must wait for, the more if that is rare.
    pace: float
    #: The stages after each pair within the pyramid, and after each use of each rank; the quickest first.
    pairs: list["Stage"]
    takes: list[tuple["Stage", ...]]
    _uses: list[tuple["Stage", ...]] | None

    # A stage is the same only as itself.
    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]

    def __missing__(self, rank: int) -> "Stage | None":
        if rank == KING:  # not stored: a circle would leave old stages for the collector's long pauses
            return self
        # A pair in the pyramid is left until it is in the way: meanwhile its cards can clear the waste.
        options = [*self.takes[rank], *(after for stage in self.pairs if (after := stage[rank]) is not None)]
        quicker = [stage for stage in options if stage.pace > self.pace]
        self[rank] = max(quicker, key=_pace, default=None)
        return self[rank]

    @property
    def uses(self) -> list[tuple["Stage", ...]]:
        """For each rank, the stages after such a card goes. A pair in the pyramid waits until it must go."""
        if self._uses is None:
            self._uses = list(self.takes)
            for paired in self.pairs:
                for rank, later in enumerate(paired.uses):
                    if later:
                        sooner = self._uses[rank]
                        known = {other for after in sooner for other in (after, *after.pairs)}
                        found = [*sooner, *(after for after in later if after not in known)]
                        self._uses[rank] = tuple(sorted(found, key=_pace, reverse=True))
        return self._uses

    def within_reach(self, waste: bytes) -> bytes:
        """In the last pass, the waste above its highest card that the pyramid has no partner left for."""
        for at in range(len(waste) - 1, -1, -1):
            if waste.count(waste[at], at) > self.held >> 3 * (KING - waste[at]) & 7:
                return waste[at + 1 :]
        return waste


class TooBig(Exception):
    """A search must stop with no answer."""


class InHand:
    """The last pass, were any card of the stock to be had at any time. The waste still comes off its top.

    No order of the stock offers more, so what is lost here is lost in every order.
    """

    def __init__(self, open_stock: bool, budget: int) -> None:
        self._open_stock, self._left = open_stock, budget
        self._known: dict[tuple[Stage, bytes, bytes], bytes | None] = {}

    def spend(self) -> None:
        self._left -= 1
        if self._left < 0:
            raise TooBig

    def order(self, stage: Stage, waste: bytes, stock: bytes) -> bytes | None:
        """The ranks that a win takes from the sorted `stock`, in order; None if there is no win."""
        if stage.pace == 1:
            return b""
        key = stage, waste, stock
        if key not in self._known:
            self.spend()
            self._known[key] = self._search(stage, waste, stock)
        return self._known[key]

    def _search(self, stage: Stage, waste: bytes, stock: bytes) -> bytes | None:
        for after in stage.uses[waste[-1]] if waste else ():
            if (found := self.order(after, waste[:-1], stock)) is not None:
                return found
        for rank in set(stock):
            uses = [(after, waste) for after in stage.uses[rank]]
            if self._open_stock and waste and waste[-1] + rank == KING:
                uses.append((stage, waste[:-1]))
            for after, pile in uses:
                card = bytes([rank])
                if (found := self.order(after, pile, stock.replace(card, b"", 1))) is not None:
                    return card + found
        return None


def ranks_of(cards: Iterable[Card]) -> bytes:
    """A pile as the searches hold it: with no Kings, which go as soon as they show."""
    return bytes([card.rank for card in cards if card.rank != KING])


def has_stages(rules: Rules) -> bool:
    """Half cover has too many of them, and they say nothing of the deck, idle passes or skipped cards."""
    return (
        bool(rules.passes) and rules.goal == "pyramid" and rules.cover != "half" and rules.cards_a_draw == 1
    )


def stage_after(position: Position, move: Move) -> Stage | None:
    """The stage that a move leads to; None if the pyramid can then never be cleared."""
    return stage_of(position.after(move))


def stage_of(position: Position) -> Stage | None:
    spare = sum(_ONE[card.rank] for card in position.waste + position.stock if card.rank != KING)
    cover = position.rules.cover
    return _pyramid(position.pyramid, cover, _pyramids(position.pyramid[0], cover)).stage(spare)


def _pace(stage: Stage) -> float:
    return stage.pace


class _Pyramid:
    """A pyramid with no free King, what each removal leaves of it, and its stages."""

    __slots__ = ("_held", "_pairs", "_stages", "_takes")

    def __init__(self, shape: Shape, known: "_Known") -> None:
        def without(*cards: Card) -> _Pyramid:
            slots = list(shape.slots)
            for card in cards:
                slots[slots.index(card)] = None
            return _pyramid(tuple(slots), shape.cover, known)

        self._held = sum([_ONE[card.rank] for card in shape.slots if card])
        self._pairs = [without(*move.cards) for move in shape.removals]
        self._takes = [(rank, [without(card) for card in cards]) for rank, cards in shape.partners.items()]
        self._stages: dict[int, Stage | None] = {}

    def stage(self, spare: int) -> Stage | None:
        if spare not in self._stages:
            self._stages[spare] = self._new_stage(spare)
        return self._stages[spare]

    def _new_stage(self, spare: int) -> Stage | None:
        takes: list[tuple[Stage, ...]] = [()] * (KING + 1)
        offers, held = [], self._held
        for rank, pyramids in self._takes:
            copies, mate = spare >> 3 * rank & 7, 3 * (KING - rank)
            # The pyramid's own cards of this rank must keep a partner each.
            affordable = held >> 3 * rank & 7 < (held >> mate & 7) + (spare >> mate & 7)
            if copies and affordable and (stages := _stages_of(pyramids, spare - _ONE[rank])):
                takes[rank] = tuple(stages)
                offers.append((stages[0].pace, copies))
        pairs = _stages_of(self._pairs, spare)
        if held and not (pairs or offers):
            return None
        total, weight = 0.0, _IMPATIENCE
        for pace, copies in sorted(offers, reverse=True):
            if pace > total / weight:
                total, weight = total + pace * copies, weight + copies
        stage = Stage()
        stage.pace = max(total / weight, pairs[0].pace if pairs else 0) if held else 1.0
        stage.held, stage.pairs, stage.takes, stage._uses = held, pairs, takes, None
        return stage


def _stages_of(pyramids: list[_Pyramid], spare: int) -> list[Stage]:
    stages = []
    for pyramid in pyramids:
        if (stage := pyramid.stage(spare)) is not None:
            stages.append(stage)
    if len(stages) > 1:
        stages.sort(key=_pace, reverse=True)
    return stages


_Known = dict[tuple[Card | None, ...], _Pyramid]


@lru_cache(maxsize=2)
def _pyramids(apex: Card | None, cover: str) -> _Known:
    """A deal has up to 1,430. Only the latest deals' are kept, or the collector's pauses would grow."""
    return {}


def _pyramid(slots: tuple[Card | None, ...], cover: str, known: _Known) -> _Pyramid:
    pyramid = known.get(slots)
    if pyramid is None:
        shape = Shape(slots, cover)
        if kings := [card for card in shape.available if card.rank == KING]:
            pyramid = _pyramid(tuple([None if card in kings else card for card in slots]), cover, known)
        else:
            pyramid = _Pyramid(shape, known)
        known[slots] = pyramid
    return pyramid
