"""A learner's work over many lessons, kept in a profile if there is one."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from ..engine.errors import PyramidError
from . import catalogue
from .lesson import Lesson, Practice
from .player import Player
from .progress import Progress, Spot, Work, read_work, write_work

if TYPE_CHECKING:
    from ..profile.profile import Profile

#: One lesson, a course, or None for the built-in course. A built-in lesson may be given by its name.
Subject = Lesson | str | Iterable[Lesson | str] | None


class Learner:
    """`course` is empty for a lesson on its own. `player` is that of the lesson that is open.

    Several learners may share a profile, and a lesson. Each stores only what it changed itself.
    """

    def __init__(self, subject: Subject, profile: "Profile | None") -> None:
        self._profile, self._merges = profile, profile.merges if profile else 0
        self._unsaved: dict[str, Progress] = {}
        self._keeping = False
        #: The player's work as it was last kept, and the stored work as it was last taken in.
        self._kept = self._seen = Progress()
        self.course: dict[str, Lesson] = {}
        #: Whether a lesson was asked for, or one of the course was left unfinished last time.
        self.under_way = True
        if subject is None or (isinstance(subject, Iterable) and not isinstance(subject, str)):
            self.course = catalogue.by_name(catalogue.names() if subject is None else subject)
            if not self.course:
                raise PyramidError("A course needs a lesson. For the built-in course, use Tutorial().")
            progress = self._progress()
            last = [name for name, kept in progress.items() if name in self.course and kept.place][-1:]
            unfinished = [name for name in last if not progress[name].finished]
            subject, self.under_way = [*unfinished, *self.course][0], bool(unfinished)
        lesson = self._lesson(subject)
        self._seat(lesson, self._stored(lesson), None)

    def open(
        self,
        lesson: Lesson | str,
        on_change: Callable[[Player], object],
        *,
        afresh: bool = False,
        as_left: bool = False,
    ) -> None:
        """Go to a lesson: where it was left or, if it is finished, to its start with a clear table.

        `afresh` starts it again, with nothing answered. It still counts as finished if it was.
        `as_left` opens even a finished one where it was left.
        """
        lesson = self._lesson(lesson)
        work = Work(again=True) if afresh else read_work(self._stored(lesson), lesson.steps)
        progress = write_work(work, lesson.steps) if afresh else self._stored(lesson)
        if work.finished(lesson.steps) and not as_left:
            work.index, work.spots = 0, {at: Spot(free_game=s.free_game) for at, s in work.spots.items()}
            progress = write_work(work, lesson.steps)
        self.player.on_change = None
        self._seat(lesson, progress, on_change)
        if afresh:
            self._store(lesson, self.player.progress)
        on_change(self.player)

    def keep(self) -> None:
        """Store what this learner has changed in the open lesson, and each exercise's first verdict."""
        player, lesson = self.player, self.player.lesson
        before, mine = self._kept, player.progress
        self._kept, stored = mine, self._stored(lesson)
        if mine != before or mine.finished > stored.finished:
            if stored.place and stored.place != before.place:
                work = read_work(stored, lesson.steps)
                work.take_changes(read_work(before, lesson.steps), read_work(mine, lesson.steps))
                mine = write_work(work, lesson.steps)
            self._store(lesson, mine, news=stored != self._seen)
        for index in player.results.keys() - self._reported:
            self._reported.add(index)
            if self._profile:
                self._profile.add_attempt(lesson.steps[index].key, player.results[index])

    def settle(self) -> None:
        """Take the open lesson as it stands for the way it was opened, and so not for work to store."""
        self._kept = self.player.progress

    def catch_up(self) -> bool:
        """Take in others' work on the open lesson, and say whether `player` is now another.

        The open step changes only after an upload: two views of one lesson do not drag each other along.
        """
        if self._keeping or not self._profile:
            return False
        player, lesson = self.player, self.player.lesson
        merged, self._merges = self._merges != self._profile.merges, self._profile.merges
        if (stored := self._stored(lesson)) == self._seen:
            return False
        self._seen, work = stored, read_work(stored, lesson.steps)
        if not (merged and stored.place):
            work.index = player.index
        if (progress := write_work(work, lesson.steps)) == player.progress:
            return False
        on_change, player.on_change = player.on_change, None
        self._seat(lesson, progress, on_change)
        return True

    def finished(self) -> list[str]:
        return [name for name, progress in self._progress().items() if progress.finished]

    def count_as_finished(self, names: Iterable[str]) -> None:
        finished = self.finished()
        for name in names:
            if name not in finished and not (self._is_practice and name == self.player.lesson.name):
                self._add(name, Progress(finished=True))

    def following(self) -> str | None:
        """The name of the course's next lesson."""
        names, name = list(self.course), self.player.lesson.name
        return names[names.index(name) + 1] if name in names[:-1] else None

    @property
    def _is_practice(self) -> bool:
        return isinstance(self.player.lesson, Practice)

    def _seat(self, lesson: Lesson, progress: Progress, on_change: Callable[[Player], object] | None) -> None:
        self.player = Player(lesson, on_change, progress)
        self._reported = set(self.player.results)
        self._kept, self._seen = self.player.progress, self._stored(lesson)

    def _lesson(self, lesson: Lesson | str) -> Lesson:
        if isinstance(lesson, Lesson):
            return lesson
        return self.course[lesson] if lesson in list(self.course) else catalogue.get(lesson)

    def _progress(self) -> Mapping[str, Progress]:
        from ..profile.profile import progress_in  # TEMP

        return self._unsaved if self._profile is None else progress_in(self._profile.store)

    def _stored(self, lesson: Lesson) -> Progress:
        return self._progress().get(lesson.name, Progress())

    def _store(self, lesson: Lesson, progress: Progress, *, news: bool = False) -> None:
        """`news` says that others had changed it, which `catch_up` has yet to take in."""
        if self._is_practice:
            return
        self._keeping = True  # the profile tells its observers, and this learner's view is one
        try:
            self._add(lesson.name, progress)
        finally:
            self._keeping = False
        if not news:
            self._seen = self._stored(lesson)

    def _add(self, name: str, progress: Progress) -> None:
        if self._profile:
            self._profile.keep_progress(name, progress)
        else:
            self._unsaved[name] = self._unsaved.get(name, Progress()).merged(progress)
