"""The browser's messages: which method each one calls, and with what."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar, get_origin, get_type_hints

from ..engine.errors import PyramidError, quote
from ..language import _
from .snapshot import Answer
from .tools import CONTROLS, TOOLS_ON_CARDS

_Method = TypeVar("_Method", bound=Callable[..., Any])

#: The fields that every message has. `game` is that of the snapshot on screen.
_COMMON_FIELDS = {"view": str, "id": int, "game": int, "type": str}


class Action(NamedTuple):
    """A kind of message."""

    #: The type of each of its own fields.
    fields: Mapping[str, type]
    #: Whether it is meant for the cards that were on screen, and is refused once those have been replaced.
    on_cards: bool = False
    #: Whether it changes no game, so that a read-only board takes it too.
    harmless: bool = False


class Request(NamedTuple):
    """A message that has been checked."""

    action: Action
    #: The `game` of the snapshot that the player was looking at.
    game: int
    #: Does what was asked. If it returns text, that is said to the player.
    carry_out: Callable[[], object]


#: The name and the action of each method that is marked with `@action`.
_declared: dict[object, tuple[str, Action]] = {}


def action(name: str, *, on_cards: bool = False, harmless: bool = False) -> Callable[[_Method], _Method]:
    """Let the browser call this method with a message of type `name`. Its parameters are the fields."""

    def declare(method: _Method) -> _Method:
        fields = {}
        for field, kind in get_type_hints(method).items():
            if field != "return":
                fields[field] = get_origin(kind) or kind
        _declared[method] = (name, Action(fields, on_cards, harmless))
        return method

    return declare


def read_message(message: object, owners: Iterable[object], use_tool: Callable[[str], object]) -> Request:
    """Return what a message asks for: an action of the first of `owners` that has it, or else a tool."""
    if isinstance(message, dict) and isinstance(message.get("type"), str):
        name = message["type"]
        for owner in owners:
            owner_class: type = type(owner)
            if name in _actions_of(owner_class):
                method, found = _actions_of(owner_class)[name]
                if _has_fields(message, found.fields):
                    arguments = {field: message[field] for field in found.fields}
                    return Request(found, message["game"], partial(getattr(owner, method), **arguments))
        if name in CONTROLS and _has_fields(message, {}):
            found = Action({}, on_cards=name in TOOLS_ON_CARDS)
            return Request(found, message["game"], partial(use_tool, name))
    raise PyramidError(_("The board could not act on {message} here. Try again.", message=quote(message)))


def answer_to(message: object) -> Answer:
    """Return an empty answer, addressed to the message's sender as far as it names one."""
    answer = Answer()
    if isinstance(message, dict):
        if type(message.get("view")) is str:
            answer.view = message["view"]
        if type(message.get("id")) is int:
            answer.id = message["id"]
    return answer


@cache
def _actions_of(owner_class: type) -> dict[str, tuple[str, Action]]:
    """Return a class's actions by their names, each with the name of its method."""
    actions = {}
    for base in reversed(owner_class.__mro__):
        for method_name, member in vars(base).items():
            if callable(member) and member in _declared:
                name, found = _declared[member]
                actions[name] = (method_name, found)
    return actions


def _has_fields(message: Mapping[str, object], fields: Mapping[str, type]) -> bool:
    """Return whether a message has just these fields and the common ones, each of the right type."""
    types = {field: type(value) for field, value in message.items()}
    return types == {**_COMMON_FIELDS, **fields}
