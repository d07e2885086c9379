"""A board's deal, rules, level and moves, as values that a slider or a dropdown can show and set."""

from collections.abc import Iterable
from numbers import Real

from ..engine.deals import Deal, name_under, read_keeping_size
from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rules import Rules
from ..solver import winnable_deal
from ..solver.levels import checked_level
from .board import Board
from .dealing import Start, rows_of


class Settings:
    """To set the deal, the rules or the level starts that game. The size and the challenge stay.

    To set one to the value that it has does nothing, since a link sets it as soon as it is made.
    """

    def __init__(self, board: Board) -> None:
        self._board = board

    @property
    def deal(self) -> int | str | None:
        """The deal's number or else its name; None for a game that began from a position."""
        deal = self._game.deal
        return None if deal is None else deal.number or name_under(deal, self._game.rules)

    @deal.setter
    def deal(self, deal: Start) -> None:
        if isinstance(deal, Real):
            deal = Deal.of(deal, rows_of(self._game))
        elif isinstance(deal, str):
            deal = read_keeping_size(deal, rows_of(self._game), self._game.rules)
        if deal != self._game.deal:
            self._board.new_game(deal, challenge=self._game.challenge, tentative=True)

    @property
    def rules(self) -> Rules | str:
        """The name of the rules, or the rules themselves if they have none."""
        rules = self._game.rules
        return rules if rules.name == "custom" else rules.name

    @rules.setter
    def rules(self, rules: Rules | str) -> None:
        game = self._game
        if Rules.of(rules) == game.rules:
            return
        # A deal has its level under one rule set only, so a level needs another deal.
        start = None if self.level else game.deal or _position_under(rules, game.positions[0])
        if game.day:  # each rule set has its own deal for the day
            start = winnable_deal(rules, rows=rows_of(game), day=game.day)
        self._board.new_game(start, rules, challenge=game.challenge, tentative=True)

    @property
    def level(self) -> int | None:
        """The level that the game was dealt at, if it was."""
        return self._board.level

    @level.setter
    def level(self, level: int | None) -> None:
        wanted = None if level is None else checked_level(level)
        if wanted != self.level:
            self._board.new_game(level=wanted, tentative=True)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The game's moves. Those that are set are not the player's own, and add no game to the record."""
        return self._game.moves

    @moves.setter
    def moves(self, moves: Iterable[Move | str]) -> None:
        if moves == self.moves:
            return
        checked = self._game.copy()
        checked.replay(moves)
        history = self._board.history
        with self._board.changing():
            history.recorder.expect_given_moves(checked.moves, history.rows)
            self._game.replay(checked.moves)

    @property
    def _game(self) -> Game:
        return self._board.game


def _position_under(rules: Rules | str, start: Position) -> Position:
    """Return a game's start under other rules. Raise if they do not allow it."""
    try:
        return start.under(rules)
    except PyramidError as error:
        raise PyramidError(
            f"This game began from a position that those rules do not allow. {error} Set a deal first."
        ) from None
