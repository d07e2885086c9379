"""What a player can know of a position, in the words that tips are made of."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from ..engine.cards import DECK_ORDER, Card, by_code
from ..engine.errors import PyramidError, no_attribute, quote
from ..engine.game import Game, HasGame, as_game
from ..engine.layout import ABOVE, COVERS, COVERS_ALLOWED, LIES_ON, ROW
from ..engine.moves import DRAW, REDEAL, Move, MoveText
from ..engine.notation.cards import read_places
from ..engine.position import Position, Status
from ..engine.refusals import read_move
from ..engine.rules import Rules
from ..language import speaking
from ..wrong_guesses import OF_A_VIEW
from .facts.terms import Place
from .partners import Partners, place_of, stranded


class View:
    """What a player can know. Nothing in it leads to the order of the unseen cards.

    Two views that show the same are equal, so a view can be kept in a set or a dict.

    >>> view = View(Position.setup("K / 6 7", stock="9 2"))
    >>> view.uncovers("6H+7S"), view.row("6H"), view.blocks("6H")
    ((Card('KD'),), 2, 1)
    >>> view.coming, len(view.unseen)
    ((), 2)
    """

    __slots__ = (
        "_position",
        "_random",
        "_seed",
        "_stock_top_unseen",
        "idle_passes",
        "legal_moves",
        "pass_number",
        "pyramid",
        "rules",
    )

    def __init__(self, source: Game | HasGame | Position, seed: int = 0, *, idle_passes: int = 0) -> None:
        if isinstance(source, Position):
            position = source
        else:
            game = as_game(source)
            position = game.position
            for before, move in zip(game.positions, game.moves, strict=False):
                idle_passes = idle_passes_after(before, move, idle_passes)
        #: The rules of the game.
        self.rules: Rules = position.rules
        #: The removals, those within the pyramid first, and then draw or redeal.
        self.legal_moves: tuple[Move, ...] = position.legal_moves
        #: The 28 slots, row by row from the apex; None where the card is gone.
        self.pyramid: tuple[Card | None, ...] = position.pyramid
        #: Which pass through the stock this is, from 1.
        self.pass_number: int = position.pass_number
        #: How many whole passes have gone by since the last removal.
        self.idle_passes: int = idle_passes
        self._position = position.as_seen()  # its unseen cards are sorted
        # A view from `after` does not know the card that the move turned up on an open stock.
        self._stock_top_unseen = False
        self._seed = seed
        self._random: Random | None = None

    @property
    def status(self) -> Status:
        """Whether the game is being played, won or lost."""
        return self._position.status

    @property
    def removals(self) -> tuple[Move, ...]:
        """The legal moves that remove cards: pairs and Kings."""
        moves = self.legal_moves
        return moves[:-1] if moves and not moves[-1].cards else moves

    @property
    def cards_left(self) -> int:
        """How many cards the pyramid still has."""
        return self._position.cards_left

    @property
    def available(self) -> tuple[Card, ...]:
        """The cards that can be played."""
        cards = self._position.available
        return cards[:-1] if self._stock_top_unseen else cards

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
        return cards[:-1] if self._stock_top_unseen else cards

    @property
    def waste_top(self) -> Card | None:
        """The waste's top card; with several piles, that of the first which has one."""
        return self._position.waste_top

    @property
    def stock_top(self) -> Card | None:
        """The stock's top card if it is face up, as it is with an open stock."""
        return None if self._stock_top_unseen else self._position.stock_top

    @property
    def coming(self) -> tuple[Card, ...]:
        """The stock's cards whose order is known, the next one first. After a redeal that is all of them."""
        stock = self._position.stock
        return stock[: len(stock) - len(self._unseen_by_code)]

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The rest of the stock. Its order is not known, so these are sorted."""
        return tuple(sorted(self._unseen_by_code, key=DECK_ORDER.__getitem__))

    @property
    def _unseen_by_code(self) -> tuple[Card, ...]:
        return self._position.stock if self._stock_top_unseen else self._position.unseen

    @property
    def passes_left(self) -> int | None:
        """How many passes may follow this one; None when there is no limit."""
        passes = self.rules.passes
        return None if passes is None else passes - self.pass_number

    @property
    def removed_this_pass(self) -> bool:
        """Whether a card has been removed since the last redeal, or since the start."""
        return self._position.removed_this_pass

    @property
    def random(self) -> Random:
        """A random source. Its seed is the run's seed and what is on show, so a run can be repeated."""
        if self._random is None:
            pyramid = "".join(filter(None, self.pyramid))
            waste = "".join(self._position.waste)
            self._random = Random(f"{self._seed} {self.pass_number} {pyramid} {waste}")
        return self._random

    def row(self, card: str) -> int:
        """Return a card's row, from 1 at the apex to 7 at the bottom, or 0 if it is not in the pyramid."""
        card = _read_card(card, self._position)
        if card not in self.pyramid:
            return 0
        return ROW[self.pyramid.index(card)] + 1

    def blocks(self, card: str, *others: str) -> int:
        """Return how many of the pyramid's cards a card covers, directly or through others.

        For several cards it is how many other cards they cover between them, each counted once.

        >>> view = View(Position.setup("K / 6 7"))
        >>> view.blocks("6"), view.blocks("7"), view.blocks("6", "7")
        (1, 1, 1)
        """
        pyramid = self.pyramid
        own_slots = []
        blocked_slots: set[int] = set()
        for typed in (card, *others):
            blocker = _read_card(typed, self._position)
            if blocker in pyramid:
                slot = pyramid.index(blocker)
                own_slots.append(slot)
                blocked_slots |= ABOVE[slot]
        blocked_slots.difference_update(own_slots)
        return len([slot for slot in blocked_slots if pyramid[slot]])

    def where(self, card: str) -> Place:
        """Return where a card is: "pyramid", "stock", "waste" (which is any pile) or "gone"."""
        return place_of(_read_card(card, self._position), self._position)

    def partners(self, card: str) -> dict[Card, Place]:
        """Return the cards left that could ever pair with a card, and where each is.

        Two cards that the rules never let go together are not partners: under strict cover, a card and one
        that it blocks.
        """
        partners = Partners(self._position).of(_read_card(card, self._position))
        return {other: self.where(other) for other in sorted(partners)}

    def uncovers(self, move: MoveText) -> tuple[Card, ...]:
        """Return the pyramid's cards that a move makes available."""
        removed = _read_legal_move(move, self._position, self.legal_moves).cards
        pyramid = self.pyramid
        covers_allowed = COVERS_ALLOWED[self.rules.cover]
        uncovered = []
        for card in removed:
            if card not in pyramid:
                continue
            for slot in LIES_ON[pyramid.index(card)]:
                covers_before = covers_after = 0
                for cover in COVERS[slot]:
                    if pyramid[cover]:
                        covers_before += 1
                        if pyramid[cover] not in removed:
                            covers_after += 1
                if covers_after <= covers_allowed < covers_before:
                    under = pyramid[slot]
                    if under and under not in removed and under not in uncovered:
                        uncovered.append(under)
        return tuple(uncovered)

    def strands(self, move: MoveText) -> tuple[Card, ...]:
        """Return the cards that a move leaves short of partners, so that the game can no longer be won.

        >>> View(Position.setup("6S / 7H 2C / 3C 4C 6D", waste="7D")).strands("6D+7D")
        (Card('6S'), Card('7H'))
        """
        move = _read_legal_move(move, self._position, self.legal_moves)
        return stranded(move, self._position) if move.kind == "pair" else ()

    def after(self, move: MoveText) -> "View":
        """Return the view after a move, or raise if the move draws a card that has not been seen.

        A card that the move turns up on an open stock for the first time stays unseen.
        """
        move = _read_legal_move(move, self._position, self.legal_moves)
        if move is DRAW and not self.coming:
            raise PyramidError(
                "The next card has not been seen, so the view after a draw is not known. "
                "Look after a removal, or guess the stock with view.imagine()."
            )
        idle_passes = idle_passes_after(self._position, move, self.idle_passes)
        view = View(self._position.after(move), self._seed, idle_passes=idle_passes)
        if self._stock_top_unseen or len(view._unseen_by_code) < len(self._unseen_by_code):
            unseen_top = view.stock_top
            view.legal_moves = tuple(other for other in view.legal_moves if unseen_top not in other.cards)
            view._stock_top_unseen = True
        return view

    def imagine(self, order: Sequence[Card] | None = None) -> Position:
        """Return a position that this view could be of, with the unseen cards shuffled or in this `order`."""
        unseen = self._unseen_by_code
        if order is None:
            order = self.random.sample(unseen, len(unseen))
        if not isinstance(order, Sequence) or sorted(map(str, order)) != by_code(unseen):
            raise PyramidError(f"{quote(order)} is not view.unseen in another order.")
        if self._stock_top_unseen:
            return Position(self.pyramid, order, self.waste, self.rules, 1, self.removed_this_pass)
        return self._position.with_unseen(order)

    def _key(self) -> tuple[object, ...]:
        return self._position, self._stock_top_unseen, self.idle_passes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    if not TYPE_CHECKING:  # or mypy would allow any attribute

        def __getattr__(self, name: str) -> object:
            raise no_attribute(self, name, OF_A_VIEW.get(name))

    def __repr__(self) -> str:
        with speaking("en"):
            return (
                f"<View: {self.cards_left} in the pyramid, pass {self._position.pass_label}, {self.status}>"
            )

    def _repr_svg_(self) -> str:
        position = self._position
        if self._stock_top_unseen:
            closed_stock = replace(self.rules, open_stock=False)
            position = Position(self.pyramid, self.unseen, self.waste, closed_stock)
        return str(position.svg())


