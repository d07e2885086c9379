"""What `check` returns, and how it is shown in a cell, as text and by a failed assert."""

import inspect
from collections.abc import Mapping, Sequence
from html import escape
from textwrap import fill, indent, shorten
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from ...drawing.marks import Arrow
from ...drawing.markup import Html, card_chips, html_table, paragraph
from ...engine.errors import counted, no_attribute
from ...engine.game import Game
from ...engine.moves import Move
from ...engine.position import Status
from ...strategies.tracebacks import innermost_call
from ...strategies.turns import Printed
from ...wrong_guesses import OF_A_CHECK
from .bare_assert import assertion_error, is_in_bare_assert

#: pytest cuts the middle out of a longer repr.
_LONGEST_REPR = 238
#: nbgrader cuts the end off a longer line.
_TEXT_WIDTH = 80
_MOST_MOVES_LISTED = 4
_PRE_STYLE = (
    "margin:0;padding:.5em;max-height:16em;overflow:auto;white-space:pre-wrap;word-break:normal;"
    "background:#8882"
)


class Fault(NamedTuple):
    """Why an exercise failed."""

    #: The wrong move; None if the strategy gave no legal one.
    move: Move | None
    reason: str
    #: The lines of the user's code that led to an error, and what was printed during this last move.
    lines: str
    printed: Printed
    marks: Mapping[str, str] = MappingProxyType({})
    arrows: Sequence[Arrow] = ()


class Trial:
    """How a strategy did in one exercise."""

    def __init__(self, title: str, game: Game, fault: Fault | None = None) -> None:
        #: Which exercise it was.
        self.title = title
        #: The moves that were accepted. After a failure it stands where the strategy went wrong.
        self.game = game
        self._fault = fault

    @property
    def passed(self) -> bool:
        return self._fault is None

    @property
    def reason(self) -> str:
        """Why it failed; empty if it passed."""
        return self._fault.reason if self._fault else ""

    @property
    def moves(self) -> tuple[Move, ...]:
        """All that the strategy played, a wrong last move too."""
        wrong = self._fault.move if self._fault else None
        return (*self.game.moves, wrong) if wrong else self.game.moves

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"<Trial: {self.title}, {'passed' if self.passed else 'failed'}>"

    def __str__(self) -> str:
        fault = self._fault
        if not fault:
            return f"{self.title}: passed."
        parts = [fill(f"{self._place()}: {fault.reason}", _TEXT_WIDTH)]
        parts += [f"{heading}\n{indent(text, '    ')}" for heading, text in _details(fault)]
        parts.append(f"The table before that move:\n{self.game.position}")
        return "\n\n".join(parts)

    def _repr_html_(self) -> str:
        fault = self._fault
        if not fault:
            return paragraph("Passed.", f"{self.title}.") + self.game.position.svg()
        words: str = paragraph("", self._place()) + paragraph(card_chips(fault.reason))
        for heading, text in _details(fault):
            words += f'{paragraph(heading)}<pre style="{_PRE_STYLE}">{escape(text)}</pre>'
        marks = dict(fault.marks)
        if fault.move:
            marks |= dict.fromkeys(fault.move.cards or ["stock"], "red")
        picture = self.game.position.svg(marks, arrows=fault.arrows)
        return (
            '<div style="display:flex;flex-wrap:wrap;gap:.4em 1.2em;padding:.4em 0;overflow-wrap:anywhere">'
            f'<div style="flex:0 1 400px;min-width:0">{picture}</div>'
            f'<div style="flex:1 1 16em;min-width:0;max-width:42em">{words}</div></div>'
        )

    def _in_brief(self) -> str:
        """Return a failure's exercise, the line of the user's code if there is one, and the reason."""
        if self._fault and self._fault.lines:
            return f"{self.title} ({innermost_call(self._fault.lines)}): {self.reason}"
        return f"{self.title}: {self.reason}"

    def _place(self) -> str:
        return f"{self.title}, move {len(self.game.moves) + 1}"


class Check:
    """How a strategy did in each exercise. It is true only if all passed."""

    def __init__(self, name: str, trials: Sequence[Trial]) -> None:
        self._name = name
        #: One for each exercise, in order.
        self.trials = tuple(trials)

    @property
    def failures(self) -> tuple[Trial, ...]:
        """The trials that failed. `Pyramid(failures[0].game)` opens the first where it went wrong."""
        return tuple(trial for trial in self.trials if not trial.passed)

    def __bool__(self) -> bool:
        here = inspect.currentframe()
        caller = here.f_back if here else None
        if self.failures and caller and is_in_bare_assert(caller):
            raise assertion_error(str(self), caller)  # the assert would raise the same, with no message
        return not self.failures

    if not TYPE_CHECKING:  # or mypy would allow any attribute

        def __getattr__(self, name: str) -> object:
            raise no_attribute(self, name, OF_A_CHECK.get(name))

    def __repr__(self) -> str:
        """Return one line, which is all that pytest shows of a failed assert."""
        text = self._summary()
        if self.failures:
            text += f" {self.failures[0]._in_brief()}"
        return f"<{shorten(f'Check: {text}', _LONGEST_REPR, placeholder=' …')}>"

    def __str__(self) -> str:
        rows = [f"{'passed' if each.passed else 'FAILED'}  {each.title}" for each in self.trials]
        parts = [self._summary(), "\n".join(rows), *map(str, self.failures[:1])]
        return "\n\n".join(parts)

    def _repr_html_(self) -> str:
        rows = [(each.title, _result_html(each), card_chips(_played(each))) for each in self.trials]
        html: str = paragraph("", self._summary()) + html_table(["Exercise", "Result", "Played"], rows)
        return html + self.failures[0]._repr_html_() if self.failures else html

    def _summary(self) -> str:
        passed = len(self.trials) - len(self.failures)
        return f"{self._name} passed {passed:,} of {counted(len(self.trials), 'exercise')}."


def _details(fault: Fault) -> list[tuple[str, str]]:
    """Return the traceback and the prints, each with a heading, if there are any."""
    details = []
    if fault.lines:
        details.append(("Where it was in your code:", fault.lines))
    if fault.printed.text:
        details.append(("It printed:", str(fault.printed)))
    return details


def _result_html(trial: Trial) -> Html:
    colour, words = ("#2e9e5b", "✓ passed") if trial.passed else ("#e5484d", "✗ failed")
    return Html(f'<b style="white-space:nowrap;border-left:4px solid {colour};padding-left:.5em">{words}</b>')


def _played(trial: Trial) -> str:
    """Return a trial's last moves, and why it passed if it lost."""
    if trial.passed and trial.game.status is Status.LOST:
        return f"{_last_moves(trial.moves)}. It lost, but made no mistake."
    return _last_moves(trial.moves)


def _last_moves(moves: Sequence[Move]) -> str:
    last = ", ".join(move.label for move in moves[-_MOST_MOVES_LISTED:])
    return f"{len(moves):,} moves, ending {last}" if len(moves) > _MOST_MOVES_LISTED else last or "no move"
