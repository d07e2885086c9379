"""The mode in which a board's game is played for a challenge, in place of the win."""

from functools import partial
from typing import TYPE_CHECKING

from ..engine.challenge import Challenge
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Status
from ..language import _
from ..solver import Solution, solve
from .notes import PEEKS
from .playing import PAUSE, Playing
from .snapshot import Button, Panel, Panels, Timer

if TYPE_CHECKING:
    from ..lessons import Puzzle
    from .board import Board

#: For the look at whether it can still be met, which no click should wait for.
_LOOKING_BUDGET = 30_000


class Challenging(Playing):
    """The guard and the review judge by the win, so neither is offered."""

    challenge: Challenge

    def __init__(
        self, board: "Board", game: Game, challenge: Challenge, puzzle: "Puzzle | None" = None
    ) -> None:
        super().__init__(board, game, puzzle)
        self.challenge, self._looked_at = challenge, None

    @property
    def status(self) -> Status:
        return self.challenge.status(self.game)

    def greeting(self) -> str:
        return f"{super().greeting()} {self.challenge.title}."

    def _aim(self) -> str:
        done, total = self._progress()
        return _("Challenge: {done} of {total}", done=done, total=total)

    def _progress(self) -> tuple[int, int]:
        total = self.challenge.count or self.challenge.score or 0
        return total - self.challenge.to_go(self.game), total

    def refusal(self) -> str:
        return _("The challenge is met. Start a new game.") if self.status is Status.WON else ""

    def play(self, move: Move) -> None:
        self.make(move)

    def panels(self) -> Panels:
        panels = super().panels()
        if not panels.ending:
            panels.reminder = Panel(self._aim(), headline=self.challenge.title, progress=self._progress())
            panels.reminder.closable = False
        return panels

    def timer(self) -> Timer | None:
        quiet = not (self.note or self.autoplay or self.lost) and self._looked_at is not self.game.position
        return (
            Timer(PAUSE, self._look)
            if quiet and self.status is Status.PLAYING and self._tells_lost()
            else None
        )

    def _look(self) -> None:
        self._looked_at = self.game.position
        if (found := solve(self.game, challenge=self.challenge, budget=_LOOKING_BUDGET)).winnable is False:
            self.lost = found
            self._board.history.declare_lost()

    def _ways_on(self) -> list[Button]:
        board = self._board
        if board.read_only or not board.controls:
            return []
        again = Button("again", _("Play it again"), board.rewind)
        return [again] * bool(self.game.moves) + [
            Button("new", _("New game"), board.new_game, True, once=True)
        ]

    def _ending(self) -> Panel | None:
        game, status = self.game, self.status
        end = partial(Panel, text=self.challenge.title, progress=self._progress(), footer=self._ways_on())
        if status is Status.WON:
            return end(_("Challenge met!"), figures=self._figures(), tone="good", closable=False)
        if status is Status.LOST:
            return end(
                _("The game is over, and the challenge is not met"),
                figures=self._figures(),
                tone="bad",
                closable=False,
            )
        if isinstance(self.lost, Solution) and self._tells_lost():
            title = (
                _("The challenge can no longer be met") if game.moves else _("The challenge cannot be met")
            )
            return end(title, note=_(PEEKS), tone="bad")
        return None
