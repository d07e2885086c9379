"""The tools: what the player can do with a button on the bar or in the menu."""

from collections.abc import Callable

from ..engine.errors import PyramidError
from ..language import N_, _
from .snapshot import Control

#: What each tool does now. A tool with None is greyed, and one that is left out is not shown.
Tools = dict[str, Callable[[], object] | None]

#: Every tool's button, in the order shown. Its message is its name, and has no fields.
CONTROLS = {
    control.name: control
    for control in (
        Control("undo", N_("Undo"), "bar", "undo"),
        Control("redo", N_("Redo"), "bar", "redo"),
        Control("hint", N_("Hint"), "bar", "hint"),
        Control("new", N_("New"), "bar", "new"),
        Control("lessons", N_("Lessons"), "bar", "list"),
        Control("today", N_("Today’s deal"), "menu", "calendar"),
        Control("choose", N_("Choose game"), "menu", "cards"),
        Control("restart", N_("Restart"), "menu", "restart"),
        Control("previous", N_("Previous game"), "menu", "previous"),
        Control("follow", N_("Follow a game"), "menu", "eye"),
        Control("explore", N_("Play freely"), "menu", "cards"),
        Control("rules", N_("Rules and keys"), "menu", "book"),
        Control("options", N_("Options"), "menu", "options"),
        Control("record", N_("Your record"), "menu", "chart"),
        Control("games", N_("Your games"), "practice", "list"),
        Control("practise", N_("Practise my mistakes"), "practice", "target"),
        Control("turning", N_("Turning points"), "practice", "question"),
        Control("nudge", N_("Just a nudge"), "spoilers", "hint"),
        Control("check", N_("Can this still be won?"), "spoilers", "question"),
        Control("solution", N_("Show the solution"), "spoilers", "eye"),
    )
}
#: These act on the cards that were on screen, and are refused once those have been replaced.
TOOLS_ON_CARDS = ("undo", "redo", "restart")


def greyed(tools: Tools) -> Tools:
    """Return the same tools, shown but not usable."""
    return dict.fromkeys(tools)


def cannot_be_used(name: str) -> PyramidError:
    """Return the error for a tool that is greyed or not shown."""
    return PyramidError(_("“{tool}” cannot be used now.", tool=_(CONTROLS[name].label)))
