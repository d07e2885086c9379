"""The tutorial."""

from typing import TYPE_CHECKING, Any

from ..controller.course import Course
from ..controller.options import COURSE_OPTIONS
from ..drawing.markup import html_table, paragraph
from ..engine.errors import counted
from ..engine.files import FilePath
from ..language import _, speaking
from ..lessons.lesson import Lesson, preview_html
from ..profile.learner import Subject
from .adapter import Adapter
from .published import published_site
from .traits import Mirror

if TYPE_CHECKING:
    from ..profile.profile import Profile


class Tutorial(Adapter):
    """A board that takes a learner through a lesson, a puzzle or a course.

    Give it a Lesson, a built-in lesson's name, or a list of those. With none it is the built-in course.
    A puzzle goes on to others that follow the learner's answers, and "puzzles" opens on the next of those.
    With `profile=`, the learner's work is kept there, and it reopens where they left off. `language` and the
    options are as for `Pyramid`. Python can do all that the learner can: a move in `game` is judged too.

    >>> tutorial = Tutorial("pairs", step=3)
    >>> tutorial.game.play("8+5")
    >>> tutorial.feedback, tutorial.results
    ('Right. 8 + 5 is 13.', {3: True})
    """

    step = Mirror("The index of the open step. Setting it opens that step.")
    state = Mirror('"menu", or what the step is doing: a `lessons.State`.', read_only=True)
    done = Mirror("The names of the lessons that are finished. Any that you add count as finished too.")

    _OPTIONS = COURSE_OPTIONS
    _controller: Course

    def __init__(
        self,
        lesson: Subject = None,
        *,
        profile: "Profile | None" = None,
        language: FilePath | None = None,
        **traits: Any,
    ) -> None:
        arguments = self._take_arguments(traits)
        # A published page is for readers, so it shows nothing of the author's own work.
        course = Course(lesson, profile=profile, language=language, resume=not published_site(), **arguments)
        self._first_lesson, self._first_step = course.lesson, arguments.get("step") or 0
        super().__init__(course, traits)

    @property
    def lesson(self) -> Lesson:
        """The lesson that is open."""
        return self._controller.lesson

    @property
    def feedback(self) -> str:
        """What the tutorial says of the learner's play."""
        with speaking(self.language):
            return self._controller.learning.feedback()

    @property
    def results(self) -> dict[int, bool]:
        """By step, whether each exercise that was tried was right the first time, as a gradebook marks it."""
        return self._controller.player.marksheet.results

    def open_lesson(self, lesson: Lesson | str) -> None:
        """Go to another lesson: where it was left or, if it is finished, to its start.

        The name "puzzles" goes to the next puzzle.
        """
        self._controller.open_lesson(lesson)

    def next(self) -> None:
        """Go to the next step, if there is one."""
        player = self._controller.player
        if player.index + 1 < len(player.lesson.steps):
            player.go(player.index + 1)

    def back(self) -> None:
        """Go to the step before, if there is one."""
        player = self._controller.player
        if player.index > 0:
            player.go(player.index - 1)

    def retry(self) -> None:
        """Take back a wrong answer, or start the step again."""
        self._controller.player.retry()

    def play(self) -> None:
        """Play the step's example, as "Show me" does, or what follows from a wrong answer."""
        with self._controller.changing():
            self._controller.learning.show_moves()

    def reveal(self) -> None:
        """Show the answer."""
        with self._controller.changing():
            self._controller.learning.reveal()

    def explore(self) -> None:
        """Play on freely from here."""
        self._controller.player.explore()

    def resume(self) -> None:
        """Come back from free play."""
        self._controller.player.resume()

    def _still(self) -> dict[str, str]:
        """Return what a saved notebook holds. It has no answer, and nothing of the learner's work."""
        if self._controller.at_menu:
            rows = [(lesson.title, name) for name, lesson in self._controller.learner.course.items()]
            lead = paragraph(_("Run this cell in Jupyter to take the course."), _("Learn Pyramid Solitaire."))
            return {"text/html": lead + html_table((_("Lesson"), _("Name")), rows)}
        start = self._first_step if self.lesson is self._first_lesson else 0
        invitation = paragraph(_("Run this cell in Jupyter to take the lesson."))
        return {"text/html": preview_html(self.lesson, start) + invitation}

    def __repr__(self) -> str:
        if self._controller.at_menu:
            return f"<Tutorial: the course, {counted(len(self._controller.learner.course), 'lesson')}>"
        return (
            f"<Tutorial: {self.lesson.name}, step {self.step + 1} of {len(self.lesson.steps)}, {self.state}>"
        )
