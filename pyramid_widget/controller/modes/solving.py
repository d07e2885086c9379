"""The mode in which a puzzle is on the table, and Next brings another."""

from collections.abc import Iterator
from time import monotonic

from ...drawing.markup import Html
from ...engine.errors import PyramidError
from ...engine.moves import DRAW, Move
from ...language import _
from ...lessons.puzzles.puzzle import DIFFICULTIES, DecisionPuzzle, Puzzle
from ...lessons.puzzles.real_decisions import MOST_DEALS
from ...lessons.puzzles.standing import PuzzleStanding
from ...lessons.remarks import joined
from ...lessons.step_status import State
from ...profile.learner import Learner
from ...profile.puzzle_series import PuzzleChoice
from ..panels.puzzle_choice import choice_sheet
from ..snapshot import Button, Panel, Timer
from .learning import Learning
from .mode import Host

#: How long a search goes on before the screen is updated.
_SECONDS_A_TICK = 0.15


class Solving(Learning):
    """The learner's open puzzle, with their run. While the next one is looked for, that is the `note`."""

    def __init__(self, host: Host, learner: Learner) -> None:
        super().__init__(host, learner.player, self._go_on)
        self._learner = learner
        self._series = learner.puzzles
        self._series.read()
        self._difficulty_at_start = self._standing().difficulty
        self._search: Iterator[Puzzle | None] = iter(())
        self._deals_seen = 0

    def why_locked(self) -> str:
        return _("The next puzzle is on its way.") if self.note == self._search_panel else ""

    def play(self, move: Move) -> None:
        """Play a move, unless it is a draw that would answer any such puzzle without a thought."""
        lesson = self.player.lesson
        is_open = self.player.step_status.state is State.YOUR_MOVE and not self.game.moves
        if move == DRAW and is_open and isinstance(lesson, DecisionPuzzle) and lesson.asks_for_a_pair:
            raise PyramidError(_("A draw does no harm here, but it only puts the choice off. Take a pair."))
        super().play(move)

    def after_move(self) -> None:
        """Open the reason for an answer that was found or shown, since that is what a puzzle teaches."""
        super().after_move()
        if self.player.step_status.state in (State.RIGHT, State.EXPLAINING):
            self.host.set_why_open(self._step_panel(), True)

    def _standing(self) -> PuzzleStanding:
        return self._series.standing_with(self.player.lesson.name, self.player.marksheet.progress)

    def _title(self) -> str:
        standing = self._standing()
        if standing.best_run > standing.run:
            return _("Solved in a row: {run}. Your best: {best}", run=standing.run, best=standing.best_run)
        return _("Solved in a row: {run}", run=standing.run)

    def _step_panel(self) -> Panel:
        player, panel = self.player, super()._step_panel()
        panel.note = joined(self._change_of_difficulty(), self._why_no_decision())
        if len(player.lesson.steps) == 1:
            panel.progress = None
        if player.index and player.marksheet.finished:
            again = Button("again", _("Start again"), self._learner.start_again, once=True)
            panel.buttons = [*panel.buttons, again]
        _back, likeliest, forward = panel.footer
        choose = Button("choose", _("Choose puzzles"), self._open_choice, once=True)
        if player.step_status.state is State.RIGHT and forward.primary:  # the question is done with
            panel.html, panel.footer = Html(), [choose, forward]
        else:
            panel.footer = [choose, likeliest, forward]
        return panel

    def _next_button(self) -> Button:
        """Return Skip until the open step is answered. Then Next: to the other step, or the next puzzle."""
        unanswered = self.player.marksheet.unanswered
        if self.player.index in unanswered:
            return Button("skip", _("Skip"), self._go_on, once=True)
        go_on = self._go_to(unanswered[0]) if unanswered else self._go_on
        is_due = self.player.step_status.state is not State.WRONG
        return Button("next", _("Next"), go_on, primary=is_due, once=True)

    def _change_of_difficulty(self) -> str:
        """Return a sentence if the answer to this puzzle has changed the automatic difficulty; or else ""."""
        if self._series.choice.difficulty:
            return ""
        rise = DIFFICULTIES.index(self._standing().difficulty) - DIFFICULTIES.index(self._difficulty_at_start)
        if rise > 0:
            return _("Your puzzles now get harder.")
        return _("Your puzzles now get easier.") if rise < 0 else ""

    def _why_no_decision(self) -> str:
        rules = self._series.stand_ins.get(self.player.lesson.name)
        if rules is None:
            return ""
        return _(
            "No key decision of this difficulty was found under your rules ({rules}), so this puzzle has "
            "other rules.",
            rules=rules.title,
        )

    def _open_choice(self) -> None:
        self.host.open_sheet(lambda: choice_sheet(self._series.choice, self._choose))

    def _choose(self, choice: PuzzleChoice) -> None:
        self._series.choose(choice)
        self._go_on()

    def _go_on(self) -> None:
        """Open the next puzzle or, if it is not found at once, show that it is being looked for."""
        self._search, self._deals_seen = self._series.search(self.player.lesson), 0
        self._search_some_more()

    def _search_some_more(self) -> None:
        stop_at = monotonic() + _SECONDS_A_TICK
        for found in self._search:
            if found:
                self._learner.open(found)
                return
            self._deals_seen += 1
            if monotonic() >= stop_at:
                self.show_note(self._search_panel)
                return

    def _search_panel(self) -> Panel:
        return Panel(
            _("Next puzzle"),
            _("Looking through real deals for a key decision…"),
            progress=(self._deals_seen, MOST_DEALS),
            timer=Timer(0, self._search_some_more),
        )
