"""A game's moves as a row of chips, marked by their grades and by whether the game could still be won."""

from collections.abc import Mapping, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

from ..engine.moves import Move
from ..language import N_, _
from ..wording.words import move_name
from .chance_chart import GRADE_COLOURS
from .markup import Html, paragraph

# The borders differ as well as the colours, for those who cannot tell colours apart.
_LOOKS = {
    True: (N_("could be won"), "border:1px solid #2e9e5b;background:#2e9e5b30"),
    False: (N_("could not be won"), "border:1px dashed #888"),
    None: (N_("too hard to tell"), "border:1px dotted #c99700;background:#c9970030"),
}


class Note(NamedTuple):
    """What a review says of a move: a key of `GRADE_COLOURS`, and a word or two."""

    kind: str
    words: str


def timeline(moves: Sequence[Move], winnable: Sequence[bool | None], notes: Mapping[int, Note]) -> Html:
    """Return a chip for each move or run of draws, and a key if the game's fate changes along them.

    `winnable` is for the start and then for after each move. `notes` are by a move's index.
    """
    fates = winnable[1:]
    chips = []
    number = 1
    for (move, fate, note), run in groupby(zip(moves, fates, map(notes.get, range(len(moves))), strict=True)):
        times = len(list(run))
        label = f'<small style="opacity:.7;margin-right:.3em">{number}.</small> '
        chips.append(_chip(label + escape(move_name(move, times)), fate, note))
        number += times
    if len(set(fates)) == 1:
        return _row(chips)
    key = [_chip(escape(_(words)), fate) for fate, (words, _look) in _LOOKS.items() if fate in fates]
    title = escape(_("With the cards face up:"))
    return Html(_row(chips) + _row([f"<small>{title} {' '.join(key)}</small>"]))


def winning_line(moves: Sequence[Move]) -> Html:
    """Return the moves of a win as a row of chips."""
    return timeline(moves, [True] * (len(moves) + 1), {})


def _chip(content: str, fate: bool | None, note: Note | None = None) -> str:
    title, look = _LOOKS[fate]
    title = _(title)
    if note and note.kind == "good":
        title = note.words
        content += " ✓"
    elif note:
        colour = GRADE_COLOURS[note.kind]
        look = f"border:2px solid {colour};background:{colour}30"
        content += f" <b>{escape(note.words)}</b>"
    shape = "border-radius:1em;padding:.1em .6em;white-space:nowrap"
    return f'<span title="{escape(title)}" style="{look};{shape}">{content}</span>'


def _row(chips: list[str]) -> Html:
    return paragraph(Html(f'<span style="line-height:2.1">{" ".join(chips)}</span>'))
