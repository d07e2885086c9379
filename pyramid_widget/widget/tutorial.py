"""The tutorial."""

from typing import TYPE_CHECKING, Any

from ..controller.options import COURSE_OPTIONS
from ..drawing.markup import html_table, paragraph
from ..engine.errors import counted
from ..engine.moves import Move
from ..language import _, speaking
from .adapter import Adapter
from .traits import Mirror

if TYPE_CHECKING:
    from ..controller.course import Course
    from ..lessons import Lesson
    from ..lessons.learner import Subject
    from ..profile.profile import Profile


class Tutorial(Adapter):
    """Steps through a lesson: a built-in one by name, or a Lesson. A list of them is a course of your own.

    With no lesson it is the built-in course. With `profile=`, the learner's work is kept there.
    `language` and the options are as for `Pyramid`. A course reopens on the lesson last worked on, and two
    tutorials on one lesson keep each other's answers.

    >>> tutorial = Tutorial("pairs")
    >>> tutorial.next()
    >>> tutorial.step
    1
    """

    step = Mirror("The index of the present step. Setting it opens that step.")
    state = Mirror('"menu", or what the step is doing: a `lessons.State`.', read_only=True)
    done = Mirror("The names of the lessons that are finished.")

    _OPTIONS = COURSE_OPTIONS
    _controller: "Course"

    def __init__(
        self,
        lesson: "Subject" = None,
        *,
        profile: "Profile | None" = None,
        language: str | None = None,
        **traits: Any,
    ) -> None:
        from ..controller.course import Course  # a board alone starts faster without the lessons

        arguments = self._take_arguments(traits)
        super().__init__(Course(lesson, profile=profile, language=language, **arguments), traits)

    @property
    def lesson(self) -> "Lesson":
        return self._controller.player.lesson

    @property
    def feedback(self) -> str:
        """What the tutorial says of the learner's play."""
        with speaking(self.language):
            return self._controller.player.feedback

    @property
    def own_moves(self) -> tuple[Move, ...]:
        """The learner's moves from the step's position: none of those that were shown."""
        return self._controller.player.own_moves

    @property
    def results(self) -> dict[int, bool]:
        """By index, whether each exercise that has had a verdict was right at the first try."""
        return self._controller.player.results

    def open_lesson(self, lesson: "Lesson | str") -> None:
        """Go to another lesson: where it was left or, if it is finished, to its start."""
        self._controller.open_lesson(lesson)

    def next(self) -> None:
        """Go to the next step."""
        self._controller.player.next()

    def back(self) -> None:
        """Go to the step before."""
        self._controller.player.back()

    def retry(self) -> None:
        """Take back a wrong answer, or start the step again."""
        self._controller.player.retry()

    def play(self) -> None:
        """Play the step's example, or a wrong answer's sequel, as "Show me" does."""
        with self._controller.changing():
            self._controller.learning.show()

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
        if not self._controller.at_menu:
            return {"text/html": self.lesson._repr_html_()}
        rows = [(lesson.title, name) for name, lesson in self._controller.learner.course.items()]
        lead = paragraph(_("Run this cell in Jupyter to take the course."), _("Learn Pyramid Solitaire."))
        return {"text/html": lead + html_table((_("Lesson"), _("Name")), rows)}

    def __repr__(self) -> str:
        if self._controller.at_menu:
            return f"<Tutorial: the course, {counted(len(self._controller.learner.course), 'lesson')}>"
        return (
            f"<Tutorial: {self.lesson.name}, step {self.step + 1} of {len(self.lesson.steps)}, {self.state}>"
        )
