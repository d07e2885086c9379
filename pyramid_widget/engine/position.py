"""A position, and the one implementation of the rules."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import accumulate, combinations, pairwise
from typing import TYPE_CHECKING, Any, NoReturn, Self

from ..language import _, speaking
from ..wrong_guesses import OF_A_POSITION
from .cards import DECK, Card, by_code
from .checks.setups import checked_setup, laid_out
from .deals import Deal, dealt_for
from .errors import AmbiguousMoveError, IllegalMoveError, PyramidError, no_attribute, quote, whole_number
from .layout import COVERS, SLOTS, rows
from .moves import DRAW, MOVES, REDEAL, Move, MoveText, ask_for_suits, moves_that_fit
from .notation.cards import CardsText
from .notation.positions import read_table
from .pairs import is_pair
from .rules import Rules
from .shape import Shape

if TYPE_CHECKING:
    from ..drawing.marks import Arrows, Marks
    from ..drawing.picture import Picture


class Status(StrEnum):
    """Whether a game is being played, is won or is lost. Each member equals a string, such as "won"."""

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
        """Take exact cards: the slots from the apex, the stock from its top, the waste from its bottom.

        Under rules with several piles, `waste` is a list of them.
        """
        self._rules = Rules.of(rules)
        slots, stock_cards, piles = checked_setup(pyramid, stock, waste, self._rules)
        whole_number(pass_number, "The pass, under these rules,", 1, self._rules.passes)
        self._shape = Shape(slots, self._rules.cover)
        self._talon, self._turned, self._cuts = _talon_of(piles, stock_cards)
        self._pass = int(pass_number)
        self._removed = bool(removed_this_pass)
        self._legal = None

    @classmethod
    def setup(
        cls,
        pyramid: CardsText,
        stock: CardsText = "",
        waste: CardsText = "",
        *,
        rules: Rules | str = "medium",
        pass_number: int = 1,
        removed_this_pass: bool = False,
    ) -> Self:
        """Return a position of just the cards that matter, as typed; suits are optional.

        The pyramid is rows from the apex, split by "/" or new lines, with "." for a gap. The stock is in
        the order it is drawn, and the waste ends with its top card. After pass 1 the stock's order is known.
        Several piles are split by "/" too. Under rules with no draw, a stock is laid out on the piles.

        >>> Position.setup("K", waste="2 6 / . / 7", rules="apophis").legal_moves
        (Move('KD'), Move('6H+7S'), Move('redeal'))
        """
        rules = Rules.of(rules)
        table = read_table(pyramid, stock, waste, rules).with_suits()
        return cls(table.slots, table.stock, table.piles, rules, pass_number, removed_this_pass)

    @staticmethod
    def start(deal: Deal | int | str, rules: Rules | str = "medium") -> "Position":
        """Return a deal's position before the first move."""
        rules = Rules.of(rules)
        deal = dealt_for(Deal.of(deal, rules=rules), rules)
        slots = deal.pyramid + (None,) * (SLOTS - len(deal.pyramid))
        if rules.cards_a_draw:
            talon, turned, cuts = _talon_of([()] * rules.pile_count, deal.stock)
        else:
            talon, turned, cuts = _talon_of(laid_out(deal.stock, rules), ())
        return _position(rules, Shape(slots, rules.cover), talon, turned, cuts, 1, False)

    @property
    def rules(self) -> Rules:
        """The rules that it is played under."""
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
        last_first = [self._talon[start:end] for start, end in pairwise((0, *self._cuts, self._turned))]
        return tuple(last_first[::-1])

    @property
    def tops(self) -> tuple[Card, ...]:
        """The available cards outside the pyramid: each pile's top card, then an open stock's."""
        if self._cuts:
            return tuple([pile[-1] for pile in self.piles if pile])
        return tuple(filter(None, (self.waste_top, self.stock_top)))

    @property
    def pass_number(self) -> int:
        """Which pass through the stock this is, from 1."""
        return self._pass

    @property
    def removed_this_pass(self) -> bool:
        """Whether a card has been removed since this pass began."""
        return self._removed

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card still on the table, in the order of a new deck."""
        on_table = {*self.pyramid, *self._talon}
        return tuple([card for card in DECK if card in on_table])

    @property
    def cards_left(self) -> int:
        """How many cards the pyramid still has."""
        return self._shape.size

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The end of the stock that has never been face up, in its true order."""
        if self._pass > 1:
            return ()
        first_face_down = self._turned + 1 if self._rules.open_stock else self._turned
        return self._talon[first_face_down:]

    @property
    def waste_top(self) -> Card | None:
        """The waste's top card; with several piles, that of the first which has one. See `tops`."""
        return self._talon[self._turned - 1] if self._turned else None

    @property
    def stock_top(self) -> Card | None:
        """The stock's top card if it is face up, as it is with an open stock."""
        if self._rules.open_stock and self._turned < len(self._talon):
            return self._talon[self._turned]
        return None

    @property
    def available(self) -> tuple[Card, ...]:
        """The cards that can be played: the pyramid's from the bottom up, and then the `tops`."""
        return self._shape.available + self.tops

    def covers(self, card: str) -> tuple[Card, ...]:
        """Return the cards that still lie directly on a card of the pyramid."""
        card = Card(card)
        slots = self._shape.slots
        if card not in slots:
            return ()
        on_it = [slots[slot] for slot in COVERS[slots.index(card)]]
        return tuple([cover for cover in on_it if cover])

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The removals, those within the pyramid first, and then draw or redeal."""
        if self._legal is None:
            self._legal = self._find_moves() if self._shape.size or not self._won() else ()
        return self._legal

    @property
    def status(self) -> Status:
        """Whether it is won, lost (no move is legal) or still being played."""
        if self.legal_moves:
            return _PLAYING
        return Status.WON if self._won() else Status.LOST

    def after(self, move: MoveText) -> "Position":
        """Return the position after a legal move: "6H+7S", ("6H", "7S"), "6+7", "K" or "draw"."""
        if type(move) is not Move or move not in self.legal_moves:
            move = self._legal_move(move)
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
            talon = talon[:at] + talon[at + 1 :]
            if at < turned:
                turned -= 1
            if cuts:
                cuts = tuple([cut - 1 if at < cut else cut for cut in cuts])
        if from_pyramid:
            shape = shape.without(from_pyramid)
        return _position(rules, shape, talon, turned, cuts, self._pass, True)

    def _legal_move(self, text: MoveText) -> Move:
        """Return the one legal move that a text means, or raise."""
        fitting = moves_that_fit(text, self.legal_moves)
        if len(fitting) > 1:
            raise AmbiguousMoveError(ask_for_suits(text, fitting))
        if not fitting:
            given = text.label if isinstance(text, Move) else quote(text)
            legal = ", ".join(self.legal_moves) or "none, since the game is over"
            raise IllegalMoveError(f"{given} is not legal here. The legal_moves are: {legal}.")
        return fitting[0]

    def _drawn(self) -> "Position":
        """Return the position after a draw, which deals its cards round the piles from the first."""
        stock, count, piles = self.stock, self._rules.cards_a_draw, self.piles
        dealt = [pile + stock[at : count : len(piles)] for at, pile in enumerate(piles)]
        return _position(
            self._rules, self._shape, *_talon_of(dealt, stock[count:]), self._pass, self._removed
        )

    def _redealt(self) -> "Position":
        """Return the position after a redeal."""
        return _position(
            self._rules, self._shape, self._talon, 0, (0,) * len(self._cuts), self._pass + 1, False
        )

    def under(self, rules: Rules | str) -> "Position":
        """Return the same cards, in the same places, under other rules."""
        return Position(self.pyramid, self.stock, self.piles, rules, self._pass, self._removed)

    def with_unseen(self, order: Sequence[Card]) -> "Position":
        """Return the position that looks the same to a player, with the unseen cards in another order."""
        if not isinstance(order, Sequence) or sorted(map(str, order)) != by_code(self.unseen):
            raise PyramidError(f"{quote(order)} is not the unseen cards in another order.")
        talon = self._talon[: len(self._talon) - len(order)] + tuple(map(Card, order))
        return _position(self._rules, self._shape, talon, self._turned, self._cuts, self._pass, self._removed)

    def as_seen(self) -> "Position":
        """Return the position with its unseen cards sorted. Two that look the same to a player are equal."""
        unseen = self.unseen
        if not unseen:
            return self
        talon = self._talon[: -len(unseen)] + tuple(by_code(unseen))
        seen = _position(self._rules, self._shape, talon, self._turned, self._cuts, 1, self._removed)
        seen._legal = self._legal
        return seen

    def _won(self) -> bool:
        return not self._shape.size and (self._rules.goal == "pyramid" or not self._talon)

    def _find_moves(self) -> tuple[Move, ...]:
        shape, talon, turned = self._shape, self._talon, self._turned
        moves = shape.removals
        if self._cuts:
            tops = self.tops
            for top in tops:
                moves += shape.removals_with(top)
            for top, other in combinations(tops, 2):
                if is_pair(top.rank, other.rank):
                    moves += (MOVES[f"{top}+{other}"],)
        elif turned:
            moves += shape.removals_with(talon[turned - 1])
        if turned == len(talon):  # the stock is empty
            return (*moves, REDEAL) if turned and self._may_redeal(bool(moves)) else moves
        if self._rules.open_stock:
            top = talon[turned]
            moves += shape.removals_with(top)
            if turned and is_pair(top.rank, talon[turned - 1].rank):
                moves += (MOVES[f"{top}+{talon[turned - 1]}"],)
        return (*moves, DRAW)

    def _may_redeal(self, can_remove: bool) -> bool:
        """Return whether the rules allow a redeal, now that the stock is empty."""
        rules = self._rules
        if rules.passes is not None:
            return self._pass < rules.passes
        if rules.idle_pass_ends:
            return can_remove or self._removed
        if can_remove:
            return True
        if rules.draw == "one":  # every card comes up, which is quick to check
            if any(map(self._shape.removals_with, self._talon)):
                return True
            return rules.open_stock and any(is_pair(a.rank, b.rank) for a, b in pairwise(self._talon))
        ahead = self._redealt()
        # Draw through one more pass. With a limit of one, that pass does not try a redeal of its own.
        ahead._rules = replace(rules, passes=1)
        while ahead.legal_moves == (DRAW,):
            ahead = ahead._drawn()
        return bool(ahead.legal_moves)

    @property
    def pass_label(self) -> str:
        """The pass in short: "2 of 3", or "2" when there is no limit."""
        if self._rules.passes is None:
            return str(self._pass)
        # Translators: which pass through the stock this is, after or under the word "Pass".
        return _("{number} of {passes}", number=self._pass, passes=self._rules.passes)

    @property
    def pass_title(self) -> str:
        """The pass as a caption: "Pass 2 of 3". It is empty under rules with no stock."""
        return _("Pass {number}", number=self.pass_label) if self._rules.cards_a_draw else ""

    def svg(self, marks: "Marks" = (), *, arrows: "Arrows" = (), title: str = "") -> "Picture":
        """Return a picture of what a player can know. `marks` rings cards: "7S 6H", or {"7S": "red"}."""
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

    def __dir__(self) -> list[str]:
        return [name for name in super().__dir__() if name not in OF_A_POSITION]

    def __str__(self) -> str:
        lines = []
        for row in rows(self.pyramid):
            labels = [card.label if card else "·" for card in row]
            lines.append(" ".join(label.rjust(3) for label in labels).center(_TEXT_WIDTH).rstrip())
        if self.stock_top:
            lines.append(f"Stock: {len(self.stock)}, {self.stock_top.label} on top")
        elif self._rules.cards_a_draw:
            lines.append(f"Stock: {len(self.stock)}")
        for number, pile in enumerate(self.piles, 1):
            name = f"Pile {number}" if self._cuts else "Waste"
            lines.append(f"{name}: {' '.join(card.label for card in pile) or 'empty'}")
        with speaking("en"):
            lines.append(f"Pass {self.pass_label}, {self._rules.name}, {self.status}")
        return "\n".join(lines)

    def __repr__(self) -> str:
        with speaking("en"):
            return f"<Position: {self.cards_left} in the pyramid, pass {self.pass_label}, {self.status}>"

    def _repr_svg_(self) -> str:
        return str(self.svg())


def _wrong_guess(name: str, instead: str) -> property:
    """Return a property that raises AttributeError, and names what to use instead."""

    def refuse(position: Position) -> NoReturn:
        raise no_attribute(position, name, instead)

    return property(refuse, doc=f"There is no such attribute. Use {instead}.")


# A `__getattr__`, as Game has, would slow every attribute of a position on Python 3.11.
for _guess, _instead in OF_A_POSITION.items():
    setattr(Position, _guess, _wrong_guess(_guess, _instead))

_PLAYING = Status.PLAYING  # looking up an enum's member is slow
_TEXT_WIDTH = 27  # of the bottom row, as `str` writes it


def _talon_of(
    piles: Sequence[tuple[Card, ...]], stock: tuple[Card, ...]
) -> tuple[tuple[Card, ...], int, tuple[int, ...]]:
    """Return a position's `_talon`, `_turned` and `_cuts` for these piles and this stock.

    They are all the cards in one row, how many of them are in the piles, and where each pile ends.
    """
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
    """Return a position from parts that need no checking."""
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
