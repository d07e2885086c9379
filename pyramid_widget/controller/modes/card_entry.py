"""Naming the cards that a move turns up in a followed game, a key at a time."""

from typing import cast

from ...engine.cards import DECK, Card, Typed
from ...engine.errors import PyramidError
from ...engine.followed import FollowedPosition
from ...engine.game import Game
from ...engine.moves import Move
from ...engine.position import Status
from ...language import _
from ..panels.keypad import check_not_entered


class CardEntry:
    """The move that waits for its cards, and those that have been named so far. The last one plays it."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.move: Move | None = None
        self.cards: list[Typed] = []
        #: Whether a rank has just been entered, so that a suit may follow.
        self.takes_a_suit = False
        #: The number of the move whose cards were last named here, and which of those it turned was the last.
        self._last_named = (0, 0)

    def resume(self, move: Move, cards: list[Typed]) -> None:
        """Wait for a move's cards again, as before a reload, if it still needs more than these."""
        if move in self._game.legal_moves and len(cards) < len(self.cards_turned_by(move)):
            self.move = move
            self.cards = cards

    def ask_for_cards_of(self, move: Move) -> None:
        """Hold this move back until its cards have been named."""
        self.cancel()
        self.move = move

    def cancel(self) -> None:
        """Drop the waiting move, and any cards that were named for it."""
        self.move = None
        self.cards = []
        self.takes_a_suit = False

    def cards_turned_by(self, move: Move) -> list[Card]:
        """Return the cards that must be named before this move can be played."""
        position = self._position
        if position.after(move).status is Status.WON:
            return []
        turned = list(position.turned_by(move))
        unknown = [card for card in turned if card in position.unknown]
        if unknown or self._game.undone != (move,):
            return unknown
        # Cards that were named and then taken back may have been a slip, so they are asked for again.
        named_but_unseen = [card for card in position.unseen if card not in position.unknown]
        was_named_here = self._last_named[0] == len(self._game.moves) + 1 and position.unknown
        return turned if was_named_here or named_but_unseen == turned else []

    def named_cards(self) -> list[Typed]:
        """Return every card that the player has named, in the game or for the waiting move."""
        asked_for = self.cards_turned_by(self.move) if self.move else []
        in_the_game = [self._position.told(card) for card in DECK if card not in asked_for]
        return [card for card in in_the_game if card] + self.cards

    def enter_rank(self, rank: int) -> None:
        """Name the next card by its rank, and play the move if that was its last card."""
        move = self.move
        if move is None:
            raise PyramidError(_("No card is being asked for. Play the move first."))
        card = Typed(rank, "")
        check_not_entered(card, self.named_cards())
        self.cards.append(card)
        asked_for = self.cards_turned_by(move)
        if len(self.cards) == len(asked_for):
            index = self._position.turned_by(move).index(asked_for[-1])
            names, self.cards = self.cards, self.cards[:-1]  # so that a name which is refused is not kept
            self._game.play(move, turns_up=[card.label for card in names])
            self._last_named = (len(self._game.moves), index)
        self.takes_a_suit = True

    def enter_suit(self, suit: str) -> None:
        """Give a suit to the card that was named last, even if its move has been played."""
        if self.cards:
            card = Typed(self.cards[-1].rank, suit)
            check_not_entered(card, self.named_cards()[:-1])
            self.cards[-1] = card
        else:
            before = cast("FollowedPosition", self._game.positions[-2])
            last_named = before.turned_by(self._game.moves[-1])[self._last_named[1]]
            self._game.mend(last_named, Typed(last_named.rank, suit).label)

    def erase(self) -> None:
        """Take back the last card that was named, or else the waiting move, or else the last move."""
        self.takes_a_suit = False
        if self.cards:
            self.cards.pop()
        elif self.move:
            self.move = None
        elif self._game.moves:
            self._game.undo()

    @property
    def _position(self) -> FollowedPosition:
        return cast("FollowedPosition", self._game.position)
