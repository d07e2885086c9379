"""A learner's work over many lessons, kept in a profile if there is one."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from ..engine.errors import PyramidError
from . import catalogue
from .lesson import Lesson, Practice
from .player import Player
from .progress import Progress

if TYPE_CHECKING:
    from ..profile.profile import Profile

#: One lesson, a course, or None for the built-in course. A built-in lesson may be given by its name.
Subject = Lesson | str | Iterable[Lesson | str] | None


class Learner:
    """`course` is empty for a lesson on its own. `player` is that of the lesson that is open."""

    def __init__(self, subject: Subject, profile: "Profile | None") -> None:
        self._profile = profile
        self._unsaved: dict[str, Progress] = {}
        self.course: dict[str, Lesson] = {}
        #: Whether a lesson was asked for, or one of the course was left unfinished last time.
        self.under_way = True
        if subject is None or (isinstance(subject, Iterable) and not isinstance(subject, str)):
            self.course = catalogue.by_name(catalogue.names() if subject is None else subject)
            if not self.course:
                raise PyramidError("A course needs a lesson. For the built-in course, use Tutorial().")
            progress = self._progress()
            last = [name for name in progress if name in self.course][-1:]
            unfinished = [name for name in last if not progress[name].finished]
            subject, self.under_way = [*unfinished, *self.course][0], bool(unfinished)
        self._seat(self._player_of(subject))

    def open(
        self, lesson: Lesson | str, on_change: Callable[[Player], object], *, afresh: bool = False
    ) -> None:
        """Go to a lesson: where it was left or, if it is finished, to its start."""
        player = self._player_of(lesson)
        if afresh or player.finished:
            player.go(0)
        self.player.on_change, player.on_change = None, on_change
        self._seat(player)
        on_change(player)

    def keep(self) -> None:
        """Store the work on the open lesson, and each exercise's first verdict."""
        player, profile = self.player, self._profile
        if profile is not None:
            for index, solved in player.results.items():
                if index not in self._reported:
                    self._reported.add(index)
                    profile.add_attempt(player.lesson.steps[index].key, solved)
        self._store(player.lesson.name, player.progress)

    def begun(self) -> list[str]:
        return list(self._progress())

    def finished(self) -> list[str]:
        return [name for name, progress in self._progress().items() if progress.finished]

    def count_as_finished(self, names: Iterable[str]) -> None:
        progress = self._progress()
        for name in names:
            if not (kept := progress.get(name, Progress())).finished:
                self._store(name, kept._replace(finished=True))

    def following(self) -> str | None:
        """The name of the course's next lesson."""
        names, name = list(self.course), self.player.lesson.name
        return names[names.index(name) + 1] if name in names[:-1] else None

    def _seat(self, player: Player) -> None:
        self.player, self._reported = player, set(player.results)

    def _player_of(self, lesson: Lesson | str) -> Player:
        if not isinstance(lesson, Lesson):
            lesson = self.course[lesson] if lesson in list(self.course) else catalogue.get(lesson)
        return Player(lesson, progress=self._progress().get(lesson.name))

    def _progress(self) -> Mapping[str, Progress]:
        return self._unsaved if self._profile is None else self._profile.progress

    def _store(self, name: str, progress: Progress) -> None:
        if isinstance(self.player.lesson, Practice) and name == self.player.lesson.name:
            return
        if self._profile is None:
            self._unsaved[name] = progress
        else:
            self._profile.keep_progress(name, progress)
