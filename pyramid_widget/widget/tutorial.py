"""The tutorial: a view of a lesson's player, and the course's menu."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

import traitlets

from ..drawing.markup import html_table, paragraph
from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.moves import Move
from .advice import marks_on
from .panel import Activity, Button, Panel
from .table import Table

if TYPE_CHECKING:
    from ..lessons import Lesson, Player

_DELAY = 1.1
_MENU = "menu"


class _Live(Activity):
    """A panel that is made anew each time, and that no move ends."""

    def __init__(self, panel: Callable[[], Panel], tick: Callable[[], None]) -> None:
        self._panel, self._tick = panel, tick

    def panel(self) -> Panel:
        return self._panel()

    def tick(self) -> None:
        self._tick()

    def survives_move(self) -> bool:
        return True


class Tutorial(Table):
    """Steps through a built-in lesson, by name, or through a Lesson. With neither, it is the whole course.

    >>> tutorial = Tutorial("pairs")
    >>> tutorial.next()
    >>> tutorial.step
    1
    """

    step = traitlets.Any(0, help="The index of the present step. Setting it opens that step.")
    state = traitlets.Unicode(_MENU, read_only=True, help='"menu", or what the step is doing.')
    done = traitlets.Any((), help="The names of the lessons that are finished.")

    def __init__(self, lesson: "Lesson | str | None" = None, **traits: Any) -> None:
        from .. import lessons  # a board alone starts faster without them

        self._lessons = lessons
        self._course = {name: lessons.get(name).title for name in lessons.names()} if lesson is None else {}
        self._player: Player = lessons.Player(lessons.names()[0] if lesson is None else lesson)
        self._at_menu = lesson is None
        step = traits.pop("step", None)
        super().__init__(self._player.game, **traits)
        self._player.on_change = self._follow
        if step is not None:
            self.step = step

    @property
    def lesson(self) -> "Lesson":
        return self._player.lesson

    @property
    def feedback(self) -> str:
        """What the tutorial says of the learner's play."""
        return self._player.feedback

    def open_lesson(self, lesson: "Lesson | str") -> None:
        """Start another lesson."""
        player = self._lessons.Player(lesson, self._follow)
        self._player.on_change = None
        self._player = player
        self._follow(player)

    def next(self) -> None:
        """Go to the next step."""
        self._player.next()

    def back(self) -> None:
        """Go to the step before."""
        self._player.back()

    def retry(self) -> None:
        """Take back a wrong answer, or start the step again."""
        self._player.retry()

    def reveal(self) -> None:
        """Show the answer."""
        self._player.reveal()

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
        given = proposal["value"]
        names = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (None,)
        if not all(isinstance(name, str) for name in names):
            raise PyramidError(f"done is a list of lessons' names, such as ['pairs'], not {quote(given)}.")
        return tuple(dict.fromkeys(map(str, names)))

    @traitlets.observe("done")
    def _done_changed(self, _: object) -> None:
        if self._at_menu:
            self._refresh()

    def _vet(self, game: Game) -> None:
        if game is not self._player.game:
            raise PyramidError("A tutorial's game comes from its lesson. To show another, use Pyramid(game).")

    def _follow(self, player: "Player") -> None:
        self._at_menu = False
        if self.game is player.game:
            self._refresh()
        else:
            self.game = player.game

    def _public(self) -> dict[str, Any]:
        player = self._player
        finished = [player.lesson.name] if player.finished and not self._at_menu else []
        state = _MENU if self._at_menu else player.state.value
        return super()._public() | {"step": player.index, "done": (*self.done, *finished), "state": state}

    def _game_replaced(self) -> None:
        self._activity = _Live(self._panel, lambda: self._player.advance())
        self._told = ""

    def _tools(self) -> dict[str, bool]:
        return {} if self._at_menu else super()._tools()

    def _extras(self) -> dict[str, Any]:
        return {"title": self.lesson.title, "lesson": True}

    def _play(self, move: Move) -> None:
        if self._at_menu:
            raise PyramidError("Choose a lesson first.")
        super()._play(move)

    def _choose(self, name: str) -> None:
        if name == self.lesson.name and not self._player.finished:
            self._follow(self._player)
        else:
            self.open_lesson(name)

    def _show_menu(self) -> None:
        self._at_menu = True

    def _menu(self) -> Panel:
        todo = [name for name in self._course if name not in self.done]
        count = len(self._course)
        return Panel(
            "Learn Pyramid Solitaire",
            f"{count - len(todo)} of {count} lessons done. "
            + ("First come the rules, then the tips." if todo else "That is the whole course: well played!"),
            progress=(count - len(todo), count),
            closable=False,
            menu=[
                Button(
                    f"open {name}",
                    title,
                    partial(self._choose, name),
                    name in todo[:1],
                    done=name not in todo,
                )
                for name, title in self._course.items()
            ],
        )

    def _panel(self) -> Panel:
        if self._at_menu:
            return self._menu()
        player = self._player
        count, state = len(self.lesson.steps), player.state
        marks: dict[str, str] = {}
        for marked, colour in player.marks.items():
            marks |= marks_on([marked], player.game.position, colour)
        words = player.feedback
        if state == "playing freely":
            words = str(self.game.outcome or "You are playing freely: nothing is judged.")
        elif state == "your move":
            words = words or "Your move."
        complete = player.finished and player.index == count - 1
        return Panel(
            f"Step {player.index + 1} of {count}" + ": lesson complete" * complete,
            words,
            html=player.html,
            tone="good" if state == "right" else "bad" if state == "wrong" else "plain",
            progress=(player.index + 1, count),
            marks=marks,
            delay=_DELAY if player.pending else None,
            closable=False,
            buttons=self._buttons(),
        )

    def _buttons(self) -> list[Button]:
        player, state = self._player, self._player.state
        onward = state in ("explaining", "right")
        buttons = [Button("back", "Back", self.back, enabled=player.index > 0), self._onward(primary=onward)]
        if state == "playing freely":
            buttons.append(Button("free", "Back to the lesson", self.resume, primary=True))
        else:
            if state == "wrong":
                buttons.append(Button("retry", "Try again", self.retry, primary=True))
            elif onward and self.game.moves:
                buttons.append(Button("retry", "Repeat", self.retry))
            if state in ("your move", "wrong"):
                buttons.append(Button("reveal", "Show the answer", self.reveal))
            buttons.append(Button("free", "Play freely", self.explore, enabled=bool(self.game.legal_moves)))
        if self._course:
            buttons.append(Button("menu", "Menu", self._show_menu))
        return buttons

    def _onward(self, *, primary: bool) -> Button:
        if self._player.index < len(self.lesson.steps) - 1:
            return Button("next", "Next", self.next, primary)
        names = list(self._course)
        if self.lesson.name in names[:-1]:
            following = names[names.index(self.lesson.name) + 1]
            return Button("next", "Next lesson", partial(self.open_lesson, following), primary)
        return Button("next", "Next", self.next, enabled=False)

    def _still(self) -> dict[str, str]:
        if not self._at_menu:
            return {"text/html": self.lesson._repr_html_()}
        rows = [(title, f'Tutorial("{name}")') for name, title in self._course.items()]
        lead = paragraph("Run this cell in Jupyter to take the course.", "Learn Pyramid Solitaire.")
        return {"text/html": lead + html_table(("Lesson", "Opens with"), rows)}

    def __repr__(self) -> str:
        if self._at_menu:
            return f"<Tutorial: the course, {len(self._course)} lessons>"
        return (
            f"<Tutorial: {self.lesson.name}, step {self.step + 1} of {len(self.lesson.steps)}, {self.state}>"
        )
