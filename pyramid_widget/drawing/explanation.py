"""An explanation: facts turned into a headline, the full reason, marks and arrows."""

from ..analysis.facts import Fact
from ..engine.cards import Card
from ..engine.followed import with_places, without_suits
from ..engine.position import Position
from ..wording import details_of, headline_of, reason_of
from .marks import Arrow
from .markup import paragraph
from .of_facts import arrows_in_a_picture, marks_of


class Explanation:
    """Facts about one position, the main one first. Their words follow the reader's language."""

    facts: tuple[Fact, ...] = ()

    @property
    def headline(self) -> str:
        """The point, in at most 12 words."""
        if not self.facts:
            return ""
        return without_suits(with_places(headline_of(self.facts[0]), self._table), self._table)

    @property
    def reason(self) -> str:
        """The full reason, in whole sentences."""
        return without_suits(with_places(reason_of(self.facts), self._table), self._table)

    @property
    def details(self) -> str:
        """The reason as it is read under the headline, which it does not say again."""
        return without_suits(with_places(details_of(self.facts), self._table), self._table)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that the reason is about."""
        return tuple(card for card in self.marks if isinstance(card, Card))

    @property
    def marks(self) -> dict[str, str]:
        """The colour of each card or pile to ring, as `svg` takes them."""
        return marks_of(self.facts)

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        """At most two arrows: those of the moves, and then the blue ones that say why."""
        return arrows_in_a_picture(self.facts)

    @property
    def _table(self) -> Position | None:
        """The position that the facts are about, if it is kept. It says which suits the words leave out."""
        return None

    def _drawn_on(self, position: Position, title: str = "") -> str:
        """Return a picture of the position with these marks and arrows."""
        return position.svg(self.marks, arrows=self.arrows, title=title)

    def __repr__(self) -> str:
        return f"<Explanation: {self.headline}>"

    def _repr_html_(self) -> str:
        return paragraph(self.reason)


class _OfFacts(Explanation):
    """An explanation that is nothing but its facts."""

    def __init__(self, facts: tuple[Fact, ...], position: Position | None) -> None:
        self.facts = facts
        self._position = position

    @property
    def _table(self) -> Position | None:
        return self._position


def explain(*facts: Fact, position: Position | None = None) -> Explanation:
    """Return the explanation of these facts. Given their `position`, its words leave out invented suits."""
    return _OfFacts(facts, position)


def position_explained(explanation: Explanation) -> Position | None:
    """Return the position that an explanation's marks belong on, if it keeps one."""
    return explanation._table
