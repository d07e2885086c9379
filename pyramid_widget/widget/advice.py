"""What the coach and the solver say on the board: a hint, a verdict, the guard's warning."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import traitlets

from ..drawing.marks import Arrow
from ..drawing.markup import Html, paragraph
from ..engine.errors import PyramidError
from ..engine.moves import Move
from .actions import control
from .panel import Activity, Button, Note, Panel
from .table import Table
from .traits import Switch

if TYPE_CHECKING:
    from ..coach import Hint
    from ..drawing.explanation import Explanation
    from ..solver import Solution

PEEKS = "This looks at the face-down cards."
_FAIR = "Hints use only what you can know."


def drawing_of(explanation: "Explanation") -> dict[str, Any]:
    """A panel's marks and arrows."""
    return {"marks": explanation.marks, "arrows": explanation.arrows}


def drawing_of_moves(moves: Iterable[tuple[Move, str]]) -> dict[str, Any]:
    """A panel's marks and arrows, for moves and their colours."""
    from ..drawing.of_facts import move_shapes  # the board starts faster without the facts

    shapes = [shape for move, colour in moves for shape in move_shapes(move, colour)]
    arrows = [shape for shape in shapes if isinstance(shape, Arrow)]
    return {"marks": dict(shape for shape in shapes if not isinstance(shape, Arrow)), "arrows": arrows}


def why_of(explanation: "Explanation", tip: str | None = None, note: str = "") -> Html:
    """The reason, a paragraph for each fact, and then the tip that applies."""
    from ..analysis.tips import TIPS  # loaded with the coach
    from ..wording import reason_of

    parts = [paragraph(reason_of([fact])) for fact in explanation.facts]
    parts += [paragraph(TIPS[tip].statement, "Tip:")] if tip else []
    return Html("".join(parts) + (f'<p class="pw-note">{note}</p>' if note else ""))


class HintPanel(Activity):
    """The move and its arrow, with the reason folded away. A nudge holds the move back at first."""

    def __init__(
        self, hint: "Hint", play: Callable[[Move], None], *, sums: bool = False, nudge: bool = False
    ) -> None:
        self._hint, self._play, self._sums, self._nudge = hint, play, sums, nudge

    def reveal(self) -> None:
        self._nudge = False

    def panel(self) -> Panel:
        from ..analysis.facts import Play  # loaded with the coach
        from ..wording.of_moves import total

        hint, move = self._hint, self._hint.move
        if hint.lost or move is None:
            return Panel(hint.headline, why=why_of(hint, None, _FAIR), **drawing_of(hint))
        if self._nudge:
            return Panel("A nudge", hint.nudge, footer=[Button("hint", "Show the move", self.reveal, True)])
        play = hint.facts[0]
        return Panel(
            hint.headline,
            total(play) if self._sums and move.cards and isinstance(play, Play) else "",
            why=why_of(hint, hint.tip, _FAIR),
            footer=[Button("take-hint", "Play it", lambda: self._play(move), primary=True)],
            folded=("red", "blue"),
            **drawing_of(hint),
        )


class Hinting(Table):
    """The Hint button."""

    hints = Switch(True, help="False hides the hint, the solver and the guard.").tag(sync=True)

    @traitlets.observe("hints")
    def _hints_changed(self, _: object) -> None:
        self._refresh()

    def _may_hint(self) -> bool:
        return self.hints and self._game_on_show is self.game

    def _can_ask(self) -> bool:
        return bool(self.game.legal_moves) and self._past is None

    def _need_moves(self) -> None:
        if outcome := self.game.outcome:
            raise PyramidError(f"The game is over. {outcome.reason}")

    def _help(self, activity: Activity, past: int | None = None) -> None:
        self._helped()
        self._begin(activity, past)

    def _show_hint(self, given: "Hint | None" = None, *, nudge: bool = False) -> None:
        from ..coach import hint  # the board starts faster without the coach

        self._need_moves()
        self._help(HintPanel(given or hint(self.game), self.game.play, sums=self.show_values, nudge=nudge))

    @control("hint", "Hint", "bar", order=30, icon="hint", shown=lambda t: t._may_hint(), enabled=_can_ask)
    def _hint(self) -> None:
        """Pressed again, it opens the reason."""
        again = isinstance(self._activity, HintPanel) and self._tab == "coach"
        self._show_hint()
        self._unfold(again)


def verdict_note(solution: "Solution", *buttons: Button) -> Note:
    """The answer to "Can this still be won?"."""
    if solution.winnable:
        words = "There is a way to win from here."
        return Note(Panel("Yes, it can be won", words, note=PEEKS, tone="good", footer=buttons))
    if solution.winnable is None:
        words = "There are too many lines to try from here. Play a few more moves and ask again."
        return Note(Panel("Too hard to tell", words, note=PEEKS))
    drawn = drawing_of(solution)
    return Note(
        Panel("No, it cannot be won", solution.reason, note=PEEKS, tone="bad", footer=buttons, **drawn)
    )


def warning_note(caution: "Explanation", buttons: Sequence[Button]) -> Note:
    drawn = drawing_of(caution)
    return Note(Panel(caution.headline, why=why_of(caution), tone="bad", footer=buttons, **drawn))
