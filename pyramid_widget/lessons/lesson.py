"""A lesson: steps that explain, show moves or ask for them."""

import copy
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from html import escape
from typing import Protocol, Self, runtime_checkable
from unicodedata import normalize

from ..drawing.marks import Arrows, Marks, read_arrows, read_marks
from ..drawing.markup import paragraph
from ..engine.deals import Deal
from ..engine.errors import PyramidError, counted, quote, true_or_false
from ..engine.files import FilePath, read_text, write_text
from ..engine.game import Game, HasGame, position_of
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rules import Rules
from ..language import LazyText, _
from .built_in import OWN_SUFFIX, is_reserved
from .game_lesson import plan_steps
from .judge import losing_move_in_answer
from .lesson_file import LessonFile, write_lesson
from .prose import addresses, dead_links
from .step import (
    Kind,
    Line,
    Step,
    StepTexts,
    Text,
    answer_lines,
    read_choices,
    read_line,
    read_prose,
    step_heading,
    step_html,
    translated_step,
)

MAX_STEPS = 200


class LessonWarning(UserWarning):
    """A lesson seems to have a mistake, such as an answer that throws a win away."""


@runtime_checkable
class _LaysOutCards(Protocol):
    """A board, on which cards may have been laid out for a game that has not begun."""

    def _laid_out(self) -> Position: ...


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
        self._title: Text = _read_one_line(title, "A lesson's title")
        self._name = _name_for(self.title) if name is None else _read_one_line(name, "A lesson's name")
        self._steps: list[Step] = []
        #: The position of the next step to be added.
        self._table: Position | None = None

    @property
    def title(self) -> str:
        return str(self._title)

    @property
    def name(self) -> str:
        """What learners' work is kept by. Unless one was given, it is made from the title.

        A name that is made so is never a built-in lesson's: that of `Lesson("Kings")` is "kings-own".
        """
        return self._name

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self._steps)

    def renamed(self, name: str) -> Self:
        """Return a copy with another name."""
        twin = copy.copy(self)
        twin._name = _read_one_line(name, "A lesson's name")
        return twin

    def warnings(self) -> list[str]:
        """Return what looks like a slip: an answer that throws a win away, or a link that will stay text."""
        found = []
        for number, step in enumerate(self._steps, 1):
            found += _slips(step, number)
        return found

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
        with _errors_name_step(len(self._steps) + 1):
            if (pyramid is None) == (deal is None):
                raise PyramidError('Set up either a pyramid, such as "K / 6 7", or a deal, such as deal=7.')
            if isinstance(pyramid, int | Deal):
                raise PyramidError("Name a deal as such: deal=3, not just 3.")
            true_or_false(removed_this_pass, "removed_this_pass")
            if isinstance(pyramid, _LaysOutCards):
                pyramid = pyramid._laid_out()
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
                self._table = Position.under(
                    table, table.rules
                )  # a plain Position, also from a followed game
        return self

    def say(self, text: str, *, marks: Marks = (), arrows: Arrows = ()) -> Self:
        """Add a step that explains, in Markdown. `marks` and `arrows` are as for `Game.svg`."""
        return self._append_and_warn(self._checked_step("say", text, (), marks, arrows))

    def show(self, text: str, moves: Line, *, marks: Marks = (), arrows: Arrows = ()) -> Self:
        """Add a step that plays moves, such as "6+7 K draw"."""
        return self._append_and_warn(self._checked_step("show", text, moves, marks, arrows))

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

        `also` lists other moves that each answer it. `right` and `wrong` are plain text, said when the
        learner plays such an answer. With `verbatim` nothing is added to them.
        """
        step = self._checked_step("ask", text, answer, marks, arrows, right, wrong, only, verbatim, also)
        return self._append_and_warn(step)

    @staticmethod
    def from_game(
        game: Game,
        title: str | None = None,
        *,
        notes: Mapping[int, str] | None = None,
        questions: Mapping[int, str] | None = None,
    ) -> "Lesson":
        """Return a played game as a lesson. Notes and questions come before the move of that index.

        Unless `questions` is given, the learner takes over at the mistake that lost the game, if one did.
        """
        planned = plan_steps(game, notes, questions)
        lesson = Lesson(_("{game}, move by move", game=game.title) if title is None else title)
        for kind, text, position, moves in planned:
            lesson.setup(position)
            lesson._append_and_warn(lesson._checked_step(kind, text, moves))
        return lesson

    def to_text(self) -> str:
        """Return the lesson as versioned TOML that a person can edit."""
        return write_lesson(self.title, self._name, self.steps)

    @staticmethod
    def from_text(text: str | bytes) -> "Lesson":
        """Return the lesson that a text describes. It runs no code, and every step is checked."""
        try:
            lesson = read_lesson(text)
        except PyramidError as error:  # the fault is in the text, so our frames would only hide it
            raise error.with_traceback(None) from None
        _warn(lesson.warnings(), stacklevel=2)
        return lesson

    def save(self, path: FilePath) -> None:
        """Write the lesson to a file. If that fails, an older file is left as it was."""
        write_text(path, self.to_text())

    @staticmethod
    def load(path: FilePath) -> "Lesson":
        """Return the lesson in a file."""
        try:
            lesson = read_lesson(read_text(path), str(path))
        except PyramidError as error:
            raise error.with_traceback(None) from None
        _warn(lesson.warnings(), stacklevel=2)
        return lesson

    def _checked_step(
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
        """Return the next step, from what a teacher typed for it."""
        with _errors_name_step(len(self._steps) + 1):
            table = self._table
            if len(self._steps) == MAX_STEPS:
                raise PyramidError(f"A lesson has at most {MAX_STEPS} steps. Start another lesson.")
            if table is None:
                raise PyramidError('There are no cards yet. Set up a pyramid, such as "K / 6 7", or a deal.')
            texts = StepTexts(
                read_prose(text, "The text"),
                read_prose(right, "The text for a right answer", needed=False),
                read_prose(wrong, "The text for a wrong answer", needed=False),
            )
            return Step(
                kind,
                texts,
                table,
                moves=() if kind == "say" else read_line(moves, table),
                marks=read_marks(marks, table.cards),
                arrows=read_arrows(arrows, table.cards),
                only=true_or_false(only, "only"),
                verbatim=true_or_false(verbatim, "verbatim"),
                also=read_choices(also, table),
            )

    def _append(self, step: Step) -> None:
        self._steps.append(step)
        self._table = step.end

    def _append_and_warn(self, step: Step) -> Self:
        """Add a step, and warn of its slips at the line that the teacher wrote."""
        self._append(step)
        _warn(_slips(step, len(self._steps)), stacklevel=3)
        return self

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._steps = list(self._steps)
        return twin

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lesson):
            return NotImplemented
        return (self.title, self._name, self._steps) == (other.title, other._name, other._steps)

    def __repr__(self) -> str:
        title = self.title if len(self.title) <= 60 else f"{self.title[:59]}…"
        return f"<Lesson: {title}, {counted(len(self._steps), 'step')}>"

    def _repr_html_(self) -> str:
        parts = [
            step_html(step, step_heading(step, number, len(self._steps)), answer_lines(step))
            for number, step in enumerate(self._steps, 1)
        ]
        body = "".join(parts) or paragraph("No steps yet. Add one with say(), show() or ask().")
        return _titled_html(self, body)


class Practice(Lesson):
    """A lesson of generated exercises. A profile keeps how each went, but not which step was open."""

    def __init__(self, title: str) -> None:
        """`title` is in English, and is translated for each reader."""
        super().__init__(title)
        self._title = LazyText(_, title)

    def add_exercise(
        self, text: Text, position: Position, answer: Move, *, right: Text = "", wrong: Text = ""
    ) -> None:
        """Add an exercise without checking it. `right` is said after a right answer or a shown one."""
        self._append(Step("ask", StepTexts(text, right, wrong, reason=right), position, (answer,)))

    def add_explanation(self, text: Text, position: Position) -> None:
        """Add a step that only says something, without checking it."""
        self._append(Step("say", StepTexts(text), position))


def read_lesson(text: str | bytes, source: str = "The lesson") -> Lesson:
    """Return the lesson in a file's text, without the slow search for slips. Errors name the `source`."""
    file = LessonFile(text, source)
    lesson = file.call(Lesson, file.heading)
    for number, setup, arguments in file.steps():
        if setup:
            file.call(lesson.setup, setup, number)
        lesson._append(file.call(lesson._checked_step, arguments, number))
    return lesson


