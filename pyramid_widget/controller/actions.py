"""What the player can do: the tools that have a button, and the browser's messages."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar, get_origin, get_type_hints

from ..engine.errors import PyramidError, quote
from ..language import N_, _
from .snapshot import Answer, Control

_Method = TypeVar("_Method", bound=Callable[..., Any])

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
_TOOLS_ON_CARDS = ("undo", "redo", "restart")
#: `game` is that of the snapshot on screen.
_ENVELOPE = {"view": str, "id": int, "game": int, "type": str}


class Action(NamedTuple):
    #: The name of the method that carries it out; none for a tool.
    method: str
    fields: Mapping[str, type]
    #: It is meant for the cards that were on screen, and is refused once they have been replaced.
    on_cards: bool = False
    #: It changes no game, so a read-only board takes it too.
    harmless: bool = False


def action(name: str, *, on_cards: bool = False, harmless: bool = False) -> Callable[[_Method], _Method]:
    """Let the browser call a controller's or a mode's method. Its parameters are the message's fields."""

    def declare(method: _Method) -> _Method:
        hints = get_type_hints(method)
        fields = {field: get_origin(kind) or kind for field, kind in hints.items() if field != "return"}
        vars(method)["declared"] = name, Action(method.__name__, fields, on_cards, harmless)
        return method

    return declare


@cache
def actions_of(kind: type) -> dict[str, Action]:
    members = (member for base in reversed(kind.__mro__) for member in vars(base).values())
    return dict(member.declared for member in members if hasattr(member, "declared"))


def read_message(message: Any, *owners: object) -> tuple[Action, object, dict[str, Any]]:
    """The action that a message names, the first of `owners` that has it, and its arguments."""
    if isinstance(message, dict) and isinstance(name := message.get("type"), str):
        kinds: list[type] = [type(owner) for owner in owners]
        offers = [(actions_of(kind).get(name), owner) for kind, owner in zip(kinds, owners, strict=True)]
        offers.append((Action("", {}, name in _TOOLS_ON_CARDS) if name in CONTROLS else None, None))
        for found, owner in offers:
            if found and {key: type(value) for key, value in message.items()} == {
                **_ENVELOPE,
                **found.fields,
            }:
                return found, owner, {field: message[field] for field in found.fields}
    raise PyramidError(_("The board could not act on {message} here. Try again.", message=quote(message)))


def answer_to(message: object) -> Answer:
    """An answer that is addressed to the sender, as far as the message names one."""
    fields = message if isinstance(message, dict) else {}
    return Answer(
        **{name: fields[name] for name in ("view", "id") if type(fields.get(name)) is _ENVELOPE[name]}
    )
