"""The mode that plays out the best that could follow a losing move, a removal at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ..coach import Review
from ..drawing.markup import Html, paragraph
from ..engine.cards import Card
from ..engine.game import Game
from ..language import _
from ..wording import sentences_of
from .actions import Tools
from .mode import Mode
from .notes import PEEKS, drawing_of, drawing_of_moves
from .playback import Playback
from .snapshot import Button, Heading, Panel, Panels

if TYPE_CHECKING:
    from .board import Board

#: Long enough to find both cards of a pair.
_DELAY = 1.6


class Sequel(Mode):
    """It has a copy of the game on the table. Closing it goes `back` to the review."""

    def __init__(self, board: "Board", review: Review, back: Mode) -> None:
        super().__init__(board)
        self._board, self._back, self._game = board, back, review.retry()
        self.lays_out_piles = back.lays_out_piles
        turn = len(self._game.moves)
        self._line, self._sequel = (*board.game.moves[: turn + 1], *review.sequel), review._sequel
        #: It stops before the losing move, before each removal after it, and at the end.
        removals = (at for at in range(turn + 1, len(self._line)) if self._line[at].cards)
        self._stops, self._step = [turn, *removals, len(self._line)], 0
        self._playback = Playback(lambda: self._go_to(self._step + 1), lambda: self._step, _DELAY)
        self._playback.start()

    @property
    def game(self) -> Game:
        return self._game

    def taken(self) -> Sequence[Card]:
        return self._sequel.taken if self._sequel and not self._game.legal_moves else ()

    def heading(self) -> Heading:
        return self._back.heading()

    def refusal(self) -> str:
        return _("This is what could have followed. Go back to the review to play.")

    def tools(self) -> Tools:
        return self._back.tools()

    def close(self, panel: Panel | None) -> None:
        self._board.enter(self._back)

    def panels(self) -> Panels:
        step, last, playback = self._step, len(self._stops) - 1, self._playback
        timer = playback.timer() if step < last else None
        label, action = (_("Pause"), playback.pause) if timer else (_("Play"), playback.start)
        if step == last:
            label, action = _("Back to the review"), partial(self.close, None)
        panel = Panel(
            _("What happens then?"),
            note=_(PEEKS),
            progress=(step, last),
            timer=timer,
            footer=[
                Button(
                    "earlier",
                    _("Earlier"),
                    partial(self._go_to, step - 1),
                    enabled=step > 0,
                    icon="step-back",
                ),
                Button("main", label, action, primary=True, once=True),
                Button("later", _("Later"), partial(self._go_to, step + 1), enabled=step < last, icon="step"),
            ],
        )
        return Panels(self._with_the_story(panel))

    def _with_the_story(self, panel: Panel) -> Panel:
        if self.at == len(self._line) and self._sequel:
            stuck = self._sequel.stuck
            partners = Html("".join(map(paragraph, sentences_of(stuck.facts)[1:])))
            return replace(panel, headline=stuck.headline, html=partners, note="", **drawing_of(stuck))
        move = self._line[self.at]
        if self._step:
            text = _("Next to go: {move}.", move=move.label)
        else:
            text = _("Your move is in red. Watch the best that could follow it.")
        return replace(panel, text=text, **drawing_of_moves([(move, "gold" if self._step else "red")]))

    def _go_to(self, step: int) -> None:
        self._step, game = step, self._game
        while len(game.moves) > self._stops[step]:
            game.undo()
        game.play_all(self._line[len(game.moves) : self._stops[step]])
