"""The mode in which a game's review is on the board."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from ..analysis.facts import KeepsTheWin
from ..coach import Review, Verdict, chance
from ..drawing.explanation import explain
from ..drawing.markup import Html
from ..engine.moves import Move
from ..language import _
from .notes import Drawing, drawing_of, drawing_of_moves, why_of
from .replaying import Replaying
from .sequel import Sequel
from .snapshot import Button, Chart, Panel, Panels, Timer

if TYPE_CHECKING:
    from .board import Board

#: The chart has about so many points, and a tick works on them for so many seconds.
_POINTS, _SLICE = 24, 0.05
_NOTHING = Drawing(marks={}, arrows=())


class Reviewing(Replaying):
    """It opens at the move that lost, and lets the player look for a better one before it tells."""

    def __init__(self, board: "Board", review: Review) -> None:
        last, turn = len(board.game.moves), review.turning_point
        from_the_start = review.verdict is Verdict.LOST_FROM_THE_START
        super().__init__(board, 0 if from_the_start else last if turn is None else turn)
        self._review = review
        steps = {*range(0, last, last // _POINTS + 1), last, *(() if turn is None else (turn, turn + 1))}
        self._chances: dict[int, int | None] = dict.fromkeys(sorted(steps))
        self._todo = sorted(steps, reverse=True) if last else []
        #: Whether the player is still looking for a better move, and whether they have tried one.
        self._looking = review.verdict is Verdict.MISTAKE
        self._tried = False

    def seek(self, at: int) -> None:
        self._at = max(0, min(at, len(self.game.moves)))

    def refusal(self) -> str:
        return "" if self._guessing() else _("This is a review. Close it, or try again from here, to play.")

    def play(self, move: Move) -> None:
        own = self._review._with_better(move)
        self._review, self._looking, self._tried = own or self._review, not own, True

    def move_notes(self) -> Mapping[int, str]:
        turn = self._review.turning_point
        unlucky = self._review.verdict is Verdict.BAD_LUCK
        return {} if turn is None else {turn: _("bad luck") if unlucky else _("mistake")}

    def panels(self) -> Panels:
        review, at, last = self._review, self._at, len(self.game.moves)
        text, drawing = self._at_the_turn() if at == review.turning_point else self._elsewhere()
        peeks = _("The verdict looks at the face-down cards. The chart uses only what you could see.")
        chart = Chart(list(self._chances), list(self._chances.values()), review.turning_point)
        sequel = Button("sequel", _("What happens then?"), self._show_sequel)
        panel = Panel(
            review.headline,
            text,
            why=Html() if self._looking else why_of(review, review.tip, peeks),
            folded=() if review.turning_point is None else ("blue",),
            buttons=[sequel] if at == review.turning_point else (),
            chart=chart if last else None,
            timer=Timer(0, self._work_on_the_chart) if self._todo else None,
            footer=[
                Button("earlier", _("Earlier"), partial(self.seek, at - 1), enabled=at > 0, icon="step-back"),
                self._main_button(),
                Button("later", _("Later"), partial(self.seek, at + 1), enabled=at < last, icon="step"),
            ],
            **drawing,
        )
        return Panels(panel)

    def _work_on_the_chart(self) -> None:
        end = monotonic() + _SLICE
        while self._todo and monotonic() < end:
            step = self._todo.pop()
            share = chance(self.game.positions[step])
            self._chances[step] = None if share is None else round(100 * share)

    def _guessing(self) -> bool:
        return self._looking and self._at == self._review.turning_point

    def _show_sequel(self) -> None:
        self._board.enter(Sequel(self._board, self._review, self))

    def _give_up(self) -> None:
        self._looking, self._tried = False, False

    def _at_the_turn(self) -> tuple[str, Drawing]:
        review, tried = self._review, self._tried
        if self._looking:
            again = _("That does not win either. Try another.")
            first = _("Your move is in red. Find a better one on the table.")
            return again if tried else first, drawing_of(explain(review.facts[0]))
        return " ".join([_("Yes!")] * tried + [_better(review)]), drawing_of(review)

    def _elsewhere(self) -> tuple[str, Drawing]:
        review, at, moves = self._review, self._at, self.game.moves
        if at == 0 and review.verdict is Verdict.LOST_FROM_THE_START:
            return _("No move of yours was to blame."), drawing_of(review)
        if at == len(moves):
            return _("Choose a move to see its position.") if moves else "", _NOTHING
        standing = {True: _("The game could be won."), False: _("The game was lost by now."), None: ""}
        played = _("Your next move: {move}.", move=moves[at].label)
        return f"{played} {standing[review.winnable[at]]}", drawing_of_moves([(moves[at], "gold")])

    def _main_button(self) -> Button:
        turn, lost = self._review.turning_point, self._review.winnable[self._at] is False
        if self._guessing():
            return Button("main", _("Show me"), self._give_up, once=True)
        if lost and turn is not None:
            label = _("Go to move {number}", number=turn + 1)
            return Button("main", label, partial(self.seek, turn), primary=True, once=True)
        if lost or self._at == len(self.game.moves):
            return Button("main", _("Back to the game"), partial(self.close, None), primary=True, once=True)
        return Button("main", _("Try again from here"), self._retry, primary=True, once=True)

    def _retry(self) -> None:
        review, board, position = self._review, self._board, self.position

        def reminder() -> Panel:
            panel = Panel(_("Last time"), headline=review.headline, why=why_of(review, review.tip))
            if self._at == review.turning_point and board.game.position == position:
                return replace(panel, text=_better(review), folded=("blue",), **drawing_of(review))
            return panel

        board.rewind(self._at)
        board.playing.reminder = None if review.turning_point is None else reminder


def _better(review: Review) -> str:
    return explain(KeepsTheWin(review.better_line)).reason if review.better_line else ""
