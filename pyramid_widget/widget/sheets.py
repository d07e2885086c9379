"""Panels that lie over the coach's for a moment: the rules, the options, and a look through the piles."""

from collections.abc import Sequence
from functools import partial
from html import escape

import traitlets

from ..drawing.scene import inside_piles
from ..engine.position import Position
from ..engine.rules import Rules
from .panel import Button, Panel
from .state import ART

_KEYS = {
    "Tab, arrows": "Go from card to card",
    "Enter, Space": "Pick a card",
    "Escape": "Put it back",
    "D": "Draw",
    "U, R": "Undo, redo",
}


def rules_sheet(rules: Rules, *, hints: bool) -> Panel:
    pairs = "".join(f"<li>{pair}</li>" for pair in ART["pairs"])  # type: ignore[attr-defined]
    sentences = "".join(f"<li>{escape(sentence)}</li>" for sentence in rules.describe().values())
    keys = _KEYS | ({"H": "Hint"} if hints else {})
    key_list = "".join(f"<dt><kbd>{key}</kbd></dt><dd>{does}</dd>" for key, does in keys.items())
    return Panel(
        f"{rules.name.capitalize()} rules",
        "Remove pairs that total 13. An Ace is 1, a Jack 11 and a Queen 12. A King is 13, and goes alone.",
        html=f'<ul class="pw-pairs">{pairs}</ul><ul>{sentences}</ul><dl class="pw-keys">{key_list}</dl>',
    )


def options_sheet(widget: traitlets.HasTraits, names: Sequence[str]) -> Panel:
    switches = [(name, widget.traits()[name].help, getattr(widget, name)) for name in names]
    return Panel(
        "Options",
        menu=[
            Button(name, label, partial(setattr, widget, name, not on), on=on) for name, label, on in switches
        ],
    )


def piles_sheet(position: Position) -> Panel:
    parts = [
        f"<p><b>{title}</b>, nearest first</p><p class='pw-row'>{' '.join(card.label for card in cards)}</p>"
        for title, cards in reversed(inside_piles(position).items())
        if cards
    ]
    return Panel("Inside the piles", "" if parts else "No card is buried in the waste.", html="".join(parts))
