"""The tutorial: a view of a lesson's player, and the way through a course."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

import traitlets

from ..drawing.markup import html_table, paragraph
from ..engine.cards import DECK
from ..engine.errors import PyramidError, counted, quote
from ..engine.game import Game
from ..engine.moves import Move
from ..profile.history import checked_profile
from .actions import control
from .advice import Hinting
from .course_panels import menu_panel, summary_panel
from .panel import Activity, Panel
from .remembering import Remembering

if TYPE_CHECKING:
    from ..lessons import Lesson, Player
    from ..lessons.learner import Subject
    from ..profile.profile import Profile

_MENU = "menu"


class _Page(Activity):
    """A panel that is made anew each time, in place of the step's."""

    def __init__(self, panel: Callable[[], Panel]) -> None:
        self._panel = panel

    def panel(self) -> Panel:
        return self._panel()


class Tutorial(Hinting, Remembering):
    """Steps through a lesson: a built-in one by name, or a Lesson. A list of them is a course of your own.

    With no lesson it is the built-in course. With `profile=`, the learner's work is kept there.

    >>> tutorial = Tutorial("pairs")
    >>> tutorial.next()
    >>> tutorial.step
    1
    """

    step = traitlets.Any(0, help="The index of the present step. Setting it opens that step.")
    state = traitlets.Unicode(_MENU, read_only=True, help='"menu", or what the step is doing.')
    done = traitlets.Any((), help="The names of the lessons that are finished.")

    def __init__(self, lesson: "Subject" = None, *, profile: "Profile | None" = None, **traits: Any) -> None:
        from ..lessons.learner import Learner  # a board alone starts faster without the lessons

        self._learner = Learner(lesson, checked_profile(profile))
        self._at_menu = not self._learner.under_way
        step, done = traits.pop("step", None), _names(traits.pop("done", ()))
        super().__init__(self._player.game, profile=profile, **traits)
        self._player.on_change = self._follow
        self.done = (*self._learner.finished(), *done, *self.done)
        if step is not None:
            self.step = step

    @property
    def lesson(self) -> "Lesson":
        return self._player.lesson

    @property
    def feedback(self) -> str:
        """What the tutorial says of the learner's play."""
        return self._player.feedback

    @property
    def own_moves(self) -> tuple[Move, ...]:
        """The learner's moves from the step's position: none of those that were shown."""
        return self._player.own_moves

    @property
    def results(self) -> dict[int, bool]:
        """By index, whether each exercise that has had a verdict was right at the first try."""
        return self._player.results

    def open_lesson(self, lesson: "Lesson | str") -> None:
        """Go to another lesson: where it was left or, if it is finished, to its start."""
        self._learner.open(lesson, self._follow)

    def next(self) -> None:
        """Go to the next step."""
        self._player.next()

    def back(self) -> None:
        """Go to the step before."""
        self._player.back()

    def retry(self) -> None:
        """Take back a wrong answer, or start the step again."""
        self._player.retry()

    def play(self) -> None:
        """Play the step's example, or a wrong answer's sequel, as "Show me" does."""
        self._step_panel.play()

    def reveal(self) -> None:
        """Show the answer."""
        self._step_panel.reveal()

    @control("explore", "Play freely", "game", icon="cards", enabled=lambda self: self.game.legal_moves)
    def explore(self) -> None:
        """Play on freely from here."""
        self._player.explore()

    def resume(self) -> None:
        """Come back from free play."""
        self._player.resume()

    @traitlets.validate("step")
    def _go(self, proposal: Any) -> int:
        if type(proposal["value"]) is not int or proposal["value"] != self._player.index:
            self._player.go(proposal["value"])
        return self._player.index

    @traitlets.validate("done")
    def _check_done(self, proposal: Any) -> tuple[str, ...]:
        return _names(proposal["value"])

    @traitlets.observe("done")
    def _done_changed(self, _: object) -> None:
        self._learner.count_as_finished(self.done)
        if self._at_menu:
            self._refresh()

    @property
    def _player(self) -> "Player":
        return self._learner.player

    def _vet(self, game: Game) -> None:
        if game is not self._player.game:
            raise PyramidError("A tutorial's game comes from its lesson. To show another, use Pyramid(game).")

    def _follow(self, player: "Player") -> None:
        self._at_menu = False
        self._learner.keep()
        if self.game is player.game:
            self._begin(None)
        else:
            self.game = player.game

    def _public(self) -> dict[str, Any]:
        player = self._player
        finished = [player.lesson.name] if player.finished and not self._at_menu else []
        state = _MENU if self._at_menu else player.state.value
        return super()._public() | {"step": player.index, "done": (*self.done, *finished), "state": state}

    def _game_replaced(self) -> None:
        from .lesson_panel import LessonPanel

        if following := self._learner.following():
            self._step_panel = LessonPanel(self._player, partial(self.open_lesson, following), "Next lesson")
        else:
            self._step_panel = LessonPanel(
                self._player, self._show_menu if self._learner.course else self._show_summary
            )
        self._told = ""

    def _resting(self) -> Activity:
        return _Page(self._menu) if self._at_menu else self._step_panel

    def _may_hint(self) -> bool:
        """In free play and on a deal to practise on. An exercise has "Show the answer"."""
        player = self._player
        whole_deal = player.step.kind == "say" and len(player.step.position.cards) == len(DECK)
        return self.hints and (whole_deal or player.state == "playing freely")

    def _tools(self) -> dict[str, bool]:
        return {} if self._at_menu else super()._tools()

    def _extras(self) -> dict[str, Any]:
        title = "Pyramid Solitaire" if self._at_menu else self.lesson.title
        return super()._extras() | {"title": title, "subtitle": "", "score": None, "tabs": False}

    def _lays_out_piles(self) -> bool:
        return True

    def _play(self, move: Move) -> None:
        if self._at_menu:
            raise PyramidError("Choose a lesson first.")
        super()._play(move)

    @control("lessons", "Lessons", "bar", order=40, icon="list", shown=lambda self: self._learner.course)
    def _show_menu(self) -> None:
        self._at_menu = True
        self._begin(None)

    def _show_summary(self) -> None:
        back = partial(self._follow, self._player)
        again = partial(self._learner.open, self.lesson, self._follow, afresh=True)
        self._begin(_Page(partial(summary_panel, self._player, back, again)))

    def _menu(self) -> Panel:
        return menu_panel("Learn Pyramid Solitaire", self._learner.course, self.done, self.open_lesson)

    def _still(self) -> dict[str, str]:
        if not self._at_menu:
            return {"text/html": self.lesson._repr_html_()}
        rows = [(lesson.title, name) for name, lesson in self._learner.course.items()]
        lead = paragraph("Run this cell in Jupyter to take the course.", "Learn Pyramid Solitaire.")
        return {"text/html": lead + html_table(("Lesson", "Name"), rows)}

    def __repr__(self) -> str:
        if self._at_menu:
            return f"<Tutorial: the course, {counted(len(self._learner.course), 'lesson')}>"
        return (
            f"<Tutorial: {self.lesson.name}, step {self.step + 1} of {len(self.lesson.steps)}, {self.state}>"
        )


def _names(given: object) -> tuple[str, ...]:
    names = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (None,)
    if not all(isinstance(name, str) for name in names):
        raise PyramidError(f"done is a list of lessons' names, such as ['pairs'], not {quote(given)}.")
    return tuple(dict.fromkeys(map(str, names)))
