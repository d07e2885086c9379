"""A course, or one lesson, and the way through it."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.moves import Move
from ..language import N_, _, ngettext
from ..lessons import Lesson, Player
from ..lessons.catalogue import names, part_of
from ..lessons.learner import Learner, Subject
from .actions import Tools
from .controller import Controller
from .learning import Learning
from .mode import Mode
from .snapshot import Button, Heading, Panel, Panels

if TYPE_CHECKING:
    from ..profile.profile import Profile


class Course(Controller):
    """It takes the arguments of `Tutorial`. Its game is that of the step that is open."""

    def __init__(
        self,
        lesson: Subject = None,
        *,
        profile: "Profile | None" = None,
        step: int | None = None,
        done: Iterable[str] = (),
        moves: Iterable[Move | str] | None = None,
        language: str | None = None,
        **options: bool,
    ) -> None:
        super().__init__(profile, options, language)
        self.learner = Learner(lesson, profile)
        self._done = _names((*self.learner.finished(), *_names(done)))
        self.learner.count_as_finished(self._done)
        if step is not None:
            self.player.go(step, afresh=step != self.player.index)
        if moves is not None:
            self.moves = moves
        self.player.on_change = self._player_changed
        self.learning = self._learning()
        self._start(self.learning if self.learner.under_way or step is not None else Menu(self))

    @property
    def player(self) -> Player:
        return self.learner.player

    @property
    def game(self) -> Game:
        return self.player.game

    @game.setter
    def game(self, game: Game) -> None:
        if game is not self.game:
            raise PyramidError("A tutorial's game comes from its lesson. To show another, use Pyramid(game).")

    @property
    def at_menu(self) -> bool:
        return isinstance(self.mode, Menu)

    @property
    def state(self) -> str:
        return "menu" if self.at_menu else self.player.state.value

    @property
    def step(self) -> int:
        return self.player.index

    @step.setter
    def step(self, index: int) -> None:
        if type(index) is not int or index != self.step:
            self.player.go(index)

    @property
    def done(self) -> tuple[str, ...]:
        """The names of the lessons that are finished."""
        return self._done

    @done.setter
    def done(self, given: Iterable[str]) -> None:
        with self.changing():
            self._done = _names(given)
            self.learner.count_as_finished(self._done)

    def open_lesson(self, lesson: Lesson | str, *, afresh: bool = False, as_left: bool = False) -> None:
        self.learner.open(lesson, self._player_changed, afresh=afresh, as_left=as_left)

    def show_menu(self) -> None:
        self.enter(Menu(self))

    def close(self) -> None:
        super().close()
        self.player.on_change = None

    def _learning(self) -> Learning:
        if following := self.learner.following():
            return Learning(self, self.player, partial(self.open_lesson, following), N_("Next lesson"))
        return Learning(self, self.player, self.show_menu if self.learner.course else self._sum_up)

    def _player_changed(self, player: Player) -> None:
        with self.changing():
            if player is not self.learning.player:
                self.learning = self._learning()
            self.learning.moved()
            self.enter(self.learning)

    def _follow(self) -> None:
        if self.player.finished and not self.at_menu and self.player.lesson.name not in self._done:
            self._done += (self.player.lesson.name,)

    def _save(self) -> None:
        self.learner.keep()

    def _catch_up(self) -> None:
        self._done = _names((*self._done, *self.learner.finished()))
        before = self.step, self.game.positions
        if self.learner.catch_up():
            if (self.step, self.game.positions) == before:
                self.screen.carry_over(self.game)
            self.player.on_change, self.learning = self._player_changed, self._learning()
            self.mode = self.mode if self.at_menu else self.learning

    def tools(self) -> Tools:
        if self.at_menu:
            return {}
        return super().tools() | ({"lessons": self.show_menu} if self.learner.course else {})

    def _sum_up(self) -> None:
        self.learning.tell(self._summary)

    def _summary(self) -> Panel:
        """How the exercises went. One is solved if it was right at the first try."""
        player = self.player
        shown, solved = set(player.revealed), sum(player.results.values())
        counts = {
            _("Solved"): solved,
            _("Missed at first"): len(player.results.keys() - shown) - solved,
            _("Answer shown"): len(shown),
            _("Not tried"): len(set(player.unanswered) - set(player.results)),
        }
        well_done = player.finished and not shown
        words = _("Start again to find the answers yourself.") if shown else ""
        again = partial(self.open_lesson, player.lesson, afresh=True)
        return Panel(
            _("Well done") if well_done else _("End of the lesson") if player.finished else _("Left for now"),
            words if any(counts.values()) else _("That is the whole lesson."),
            figures=[(name, str(count)) for name, count in counts.items() if count],
            tone="good" if well_done else "plain",
            closable=False,
            footer=[
                Button("back", _("Back"), partial(self.learning.tell, None), once=True),
                Button("again", _("Start again"), again, once=True),
            ],
        )


class Menu(Mode):
    """The list of a course's lessons, beside the table of the last one."""

    lays_out_piles = True

    def __init__(self, course: Course) -> None:
        super().__init__(course)
        self._course = course

    def heading(self) -> Heading:
        return Heading(_("Pyramid Solitaire"), "")

    def refusal(self) -> str:
        return _("Choose a lesson first.")

    def panels(self) -> Panels:
        lessons, done = self._course.learner.course, self._course.done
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
                partial(self._course.open_lesson, name),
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


def _names(given: object) -> tuple[str, ...]:
    found = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (None,)
    if not all(isinstance(name, str) for name in found):
        raise PyramidError(f"done is a list of lessons' names, such as ['pairs'], not {quote(given)}.")
    return tuple(dict.fromkeys(map(str, found)))
