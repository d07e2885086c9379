"""Panels that lie over the coach's for a moment: the rules, the options, and a look through the piles."""

from functools import partial
from html import escape
from typing import TYPE_CHECKING

from ..drawing.markup import Html
from ..drawing.scene import inside_piles
from ..engine.position import Position
from ..engine.rules import Rules
from ..language import _, languages
from .kit import pairs
from .snapshot import Button, Panel

if TYPE_CHECKING:
    from .controller import Controller


def rules_sheet(rules: Rules, *, hints: bool) -> Panel:
    keys = {
        _("Tab, arrows"): _("Go from card to card"),
        _("Enter, Space"): _("Pick a card"),
        _("Escape"): _("Put it back"),
        **({"D": _("Draw")} if rules.cards_a_draw else {}),
        "U, R": _("Undo, redo"),
        **({"H": _("Hint")} if hints else {}),
    }
    sums = "".join(f"<li>{escape(pair)}</li>" for pair in pairs())
    sentences = "".join(f"<li>{escape(sentence)}</li>" for sentence in rules.describe().values())
    key_list = "".join(
        f"<dt><kbd>{escape(key)}</kbd></dt><dd>{escape(does)}</dd>" for key, does in keys.items()
    )
    return Panel(
        _("Rules: {rules}", rules=rules.title),
        _("Remove pairs that total 13. An Ace is 1, a Jack 11 and a Queen 12. A King is 13, and goes alone."),
        html=Html(f'<ul class="pw-pairs">{sums}</ul><ul>{sentences}</ul><dl class="pw-keys">{key_list}</dl>'),
    )


def options_sheet(controller: "Controller") -> Panel:
    on = controller.switches
    switches = [
        Button(name, _(option.label), partial(setattr, controller, name, not on[name]), on=on[name])
        for name, option in controller.OPTIONS.items()
        if option.label and (controller.hints or not option.is_help)
    ]
    offered = languages() if controller.languages is None else controller.languages
    choices = [
        Button(
            f"language {code}",
            name,
            partial(controller.choose_language, code),
            group=_("Language"),
            on=code == controller.language,
        )
        for code, name in offered.items()
    ]
    return Panel(_("Options"), menu=switches + choices if len(choices) > 1 else switches)


def piles_sheet(position: Position) -> Panel:
    coming, *buried = inside_piles(position).items()
    parts = [
        f"<p><b>{escape(title)}</b></p><p class='pw-row'>{' '.join(card.label for card in cards)}</p>"
        for title, cards in (*buried, coming)
        if cards
    ]
    words = _("The nearest card comes first.") if parts else _("No card is buried in the waste.")
    return Panel(_("Inside the piles"), words, html=Html("".join(parts)))
