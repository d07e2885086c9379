"""A position, and the one implementation of the rules."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import pairwise
from typing import TYPE_CHECKING, Self

from ..reading.positions import check_setup, read_setup
from .cards import Card
from .deals import Deal
from .errors import IllegalMoveError, PyramidError, quote, whole_number
from .layout import COVERS, SLOTS, rows
from .moves import DRAW, REDEAL, Move
from .rules import Rules
from .shape import Shape

if TYPE_CHECKING:
    from ..drawing.marks import Arrows, Marks
    from ..drawing.picture import Picture


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Position:
    """The cards on the table at one moment, under some rules. It never changes.

    >>> position = Position.setup("K / 6 7", stock="2 9", rules="hard")
    >>> position.legal_moves
    (Move('6H+7S'), Move('draw'))
    >>> position.after("6H+7S").cards_left
    1
    """

    # The talon is the waste from its bottom card, then the stock from its top: a draw only moves `_turned`.
    __slots__ = ("_legal", "_pass", "_removed", "_rules", "_shape", "_talon", "_turned")
    _rules: Rules
    _shape: Shape
    _talon: tuple[Card, ...]
    _turned: int
    _pass: int
    _removed: bool
    _legal: tuple[Move, ...] | None

    def __init__(
        self,
        pyramid: Sequence[str | None],
        stock: Iterable[str] = (),
        waste: Iterable[str] = (),
        rules: Rules | str = "medium",
        pass_number: int = 1,
        removed_this_pass: bool = False,
    ) -> None:
        """From exact cards: the slots from the apex, the stock from its top, the waste from its bottom."""
        self._rules = Rules.of(rules)
        slots, stock_cards, waste_cards = check_setup(pyramid, stock, waste, half=self._rules.cover == "half")
        whole_number(pass_number, "The pass, under these rules,", 1, self._rules.passes)
        self._shape = Shape(slots, self._rules.cover)
        self._talon, self._turned = waste_cards + stock_cards, len(waste_cards)
        self._pass, self._removed, self._legal = int(pass_number), bool(removed_this_pass), None

    @classmethod
    def setup(
        cls,
        pyramid: str | Iterable[str],
        stock: str | Iterable[str] = "",
        waste: str | Iterable[str] = "",
        *,
        rules: Rules | str = "medium",
        pass_number: int = 1,
        removed_this_pass: bool = False,
    ) -> Self:
        """From just the cards that matter, as typed; suits are optional.

        The pyramid is rows from the apex, split by "/" or new lines, with "." for a gap. The stock is in
        the order it is drawn, and the waste ends with its top card. After pass 1 the stock's order is known.
        """
        return cls(*read_setup(pyramid, stock, waste), rules, pass_number, removed_this_pass)

    @staticmethod
    def start(deal: Deal | int | str, rules: Rules | str = "medium") -> "Position":
        """A deal before its first move."""
        deal, rules = Deal.of(deal), Rules.of(rules)
        slots = deal.pyramid + (None,) * (SLOTS - len(deal.pyramid))
        return _position(rules, Shape(slots, rules.cover), deal.stock, 0, 1, False)

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def pyramid(self) -> tuple[Card | None, ...]:
        """The 28 slots, row by row from the apex; None where the card is gone."""
        return self._shape.slots

    @property
    def stock(self) -> tuple[Card, ...]:
        """The stock in the order it will be drawn, which a player may not know: see `unseen`."""
        return self._talon[self._turned :]

    @property
    def waste(self) -> tuple[Card, ...]:
        """The waste; its top card is the last."""
        return self._talon[: self._turned]

    @property
    def pass_number(self) -> int:
        return self._pass

    @property
    def removed_this_pass(self) -> bool:
        return self._removed

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card still on the table, in the order of a new deck."""
        return tuple(sorted((*filter(None, self.pyramid), *self._talon), key=lambda c: (c.rank, c.suit)))

    @property
    def cards_left(self) -> int:
        """How many cards the pyramid still has."""
        return self._shape.size

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The end of the stock that has never been face up, in its true order."""
        return self._talon[self._turned + self._rules.open_stock :] if self._pass == 1 else ()

    @property
    def waste_top(self) -> Card | None:
        return self._talon[self._turned - 1] if self._turned else None

    @property
    def stock_top(self) -> Card | None:
        """The stock's top card if it is face up, as it is with an open stock."""
        return (
            self._talon[self._turned] if self._rules.open_stock and self._turned < len(self._talon) else None
        )

    @property
    def available(self) -> tuple[Card, ...]:
        """The cards that can be played: the pyramid's from the bottom up, then the piles' top cards."""
        return (*self._shape.available, *filter(None, (self.waste_top, self.stock_top)))

    def covers(self, card: str) -> tuple[Card, ...]:
        """The cards that still lie directly on a card of the pyramid."""
        slots, card = self._shape.slots, card if type(card) is Card else Card(card)
        return tuple(filter(None, (slots[s] for s in COVERS[slots.index(card)]))) if card in slots else ()

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The removals, those within the pyramid first, and then draw or redeal."""
        if self._legal is None:
            self._legal = () if self._won() else self._find_moves()
        return self._legal

    @property
    def status(self) -> Status:
        return _PLAYING if self.legal_moves else Status.WON if self._won() else Status.LOST

    def after(self, move: Move | str) -> "Position":
        """The position after a legal move, given with its suits."""
        if type(move) is not Move:
            move = Move(move)
        if move not in self.legal_moves:
            raise IllegalMoveError(f"{move.label} is not legal here. Choose one of legal_moves.")
        shape, talon, turned = self._shape, self._talon, self._turned
        if move is DRAW:
            return _position(self._rules, shape, talon, turned + 1, self._pass, self._removed)
        if move is REDEAL:
            return _position(self._rules, shape, talon, 0, self._pass + 1, False)
        from_pyramid = []
        for card in move.cards:
            if turned and talon[turned - 1] is card:
                turned -= 1
            elif turned == len(talon) or talon[turned] is not card:
                from_pyramid.append(card)
                continue
            talon = talon[:turned] + talon[turned + 1 :]
        if from_pyramid:
            shape = shape.without(from_pyramid)
        return _position(self._rules, shape, talon, turned, self._pass, True)

    def with_unseen(self, order: Sequence[Card]) -> "Position":
        """The position that looks the same to a player, with the unseen cards in another order."""
        if not isinstance(order, Sequence) or sorted(map(str, order)) != sorted(self.unseen):
            raise PyramidError(f"{quote(order)} is not the unseen cards in another order.")
        talon = self._talon[: len(self._talon) - len(order)] + tuple(map(Card, order))
        return _position(self._rules, self._shape, talon, self._turned, self._pass, self._removed)

    def as_seen(self) -> "Position":
        """The position with its unseen cards sorted: equal for any two that look the same to a player."""
        if self._pass > 1 or not (unseen := self.unseen):
            return self
        talon = self._talon[: -len(unseen)] + tuple(sorted(unseen))
        seen = _position(self._rules, self._shape, talon, self._turned, 1, self._removed)
        seen._legal = self._legal
        return seen

    def _won(self) -> bool:
        return not self._shape.size and (self._rules.goal == "pyramid" or not self._talon)

    def _find_moves(self) -> tuple[Move, ...]:
        shape, talon, turned = self._shape, self._talon, self._turned
        moves = shape.removals
        if turned:
            moves += shape.removals_with(talon[turned - 1])
        if turned == len(talon):
            return (*moves, REDEAL) if turned and self._may_redeal(bool(moves)) else moves
        if self._rules.open_stock:
            top = talon[turned]
            moves += shape.removals_with(top)
            if turned and top.rank + talon[turned - 1].rank == 13:
                moves += (Move.of(top, talon[turned - 1]),)
        return (*moves, DRAW)

    def _may_redeal(self, can_remove: bool) -> bool:
        rules, talon = self._rules, self._talon
        if rules.passes is not None:
            return self._pass < rules.passes
        if rules.idle_pass_ends:
            return can_remove or self._removed
        return (
            can_remove
            or any(map(self._shape.removals_with, talon))
            or (rules.open_stock and any(a.rank + b.rank == 13 for a, b in pairwise(talon)))
        )

    @property
    def pass_label(self) -> str:
        """The pass as the board shows it: "2 of 3", or "2" when there is no limit."""
        return f"{self._pass} of {self._rules.passes}" if self._rules.passes else str(self._pass)

    def svg(self, marks: "Marks" = (), *, arrows: "Arrows" = (), title: str = "") -> "Picture":
        """A picture of what a player can know. `marks` rings cards: "7S 6H", or {"7S": "red"}."""
        from ..drawing.picture import position_picture

        return position_picture(self, marks, arrows, title)

    def _key(self) -> tuple[object, ...]:
        return self.pyramid, self._talon, self._turned, self._pass, self._removed, self._rules

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        lines = [" ".join(f"{card.label if card else '·':>3}" for card in row) for row in rows(self.pyramid)]
        stock = f"{len(self.stock)}" + (f", {top.label} on top" if (top := self.stock_top) else "")
        return "\n".join(
            [
                *(line.center(SLOTS - 1).rstrip() for line in lines),
                f"Stock: {stock}",
                f"Waste: {' '.join(card.label for card in self.waste) or 'empty'}",
                f"Pass {self.pass_label}, {self._rules.name}, {self.status}",
            ]
        )

    def __repr__(self) -> str:
        return f"<Position: {self.cards_left} in the pyramid, pass {self.pass_label}, {self.status}>"

    def _repr_svg_(self) -> str:
        return str(self.svg())


_PLAYING = Status.PLAYING  # looking up an enum's member is slow


def _position(
    rules: Rules, shape: Shape, talon: tuple[Card, ...], turned: int, pass_number: int, removed: bool
) -> Position:
    """A position from parts that are known to be sound."""
    new = object.__new__(Position)
    new._rules = rules
    new._shape = shape
    new._talon = talon
    new._turned = turned
    new._pass = pass_number
    new._removed = removed
    new._legal = None
    return new
