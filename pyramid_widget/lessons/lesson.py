"""A lesson: steps that explain, show moves or ask for them."""

import copy
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Self
from unicodedata import normalize

from ..drawing.marks import Arrows, Marks, read_arrows, read_marks
from ..engine.deals import Deal
from ..engine.errors import PyramidError, counted, true_or_false
from ..engine.game import Game, position_of
from ..engine.position import Position
from ..engine.rules import Rules
from ..reading.files import FilePath, read_text, write_text
from .lesson_file import read_lesson, write_lesson
from .page import lesson_html
from .slips import LessonWarning, doubts
from .step import Kind, Line, Step, read_choices, read_line, read_prose

MAX_STEPS = 200


class Lesson:
    """A lesson to step through. Set up a position, then add steps; each is checked as it is added.

    A step starts where the one before it ended, unless `setup` comes between them.

    >>> lesson = Lesson("Thirteen").setup("K / 6 7")
    >>> lesson.say("Two cards that total **13** go together.", marks="6 7")
    <Lesson: Thirteen, 1 step>
    >>> lesson.ask("Clear the pyramid.", "K")
    Traceback (most recent call last):
    pyramid_widget.engine.errors.IllegalMoveError: Step 2: Move 1, 'K': No King is available.
    """

    def __init__(self, title: str, *, name: str | None = None) -> None:
        self._title = " ".join(read_prose(title, "A lesson's title").split())
        if name is None:
            name = "-".join(re.findall(r"\w+", normalize("NFC", self._title).lower()))[:80] or "lesson"
        self._name = " ".join(read_prose(name, "A lesson's name").split())
        self._steps: list[Step] = []
        self._table: Position | None = None

    @property
    def title(self) -> str:
        return self._title

    @property
    def name(self) -> str:
        """What a tutorial lists as done. Unless one was given, it is made from the title."""
        return self._name

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self._steps)

    def renamed(self, name: str) -> Self:
        """A copy with another name."""
        twin = copy.copy(self)
        twin._name = Lesson(self._title, name=name).name
        return twin

    def warnings(self) -> list[str]:
        """What looks like a slip: an answer that throws a win away, or a link that will stay text."""
        return [line for number, step in enumerate(self._steps, 1) for line in doubts(step, number)]

    def setup(
        self,
        pyramid: str | list[str] | Position | Game | None = None,
        stock: str | list[str] = "",
        waste: str | list[str] = "",
        *,
        deal: Deal | int | str | None = None,
        rules: Rules | str | None = None,
        pass_number: int = 1,
        removed_this_pass: bool = False,
    ) -> Self:
        """Lay the table for the next step: cards as for `Position.setup`, a Position, a Game or a deal."""
        with self._checking():
            if (pyramid is None) == (deal is None):
                raise PyramidError('Set up either a pyramid, such as "K / 6 7", or a deal, such as deal=7.')
            if isinstance(pyramid, int | Deal):
                raise PyramidError("Name a deal as such: deal=3, not just 3.")
            true_or_false(removed_this_pass, "removed_this_pass")
            if pyramid is not None and not isinstance(pyramid, Position | Game):
                self._table = Position.setup(
                    pyramid,
                    stock,
                    waste,
                    rules="medium" if rules is None else rules,
                    pass_number=pass_number,
                    removed_this_pass=removed_this_pass,
                )
            elif stock or waste or pass_number != 1 or removed_this_pass:
                raise PyramidError(
                    "A deal, a game or a position has its own stock, waste and pass. Omit them."
                )
            else:
                self._table = Game(deal if pyramid is None else position_of(pyramid), rules).position
        return self

    def say(self, text: str, *, marks: Marks = (), arrows: Arrows = ()) -> Self:
        """Add a step that explains, in Markdown. `marks` and `arrows` are as for `Game.svg`."""
        self._add("say", text, (), marks, arrows)
        return self._warned()

    def show(self, text: str, moves: Line, *, marks: Marks = (), arrows: Arrows = ()) -> Self:
        """Add a step that plays moves, such as "6+7 K draw"."""
        self._add("show", text, moves, marks, arrows)
        return self._warned()

    def ask(
        self,
        text: str,
        answer: Line,
        *,
        right: str = "",
        wrong: str = "",
        only: bool = False,
        marks: Marks = (),
        arrows: Arrows = (),
        verbatim: bool = False,
        also: Line = (),
    ) -> Self:
        """Add an exercise. Its answer is a move or several, and any play as good is accepted, unless `only`.

        `also` lists other moves that each answer it. `right` and `wrong` are plain text, said after such an
        answer. With `verbatim` nothing is added to them.
        """
        self._add("ask", text, answer, marks, arrows, right, wrong, only, verbatim, also)
        return self._warned()

    @staticmethod
    def from_game(
        game: Game,
        title: str | None = None,
        *,
        notes: Mapping[int, str] | None = None,
        questions: Mapping[int, str] | None = None,
    ) -> "Lesson":
        """A played game as a lesson. Notes and questions come before the move of that index in `game.moves`.

        Unless `questions` is given, the learner takes over at the mistake that lost the game, if one did.
        """
        from .retelling import retell  # late: it needs the coach

        return retell(Lesson, game, title, notes, questions)

    def to_text(self) -> str:
        """The lesson as versioned TOML that a person can edit."""
        return write_lesson(self._title, self._name, self.steps)

    @staticmethod
    def from_text(text: str | bytes) -> "Lesson":
        """The lesson that a text describes. It runs no code, and every step is checked."""
        return Lesson._read(text)._warned(0)

    def save(self, path: FilePath) -> None:
        """Write the lesson to a file. If that fails, an older file is left as it was."""
        write_text(path, self.to_text())

    @staticmethod
    def load(path: FilePath) -> "Lesson":
        """The lesson in a file."""
        return Lesson._read(read_text(path))._warned(0)

    @staticmethod
    def _read(text: str | bytes) -> "Lesson":
        """Without the search for slips, which the built-in lessons need not pay for."""
        title, name, entries = read_lesson(text)
        lesson = Lesson(title, name=name)
        for setup, arguments in entries:
            if setup:
                lesson.setup(**setup)
            lesson._add(**arguments)
        return lesson

    def _add(
        self,
        kind: Kind,
        text: str,
        moves: Line = (),
        marks: Marks = (),
        arrows: Arrows = (),
        right: str = "",
        wrong: str = "",
        only: bool = False,
        verbatim: bool = False,
        also: Line = (),
    ) -> None:
        with self._checking():
            if len(self._steps) == MAX_STEPS:
                raise PyramidError(f"A lesson has at most {MAX_STEPS} steps. Start another lesson.")
            if self._table is None:
                raise PyramidError('There are no cards yet. Set up a pyramid, such as "K / 6 7", or a deal.')
            step = Step(
                kind,
                read_prose(text, "The text"),
                self._table,
                () if kind == "say" else read_line(moves, self._table),
                read_marks(marks, self._table.cards),
                read_prose(right, "The text for a right answer", needed=False),
                read_prose(wrong, "The text for a wrong answer", needed=False),
                true_or_false(only, "only"),
                read_arrows(arrows, self._table.cards),
                true_or_false(verbatim, "verbatim"),
                read_choices(also, self._table),
            )
        self._steps.append(step)
        self._table = step.end

    def _warned(self, start: int = -1) -> Self:
        """Warn of the slips in the steps from `start` on, at the line that the teacher wrote."""
        for number, step in list(enumerate(self._steps, 1))[start:]:
            for line in doubts(step, number):
                warnings.warn(line, LessonWarning, stacklevel=3)
        return self

    @contextmanager
    def _checking(self) -> Iterator[None]:
        try:
            yield
        except PyramidError as error:
            raise type(error)(f"Step {len(self._steps) + 1}: {error}") from None

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _steps=list(self._steps))
        return twin

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lesson):
            return NotImplemented
        return (self._title, self._name, self._steps) == (other._title, other._name, other._steps)

    def __repr__(self) -> str:
        title = self._title if len(self._title) <= 60 else f"{self._title[:59]}…"
        return f"<Lesson: {title}, {counted(len(self._steps), 'step')}>"

    def _repr_html_(self) -> str:
        return lesson_html(self._title, self.steps)


class Practice(Lesson):
    """Exercises that are met afresh each time. A profile keeps how each went, but no place among them."""

    def _warned(self, start: int = -1) -> Self:
        """An answer that is best by what can be seen may still lose to the hidden order."""
        return self
