"""A strategy or the solver's line that plays on the board by itself."""

from collections.abc import Callable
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
    """Plays the moves that `choose` gives, with buttons to pause it and to step."""

    def __init__(self, game: Game, name: str, choose: Callable[[], Move], delay: float) -> None:
        self._game = game
        self._name = name
        self._choose = choose
        self.playback = Playback(self.step, lambda: game.moves, delay)

    def step(self) -> None:
        """Play the next move, unless the game is over."""
        if self._game.legal_moves:
            self._game.play(self._choose())

    def has_a_move(self) -> bool:
        """Return whether it can go on from the game's present position."""
        return bool(self._game.legal_moves)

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
            _("Your strategy") if self._name == "lambda" else _("Strategy: {name}", name=self._name),
            _("Playing.") if timer else _("Paused."),
            timer=timer,
            footer=[back, toggle, Button("step", _("Step"), self.step, icon="step")],
        )

    def _can_step_back(self) -> bool:
        return bool(self._game.moves)


class WinningLine(Autoplay):
    """Plays a solution. Only its next move is shown, since later ones name unseen cards."""

    def __init__(self, game: Game, solution: Solution, delay: float = DELAY) -> None:
        super().__init__(game, "", self._next_move, delay)
        self._solution = solution
        #: For each position on the line, the index of the move that is played there.
        self._index_at: dict[Position, int] = {}
        position = solution.position
        for index, move in enumerate(solution.moves):
            self._index_at[position] = index
            position = position.after(move)

    def has_a_move(self) -> bool:
        return self._game.position in self._index_at

    def panel(self) -> Panel:
        done = self._index_at[self._game.position]
        total = len(self._index_at)
        move = self._next_move()
        return replace(
            super().panel(),
            title=_("The solution"),
            text=_("Move {number} of {total}: {move}.", number=done + 1, total=total, move=move.label),
            note=peek_note(self._game.position),
            progress=(done, total),
            **shapes_of_move(move, "green"),
        )

    def _next_move(self) -> Move:
        return self._solution.moves[self._index_at[self._game.position]]

    def _can_step_back(self) -> bool:
        return self._index_at[self._game.position] > 0
