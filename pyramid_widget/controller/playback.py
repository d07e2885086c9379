"""Moves that play by themselves: a lesson's example, the solver's line or a strategy."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position
from ..language import _
from ..solver import Solution
from .notes import PEEKS, drawing_of_moves
from .snapshot import Button, Panel, Timer

DELAY = 0.7


class Playback:
    """Takes a `step` every `delay` seconds. Any change to `standing()` by someone else pauses it."""

    def __init__(self, step: Callable[[], object], standing: Callable[[], object], delay: float) -> None:
        self._step, self._standing, self._delay = step, standing, delay
        self._left: object = None

    def timer(self) -> Timer | None:
        """None while it is paused."""
        if self._left != self._standing():
            self.pause()
        return None if self._left is None else Timer(self._delay, self._play_on)

    def start(self) -> None:
        self._left = self._standing()

    def pause(self) -> None:
        self._left = None

    def _play_on(self) -> None:
        self.pause()  # so that a step that raises stops the clock
        self._step()
        self.start()


class Autoplay:
    """Plays the moves that `choose` gives, with buttons to pause it and to step."""

    def __init__(self, game: Game, name: str, choose: Callable[[], Move], delay: float) -> None:
        self._game, self._name, self._choose = game, name, choose
        self.playback = Playback(self.step, lambda: game.moves, delay)

    def step(self) -> None:
        if self._game.legal_moves:
            self._game.play(self._choose())

    def goes_on(self) -> bool:
        """Whether it has a move in the present position."""
        return bool(self._game.legal_moves)

    def panel(self) -> Panel:
        playback = self.playback
        timer = playback.timer()
        toggle = (_("Pause"), playback.pause) if timer else (_("Play"), playback.start)
        return Panel(
            _("Your strategy") if self._name == "lambda" else _("Strategy: {name}", name=self._name),
            _("Playing.") if timer else _("Paused."),
            timer=timer,
            footer=[
                Button("back", _("Step back"), self._game.undo, enabled=self._has_played(), icon="step-back"),
                Button("toggle", *toggle, primary=True),
                Button("step", _("Step"), self.step, icon="step"),
            ],
        )

    def _has_played(self) -> bool:
        return bool(self._game.moves)


class WinningLine(Autoplay):
    """Only its next move is sent, since later ones name unseen cards."""

    def __init__(self, game: Game, solution: Solution, delay: float = DELAY) -> None:
        super().__init__(game, "", lambda: solution.moves[self._steps[game.position]], delay)
        self._steps: dict[Position, int] = {}
        position = solution.position
        for index, move in enumerate(solution.moves):
            self._steps[position] = index
            position = position.after(move)

    def goes_on(self) -> bool:
        return self._game.position in self._steps

    def panel(self) -> Panel:
        done, total, move = self._steps[self._game.position], len(self._steps), self._choose()
        return replace(
            super().panel(),
            title=_("The solution"),
            text=_("Move {number} of {total}: {move}.", number=done + 1, total=total, move=move.label),
            note=_(PEEKS),
            progress=(done, total),
            **drawing_of_moves([(move, "green")]),
        )

    def _has_played(self) -> bool:
        return self._steps[self._game.position] > 0


def autoplay_of(player: Any, game: Game, delay: float, seed: int) -> Autoplay:
    """A solution or a strategy, ready to play. A faulty one fails here, in the cell that gave it."""
    if isinstance(player, Solution):
        if player.position != game.position:
            raise PyramidError("That is about another position. Ask again: board.autoplay(solve(board)).")
        if not player.moves:
            raise PyramidError(f"That solution has no moves to play. Its verdict: {player.verdict}.")
        return WinningLine(game, player, delay)
    from ..strategies import next_move  # the board starts faster without them
    from ..strategies.combining import name_of

    next_move(player, game, seed=seed)
    return Autoplay(game, name_of(player), lambda: next_move(player, game, seed=seed), delay)
