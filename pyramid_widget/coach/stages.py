"""The ways to clear a pyramid if any card of the stock or the waste could be had at any time.

They do not depend on the stock's order, so thousands of guesses at that order can share them. For speed,
a pile here is the `bytes` of its ranks, and a count of each rank is packed into one number.
"""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter

from ..engine.cards import ALL_RANKS, Card
from ..engine.moves import Move
from ..engine.pairs import LONE_RANK, PARTNER, goes_alone
from ..engine.position import Position
from ..engine.rules import Rules
from ..engine.shape import Shape
from ..solver.budgets import Budget

#: Packed counts have three bits a rank: `counts >> _SHIFT[rank] & _COUNT` reads one, and `_ONE[rank]` adds 1.
_SHIFT = [3 * rank for rank in (0, *ALL_RANKS)]
_COUNT = 0b111
_ONE = [1 << shift for shift in _SHIFT]
#: What waiting costs: if any of n cards is worth taking next, the pace is scaled by n / (n + this).
_WAITING_COST = 0.5

_Slots = tuple[Card | None, ...]
_pace = attrgetter("pace")


class PyramidStage(dict[int, "PyramidStage | None"]):
    """What is left of a pyramid once its free Kings have gone, with the ranks in the stock and the waste.

    A stage exists only if those ranks, in the best order, can clear the pyramid.

    `stage[rank]` is the rule of thumb of the quick games: the stage after taking a card of that rank from the
    waste, or None if it is better left. It is a dict because a look-up is much quicker than a call.
    """

    __slots__ = ("_after_using", "after_pair", "after_taking", "held", "pace")
    #: The pyramid's count of each rank, packed.
    held: int
    #: How near the win is, from 0 to 1. It is 1 if no more cards are needed from outside the pyramid.
    #: Each card that is needed lowers it, and a rare card lowers it more.
    pace: float
    #: The stages after each pair within the pyramid, the highest pace first.
    after_pair: list["PyramidStage"]
    #: For each rank, the stages after such a card from outside pairs with one that is available now.
    after_taking: list[tuple["PyramidStage", ...]]
    _after_using: list[tuple["PyramidStage", ...]] | None

    # A stage is the same only as itself.
    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]

    def __missing__(self, rank: int) -> "PyramidStage | None":
        if rank == LONE_RANK:  # not stored, since a stage that held itself would wait for garbage collection
            return self
        options = list(self.after_taking[rank])
        # A pair in the pyramid is left until it is in the way: meanwhile its cards can clear the waste.
        for paired in self.after_pair:
            after = paired[rank]
            if after is not None:
                options.append(after)
        quicker = [stage for stage in options if stage.pace > self.pace]
        self[rank] = max(quicker, key=_pace, default=None)
        return self[rank]

    @property
    def after_using(self) -> list[tuple["PyramidStage", ...]]:
        """For each rank, the stages after such a card from outside pairs with one in the pyramid.

        Unlike in `after_taking`, pairs within the pyramid may go first to uncover that partner.
        """
        if self._after_using is None:
            self._after_using = list(self.after_taking)
            for paired in self.after_pair:
                for rank, with_the_pair in enumerate(paired.after_using):
                    if with_the_pair:
                        self._after_using[rank] = _merged(self._after_using[rank], with_the_pair)
        return self._after_using

    def can_spare(self, outside: bytes, rank: int) -> bool:
        """Return whether each pyramid card keeps a partner if a card of this rank goes from `outside`."""
        own = self.held >> _SHIFT[rank] & _COUNT
        partners = self.held >> _SHIFT[PARTNER[rank]] & _COUNT
        return own + outside.count(rank) > partners

    def reachable_waste(self, waste: bytes) -> bytes:
        """Return the top part of the waste, down to the first card that can never be removed.

        With no redeal left, that card and all under it are out of play.
        """
        for index in range(len(waste) - 1, -1, -1):
            rank = waste[index]
            partners = self.held >> _SHIFT[PARTNER[rank]] & _COUNT
            if waste.count(rank, index) > partners:
                return waste[index + 1 :]
        return waste


def _merged(stages: tuple[PyramidStage, ...], more: tuple[PyramidStage, ...]) -> tuple[PyramidStage, ...]:
    """Return `stages` and `more` together, the highest pace first.

    One of `more` is left out if it is among `stages`, or follows from one by a pair within the pyramid.
    """
    known = {other for stage in stages for other in (stage, *stage.after_pair)}
    merged = [*stages, *(stage for stage in more if stage not in known)]
    return tuple(sorted(merged, key=_pace, reverse=True))


class InHandSearch:
    """A search of the last pass in which any stock card can be taken, but only the waste's top card.

    No order of the stock offers more, so what is lost here is lost in every order.
    """

    def __init__(self, open_stock: bool, budget: Budget) -> None:
        self._open_stock = open_stock
        self._budget = budget
        self._known: dict[tuple[PyramidStage, bytes, bytes], bytes | None] = {}

    def ranks_taken(self, stage: PyramidStage, waste: bytes, stock: bytes) -> bytes | None:
        """Return the ranks that a win takes from the sorted `stock`, in order; None if there is no win."""
        if stage.pace == 1:
            return b""
        key = stage, waste, stock
        if key not in self._known:
            self._budget.spend()
            self._known[key] = self._search(stage, waste, stock)
        return self._known[key]

    def _search(self, stage: PyramidStage, waste: bytes, stock: bytes) -> bytes | None:
        if waste:
            for after in stage.after_using[waste[-1]]:
                taken = self.ranks_taken(after, waste[:-1], stock)
                if taken is not None:
                    return taken
        for rank in set(stock):
            choices = [(after, waste) for after in stage.after_using[rank]]
            if self._open_stock and waste and PARTNER[rank] == waste[-1]:
                choices.append((stage, waste[:-1]))
            for after, waste_after in choices:
                card = bytes([rank])
                taken = self.ranks_taken(after, waste_after, stock.replace(card, b"", 1))
                if taken is not None:
                    return card + taken
        return None


