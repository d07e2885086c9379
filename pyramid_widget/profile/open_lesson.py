"""A lesson that is open in one view, and how its work gets into rows and back."""

from dataclasses import replace

from ..lessons.catalogue import work_name
from ..lessons.lesson import Lesson
from ..lessons.marking import progress_of
from ..lessons.player import Player
from ..lessons.work import StepPlay, Work, exercise_ids
from .lesson_work import save_changes, work_on
from .rows import Rows


class OpenLesson:
    """A lesson's `player`, and the saving of its work.

    Several views may have one lesson open, since each saves only what its own `player` changed.
    """

    def __init__(self, lesson: Lesson, rows: Rows) -> None:
        self._lesson, self._rows, self._name = lesson, rows, work_name(lesson)
        stored = work_on(rows, self._name)
        #: Whether any work on it has been saved.
        self.begun = stored is not None
        #: What is known to be stored. The player may have been opened on less, as `show_start` does.
        self._stored = stored or Work()
        #: The player's work as it was when last saved.
        self._saved = Work()
        self._start_player(self._stored)

    @property
    def was_finished(self) -> bool:
        """Whether the stored work finishes the lesson as it is now."""
        return progress_of(replace(self._stored, exercises=exercise_ids(self._lesson.steps))).finished

    def show_start(self, *, with_free_games: bool) -> None:
        """Make a new player at the first step, with the exercises as they were set. Nothing is saved."""
        plays = {}
        if with_free_games:
            plays = {step: StepPlay(free_game=play.free_game) for step, play in self._stored.plays.items()}
        self._start_player(replace(self._stored, open_step=None, plays=plays))

    def treat_step_and_moves_as_saved(self) -> None:
        """Stop `keep` from saving the open step and the moves as they are now: a link set them."""
        work = self.player.work
        self._saved = replace(self._saved, open_step=work.open_step, plays=dict(work.plays))

    def keep(self) -> None:
        """Save what the player has changed. A lesson that was only looked at is not begun."""
        work, saved = self.player.work, self._saved
        work.exercises = exercise_ids(self._lesson.steps)
        if work == saved:
            return
        only_opened = work == replace(saved, exercises=work.exercises, reached_end=work.reached_end)
        if only_opened and not self.begun and not self.player.marksheet.finished:
            return
        stored = work_on(self._rows, self._name) or Work()
        # Another program may have shown an answer meanwhile, and then that came first.
        work.events = stored.events + [event for event in work.events if event not in stored.events]
        for step, play in work.plays.items():
            if play != saved.plays.get(step, StepPlay()):
                self._stored.plays[step] = play
        self._saved, self.begun = work.copy(), True
        before = replace(stored, open_step=saved.open_step, plays=saved.plays)
        save_changes(self._rows, self._name, before, work)

    def catch_up(self, *, with_open_step: bool) -> None:
        """Take in what others have saved. If that changes a table or the open step, `player` is a new one."""
        stored, work = work_on(self._rows, self._name), self.player.work
        if stored is None:
            return
        open_step = stored.open_step if with_open_step and stored.open_step else work.open_step
        tables_changed = stored.plays != self._stored.plays
        self._stored, self.begun = stored, True
        if tables_changed or open_step != work.open_step:
            self._start_player(replace(stored, open_step=open_step))
            return
        for each in (work, self._saved):
            each.events = list(stored.events)
            each.reached_end = each.reached_end or stored.reached_end
            each.ticked = stored.ticked
        self._saved.exercises = stored.exercises  # if a merge changed the list, `keep` saves ours again

    def _start_player(self, work: Work) -> None:
        self.player = Player(self._lesson, work)
        self._saved = self.player.work.copy()
        # To open a lesson can change these two, and then they have yet to be saved.
        self._saved.exercises, self._saved.reached_end = work.exercises, work.reached_end
