"""What the player can do. One decorator on a method declares an action's message, guards and button."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, TypeVar, get_type_hints

from ..engine.errors import PyramidError, quote

_Method = TypeVar("_Method", bound=Callable[..., Any])
_Test = Callable[[Any], object]
#: The bar, or a part of the menu.
Place = Literal["bar", "game", "player", "setup", "spoilers", "page"]

#: `game` is the serial number on screen, which a new game or a warning changes.
_ENVELOPE = {"view": str, "id": int, "game": int, "type": str}


class Control(NamedTuple):
    """An action's button. `shown` and `enabled` ask the widget."""

    label: str
    place: Place
    order: int
    icon: str
    shown: _Test
    enabled: _Test


class Action(NamedTuple):
    method: str
    fields: Mapping[str, type]
    #: It is meant for the cards that were on screen, and is refused once they have been replaced.
    on_cards: bool
    #: It changes no game, so a read-only board takes it too.
    harmless: bool
    control: Control | None = None


def action(name: str, *, on_cards: bool = False, harmless: bool = False) -> Callable[[_Method], _Method]:
    """Let the browser call a method. Its annotated parameters are the message's fields."""
    return _declare(name, on_cards, harmless, None)


def control(
    name: str,
    label: str,
    place: Place,
    *,
    order: int = 50,
    icon: str = "",
    shown: _Test = lambda _: True,
    enabled: _Test = lambda _: True,
    on_cards: bool = False,
) -> Callable[[_Method], _Method]:
    """An action with a button, on the bar or in the menu. It is refused while the button is not shown."""
    return _declare(name, on_cards, False, Control(label, place, order, icon, shown, enabled))


def _declare(
    name: str, on_cards: bool, harmless: bool, button: Control | None
) -> Callable[[_Method], _Method]:
    def mark(method: _Method) -> _Method:
        fields = {field: kind for field, kind in get_type_hints(method).items() if field != "return"}
        vars(method)["declared"] = name, Action(method.__name__, fields, on_cards, harmless, button)
        return method

    return mark


def actions_of(widget: type) -> dict[str, Action]:
    """By name. A method that overrides an action keeps its declaration."""
    members = (member for base in reversed(widget.__mro__) for member in vars(base).values())
    return dict(member.declared for member in members if hasattr(member, "declared"))


def read_message(content: Any, actions: Mapping[str, Action]) -> tuple[Action, dict[str, Any]]:
    """The action that a message names, and its arguments."""
    if isinstance(content, dict) and isinstance(name := content.get("type"), str) and name in actions:
        expected = {**_ENVELOPE, **actions[name].fields}
        if content.keys() == expected.keys() and all(type(content[k]) is t for k, t in expected.items()):
            return actions[name], {field: content[field] for field in actions[name].fields}
    raise PyramidError(f"Python could not read the board's message, {quote(content)}. Run the cell again.")


def sender(content: object) -> dict[str, Any]:
    """The view and the number that an answer must carry, as far as the message has them."""
    fields = content if isinstance(content, dict) else {}
    return {name: fields[name] for name in ("view", "id") if type(fields.get(name)) is _ENVELOPE[name]}
