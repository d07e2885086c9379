"""A lesson: steps that explain, show moves or ask for them."""

import copy
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from html import escape
from typing import Self
from unicodedata import normalize

from ..drawing.marks import Arrows, Marks, read_arrows, read_marks
from ..drawing.markup import paragraph
from ..engine.deals import Deal
from ..engine.errors import PyramidError, counted, quote, true_or_false
from ..engine.game import Game, HasGame, position_of
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rules import Rules
from ..language import LazyText, _
from ..reading.files import FilePath, read_text, write_text
from .built_in import OWN_SUFFIX, is_reserved
from .judge import throws_away
from .lesson_file import LessonFile, write_lesson
from .prose import Text, Worded, addresses, dead_links
from .step import Kind, Line, Step, read_choices, read_line, read_prose, step_html

MAX_STEPS = 200


class LessonWarning(UserWarning):
    """A lesson has what looks like a slip."""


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

    _title = Worded()

    def __init__(self, title: str, *, name: str | None = None) -> None:
        self._title = " ".join(read_prose(title, "A lesson's title").split())
        if name is None:
            name = _name_for(self._title)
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
        return [line for number, step in enumerate(self._steps, 1) for line in _slips(step, number)]

    def setup(
        self,
        pyramid: str | list[str] | Position | Game | HasGame | None = None,
        stock: str | list[str] = "",
        waste: str | list[str] = "",
        *,
        deal: Deal | int | str | None = None,
        rules: Rules | str | None = None,
        pass_number: int = 1,
        removed_this_pass: bool = False,
    ) -> Self:
        """Lay the table for the next step: cards as for `Position.setup`, a Position, a Game or a deal.

        Of a board it takes the position, or the cards that are being laid out on `Pyramid(follow=True)`.
        """
        with self._checking():
            if (pyramid is None) == (deal is None):
                raise PyramidError('Set up either a pyramid, such as "K / 6 7", or a deal, such as deal=7.')
            if isinstance(pyramid, int | Deal):
                raise PyramidError("Name a deal as such: deal=3, not just 3.")
            true_or_false(removed_this_pass, "removed_this_pass")
            if laid_out := getattr(pyramid, "_laid_out", None):
                pyramid = laid_out()
            if isinstance(pyramid, Iterable):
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
                table = Game(deal if pyramid is None else position_of(pyramid), rules).position
                self._table = Position.under(table, table.rules)  # a followed game's stand-ins become real
        return self

    def say(self, text: str, *, marks: Marks = (), arrows: Arrows = ()) -> Self:
        """Add a step that explains, in Markdown. `marks` and `arrows` are as for `Game.svg`."""
        self._append(self._step("say", text, (), marks, arrows))
        return self._warned()

    def show(self, text: str, moves: Line, *, marks: Marks = (), arrows: Arrows = ()) -> Self:
        """Add a step that plays moves, such as "6+7 K draw"."""
        self._append(self._step("show", text, moves, marks, arrows))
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
        self._append(self._step("ask", text, answer, marks, arrows, right, wrong, only, verbatim, also))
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
        from .game_lesson import game_lesson  # late: it needs reviews

        return game_lesson(Lesson, game, title, notes, questions)

    def to_text(self) -> str:
        """The lesson as versioned TOML that a person can edit."""
        return write_lesson(self._title, self._name, self.steps)

    @staticmethod
    def from_text(text: str | bytes) -> "Lesson":
        """The lesson that a text describes. It runs no code, and every step is checked."""
        try:
            return Lesson._read(text)._warned(0)
        except PyramidError as error:  # the slip is in the text, so our frames would only hide it
            raise error.with_traceback(None) from None

    def save(self, path: FilePath) -> None:
        """Write the lesson to a file. If that fails, an older file is left as it was."""
        write_text(path, self.to_text())

    @staticmethod
    def load(path: FilePath) -> "Lesson":
        """The lesson in a file."""
        try:
            return Lesson._read(read_text(path), str(path))._warned(0)
        except PyramidError as error:
            raise error.with_traceback(None) from None

    @staticmethod
    def _read(text: str | bytes, source: str = "The lesson") -> "Lesson":
        """Without the search for slips, which the built-in lessons need not pay for."""
        file = LessonFile(text, source)
        lesson = file.call(Lesson, file.heading)
        for number, setup, arguments in file.steps():
            if setup:
                file.call(lesson.setup, setup, number)
            lesson._append(file.call(lesson._step, arguments, number))
        return lesson

    def _step(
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
    ) -> Step:
        with self._checking():
            if len(self._steps) == MAX_STEPS:
                raise PyramidError(f"A lesson has at most {MAX_STEPS} steps. Start another lesson.")
            if self._table is None:
                raise PyramidError('There are no cards yet. Set up a pyramid, such as "K / 6 7", or a deal.')
            return Step(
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

    def _append(self, step: Step) -> None:
        self._steps.append(step)
        self._table = step.end

    def _warned(self, start: int = -1) -> Self:
        """Warn of the slips in the steps from `start` on, at the line that the teacher wrote."""
        for number, step in list(enumerate(self._steps, 1))[start:]:
            for line in _slips(step, number):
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
        parts, total = [], len(self._steps)
        for number, step in enumerate(self._steps, 1):
            if step.kind == "ask":
                heading = _("Step {number} of {total}: your move", number=number, total=total)
            else:
                heading = _("Step {number} of {total}", number=number, total=total)
            parts.append(step_html(step, heading))
        body = "".join(parts) or paragraph("No steps yet. Add one with say(), show() or ask().")
        return f'<div style="overflow-wrap:anywhere"><h3>{escape(self._title)}</h3>{body}</div>'


class Practice(Lesson):
    """Exercises that are met afresh each time. A profile keeps how each went, but no place among them."""

    def __init__(self, title: str) -> None:
        """`title` is in English, and is translated for each reader."""
        super().__init__(title)
        self._title = LazyText(_, title)

    def add_exercise(
        self, text: Text, position: Position, answer: Move, *, right: Text = "", wrong: Text = ""
    ) -> None:
        """Add an exercise that the package has made, and so need not check."""
        self._append(Step("ask", text, position, (answer,), right=right, wrong=wrong))

    def add_explanation(self, text: Text, position: Position) -> None:
        """Add a step that only says something."""
        self._append(Step("say", text, position))


def read_lesson(text: str | bytes, source: str = "The lesson") -> Lesson:
    return Lesson._read(text, source)


def translated(english: Lesson) -> Lesson:
    lesson = Lesson(english.title, name=english.name)
    lesson._title = LazyText(_, english.title)
    for step in english.steps:
        texts = {key: LazyText(_, text) for key in ("text", "right", "wrong") if (text := getattr(step, key))}
        lesson._append(replace(step, **texts))  # type: ignore[arg-type]
    return lesson


def _name_for(title: str) -> str:
    """Return a name made of a title's words, but never that of a built-in lesson or a puzzle."""
    words = re.findall(r"\w+", normalize("NFC", title).lower())
    name = "-".join(words)[:80] or "lesson"
    return name + OWN_SUFFIX if is_reserved(name) else name


def _slips(step: Step, number: int) -> list[str]:
    """What is legal in a step, and so gets a warning rather than an error."""
    found = [
        f"{quote(address)} will not become a link. Write it as [words](https://...), with the whole address."
        for address in dead_links(step.text)
    ]
    found += [
        f"{quote(address)} will not become a link, since right and wrong are plain text. "
        "Move it to the step's text."
        for address in addresses(f"{step.right} {step.wrong}")
    ]
    if step.kind == "ask" and (move := throws_away(step)):
        found.append(f"the answer's move {move.label} loses a game that can be won. Choose another answer.")
    return [f"Step {number}: {line}" for line in found]
