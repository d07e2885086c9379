"""The mode that lists a course's lessons."""

from collections.abc import Callable
from functools import partial

from ...engine.game import Game
from ...language import _, ngettext
from ...lessons.built_in import names, part_of
from ...profile.learner import Learner
from ..snapshot import Button, Heading, Panel, Panels
from .mode import Host, Mode


class Menu(Mode):
    """The list of a course's lessons, beside the table of the last one. `done()` names the finished ones."""

    lays_out_piles = True

    def __init__(self, host: Host, learner: Learner, done: Callable[[], tuple[str, ...]]) -> None:
        super().__init__(host)
        self._learner = learner
        self._done = done

    @property
    def game(self) -> Game:
        return self._learner.player.game

    def heading(self) -> Heading:
        return Heading(_("Pyramid Solitaire"), "")

    def why_locked(self) -> str:
        return _("Choose a lesson first.")

    def panels(self) -> Panels:
        lessons = self._learner.course
        to_do = [name for name in lessons if name not in self._done()]
        done_count = len(lessons) - len(to_do)
        text = ngettext(
            "{done} of {count} lesson done.", "{done} of {count} lessons done.", len(lessons), done=done_count
        )
        if not to_do:
            text += " " + _("That is the whole course: well played!")
        starts_as_built_in = list(lessons)[: len(names())] == names()
        lines = [
            Button(
                f"open {name}",
                lesson.title,
                partial(self._learner.open, name),
                primary=name in to_do[:1],
                done=name not in to_do,
                once=True,
                group=part_of(name) if starts_as_built_in else "",
            )
            for name, lesson in lessons.items()
        ]
        title = _("Learn Pyramid Solitaire")
        return Panels(Panel(title, text, progress=(done_count, len(lessons)), menu=lines, closable=False))
