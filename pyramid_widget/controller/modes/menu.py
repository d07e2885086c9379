"""The mode that lists a course's lessons."""

from collections.abc import Callable
from functools import partial

from ...engine.game import Game
from ...language import _, ngettext
from ...lessons.built_in import names, part_of
from ...lessons.learner import Learner
from ..snapshot import Button, Heading, Panel, Panels
from .mode import Host, Mode


class Menu(Mode):
    """The list of a course's lessons, beside the table of the last one."""

    lays_out_piles = True

    def __init__(
        self,
        host: Host,
        learner: Learner,
        done: Callable[[], tuple[str, ...]],
        open_lesson: Callable[[str], None],
    ) -> None:
        super().__init__(host)
        self._learner = learner
        self._done = done
        self._open_lesson = open_lesson

    @property
    def game(self) -> Game:
        return self._learner.player.game

    def heading(self) -> Heading:
        return Heading(_("Pyramid Solitaire"), "")

    def why_locked(self) -> str:
        return _("Choose a lesson first.")

    def panels(self) -> Panels:
        lessons, done = self._learner.course, self._done()
        in_parts = list(lessons)[: len(names())] == names()
        todo = [name for name in lessons if name not in done]
        count = len(lessons) - len(todo)
        words = [
            ngettext(
                "{done} of {count} lesson done.", "{done} of {count} lessons done.", len(lessons), done=count
            )
        ]
        words += [] if todo else [_("That is the whole course: well played!")]
        lines = [
            Button(
                f"open {name}",
                lesson.title,
                partial(self._open_lesson, name),
                primary=name in todo[:1],
                done=name not in todo,
                once=True,
                group=part_of(name) if in_parts else "",
            )
            for name, lesson in lessons.items()
        ]
        title = _("Learn Pyramid Solitaire")
        return Panels(
            Panel(title, " ".join(words), progress=(count, len(lessons)), menu=lines, closable=False)
        )