def idle_passes_after(position: Position, move: Move, idle_passes: int) -> int:
    """Return the count of whole passes since the last removal, once `move` has been played."""
    if move.cards:
        return 0
    if move is REDEAL and not position.removed_this_pass:
        return idle_passes + 1
    return idle_passes


def _read_legal_move(move: MoveText, position: Position, legal_moves: tuple[Move, ...]) -> Move:
    """Return a move as it was typed, or raise unless it is one of `legal_moves`."""
    if type(move) is Move and move in legal_moves:
        return move
    move = read_move(move, position)
    if move not in legal_moves:
        raise PyramidError(f"{move.label} needs a card that has not been seen. Choose from legal_moves.")
    return move


def _read_card(text: str, position: Position) -> Card:
    """Return a card as it was typed. A rank alone will do if just one card on the table has it."""
    if type(text) is Card:
        return text
    places = read_places(text, "the question") if isinstance(text, str) else []
    typed = places[0] if len(places) == 1 else None
    if typed is None:
        raise PyramidError(f"{quote(text)} is not one card. Write a card like 7S or 10♥.")
    if typed.card:
        return typed.card
    fitting = [card for card in position.cards if typed.fits(card)]
    if len(fitting) != 1:
        raise PyramidError(f"{quote(text)} fits {len(fitting)} cards on the table. Add its suit.")
    return fitting[0]
