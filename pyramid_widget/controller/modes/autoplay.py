"""Moves that play on the board by themselves: a list of them, or a solution."""

from collections.abc import Sequence
from dataclasses import replace

from ...engine.game import Game
from ...engine.moves import Move
from ...engine.position import Position
from ...language import _
from ...solver import Solution
from ..panels.advice import peek_note, shapes_of_move
from ..snapshot import Button, Panel
from .playback import Playback

#: Seconds between moves, unless others are asked for.
DELAY = 0.7


class Autoplay:
    """The base of all that plays by itself, with buttons to pause it and to step."""

    def __init__(self, game: Game, delay: float) -> None:
        self._game = game
        self.playback = Playback(self.step, lambda: game.moves, delay)

    def step(self) -> None:
        """Play the next move, unless the game is over."""
        if self._game.legal_moves:
            self._game.play(self.next_move())

    def prepare(self) -> None:
        """Get ready for the first move, so that a fault there is raised in the cell that started it."""

    def next_move(self) -> Move:
        """Return the move to play in the game's present position."""
        raise NotImplementedError

    def is_on_course(self) -> bool:
        """Return whether it has a move to play, or something to show, in the game's present position."""
        raise NotImplementedError

    def panel(self) -> Panel:
        """Return its panel, whose timer plays the next move."""
        timer = self.playback.timer()
        if timer:
            toggle = Button("toggle", _("Pause"), self.playback.pause, primary=True)
        else:
            toggle = Button("toggle", _("Play"), self.playback.start, primary=True)
        back = Button(
            "back", _("Step back"), self._game.undo, enabled=self._can_step_back(), icon="step-back"
        )
        return Panel(
            self._title(),
            _("Playing.") if timer else _("Paused."),
            timer=timer,
            footer=[back, toggle, Button("step", _("Step"), self.step, icon="step")],
        )

    def panel_after_the_end(self) -> Panel | None:
        """Return what stays under the ending's panel, if anything does."""
        return None

    def _title(self) -> str:
        raise NotImplementedError

    def _can_step_back(self) -> bool:
        return bool(self._game.moves)


class ListedMoves(Autoplay):
    """Plays legal moves from the game's position. Only the next is shown: others may name unseen cards."""

    def __init__(self, game: Game, moves: Sequence[Move], delay: float) -> None:
        super().__init__(game, delay)
        self._moves = moves
        #: For each position on the line, the index of the move that is played there.
        self._index_at: dict[Position, int] = {}
        position = game.position
        for index, move in enumerate(moves):
            self._index_at[position] = index
            position = position.after(move)

    def next_move(self) -> Move:
        return self._moves[self._index_at[self._game.position]]

    def is_on_course(self) -> bool:
        return self._game.position in self._index_at

    def panel(self) -> Panel:
        done = self._index_at[self._game.position]
        total = len(self._moves)
        move = self.next_move()
        return replace(
            super().panel(),
            text=_("Move {number} of {total}: {move}.", number=done + 1, total=total, move=move.label),
            progress=(done, total),
            **shapes_of_move(move, "green"),
        )

    def _title(self) -> str:
        return _("Your moves")

    def _can_step_back(self) -> bool:
        return self._index_at[self._game.position] > 0


class WinningLine(ListedMoves):
    """Plays a solution of the game's position."""

    def __init__(self, game: Game, solution: Solution, delay: float = DELAY) -> None:
        super().__init__(game, solution.moves, delay)

    def panel(self) -> Panel:
        return replace(super().panel(), note=peek_note(self._game.position))

    def _title(self) -> str:
        return _("The solution")