def ranks_of(cards: Iterable[Card]) -> bytes:
    """Return a pile as the searches hold it: its ranks without the Kings, which go as soon as they show."""
    return bytes([card.rank for card in cards if card.rank != LONE_RANK])


def has_stages(rules: Rules) -> bool:
    """Return whether the searches that use stages work under these rules.

    Half cover has too many stages. And a stage does not model the deck as the goal, unlimited passes, or any
    draw but that of one card.
    """
    return (
        bool(rules.passes) and rules.goal == "pyramid" and rules.cover != "half" and rules.cards_a_draw == 1
    )


def stage_after(position: Position, move: Move) -> PyramidStage | None:
    """Return the stage that a move leads to; None if the pyramid can then never be cleared."""
    return stage_of(position.after(move))


def stage_of(position: Position) -> PyramidStage | None:
    """Return a position's stage; None if its pyramid can never be cleared."""
    outside = sum(_ONE[rank] for rank in ranks_of(position.waste + position.stock))
    cover = position.rules.cover
    known = _known_pyramids(position.pyramid[0], cover)
    return _pyramid_of(position.pyramid, cover, known).stage(outside)


class _Pyramid:
    """A pyramid with no free King, what each removal leaves of it, and its stages."""

    __slots__ = ("_after_pair", "_after_taking", "_held", "_stages")

    def __init__(self, shape: Shape, known: "dict[_Slots, _Pyramid]") -> None:
        def without(*cards: Card) -> _Pyramid:
            slots = list(shape.slots)
            for card in cards:
                slots[slots.index(card)] = None
            return _pyramid_of(tuple(slots), shape.cover, known)

        self._held = sum([_ONE[card.rank] for card in shape.slots if card])
        self._after_pair = [without(*move.cards) for move in shape.removals]
        self._after_taking = {
            rank: [without(card) for card in cards] for rank, cards in shape.partners.items()
        }
        self._stages: dict[int, PyramidStage | None] = {}

    def stage(self, outside: int) -> PyramidStage | None:
        """Return the stage with these packed counts in the stock and waste; None if they cannot clear it."""
        if outside not in self._stages:
            self._stages[outside] = self._new_stage(outside)
        return self._stages[outside]

    def _new_stage(self, outside: int) -> PyramidStage | None:
        held = self._held
        after_taking: list[tuple[PyramidStage, ...]] = [()] * len(_SHIFT)
        offers = []  # for each rank that can be taken: the best pace after it, and its copies
        for rank, pyramids in self._after_taking.items():
            shift, partner_shift = _SHIFT[rank], _SHIFT[PARTNER[rank]]
            copies = outside >> shift & _COUNT
            partners = (held >> partner_shift & _COUNT) + (outside >> partner_shift & _COUNT)
            # The pyramid's own cards of this rank must keep a partner each.
            if copies and (held >> shift & _COUNT) < partners:
                stages = _stages_of(pyramids, outside - _ONE[rank])
                if stages:
                    after_taking[rank] = tuple(stages)
                    offers.append((stages[0].pace, copies))
        after_pair = _stages_of(self._after_pair, outside)
        if held and not (after_pair or offers):
            return None

        # The pace is a mean over the cards that are worth taking, or that after a pair if that is higher.
        total, weight = 0.0, _WAITING_COST
        for pace, copies in sorted(offers, reverse=True):
            if pace > total / weight:
                total += pace * copies
                weight += copies
        stage = PyramidStage()
        stage.pace = max(total / weight, after_pair[0].pace if after_pair else 0) if held else 1.0
        stage.held = held
        stage.after_pair = after_pair
        stage.after_taking = after_taking
        stage._after_using = None
        return stage


def _stages_of(pyramids: list[_Pyramid], outside: int) -> list[PyramidStage]:
    """Return the stages of those pyramids that the cards outside can clear, the highest pace first."""
    stages = []
    for pyramid in pyramids:
        stage = pyramid.stage(outside)
        if stage is not None:
            stages.append(stage)
    if len(stages) > 1:
        stages.sort(key=_pace, reverse=True)
    return stages


@lru_cache(maxsize=2)
def _known_pyramids(apex: Card | None, cover: str) -> dict[_Slots, _Pyramid]:
    """Return the dict in which a deal's pyramids are cached. The apex card stands for the deal.

    A deal has up to 1,430. Only the latest deals' are kept, or the pauses of garbage collection would grow.
    """
    return {}


def _pyramid_of(slots: _Slots, cover: str, known: dict[_Slots, _Pyramid]) -> _Pyramid:
    """Return the pyramid that is left of these slots once every free King has gone."""
    pyramid = known.get(slots)
    if pyramid is None:
        shape = Shape(slots, cover)
        kings = [card for card in shape.available if goes_alone(card.rank)]
        if kings:
            pyramid = _pyramid_of(tuple([None if card in kings else card for card in slots]), cover, known)
        else:
            pyramid = _Pyramid(shape, known)
        known[slots] = pyramid
    return pyramid
