"""What a player can know of a position, in the words that tips are made of."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Literal

from .cards import Card
from .errors import PyramidError, quote
from .game import Game, position_of
from .layout import ABOVE, BENEATH, COVERS, ROW
from .moves import DRAW, REDEAL, Move
from .notation import read_move
from .position import Position, Status
from .rules import Rules

Place = Literal["pyramid", "stock", "waste", "gone"]


class View:
    """What a player can know. Nothing in it leads to the order of the unseen cards.

    >>> view = View(Position.setup("K / 6 7", stock="9 2"))
    >>> view.uncovers("6H+7S"), view.row("6H"), view.blocks("6H")
    ((Card('KC'),), 2, 1)
    >>> view.coming, len(view.unseen)
    ((), 2)
    """

    # The position's unseen cards are sorted. `_veiled` hides an open stock's top card, which is then one of them.
    __slots__ = ("_idle_passes", "_position", "_random", "_seed", "_veiled")

    def __init__(self, source: Game | Position, seed: int = 0, *, idle_passes: int = 0) -> None:
        position = source if type(source) is Position else position_of(source)
        unseen = position.unseen
        self._position = position.with_unseen(sorted(unseen)) if unseen else position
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
        moves = self._position.legal_moves
        if self._veiled:
            return tuple(move for move in moves if self._position.stock_top not in move.cards)
        return moves

    @property
    def removals(self) -> tuple[Move, ...]:
        """The legal moves that remove cards: pairs and Kings."""
        moves = self.legal_moves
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
        """The waste; its top card is the last."""
        return self._position.waste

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
        slot = self._slot(card)
        return 0 if slot is None else ROW[slot] + 1

    def blocks(self, card: str) -> int:
        """How many of the pyramid's cards a card covers, directly or through others."""
        slot, slots = self._slot(card), self._position.pyramid
        return 0 if slot is None else len([above for above in ABOVE[slot] if slots[above]])

    def where(self, card: str) -> Place:
        """Where a card is: "pyramid", "stock", "waste" or "gone"."""
        if self._slot(card) is not None:
            return "pyramid"
        return "waste" if card in self.waste else "stock" if card in self._position.stock else "gone"

    def partners(self, card: str) -> dict[Card, Place]:
        """The cards left that could ever pair with a card, and where each is.

        A card that it covers, or that covers it, is no partner: the two are never available together.
        """
        card = Card(card)
        left = self._cards_of(13 - card.rank)
        return {other: self.where(other) for other in left if self._can_meet(card, other)}

    def uncovers(self, move: Move | str) -> tuple[Card, ...]:
        """The pyramid's cards that a move makes available."""
        move = self._read(move)
        if not move.cards:
            return ()
        before, slots = self._position.available, self._position.pyramid
        after = self._position.after(move).available
        return tuple([card for card in after if card not in before and card in slots])

    def strands(self, move: Move | str) -> tuple[Card, ...]:
        """The cards that a move leaves short of partners, so that the game can no longer be won.

        >>> View(Position.setup("6S / 7H 2C / 3C 6D 4C", waste="7D")).strands("6D+7D")
        (Card('6S'), Card('7H'))
        """
        move = self._read(move)
        if move.kind != "pair":
            return ()
        cards = self._cards_of(move.cards[0].rank) + self._cards_of(move.cards[1].rank)
        rest = [card for card in cards if card not in move.cards]
        short = self._shortage(rest)
        if not short or short <= self._shortage(cards):
            return ()
        needy = [card for card in rest if self._must_go(card)]
        return tuple(card for card in needy if self._shortage(rest, spared=card) < short)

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
        view._veiled = self._veiled or len(view.unseen) < len(self._position.unseen)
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
        if type(move) is Move and move in self.legal_moves:
            return move
        move = read_move(move, self._position)
        if move not in self.legal_moves:
            raise PyramidError(f"{move.label} needs a card that has not been seen. Choose from legal_moves.")
        return move

    def _slot(self, card: str) -> int | None:
        slots = self._position.pyramid
        card = card if type(card) is Card else Card(card)
        return slots.index(card) if card in slots else None

    def _cards_of(self, rank: int) -> list[Card]:
        position = self._position
        cards = (*position.pyramid, *position.waste, *position.stock)
        return sorted([card for card in cards if card and card.rank == rank])

    def _must_go(self, card: Card) -> bool:
        return card in self._position.pyramid or self.rules.goal == "deck"

    def _can_meet(self, card: Card, other: Card) -> bool:
        a, b, rules = self._slot(card), self._slot(other), self.rules
        if a is None or b is None:
            return a != b or rules.open_stock
        high, low = min(a, b), max(a, b)
        if rules.cover == "half" or low not in BENEATH[high]:
            return True
        return rules.cover == "overlap" and low in COVERS[high]

    def _shortage(self, cards: list[Card], spared: Card | None = None) -> int:
        """How many of these cards must go and yet find no partner among them, however well they are paired."""
        card = next((card for card in cards if card is not spared and self._must_go(card)), None)
        if card is None:
            return 0
        rest = [other for other in cards if other is not card]
        fewest = len(cards)
        for partner in rest:
            if fewest and partner.rank != card.rank and self._can_meet(card, partner):
                others = [other for other in rest if other is not partner]
                fewest = min(fewest, self._shortage(others, spared))
        return fewest and min(fewest, 1 + self._shortage(rest, spared))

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
