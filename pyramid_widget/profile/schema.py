"""The format of a profile's file: one table of rows, each known by its kind, name and part."""

import json
from typing import Any, NamedTuple, get_args, get_type_hints
from zlib import crc32

from .attempts import Attempt

VERSION = 1
APPLICATION_ID = int.from_bytes(b"Pyra")
MAX_BYTES = 50_000_000
TABLE = (
    "CREATE TABLE records (kind TEXT, name TEXT, part TEXT, at INTEGER, value TEXT, game TEXT, "
    "checksum INTEGER, PRIMARY KEY (kind, name, part))"
)
#: All that the file's schema may hold: so no view, trigger or function of another's ever runs.
SCHEMA = [("index", "sqlite_autoindex_records_1", None), ("table", "records", TABLE)]

_MAX_NUMBER = 2**53
_MAX_BRACKETS = 10
#: What each kind's value is: a type, a tuple of types, a list of one shape, or a dict of shapes.
_SHAPES: dict[str, object] = {
    "game": {
        name: get_args(kind) or kind
        for name, kind in get_type_hints(Attempt).items()
        if name not in ("id", "part")
    },
    "shelf": [str],
    "option": bool,
    "bookmark": str,
    "lesson": str,
    "finished": bool,
    "answered": bool,
    "tried": bool,
    "review": {
        "verdict": str,
        "winnable": (bool, type(None)),
        "turning_point": (int, type(None)),
        "better_line": [str],
        "tip": (str, type(None)),
    },
}


class Row(NamedTuple):
    """`value` is JSON, and `game` a saved game or nothing. Of two rows with one key, the greater stands."""

    kind: str
    name: str
    part: str
    at: int
    value: str
    game: str = ""

    @property
    def key(self) -> tuple[str, str, str]:
        return self[:3]

    @property
    def checksum(self) -> int:
        return crc32("".join(map(str, self)).encode())

    def read(self) -> Any:
        """The value. It raises ValueError unless that is what a row of this kind holds."""
        # Counted first, because deep nesting can overflow the parser's stack.
        if self.kind in _SHAPES and (
            self.value.startswith('"') or self.value.count("[") + self.value.count("{") <= _MAX_BRACKETS
        ):
            value = json.loads(self.value)
            if _fits(value, _SHAPES[self.kind]) and _fits(self.at, int):
                return value
        raise ValueError("a record is not what its kind holds")


def _fits(value: Any, shape: object) -> bool:
    if type(value) is int and not 0 <= value < _MAX_NUMBER:
        return False
    if isinstance(shape, dict):
        if type(value) is not dict or value.keys() != shape.keys():
            return False
        return all(map(_fits, map(value.get, shape), shape.values()))
    if isinstance(shape, list):
        return type(value) is list and all(_fits(item, shape[0]) for item in value)
    return type(value) in shape if isinstance(shape, tuple) else type(value) is shape
