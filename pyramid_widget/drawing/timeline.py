"""A game's moves as a row of chips, marked by whether the game could still be won after each."""

from collections.abc import Sequence
from html import escape
from itertools import groupby

from ..engine.moves import Move
from ..language import N_, _
from ..wording.words import move_name
from .markup import Html, paragraph

# The borders differ as well as the colours, for those who cannot tell green from red.
_LOOKS = {
    True: (N_("could be won"), "border:1px solid #2e9e5b;background:#2e9e5b30"),
    "turn": (N_("turning point"), "border:2px solid #e5484d;background:#e5484d30;font-weight:700"),
    False: (N_("could not be won"), "border:1px dashed #888"),
    None: (N_("too hard to tell"), "border:1px dotted #c99700;background:#c9970030"),
}


def timeline(moves: Sequence[Move], winnable: Sequence[bool | None], turn: int | None) -> Html:
    """Return a chip for each move or run of draws, and a key if the chips differ.

    `winnable` is for the start and then for after each move. `turn` is the index of the turning point.
    """
    kinds = ["turn" if index == turn else after for index, after in enumerate(winnable[1:])]
    chips = []
    number = 1
    for (move, kind), run in groupby(zip(moves, kinds, strict=True)):
        times = len(list(run))
        label = escape(move_name(move, times))
        chips.append(_chip(f'<small style="opacity:.7;margin-right:.3em">{number}.</small> {label}', kind))
        number += times
    if len(set(kinds)) == 1 and turn is None:
        return _row(chips)
    key = [_chip(escape(_(words)), kind) for kind, (words, _look) in _LOOKS.items() if kind in kinds]
    title = escape(_("Key:"))
    return Html(_row(chips) + _row([f"<small>{title} {' '.join(key)}</small>"]))


def winning_line(moves: Sequence[Move]) -> Html:
    """Return the moves of a win as a row of chips."""
    return timeline(moves, [True] * (len(moves) + 1), None)


def _chip(content: str, kind: bool | str | None) -> str:
    words, look = _LOOKS[kind]
    shape = "border-radius:1em;padding:.1em .6em;white-space:nowrap"
    return f'<span title="{escape(_(words))}" style="{look};{shape}">{content}</span>'


def _row(chips: list[str]) -> Html:
    return paragraph(Html(f'<span style="line-height:2.1">{" ".join(chips)}</span>'))
