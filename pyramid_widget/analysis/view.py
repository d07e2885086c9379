"""What a player can know of a position, in the words that tips are made of."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from random import Random
from typing import Literal

from ..engine.cards import DECK, Card
from ..engine.errors import PyramidError, quote
from ..engine.game import Game, position_of
from ..engine.layout import ABOVE, BENEATH, COVERS, ROW, SLOTS
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.position import Position, Status
from ..engine.rules import Rules
from ..engine.text.move_text import read_move

Place = Literal["pyramid", "stock", "waste", "gone"]

#: A card's spot is its slot, or this for the stock and the waste.
_PILES = SLOTS
_OF_RANK = [tuple(card for card in DECK if card.rank == rank) for rank in range(14)]
#: For each rank, its cards and their partners.
_RIVALS = [frozenset(_OF_RANK[rank] + _OF_RANK[13 - rank]) for rank in range(14)]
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

    def __init__(self, source: Game | Position, seed: int = 0, *, idle_passes: int = 0) -> None:
        position = source if type(source) is Position else position_of(source)
        if position is not source and isinstance(source, Game):
            for before, move in zip(source.positions, source.moves, strict=False):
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
        spot = self._spot(card)
        return 0 if spot == _PILES else ROW[spot] + 1

    def blocks(self, card: str) -> int:
        """How many of the pyramid's cards a card covers, directly or through others."""
        spot, slots = self._spot(card), self._position.pyramid
        return 0 if spot == _PILES else len([above for above in ABOVE[spot] if slots[above]])

    def where(self, card: str) -> Place:
        """Where a card is: "pyramid", "stock", "waste" or "gone"."""
        if self._spot(card) != _PILES:
            return "pyramid"
        return "waste" if card in self.waste else "stock" if card in self._position.stock else "gone"

    def partners(self, card: str) -> dict[Card, Place]:
        """The cards left that could ever pair with a card, and where each is.

        A card that it covers, or that covers it, is no partner: the two are never available together.
        """
        card = Card(card)
        spot, meets = self._spot(card), _meetings(self.rules.cover, self.rules.open_stock)
        left = {other: self.where(other) for other in _OF_RANK[13 - card.rank]}
        return {c: place for c, place in left.items() if place != "gone" and self._spot(c) in meets[spot]}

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
        if move.kind != "pair":
            return ()
        position = self._position
        piles = _RIVALS[move.cards[0].rank].intersection(position.waste + position.stock)
        return _stranded(move, position.pyramid, piles, position.rules)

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
        card = card if type(card) is Card else Card(card)
        return slots.index(card) if card in slots else _PILES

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


@cache
def _meetings(cover: str, open_stock: bool) -> list[set[int]]:
    """For each spot, the spots whose cards can be available along with its own."""

    def can_meet(high: int, low: int) -> bool:
        if low == _PILES:
            return high != _PILES or open_stock
        return cover == "half" or low not in BENEATH[high] or (cover == "overlap" and low in COVERS[high])

    spots = range(_PILES + 1)
    return [{other for other in spots if can_meet(*sorted((spot, other)))} for spot in spots]


@lru_cache(maxsize=16)  # a pair that is refused is asked about again after every draw
def _stranded(
    move: Move, slots: tuple[Card | None, ...], piles: frozenset[Card], rules: Rules
) -> tuple[Card, ...]:
    """`piles` is the cards of the pair's two ranks in the stock and the waste."""
    needy = _RIVALS[move.cards[0].rank].intersection(slots)
    if rules.goal == "deck":
        needy |= piles
    rest = needy.difference(move.cards)
    if rules.goal == "pyramid" and _piles_suffice(rest, piles.difference(move.cards)):
        return ()
    spots = {card: _PILES if card in piles else slots.index(card) for card in needy | piles}
    free, meets = [card for card in spots if card not in move.cards], _meetings(rules.cover, rules.open_stock)
    short = _shortages(rest, free, spots, meets)
    if not short or len(short) <= len(_shortages(needy, [*spots], spots, meets)):
        return ()
    return tuple(sorted({card for rivals in short for card in rivals}))


def _piles_suffice(needy: frozenset[Card], piles: frozenset[Card]) -> bool:
    """Whether the piles hold a partner for each needy card: the common case, and quick to see."""
    ranks = [card.rank for card in piles]
    for card in needy:
        if 13 - card.rank not in ranks:
            return False
        ranks.remove(13 - card.rank)
    return True


def _shortages(
    needy: frozenset[Card], free: list[Card], spots: dict[Card, int], meets: list[set[int]]
) -> list[list[Card]]:
    """For each needy card that no sharing of the free cards can serve: it and its rivals."""
    holders: dict[Card, Card] = {}

    def finds_partner(card: Card, asked: list[Card]) -> bool:
        for other in free:
            if other.rank != card.rank and spots[other] in meets[spots[card]] and other not in asked:
                asked.append(other)
                if other not in holders or finds_partner(holders[other], asked):
                    holders[other] = card
                    return True
        return False

    shortages = []
    for card in needy:
        asked: list[Card] = []
        if not finds_partner(card, asked):
            shortages.append([card, *(holders[partner] for partner in asked)])
    return shortages
