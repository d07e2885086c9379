"""The one explainer: from facts to a headline, the full reason, marks and arrows."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from ..analysis.facts import Fact
from ..engine.cards import Card
from ..engine.followed import with_places, without_suits
from ..engine.position import Position
from ..wording import headline_of, reason_of
from .marks import Arrow
from .markup import paragraph
from .of_facts import Ring, fact_shapes

_MOST_ARROWS = 2


class afresh:
    """A property for words, which are never kept. It yields to an old pickle's own value."""

    def __init__(self, make: Callable[[Any], str]) -> None:
        self._make, self.__doc__ = make, make.__doc__

    def __get__(self, instance: object, owner: type) -> str:
        return self._make(instance) if instance is not None else self  # type: ignore[return-value]


class Explanation:
    """Facts about one position, the main one first. Each form is made when it is asked for."""

    facts: tuple[Fact, ...] = ()

    @afresh
    def headline(self) -> str:
        """The point, in at most 12 words."""
        return without_suits(headline_of(self.facts[0]), self._table) if self.facts else ""

    @afresh
    def reason(self) -> str:
        return without_suits(with_places(reason_of(self.facts), self._table), self._table)

    @property
    def _table(self) -> Position | None:
        """A position of its game, which says whether any suits were invented."""
        return None

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """The cards that the reason is about."""
        return tuple(card for card in self.marks if isinstance(card, Card))

    @property
    def marks(self) -> dict[str, str]:
        """The colour of each card or pile to ring, as `svg` takes them."""
        marks: dict[str, str] = {}
        for shape in self._shapes:
            # A card that is in both the wrong move and the right one is shown as right.
            if isinstance(shape, Ring) and (shape.on not in marks or shape.colour == "green"):
                marks[shape.on] = shape.colour
        return marks

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        """At most two, for one idea: the moves themselves and, where there is room for all of it, why."""
        arrows = self._arrows
        moves = tuple(arrow for arrow in arrows if arrow.colour != "blue")
        return (moves if moves and len(arrows) > _MOST_ARROWS else arrows)[:_MOST_ARROWS]

    @property
    def _arrows(self) -> tuple[Arrow, ...]:
        arrows: dict[frozenset[str], Arrow] = {}
        for shape in self._shapes:
            if isinstance(shape, Arrow) and (frozenset(shape[:2]) not in arrows or shape.colour == "green"):
                arrows[frozenset(shape[:2])] = shape
        # A board shows the blue ones by themselves, once it is asked why.
        why = [arrow for arrow in arrows.values() if arrow.colour == "blue"]
        return tuple(arrow for arrow in arrows.values() if arrow not in why[_MOST_ARROWS:])

    @cached_property
    def _shapes(self) -> list[Ring | Arrow]:
        return [shape for at, fact in enumerate(self.facts) for shape in fact_shapes(fact, leads=not at)]

    def _drawn_on(self, position: Position, title: str = "") -> str:
        return position.svg(self.marks, arrows=self.arrows, title=title)

    def __repr__(self) -> str:
        return f"<Explanation: {self.headline}>"

    def _repr_html_(self) -> str:
        return paragraph(self.reason)


def explain(*facts: Fact) -> Explanation:
    explanation = Explanation()
    explanation.facts = facts
    return explanation
