"""Panels that lie over the coach's for a moment: the rules, the options, and a look through the piles."""

from collections.abc import Callable, Mapping
from functools import partial
from html import escape

from ...drawing.markup import Html
from ...drawing.scene import inside_piles
from ...engine.position import Position
from ...engine.rules import Rules
from ...language import _, current_language
from ..kit import pair_labels
from ..options import Options
from ..snapshot import Button, Panel


def rules_sheet(rules: Rules, *, has_hint: bool) -> Panel:
    """Return "Rules and keys"."""
    keys = {
        _("Tab, arrows"): _("Go from card to card"),
        _("Enter, Space"): _("Pick a card"),
        _("Escape"): _("Put it back"),
    }
    if rules.cards_a_draw:
        keys["D"] = _("Draw")
    keys["U, R"] = _("Undo, redo")
    if has_hint:
        keys["H"] = _("Hint")
    sums = "".join(f"<li>{escape(pair)}</li>" for pair in pair_labels())
    sentences = "".join(f"<li>{escape(sentence)}</li>" for sentence in rules.describe().values())
    key_list = "".join(
        f"<dt><kbd>{escape(key)}</kbd></dt><dd>{escape(does)}</dd>" for key, does in keys.items()
    )
    return Panel(
        _("Rules: {rules}", rules=rules.title),
        _("Remove pairs that total 13. An Ace is 1, a Jack 11 and a Queen 12. A King is 13, and goes alone."),
        html=Html(f'<ul class="pw-pairs">{sums}</ul><ul>{sentences}</ul><dl class="pw-keys">{key_list}</dl>'),
    )


def options_sheet(
    options: Options,
    set_option: Callable[[str, bool], object],
    languages: Mapping[str, str],
    choose_language: Callable[[str], object],
) -> Panel:
    """Return "Options": a switch for each that the player may set, and any choice of languages."""
    menu = []
    for name, option in options.declared.items():
        if option.label and (options["hints"] or not option.gives_help):
            switch = partial(set_option, name, not options[name])
            menu.append(Button(name, _(option.label), switch, on=options[name]))
    if len(languages) > 1:
        for code, name in languages.items():
            choose = partial(choose_language, code)
            is_spoken = code == current_language()
            menu.append(Button(f"language {code}", name, choose, group=_("Language"), on=is_spoken))
    return Panel(_("Options"), menu=menu)


def piles_sheet(position: Position) -> Panel:
    """Return "Inside the piles": the buried cards, and then those of the stock that have been seen."""
    coming, *buried = inside_piles(position).items()
    parts = []
    for title, cards in (*buried, coming):
        if cards:
            labels = " ".join(card.label for card in cards)
            parts.append(f"<p><b>{escape(title)}</b></p><p class='pw-row'>{labels}</p>")
    text = _("The nearest card comes first.") if parts else _("No card is buried in the waste.")
    return Panel(_("Inside the piles"), text, html=Html("".join(parts)))
