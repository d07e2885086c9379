"""The mode in which the player looks back along their game. The game itself stays as it is."""

from typing import TYPE_CHECKING

from ..engine.position import Position
from ..language import _
from .actions import Tools
from .mode import Mode
from .snapshot import Heading, Panel

if TYPE_CHECKING:
    from .board import Board


class Replaying(Mode):
    has_tabs = True

    def __init__(self, board: "Board", at: int) -> None:
        super().__init__(board)
        self._board, self._at = board, at
        self.lays_out_piles = board.playing.lays_out_piles

    @property
    def at(self) -> int:
        return self._at

    @property
    def position(self) -> Position:
        return self.game.positions[self._at]

    def seek(self, at: int) -> None:
        """Show the position after so many moves."""
        self._at = max(0, min(at, len(self.game.moves)))
        if self._at == len(self.game.moves):
            self.close(None)

    def heading(self) -> Heading:
        heading = self._board.playing.heading()
        return Heading(heading.title, heading.subtitle)

    def refusal(self) -> str:
        return _("This is an earlier position. Go back to the game to play.")

    def tools(self) -> Tools:
        return dict.fromkeys(self._board.playing.tools())

    def close(self, panel: Panel | None) -> None:
        self._board.mode = self._board.playing