def translated(english: Lesson) -> Lesson:
    """Return a copy of a built-in lesson whose texts are translated each time they are read."""
    lesson = Lesson(english.title, name=english.name)
    lesson._title = LazyText(_, english.title)
    for step in english.steps:
        lesson._append(translated_step(step))
    return lesson


def preview_html(lesson: Lesson, start: int) -> str:
    """Return the steps from `start` up to the next exercise, with no answer. Later ones may give it away."""
    parts = []
    for number, step in enumerate(lesson.steps[start:], start + 1):
        parts.append(step_html(step, step_heading(step, number, len(lesson.steps))))
        if step.kind == "ask":
            break
    return _titled_html(lesson, "".join(parts))


def _titled_html(lesson: Lesson, body: str) -> str:
    return f'<div style="overflow-wrap:anywhere"><h3>{escape(lesson.title)}</h3>{body}</div>'


def _read_one_line(text: object, what: str) -> str:
    return " ".join(read_prose(text, what).split())


def _name_for(title: str) -> str:
    """Return a name made of a title's words, but never that of a built-in lesson or a puzzle."""
    words = re.findall(r"\w+", normalize("NFC", title).lower())
    name = "-".join(words)[:80] or "lesson"
    return name + OWN_SUFFIX if is_reserved(name) else name


@contextmanager
def _errors_name_step(number: int) -> Iterator[None]:
    try:
        yield
    except PyramidError as error:
        raise type(error)(f"Step {number}: {error}") from None


def _warn(slips: Iterable[str], stacklevel: int) -> None:
    for slip in slips:
        warnings.warn(slip, LessonWarning, stacklevel=stacklevel + 1)


def _slips(step: Step, number: int) -> list[str]:
    """Return a warning for each link in a step that will not work, and for an answer that loses the game."""
    found = [
        f"{quote(address)} will not become a link. Write it as [words](https://...), with the whole address."
        for address in dead_links(step.text)
    ]
    found += [
        f"{quote(address)} will not become a link, since right and wrong are plain text. "
        "Move it to the step's text."
        for address in addresses(f"{step.right} {step.wrong}")
    ]
    losing = losing_move_in_answer(step) if step.kind == "ask" else None
    if losing:
        found.append(f"the answer's move {losing.label} loses a game that can be won. Choose another answer.")
    return [f"Step {number}: {line}" for line in found]
