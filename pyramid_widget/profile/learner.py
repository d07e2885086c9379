"""A learner: their course, the lesson that is open, and their work in a profile if there is one."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from ..engine.errors import PyramidError
from ..lessons import catalogue
from ..lessons.built_in import names
from ..lessons.catalogue import work_name
from ..lessons.lesson import Lesson, Practice
from ..lessons.marking import progress_of
from ..lessons.player import LinkedStep, Player
from ..lessons.work import StepPlay, Work, exercise_ids
from .lesson_work import add_try, all_work, save_changes, tick
from .open_lesson import OpenLesson
from .puzzle_series import PUZZLES, PuzzlePreset, PuzzleSeries
from .rows import Rows

if TYPE_CHECKING:
    from .profile import Profile

#: One lesson, a course, or None for the built-in course. A built-in lesson may be given by its name, and the
#: player's next puzzle as "puzzles".
Subject = Lesson | str | Iterable[Lesson | str] | None


class Learner:
    """Opens the lessons of a course, and saves the work on them to a profile if there is one.

    `on_change()` is called after each change to `player`, and `keep` saves the change. Without `resume`,
    every lesson opens as for a newcomer, whatever the profile holds.
    """

    def __init__(
        self,
        subject: Subject,
        profile: "Profile | None",
        *,
        resume: bool = True,
        preset: PuzzlePreset | None = None,
    ) -> None:
        self.profile, self._resume = profile, resume
        self._rows = profile.store if profile else Rows()
        self._merges = self._rows.changes.merges_to_resume
        self.on_change: Callable[[], object] = lambda: None
        self.puzzles = PuzzleSeries(self._rows if resume else Rows(), preset or PuzzlePreset())
        #: The lessons by name. It is empty for a lesson on its own.
        self.course: dict[str, Lesson] = {}
        #: Whether one lesson was asked for, or one of the course was left unfinished last time.
        self.under_way = True
        if isinstance(subject, str) or not isinstance(subject, Iterable | None):
            lesson = self._find(subject)
        else:
            self.course = catalogue.by_name(names() if subject is None else subject)
            if not self.course:
                raise PyramidError("A course needs a lesson. For the built-in course, use Tutorial().")
            works = all_work(self._rows)
            self._update_outlines(works)
            unfinished = self._left_unfinished(works) if resume else None
            self.under_way = unfinished is not None
            lesson = unfinished or next(iter(self.course.values()))
        self._load(lesson, as_left=True)

    @property
    def player(self) -> Player:
        return self._open.player

    @property
    def begun(self) -> bool:
        """Whether any work on the open lesson has been saved."""
        return self._open.begun

    def open(self, lesson: Lesson | str, *, as_left: bool = False) -> None:
        """Go to a lesson where it was left. A finished one opens at its start, unless `as_left` is set."""
        self._load(self._find(lesson, self.player.lesson), as_left=as_left)
        self.on_change()

    def open_linked(self, linked: LinkedStep) -> None:
        """Open the step that a link names, with the link's moves played.

        Neither is saved as the learner's work. If the link gave an answer away, `keep` saves that as help.
        """
        try:
            self.player.open_linked(linked)
        finally:
            self._open.treat_step_and_moves_as_saved()

    def start_again(self) -> None:
        """Clear the table in each step of the open lesson, and go to the first. The marks stay."""
        self._load(self.player.lesson, as_left=True)
        plays = self.player.work.plays
        plays.update(dict.fromkeys(plays, StepPlay()))
        self.player.go(0)

    def keep(self) -> None:
        """Save what has changed in the open lesson."""
        self._open.keep()
        lesson = self.player.lesson
        if isinstance(lesson, Practice):
            for index, solved in self.player.marksheet.results.items():
                if index not in self._practised:
                    self._practised.add(index)
                    add_try(self._rows, lesson.steps[index].key, solved=solved)

    def catch_up(self) -> None:
        """Take in what other views have saved of the open lesson. `player` may then be a new one.

        The open step changes only after a merge, so two views of one lesson can stay on different steps.
        """
        merges_before, self._merges = self._merges, self._rows.changes.merges_to_resume
        if self._resume:
            self._open.catch_up(with_open_step=self._merges != merges_before)
            self._listen_to(self.player)

    def finished(self) -> tuple[str, ...]:
        """Return the names of all finished lessons. This course's are judged by their present exercises."""
        works = all_work(self._rows)
        for lesson in self._course_and_open_lesson():
            work = works.get(work_name(lesson))
            if work_name(lesson) != lesson.name:  # here, a built-in lesson's name means the teacher's own
                works.pop(work_name(lesson), None)
                works.pop(lesson.name, None)
            if work:
                works[lesson.name] = replace(work, exercises=exercise_ids(lesson.steps))
        return tuple(name for name, work in works.items() if progress_of(work).finished)

    def count_as_finished(self, lesson_names: Iterable[str]) -> None:
        """Declare some lessons finished, whatever has been answered in them."""
        work_names = {lesson.name: work_name(lesson) for lesson in self._course_and_open_lesson()}
        finished = self.finished()
        for name in lesson_names:
            if name not in finished:
                tick(self._rows, work_names.get(name, name))
                if name == self.player.lesson.name:
                    self.player.work.ticked = True

    def following(self) -> str | None:
        """Return the name of the course's next lesson, if there is one."""
        in_order, name = list(self.course), self.player.lesson.name
        return in_order[in_order.index(name) + 1] if name in in_order[:-1] else None

    def _find(self, lesson: Lesson | str, previous: Lesson | None = None) -> Lesson:
        if isinstance(lesson, Lesson):
            return lesson
        if isinstance(lesson, str) and lesson in self.course:
            return self.course[lesson]
        if isinstance(lesson, str) and lesson == PUZZLES:
            return self.puzzles.next_puzzle(previous)
        return catalogue.get(lesson)

    def _course_and_open_lesson(self) -> list[Lesson]:
        lessons = self.course | {self.player.lesson.name: self.player.lesson}
        return list(lessons.values())

    def _update_outlines(self, works: dict[str, Work]) -> None:
        """Save the exercises that each begun lesson has now, so that a gradebook agrees with the menu."""
        for lesson in self.course.values():
            name, exercises = work_name(lesson), exercise_ids(lesson.steps)
            if name in works:
                before, works[name] = works[name], replace(works[name], exercises=exercises)
                save_changes(self._rows, name, before, works[name])

    def _left_unfinished(self, works: dict[str, Work]) -> Lesson | None:
        """Return the course's lesson that was last worked on, unless it is finished."""
        lessons = {work_name(lesson): lesson for lesson in self.course.values()}
        for name, work in reversed(works.items()):
            if name in lessons and work.open_step:
                return None if progress_of(work).finished else lessons[name]
        return None

    def _load(self, lesson: Lesson, *, as_left: bool) -> None:
        # Practice is met afresh each time, so a profile gets only how each of its exercises went.
        self._open = OpenLesson(lesson, Rows() if isinstance(lesson, Practice) else self._rows)
        self._practised = set[int]()
        if not self._resume:
            self._open.show_start(with_free_games=False)
        elif self._open.was_finished and not as_left:
            self._open.show_start(with_free_games=True)
        self._listen_to(self.player)

    def _listen_to(self, player: Player) -> None:
        def changed() -> None:
            if player is self.player:  # someone may still hold the game of an earlier one
                self.on_change()

        player.on_change = changed
