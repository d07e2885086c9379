"""Checking what the browser sends."""

from typing import Any, NamedTuple

from ..engine.errors import PyramidError, quote

_ENVELOPE = {"view": str, "id": int, "game": int, "type": str}
#: Each action, and the fields that it carries.
_FIELDS: dict[str, dict[str, type]] = {
    "remove": {"cards": list},
    "press": {"key": str},
    "seek": {"index": int},
    "tick": {"revision": int},
    "option": {"name": str, "value": bool},
    "deal": {"number": str, "settings": dict},
    **{
        plain: {}
        for plain in (
            "stock",
            "close",
            "undo",
            "redo",
            "new",
            "restart",
            "previous",
            "hint",
            "check",
            "solution",
        )
    },
}


class Action(NamedTuple):
    """What the player did, and the serial number on screen, which a new game or a warning changes."""

    type: str
    game: int
    fields: dict[str, Any]


def read_action(content: object) -> Action:
    if isinstance(content, dict) and isinstance(kind := content.get("type"), str) and kind in _FIELDS:
        expected = _ENVELOPE | _FIELDS[kind]
        if content.keys() == expected.keys() and all(type(content[k]) is t for k, t in expected.items()):
            return Action(kind, content["game"], {name: content[name] for name in _FIELDS[kind]})
    raise PyramidError(f"Python could not read the board's message, {quote(content)}. Run the cell again.")


def sender(content: object) -> dict[str, Any]:
    """The view and the number that an answer must carry, as far as the message has them."""
    fields = content if isinstance(content, dict) else {}
    return {name: fields[name] for name in ("view", "id") if type(fields.get(name)) is _ENVELOPE[name]}
