"""The board playing by itself: the solver's line or a strategy, a step at a time or animated."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position
from ..solver import Solution
from .advice import PEEKS, drawing_of_moves
from .panel import Activity, Button, Panel

DELAY = 0.7


class Playback(Activity):
    """Plays the moves that `choose` gives. The browser keeps the time."""

    def __init__(self, game: Game, title: str, choose: Callable[[], Move], delay: float = DELAY) -> None:
        self._game, self._title, self._choose, self._delay = game, title, choose, delay
        self.running = self._stepping = False

    def step(self) -> None:
        running, self.running = self.running, False  # so that a strategy that raises stops the clock
        if self._game.legal_moves:
            move = self._choose()
            self.running, self._stepping = running, True
            try:
                self._game.play(move)
            finally:
                self._stepping = False

    def tick(self) -> None:
        if self.running:
            self.step()

    def survives_move(self) -> bool:
        self.running &= self._stepping  # a move by anyone else pauses it
        return bool(self._game.legal_moves)

    def _toggle(self) -> None:
        self.running = not self.running

    def _by_hand(self, action: Callable[[], None]) -> None:
        self.running = False
        action()

    def _can_go_back(self) -> bool:
        return bool(self._game.moves)

    def panel(self) -> Panel:
        return Panel(
            self._title,
            "Playing." if self.running else "Paused.",
            delay=self._delay if self.running else None,
            footer=[
                Button(
                    "back",
                    "Back",
                    lambda: self._by_hand(self._game.undo),
                    enabled=self._can_go_back(),
                    icon="step-back",
                ),
                Button("toggle", "Pause" if self.running else "Play", self._toggle, primary=True),
                Button("step", "Step", lambda: self._by_hand(self.step), icon="step"),
            ],
        )


class SolutionPlayback(Playback):
    """A winning line. Only its next move is sent, since later ones name unseen cards."""

    def __init__(self, game: Game, solution: Solution, delay: float = DELAY) -> None:
        super().__init__(game, "The solution", self._next_move, delay)
        self._moves = solution.moves
        self._steps: dict[Position, int] = {}
        position = solution.position
        for index, move in enumerate(solution.moves):
            self._steps[position] = index
            position = position.after(move)

    def _next_move(self) -> Move:
        return self._moves[self._steps[self._game.position]]

    def survives_move(self) -> bool:
        return super().survives_move() and self._game.position in self._steps

    def _can_go_back(self) -> bool:
        return self._steps[self._game.position] > 0

    def panel(self) -> Panel:
        done, move = self._steps[self._game.position], self._next_move()
        return replace(
            super().panel(),
            text=f"Move {done + 1} of {len(self._moves)}: {move.label}.",
            note=PEEKS,
            progress=(done, len(self._moves)),
            **drawing_of_moves([(move, "green")]),
        )


def playback_of(player: Any, game: Game, delay: float, seed: int) -> Playback:
    """A solution or a strategy, ready to play. A faulty one fails here, in the cell that gave it."""
    if isinstance(player, Solution):
        if player.position != game.position:
            raise PyramidError("That is about another position. Ask again: board.autoplay(solve(board)).")
        if not player.moves:
            raise PyramidError(f"That solution has no moves to play. Its verdict: {player.verdict}.")
        return SolutionPlayback(game, player, delay)
    from ..strategies import next_move  # the board starts faster without them
    from ..strategies.combining import name_of

    next_move(player, game, seed=seed)
    return Playback(game, f"Strategy: {name_of(player)}", lambda: next_move(player, game, seed=seed), delay)
