"""A course, or one lesson, and the way through it."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.moves import Move
from ..language import N_, _
from ..lessons import Lesson, Player
from ..lessons.learner import Learner, Subject
from .controller import Controller
from .modes.learning import Learning
from .modes.menu import Menu
from .options import COURSE_OPTIONS
from .snapshot import Button, Panel
from .tools import Tools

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
        super().__init__(COURSE_OPTIONS, options, profile, language)
        self.learner = Learner(lesson, profile)
        self._done = _names((*self.learner.finished(), *_names(done)))
        self.learner.count_as_finished(self._done)
        if step is not None:
            self.player.go(step, afresh=step != self.player.index)
        if moves is not None:
            self.moves = moves
        self.player.on_change = self._player_changed
        self.learning = self._learning()
        self._start(self.learning if self.learner.under_way or step is not None else self._menu())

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
        with self.changing():
            self.screen.enter(self._menu())

    def close(self) -> None:
        super().close()
        self.player.on_change = None

    def _menu(self) -> Menu:
        return Menu(self.screen, self.learner, lambda: self._done, self.open_lesson)

    def _learning(self) -> Learning:
        if following := self.learner.following():
            return Learning(self.screen, self.player, partial(self.open_lesson, following), N_("Next lesson"))
        return Learning(self.screen, self.player, self.show_menu if self.learner.course else self._sum_up)

    def _player_changed(self, player: Player) -> None:
        with self.changing():
            if player is not self.learning.player:
                self.learning = self._learning()
            self.learning.after_move()
            self.screen.enter(self.learning)

    def _before_snapshot(self) -> None:
        if self.player.finished and not self.at_menu and self.player.lesson.name not in self._done:
            self._done += (self.player.lesson.name,)

    def _save(self) -> None:
        self.learner.keep()

    def _load_changes(self) -> None:
        self._done = _names((*self._done, *self.learner.finished()))
        before = self.step, self.game.positions
        if self.learner.catch_up():
            if (self.step, self.game.positions) == before:
                self.screen.accept_late_clicks_on(self.game)
            self.player.on_change, self.learning = self._player_changed, self._learning()
            if not self.at_menu:
                self.screen.mode = self.learning

    def tools(self) -> Tools:
        if self.at_menu:
            return {}
        return super().tools() | ({"lessons": self.show_menu} if self.learner.course else {})

    def _sum_up(self) -> None:
        self.learning.show_note(self._summary)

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
                Button("back", _("Back"), partial(self.learning.show_note, None), once=True),
                Button("again", _("Start again"), again, once=True),
            ],
        )


def _names(given: object) -> tuple[str, ...]:
    found = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (None,)
    if not all(isinstance(name, str) for name in found):
        raise PyramidError(f"done is a list of lessons' names, such as ['pairs'], not {quote(given)}.")
    return tuple(dict.fromkeys(map(str, found)))
