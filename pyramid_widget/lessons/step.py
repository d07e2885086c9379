"""One step of a lesson, and the checks on what a teacher types for it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from hashlib import blake2s
from textwrap import dedent
from typing import Literal

from ..drawing.marks import Arrow
from ..drawing.markup import paragraph
from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position
from ..language import ENGLISH, _, speaking
from ..reading.cards import split_moves
from ..reading.positions import piles_text
from ..wording.words import move_name, told
from .prose import Worded, markdown_html

Kind = Literal["say", "show", "ask"]
#: One move or several in a row: "6+7 K draw", or a list.
Line = str | Iterable[str]

MAX_TEXT = 5_000
MAX_MOVES = 500


@dataclass(frozen=True, repr=False)
class Step:
    """A position and a text. `moves` are those that the step shows, or the answer that it asks for."""

    kind: Kind
    text: Worded = Worded()  # noqa: RUF009 (a descriptor)
    position: Position  # type: ignore[misc]  # `text` has no default either
    moves: tuple[Move, ...] = ()
    marks: Mapping[str, str] = field(default_factory=dict)
    right: Worded = Worded("")  # noqa: RUF009
    wrong: Worded = Worded("")  # noqa: RUF009
    only: bool = False
    arrows: tuple[Arrow, ...] = ()
    verbatim: bool = False
    also: tuple[Move, ...] = ()

    @cached_property
    def key(self) -> str:
        """What progress is kept by. It survives a change to the step's words, or to its place in a lesson."""
        return step_key(self.kind, self.position, self.moves)

    @cached_property
    def text_key(self) -> str:
        """Tells apart the steps that share a key, since they only talk about one table."""
        with speaking(ENGLISH):
            return digest(self.text)

    @cached_property
    def end(self) -> Position:
        """The position after the step's moves."""
        return reduce(Position.after, self.moves, self.position)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"<Step: {self.kind} {quote(self.text)}>"

    def _repr_html_(self) -> str:
        return step_html(self, _("Your move") if self.kind == "ask" else "")


def step_html(step: Step, heading: str, answer: Sequence[str] = ()) -> str:
    """For hosts where no widget can run: the table beside the text, and an answer folded away."""
    words = paragraph("", heading) + markdown_html(step.text)
    if step.kind == "show":
        words += paragraph(_("Moves: {moves}.", moves=told(step.moves)))
    if step.kind == "ask":
        folded = "".join(map(paragraph, answer or answer_lines(step)))
        words += f'<details><summary style="cursor:pointer">{_("Answer")}</summary>{folded}</details>'
    return (
        '<div style="display:flex;flex-wrap:wrap;gap:.4em 1.2em;padding:.8em 0;border-top:1px solid #8886">'
        f'<div style="flex:0 1 400px;min-width:0">{step.position.svg(step.marks, arrows=step.arrows)}</div>'
        f'<div style="flex:1 1 16em;min-width:0;max-width:34em">{words}</div></div>'
    )


def answer_lines(step: Step) -> list[str]:
    """An exercise's answer, as it is printed."""
    others = [_("Also right: {move}.", move=move_name(move)) for move in step.also]
    return [_("The answer: {moves}.", moves=told(step.moves)), *others, *filter(None, [step.right])]


def step_key(kind: Kind, position: Position, moves: Iterable[Move]) -> str:
    """Profiles hold these, so the recipe never changes."""
    waste = piles_text(position.piles).split()
    table = (*position.pyramid, "/", *position.stock, "/", *waste, position.pass_number)
    return digest(" ".join(map(str, (kind, *table, *position.rules.settings.values(), *moves))))


def digest(text: str) -> str:
    return blake2s(text.encode(), digest_size=8).hexdigest()


def read_line(moves: Line, position: Position) -> tuple[Move, ...]:
    """The legal moves that a teacher typed, one after another from `position`."""
    if isinstance(moves, str):
        moves = split_moves(moves)
    line = list(moves) if isinstance(moves, Iterable) and not isinstance(moves, Mapping | bytes) else []
    if not 0 < len(line) <= MAX_MOVES:
        raise PyramidError(f'Give 1 to {MAX_MOVES} moves, such as "6+7 K draw", not {quote(moves)}.')
    game = Game(position)
    game.replay(line)
    return game.moves


def read_choices(moves: Line, position: Position) -> tuple[Move, ...]:
    """Moves that are each legal in `position`."""
    if not isinstance(moves, Iterable):
        raise PyramidError(f'also is a list of moves, such as ["6+7", "K"], not {quote(moves)}.')
    choices = split_moves(moves) if isinstance(moves, str) else moves
    return tuple(dict.fromkeys(read_line([move], position)[0] for move in choices))


def read_prose(text: object, what: str, *, needed: bool = True) -> str:
    """A teacher's text, without the indentation that it had in a cell or a file."""
    if not isinstance(text, str) or (needed and not text.strip()):
        raise PyramidError(f"{what} must be some words, not {quote(text)}.")
    if len(text) > MAX_TEXT:
        raise PyramidError(f"{what} has {len(text):,} characters. Shorten it to {MAX_TEXT:,} or fewer.")
    if found := re.search("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]", text):
        raise PyramidError(f"{what} holds the unprintable character {found[0]!a}. Delete it.")
    return dedent(re.sub("\r\n?", "\n", text)).strip()
