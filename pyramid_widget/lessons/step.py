"""One step of a lesson, and the checks on what a teacher types for it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import blake2s
from itertools import accumulate
from textwrap import dedent
from typing import Literal

from ..drawing.marks import Arrow
from ..drawing.markup import paragraph
from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.notation.cards import split_moves
from ..engine.notation.positions import piles_text
from ..engine.position import Position
from ..language import LazyText, _
from ..wording.words import move_list, move_name
from .prose import markdown_html

Kind = Literal["say", "show", "ask"]
#: One move or several in a row: "6+7 K draw", or a list.
Line = str | Iterable[str]
#: A teacher's words, or our own, which are made in the language of whoever reads them.
Text = str | LazyText

MAX_TEXT = 5_000
MAX_MOVES = 500
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True, eq=False)
class StepTexts:
    """All that a step says. `Step` has a property for each."""

    text: Text
    right: Text = ""
    wrong: Text = ""
    reason: Text = ""
    #: What follows `right` or `reason`, under "Why?".
    details: Text = ""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StepTexts) and self._as_saved() == other._as_saved()

    def _as_saved(self) -> tuple[str, str, str]:
        return str(self.text), str(self.right), str(self.wrong)


@dataclass(frozen=True, repr=False)
class Step:
    """One step of a lesson: a position, a text, and the `moves` that it shows or asks for.

    The other attributes are the arguments of `Lesson.say`, `show` and `ask`.
    """

    kind: Kind
    _texts: StepTexts
    position: Position
    moves: tuple[Move, ...] = ()
    marks: Mapping[str, str] = field(default_factory=dict)
    arrows: tuple[Arrow, ...] = ()
    only: bool = False
    verbatim: bool = False
    also: tuple[Move, ...] = ()

    @property
    def text(self) -> str:
        """What the step says, in Markdown."""
        return str(self._texts.text)

    @property
    def right(self) -> str:
        """What is said after a right answer."""
        return str(self._texts.right)

    @property
    def wrong(self) -> str:
        """What is said after a wrong answer."""
        return str(self._texts.wrong)

    @cached_property
    def key(self) -> str:
        """What a learner's work is kept by. It survives new words, and a new place in the lesson."""
        return step_key(self.kind, self.position, self.moves)

    @cached_property
    def end(self) -> Position:
        """The position after the step's moves."""
        return positions_along(self.position, self.moves)[-1]

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"<Step: {self.kind} {quote(self.text)}>"

    def _repr_html_(self) -> str:
        return step_html(self, _("Your move") if self.kind == "ask" else "", answer_lines(self))


def reason_for_answer(step: Step) -> str:
    """Return the explanation that goes with "Show the answer". It is empty in a teacher's own lesson.

    A teacher's `right` is not used, since it may praise a learner who did not find the answer.
    """
    return str(step._texts.reason)


def details_of_answer(step: Step) -> str:
    """Return the longer explanation of an answer that was found or shown. Only a key decision has one."""
    return str(step._texts.details)


def translated_step(english: Step) -> Step:
    """Return a built-in step whose texts are translated when read. Its `right` is its answer's reason too."""
    right = LazyText(_, english.right) if english.right else ""
    wrong = LazyText(_, english.wrong) if english.wrong else ""
    texts = StepTexts(LazyText(_, english.text), right, wrong, reason=right)
    return replace(english, _texts=texts, marks=dict(english.marks))


def positions_along(start: Position, moves: Iterable[Move]) -> list[Position]:
    """Return the start, and then the position after each move."""
    return list(accumulate(moves, Position.after, initial=start))


def step_heading(step: Step, number: int, total: int) -> str:
    if step.kind == "ask":
        return _("Step {number} of {total}: your move", number=number, total=total)
    return _("Step {number} of {total}", number=number, total=total)


def step_html(step: Step, heading: str, answer: Sequence[str] = ()) -> str:
    """Return a still picture of the table beside the step's text, with any `answer` folded away."""
    words = paragraph("", heading) + markdown_html(step.text)
    if step.kind == "show":
        words += paragraph(_("Moves: {moves}.", moves=move_list(step.moves)))
    if answer:
        label, folded = _("Answer"), "".join(map(paragraph, answer))
        words += f'<details><summary style="cursor:pointer">{label}</summary>{folded}</details>'
    return (
        '<div style="display:flex;flex-wrap:wrap;gap:.4em 1.2em;padding:.8em 0;border-top:1px solid #8886">'
        f'<div style="flex:0 1 400px;min-width:0">{step.position.svg(step.marks, arrows=step.arrows)}</div>'
        f'<div style="flex:1 1 16em;min-width:0;max-width:34em">{words}</div></div>'
    )


def answer_lines(step: Step) -> list[str]:
    """Return an exercise's answer as it is printed. Other steps have none."""
    if step.kind != "ask":
        return []
    lines = [_("The answer: {moves}.", moves=move_list(step.moves))]
    lines += [_("Also right: {move}.", move=move_name(move)) for move in step.also]
    if step.right:
        lines.append(step.right)
    return lines


def step_key(kind: Kind, position: Position, moves: Iterable[Move]) -> str:
    """Return a digest of a step's cards and moves. Profiles hold these, so it must never change."""
    waste = piles_text(position.piles).split()
    table = (*position.pyramid, "/", *position.stock, "/", *waste, position.pass_number)
    parts = (kind, *table, *position.rules.settings.values(), *moves)
    return digest(" ".join(map(str, parts)))


def digest(text: str) -> str:
    return blake2s(text.encode(), digest_size=8).hexdigest()


def read_line(moves: Line, position: Position) -> tuple[Move, ...]:
    """Return the moves that a teacher typed, if each is legal in turn from `position`."""
    if isinstance(moves, str):
        moves = split_moves(moves)
    is_a_list = isinstance(moves, Iterable) and not isinstance(moves, Mapping | bytes)
    line = list(moves) if is_a_list else []
    if not 0 < len(line) <= MAX_MOVES:
        raise PyramidError(f'Give 1 to {MAX_MOVES} moves, such as "6+7 K draw", not {quote(moves)}.')
    game = Game(position)
    game.replay(line)
    return game.moves


def read_choices(moves: Line, position: Position) -> tuple[Move, ...]:
    """Return the moves that a teacher typed, if each is legal in `position` itself."""
    if not isinstance(moves, Iterable):
        raise PyramidError(f'also is a list of moves, such as ["6+7", "K"], not {quote(moves)}.')
    choices = split_moves(moves) if isinstance(moves, str) else moves
    return tuple(dict.fromkeys(read_line([move], position)[0] for move in choices))


def read_prose(text: object, what: str, *, needed: bool = True) -> str:
    """Check a teacher's text, and return it without the indentation that it had in a cell or a file."""
    if not isinstance(text, str) or (needed and not text.strip()):
        raise PyramidError(f"{what} must be some words, not {quote(text)}.")
    if len(text) > MAX_TEXT:
        raise PyramidError(f"{what} has {len(text):,} characters. Shorten it to {MAX_TEXT:,} or fewer.")
    unprintable = _UNPRINTABLE.search(text)
    if unprintable:
        raise PyramidError(f"{what} holds the unprintable character {unprintable[0]!a}. Delete it.")
    return dedent(re.sub("\r\n?", "\n", text)).strip()
