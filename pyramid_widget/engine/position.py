"""A position, and the one implementation of the rules."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import accumulate, combinations, pairwise
from typing import TYPE_CHECKING, Any, Self

from ..language import _
from .cards import Card
from .deals import Deal
from .errors import IllegalMoveError, PyramidError, quote, whole_number
from .layout import COVERS, SLOTS, rows
from .moves import DRAW, MOVES, REDEAL, Move
from .notation.positions import check_setup, laid_out, read_setup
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

    # The talon is the stock that a redeal would make of the piles, then the stock from its top. So it starts
    # with the last pile, from its bottom card. `_turned` cards are in the piles, and `_cuts` is where one
    # pile ends and the next begins. A lone waste has no cuts, and there a draw only moves `_turned`.
    __slots__ = ("_cuts", "_legal", "_pass", "_removed", "_rules", "_shape", "_talon", "_turned")
    _rules: Rules
    _shape: Shape
    _talon: tuple[Card, ...]
    _turned: int
    _cuts: tuple[int, ...]
    _pass: int
    _removed: bool
    _legal: tuple[Move, ...] | None
    #: For a game on another table: the end of the stock whose order nobody has told, and the invented suits.
    unknown: tuple[Card, ...] = ()
    suitless: frozenset[Card] = frozenset()

    def __init__(
        self,
        pyramid: Sequence[str | None],
        stock: Iterable[str] = (),
        waste: Iterable[str] | Iterable[Iterable[str]] = (),
        rules: Rules | str = "medium",
        pass_number: int = 1,
        removed_this_pass: bool = False,
    ) -> None:
        """From exact cards: the slots from the apex, the stock from its top, the waste from its bottom.

        Under rules with several piles, `waste` is a list of them.
        """
        self._rules = Rules.of(rules)
        slots, stock_cards, piles = check_setup(pyramid, stock, waste, self._rules)
        whole_number(pass_number, "The pass, under these rules,", 1, self._rules.passes)
        self._shape = Shape(slots, self._rules.cover)
        self._talon, self._turned, self._cuts = _stacked(piles, stock_cards)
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
        Several piles are split by "/" too. Under rules with no draw, a stock is laid out on the piles.

        >>> Position.setup("K", waste="2 6 / . / 7", rules="apophis").legal_moves
        (Move('KD'), Move('6H+7S'), Move('redeal'))
        """
        rules = Rules.of(rules)
        return cls(*read_setup(pyramid, stock, waste, rules), rules, pass_number, removed_this_pass)

    @staticmethod
    def start(deal: Deal | int | str, rules: Rules | str = "medium") -> "Position":
        """A deal before its first move."""
        deal, rules = Deal.of(deal), Rules.of(rules)
        slots = deal.pyramid + (None,) * (SLOTS - len(deal.pyramid))
        talon = deal.stock, 0, (0,) * (rules.pile_count - 1)
        if not rules.cards_a_draw:
            talon = _stacked(laid_out(deal.stock, rules), ())
        return _position(rules, Shape(slots, rules.cover), *talon, 1, False)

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
        """The waste; its top card is the last. With several `piles`, it is all their cards."""
        return self._talon[: self._turned]

    @property
    def piles(self) -> tuple[tuple[Card, ...], ...]:
        """The face-up piles, each from its bottom card. Under most rules there is one, the waste."""
        if not self._cuts:  # a strategy may ask at every move
            return (self._talon[: self._turned],)
        return tuple([self._talon[a:b] for a, b in pairwise((0, *self._cuts, self._turned))][::-1])

    @property
    def tops(self) -> tuple[Card, ...]:
        """The available cards outside the pyramid: each pile's top card, then an open stock's."""
        if self._cuts:
            return tuple([pile[-1] for pile in self.piles if pile])
        return tuple(filter(None, (self.waste_top, self.stock_top)))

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
        """The waste's top card; with several piles, that of the first which has one. See `tops`."""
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
        return self._shape.available + self.tops

    def covers(self, card: str) -> tuple[Card, ...]:
        """The cards that still lie directly on a card of the pyramid."""
        slots, card = self._shape.slots, card if type(card) is Card else Card(card)
        return tuple(filter(None, (slots[s] for s in COVERS[slots.index(card)]))) if card in slots else ()

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The removals, those within the pyramid first, and then draw or redeal."""
        if self._legal is None:
            self._legal = self._find_moves() if self._shape.size or not self._won() else ()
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
        rules, shape, talon, turned, cuts = self._rules, self._shape, self._talon, self._turned, self._cuts
        if move is DRAW:
            if rules.draw == "one":  # the same as below, but quicker
                return _position(rules, shape, talon, turned + 1, cuts, self._pass, self._removed)
            return self._drawn()
        if move is REDEAL:
            return self._redealt()
        from_pyramid = []
        for card in move.cards:
            if turned and talon[turned - 1] is card:
                at = turned - 1
            elif rules.open_stock and turned < len(talon) and talon[turned] is card:
                at = turned
            elif cuts and card in talon:
                at = talon.index(card)
            else:
                from_pyramid.append(card)
                continue
            talon, turned = talon[:at] + talon[at + 1 :], turned - (at < turned)
            cuts = cuts and tuple([cut - (at < cut) for cut in cuts])
        if from_pyramid:
            shape = shape.without(from_pyramid)
        return _position(rules, shape, talon, turned, cuts, self._pass, True)

    def _drawn(self) -> "Position":
        """A draw deals its cards round the piles, from the first."""
        stock, count, piles = self.stock, self._rules.cards_a_draw, self.piles
        dealt = [pile + stock[at : count : len(piles)] for at, pile in enumerate(piles)]
        return _position(self._rules, self._shape, *_stacked(dealt, stock[count:]), self._pass, self._removed)

    def _redealt(self) -> "Position":
        return _position(
            self._rules, self._shape, self._talon, 0, (0,) * len(self._cuts), self._pass + 1, False
        )

    def under(self, rules: Rules | str) -> "Position":
        """The same cards, in the same places, under other rules."""
        return Position(self.pyramid, self.stock, self.piles, rules, self._pass, self._removed)

    def with_unseen(self, order: Sequence[Card]) -> "Position":
        """The position that looks the same to a player, with the unseen cards in another order."""
        if not isinstance(order, Sequence) or sorted(map(str, order)) != sorted(self.unseen):
            raise PyramidError(f"{quote(order)} is not the unseen cards in another order.")
        talon = self._talon[: len(self._talon) - len(order)] + tuple(map(Card, order))
        return _position(self._rules, self._shape, talon, self._turned, self._cuts, self._pass, self._removed)

    def as_seen(self) -> "Position":
        """The position with its unseen cards sorted: equal for any two that look the same to a player."""
        if self._pass > 1 or not (unseen := self.unseen):
            return self
        talon = self._talon[: -len(unseen)] + tuple(sorted(unseen))
        seen = _position(self._rules, self._shape, talon, self._turned, self._cuts, 1, self._removed)
        seen._legal = self._legal
        return seen

    def _won(self) -> bool:
        return not self._shape.size and (self._rules.goal == "pyramid" or not self._talon)

    def _find_moves(self) -> tuple[Move, ...]:
        shape, talon, turned = self._shape, self._talon, self._turned
        moves, drawing = shape.removals, turned < len(talon)
        if self._cuts:
            tops = self.tops
            for top in tops:
                moves += shape.removals_with(top)
            moves += tuple([MOVES[f"{a}+{b}"] for a, b in combinations(tops, 2) if a.rank + b.rank == 13])
        elif turned:
            moves += shape.removals_with(talon[turned - 1])
        if not drawing:
            return (*moves, REDEAL) if turned and self._may_redeal(bool(moves)) else moves
        if self._rules.open_stock:
            top = talon[turned]
            moves += shape.removals_with(top)
            if turned and top.rank + talon[turned - 1].rank == 13:
                moves += (MOVES[f"{top}+{talon[turned - 1]}"],)
        return (*moves, DRAW)

    def _may_redeal(self, can_remove: bool) -> bool:
        rules = self._rules
        if rules.passes is not None:
            return self._pass < rules.passes
        if rules.idle_pass_ends:
            return can_remove or self._removed
        if can_remove:
            return True
        if rules.draw == "one":  # every card comes up, which is quick to check
            return any(map(self._shape.removals_with, self._talon)) or (
                rules.open_stock and any(a.rank + b.rank == 13 for a, b in pairwise(self._talon))
            )
        ahead = self._redealt()
        # One pass on from here. Its limit keeps it from looking further ahead in turn.
        ahead._rules = replace(rules, passes=1)
        while ahead.legal_moves == (DRAW,):
            ahead = ahead._drawn()
        return bool(ahead.legal_moves)

    @property
    def pass_label(self) -> str:
        """The pass in short: "2 of 3", or "2" when there is no limit."""
        return f"{self._pass} of {self._rules.passes}" if self._rules.passes else str(self._pass)

    @property
    def pass_title(self) -> str:
        """The pass as a player reads it: "Pass 2 of 3" or "Pass 2". It is empty under rules with no stock."""
        if not self._rules.passes:
            return _("Pass {number}", number=self._pass)
        title = _("Pass {number} of {passes}", number=self._pass, passes=self._rules.passes)
        return title if self._rules.cards_a_draw else ""

    def svg(self, marks: "Marks" = (), *, arrows: "Arrows" = (), title: str = "") -> "Picture":
        """A picture of what a player can know. `marks` rings cards: "7S 6H", or {"7S": "red"}."""
        from ..drawing.picture import position_picture

        return position_picture(self, marks, arrows, title)

    def _key(self) -> tuple[object, ...]:
        return self.pyramid, self._talon, self._turned, self._cuts, self._pass, self._removed, self._rules

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        for name, value in {"_cuts": (), **state[1]}.items():  # early pickles have no cuts
            setattr(self, name, value)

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
                *([f"Stock: {stock}"] if self._rules.cards_a_draw else []),
                *(
                    f"{f'Pile {n}' if self._cuts else 'Waste'}: {' '.join(c.label for c in pile) or 'empty'}"
                    for n, pile in enumerate(self.piles, 1)
                ),
                f"Pass {self.pass_label}, {self._rules.name}, {self.status}",
            ]
        )

    def __repr__(self) -> str:
        return f"<Position: {self.cards_left} in the pyramid, pass {self.pass_label}, {self.status}>"

    def _repr_svg_(self) -> str:
        return str(self.svg())


_PLAYING = Status.PLAYING  # looking up an enum's member is slow


def _stacked(
    piles: Sequence[tuple[Card, ...]], stock: tuple[Card, ...]
) -> tuple[tuple[Card, ...], int, tuple[int, ...]]:
    """The talon, how much of it is turned, and its cuts."""
    *cuts, turned = accumulate(map(len, reversed(piles)))
    return sum(reversed(piles), ()) + stock, turned, tuple(cuts)


def _position(
    rules: Rules,
    shape: Shape,
    talon: tuple[Card, ...],
    turned: int,
    cuts: tuple[int, ...],
    pass_number: int,
    removed: bool,
) -> Position:
    """A position from parts that are known to be sound."""
    new = object.__new__(Position)
    new._rules = rules
    new._shape = shape
    new._talon = talon
    new._turned = turned
    new._cuts = cuts
    new._pass = pass_number
    new._removed = removed
    new._legal = None
    return new
