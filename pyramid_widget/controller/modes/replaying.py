"""The mode in which the player looks back along their game. The game itself stays as it is."""

from ...engine.game import Game
from ...engine.position import Position
from ...language import _
from ..snapshot import Heading, Panel
from ..tools import Tools, greyed
from .mode import Mode


class Replaying(Mode):
    """An earlier position of the game that `playing` has. Closing it goes back to that mode."""

    has_tabs = True

    def __init__(self, playing: Mode, move_count: int) -> None:
        super().__init__(playing.host)
        self._playing = playing
        self._move_count = move_count
        self.lays_out_piles = playing.lays_out_piles

    @property
    def game(self) -> Game:
        return self._playing.game

    @property
    def move_count(self) -> int:
        return self._move_count

    @property
    def position(self) -> Position:
        return self.game.positions[self._move_count]

    def seek(self, move_count: int) -> None:
        """Show the position after so many moves. After the last move, go back to the game."""
        self._move_count = max(0, min(move_count, len(self.game.moves)))
        if self._move_count == len(self.game.moves):
            self.close(None)

    def heading(self) -> Heading:
        heading = self._playing.heading()
        return Heading(heading.title, heading.subtitle)

    def why_locked(self) -> str:
        return _("This is an earlier position. Go back to the game to play.")

    def tools(self) -> Tools:
        return greyed(self._playing.tools())

    def close(self, panel: Panel | None) -> None:
        self.host.mode = self._playing  # not `enter`, so that the list of moves stays open
