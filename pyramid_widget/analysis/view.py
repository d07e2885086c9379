"""What a player can know of a position, in the words that tips are made of."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from ..engine.cards import Card, Typed
from ..engine.errors import PyramidError, quote
from ..engine.game import Game, HasGame, position_of
from ..engine.layout import ABOVE, COVERS, ROW, SLOTS
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.position import Position, Status
from ..engine.refusals import read_move
from ..engine.rules import Rules
from ..reading.cards import read_places
from .facts import Place
from .partners import PILES, Partners, place_of, stranded

#: For each slot, the slots that it lies on, each with its other cover.
_LIES_ON = [
    [(above, sum(covers) - slot) for above, covers in enumerate(COVERS) if slot in covers]
    for slot in range(SLOTS)
]


class View:
    """What a player can know. Nothing in it leads to the order of the unseen cards.

    >>> view = View(Position.setup("K / 6 7", stock="9 2"))
    >>> view.uncovers("6H+7S"), view.row("6H"), view.blocks("6H")
    ((Card('KD'),), 2, 1)
    >>> view.coming, len(view.unseen)
    ((), 2)
    """

    # The position's unseen cards are sorted. `_veiled` says that an open stock's top card is unseen too.
    __slots__ = ("_idle_passes", "_legal", "_position", "_random", "_seed", "_veiled")

    def __init__(self, source: Game | HasGame | Position, seed: int = 0, *, idle_passes: int = 0) -> None:
        position = source if type(source) is Position else position_of(source)
        if position is not source and isinstance(game := getattr(source, "game", source), Game):
            for before, move in zip(game.positions, game.moves, strict=False):
                idle_passes = idle_passes_after(before, move, idle_passes)
        self._legal = position.legal_moves
        self._position = position.as_seen()
        self._seed, self._idle_passes, self._veiled = seed, idle_passes, False
        self._random: Random | None = None

    @property
    def rules(self) -> Rules:
        return self._position.rules

    @property
    def status(self) -> Status:
        return self._position.status

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The removals, those within the pyramid first, and then draw or redeal."""
        return self._legal

    @property
    def removals(self) -> tuple[Move, ...]:
        """The legal moves that remove cards: pairs and Kings."""
        moves = self._legal
        return moves[:-1] if moves and not moves[-1].cards else moves

    @property
    def pyramid(self) -> tuple[Card | None, ...]:
        """The 28 slots, row by row from the apex; None where the card is gone."""
        return self._position.pyramid

    @property
    def cards_left(self) -> int:
        """How many cards the pyramid still has."""
        return self._position.cards_left

    @property
    def available(self) -> tuple[Card, ...]:
        """The cards that can be played."""
        cards = self._position.available
        return cards[:-1] if self._veiled else cards

    @property
    def waste(self) -> tuple[Card, ...]:
        """The waste; its top card is the last. With several `piles` it is all their cards."""
        return self._position.waste

    @property
    def piles(self) -> tuple[tuple[Card, ...], ...]:
        """The face-up piles, each from its bottom card. Under most rules there is one, the waste."""
        return self._position.piles

    @property
    def tops(self) -> tuple[Card, ...]:
        """The available cards outside the pyramid: each pile's top card, then an open stock's."""
        cards = self._position.tops
        return cards[:-1] if self._veiled else cards

    @property
    def waste_top(self) -> Card | None:
        return self._position.waste_top

    @property
    def stock_top(self) -> Card | None:
        """The stock's top card if it is face up, as it is with an open stock."""
        return None if self._veiled else self._position.stock_top

    @property
    def coming(self) -> tuple[Card, ...]:
        """The stock's cards whose order is known, the next one first. After a redeal that is all of them."""
        stock = self._position.stock
        return stock[: len(stock) - len(self._position.unseen) - self._veiled]

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The rest of the stock. Its order is not known, so these are sorted."""
        return self._position.stock if self._veiled else self._position.unseen

    @property
    def pass_number(self) -> int:
        return self._position.pass_number

    @property
    def passes_left(self) -> int | None:
        """How many passes may follow this one; None when there is no limit."""
        passes = self._position.rules.passes
        return None if passes is None else passes - self._position.pass_number

    @property
    def removed_this_pass(self) -> bool:
        return self._position.removed_this_pass

    @property
    def idle_passes(self) -> int:
        """How many whole passes have gone by since the last removal."""
        return self._idle_passes

    @property
    def random(self) -> Random:
        """A random source. Its seed is the run's seed and what is on show, so a run can be repeated."""
        if self._random is None:
            position = self._position
            cards = "".join(filter(None, position.pyramid)), "".join(position.waste)
            self._random = Random(f"{self._seed} {position.pass_number} {cards[0]} {cards[1]}")
        return self._random

    def row(self, card: str) -> int:
        """A card's row, from 1 at the apex to 7 at the bottom; 0 for a card that is not in the pyramid."""
        spot = self._spot(card)
        return 0 if spot == PILES else ROW[spot] + 1

    def blocks(self, card: str, *others: str) -> int:
        """Return how many of the pyramid's cards a card covers, directly or through others.

        For several cards it is how many other cards they cover between them, each counted once.
        """
        spots = {self._spot(each) for each in (card, *others)} - {PILES}
        blocked: set[int] = set()
        for spot in spots:
            blocked |= ABOVE[spot]
        slots = self._position.pyramid
        return len([slot for slot in blocked - spots if slots[slot]])

    def where(self, card: str) -> Place:
        """Where a card is: "pyramid", "stock", "waste" (which is any pile) or "gone"."""
        return place_of(self._card(card), self._position)

    def partners(self, card: str) -> dict[Card, Place]:
        """The cards left that could ever pair with a card, and where each is.

        A card that it blocks, or that blocks it, is no partner: the two are never available together.
        """
        partners = Partners(self._position).of(self._card(card))
        return {other: self.where(other) for other in sorted(partners)}

    def uncovers(self, move: Move | str) -> tuple[Card, ...]:
        """The pyramid's cards that a move makes available."""
        cards, slots = self._read(move).cards, self._position.pyramid
        gone = [slots.index(card) for card in cards if card in slots]
        most = int(self._position.rules.cover == "half")  # the covers that an available card may have
        found = []
        for slot in gone:
            for above, other in _LIES_ON[slot]:
                card, covered = slots[above], slots[other] is not None
                freed = covered - (other in gone) <= most < 1 + covered
                if freed and card and card not in cards and card not in found:
                    found.append(card)
        return tuple(found)

    def strands(self, move: Move | str) -> tuple[Card, ...]:
        """The cards that a move leaves short of partners, so that the game can no longer be won.

        >>> View(Position.setup("6S / 7H 2C / 3C 4C 6D", waste="7D")).strands("6D+7D")
        (Card('6S'), Card('7H'))
        """
        move = self._read(move)
        return stranded(move, self._position) if move.kind == "pair" else ()

    def after(self, move: Move | str) -> "View":
        """The view after a move. A card that the move would turn up for the first time stays unseen."""
        move = self._read(move)
        if move is DRAW and not self.coming:
            raise PyramidError(
                "The next card has not been seen, so the view after a draw is not known. "
                "Look after a removal, or guess the stock with view.imagine()."
            )
        idle = idle_passes_after(self._position, move, self._idle_passes)
        view = View(self._position.after(move), self._seed, idle_passes=idle)
        if self._veiled or len(view.unseen) < len(self.unseen):
            top = view.stock_top
            view._veiled, view._legal = True, tuple(other for other in view._legal if top not in other.cards)
        return view

    def imagine(self, order: Sequence[Card] | None = None) -> Position:
        """A position that this view could be of: the unseen cards are shuffled, or in the given order."""
        position, unseen = self._position, self.unseen
        order = self.random.sample(unseen, len(unseen)) if order is None else order
        if not isinstance(order, Sequence) or sorted(map(str, order)) != list(unseen):
            raise PyramidError(f"{quote(order)} is not view.unseen in another order.")
        if self._veiled:
            return Position(self.pyramid, order, self.waste, self.rules, 1, self.removed_this_pass)
        return position.with_unseen(order)

    def _read(self, move: Move | str) -> Move:
        if type(move) is Move and move in self._legal:
            return move
        move = read_move(move, self._position)
        if move not in self.legal_moves:
            raise PyramidError(f"{move.label} needs a card that has not been seen. Choose from legal_moves.")
        return move

    def _spot(self, card: str) -> int:
        slots = self._position.pyramid
        card = card if type(card) is Card else self._card(card)
        return slots.index(card) if card in slots else PILES

    def _card(self, text: str) -> Card:
        """A card as typed. A rank alone will do if just one card on the table has it."""
        if type(text) is Card:
            return text
        match isinstance(text, str) and read_places(text, "the question"):
            case [Typed() as typed]:
                cards = [typed.card] if typed.card else list(filter(typed.fits, self._position.cards))
                if len(cards) == 1:
                    return cards[0]
                raise PyramidError(f"{quote(text)} fits {len(cards)} cards on the table. Add its suit.")
        raise PyramidError(f"{quote(text)} is not one card. Write a card like 7S or 10♥.")

    def __repr__(self) -> str:
        return f"<View: {self.cards_left} in the pyramid, pass {self._position.pass_label}, {self.status}>"

    def _repr_svg_(self) -> str:
        position = self._position
        if self._veiled:
            rules = replace(self.rules, open_stock=False)
            position = Position(self.pyramid, self.unseen, self.waste, rules)
        return str(position.svg())


def idle_passes_after(position: Position, move: Move, idle_passes: int) -> int:
    """The count of whole passes since the last removal, once `move` has been played."""
    return 0 if move.cards else idle_passes + (move is REDEAL and not position.removed_this_pass)
