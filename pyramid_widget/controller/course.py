"""The controller of a tutorial: a course or one lesson, and the way through it."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from ..engine.errors import PyramidError, quote
from ..engine.files import FilePath
from ..engine.game import Game
from ..engine.moves import Move
from ..language import N_
from ..lessons import Lesson
from ..lessons.player import LinkedStep, Player
from ..lessons.puzzles.puzzle import DecisionPuzzle, is_plain_puzzle
from ..profile.learner import Learner, Subject
from ..profile.puzzle_series import PuzzlePreset
from .controller import Controller
from .modes.learning import Learning
from .modes.menu import Menu
from .modes.solving import Solving
from .options import COURSE_OPTIONS
from .panels.lesson_summary import summary_panel
from .tools import Tools

if TYPE_CHECKING:
    from ..profile.profile import Profile


class Course(Controller):
    """The controller of a `Tutorial`, with the same arguments. Its game is that of the open step.

    Without `resume` it opens as for a newcomer, whatever the profile holds. `preset` is for the puzzles that
    follow a puzzle; without one, a key decision passes its rules on to them.
    """

    def __init__(
        self,
        lesson: Subject = None,
        *,
        profile: "Profile | None" = None,
        step: int | None = None,
        done: Iterable[str] = (),
        moves: Iterable[Move | str] | None = None,
        language: FilePath | None = None,
        resume: bool = True,
        preset: PuzzlePreset | None = None,
        **options: bool,
    ) -> None:
        super().__init__(COURSE_OPTIONS, options, profile, language)
        if preset is None and isinstance(lesson, DecisionPuzzle):
            preset = PuzzlePreset(rules=lesson.position.rules)
        self.learner = Learner(lesson, profile, resume=resume, preset=preset)
        self.learner.count_as_finished(_read_names(done))
        self._done = self.learner.finished()
        if step is not None:
            self.player.go(step, afresh=step != self.player.index)
        if moves is not None:
            self.moves = moves
        self.learner.on_change = self._show_lesson
        self.learning = self._new_learning_mode()
        self._menu = Menu(self.screen, self.learner, lambda: self._done)
        with self.changing():
            self.screen.enter(self.learning if self.under_way or step is not None else self._menu)
        if self.profile:
            self.profile.observe(self._on_profile_change)

    @property
    def player(self) -> Player:
        return self.learner.player

    @property
    def lesson(self) -> Lesson:
        """The open lesson. At the menu, it is the one whose table is shown."""
        return self.player.lesson

    @property
    def game(self) -> Game:
        return self.player.game

    @game.setter
    def game(self, game: Game) -> None:
        if game is not self.game:
            raise PyramidError("A tutorial's game comes from its lesson. To show another, use Pyramid(game).")

    @property
    def at_menu(self) -> bool:
        return self.mode is self._menu

    @property
    def state(self) -> str:
        return "menu" if self.at_menu else self.player.step_status.state.value

    @property
    def step(self) -> int:
        """The index of the open step. To set another opens that one afresh."""
        return self.player.index

    @step.setter
    def step(self, index: int) -> None:
        if type(index) is not int or index != self.step:  # `go` refuses what is no index, even if it is equal
            self.player.go(index)

    @property
    def done(self) -> tuple[str, ...]:
        """The names of the lessons that are finished. Those that are set count as finished too."""
        return self._done

    @done.setter
    def done(self, names: Iterable[str]) -> None:
        with self.changing():
            self.learner.count_as_finished(_read_names(names))
            self._done = self.learner.finished()

    @property
    def finished(self) -> bool:
        """Whether the open lesson is finished."""
        return self.player.marksheet.finished

    @property
    def begun(self) -> bool:
        """Whether a lesson is open, and some work on it has been saved."""
        return not self.at_menu and self.learner.begun

    @property
    def under_way(self) -> bool:
        """Whether it opened on a lesson: one that was asked for, or one that was left unfinished."""
        return self.learner.under_way

    def open_lesson(self, lesson: Lesson | str, *, as_left: bool = False) -> None:
        """Go to a lesson where it was left. A finished one opens at its start, unless `as_left` is set."""
        self.learner.open(lesson, as_left=as_left)

    def open_linked_step(self, linked: LinkedStep) -> None:
        """Open the step that a link names. It is not marked, nor saved as where the learner left off."""
        with self.changing():
            self.learner.open_linked(linked)

    def restore_answered(self, indexes: Iterable[int], open_index: int) -> None:
        """Record these exercises as answered by being shown, and open the step at `open_index`.

        It is for work that the site's first release stored, which has no marks.
        """
        with self.changing():
            for index in indexes:
                self.player.go(index)
                self.player.reveal()
                self.player.retry()
            self.player.go(open_index)

    def show_menu(self) -> None:
        with self.changing():
            self.screen.enter(self._menu)

    def close(self) -> None:
        super().close()
        self.learner.on_change = lambda: None

    def tools(self) -> Tools:
        if self.at_menu:
            return {}
        if self.learner.course:
            return super().tools() | {"lessons": self.show_menu}
        return super().tools()

    def _new_learning_mode(self) -> Learning:
        """Return the mode for the open lesson. It ends in the next one, in the menu or in a summary."""
        if is_plain_puzzle(self.lesson) and self.lesson.name not in self.learner.course:
            return Solving(self.screen, self.learner)
        following = self.learner.following()
        if following:
            return Learning(self.screen, self.player, partial(self.open_lesson, following), N_("Next lesson"))
        return Learning(
            self.screen, self.player, self.show_menu if self.learner.course else self._show_summary
        )

    def _show_summary(self) -> None:
        go_back = partial(self.learning.show_note, None)
        summary = partial(summary_panel, self.player.marksheet, go_back, self.learner.start_again)
        self.learning.show_note(summary)

    def _show_lesson(self) -> None:
        """Put the open lesson on the table, after any change to it."""
        with self.changing():
            if self.learning.player is not self.player:
                self.learning = self._new_learning_mode()
            self.learning.after_move()
            self.screen.enter(self.learning)

    def _before_snapshot(self) -> None:
        """Add the open lesson to `done`, or take it out, as it is now finished or not."""
        # The learner cannot tell yet: the open lesson's work is saved only after the snapshot.
        name = self.lesson.name
        if self.at_menu or self.finished == (name in self._done):
            return
        others = tuple(other for other in self._done if other != name)
        self._done = (*others, name) if self.finished else others

    def _save(self) -> None:
        if not self.at_menu:
            self.learner.keep()

    def _load_changes(self) -> None:
        step, positions = self.step, self.game.positions
        self.learner.catch_up()
        self._done = self.learner.finished()
        if isinstance(self.learning, Solving):
            self.learner.puzzles.read()
        if self.learning.player is self.player:
            return
        if self.step == step and self.game.positions == positions:
            self.screen.accept_late_clicks_on(self.game)
        self.learning = self._new_learning_mode()
        if not self.at_menu:
            self.screen.mode = self.learning


def _read_names(given: object) -> list[str]:
    """Check that `done` is a list of names, and return them."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        names = list(given)
        if all(isinstance(name, str) for name in names):
            return names
    raise PyramidError(f"done is a list of lessons' names, such as ['pairs'], not {quote(given)}.")
