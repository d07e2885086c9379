"""The format of a profile: rows, each known by its kind, name and part. And such rows in memory."""

import json
import os
import time
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple
from zlib import crc32

from ..engine.errors import PyramidError
from ..language import N_, _

VERSION = 3
#: Play fills a file up to this size.
MAX_BYTES = 50_000_000
#: A copy of a full profile also holds what could not be saved, so a copy or a merge may reach this size.
MAX_COPY_BYTES = 2 * MAX_BYTES
DAMAGED = N_("{file} is damaged, and was left as it is. Use another copy, or a new profile.")

_MAX_NUMBER = 2**53
_MAX_BRACKETS = 10
_NONE = type(None)
#: What each kind's value is: a type, a tuple of types, a list of one shape, or a dict of shapes.
#: A key that may be None may be missing. Format 1 lacks those of a game, and the kind "left".
_SHAPES: dict[str, object] = {
    "game": {
        **dict.fromkeys(["rules", "deal", "follows"], str),
        **dict.fromkeys(["started", "updated", "length", "score"], int),
        **dict.fromkeys(["moved", "helped", "ended"], bool),
        **dict.fromkeys(["again", "declared_lost"], (bool, _NONE)),
        **dict.fromkeys(["won_in", "level"], (int, _NONE)),
        "challenge": (str, _NONE),
    },
    "left": bool,
    "shelf": [str],
    "player": str,
    "option": bool,
    "bookmark": str,
    "lesson": str,
    "finished": bool,
    "answered": bool,
    "tried": bool,
    "outline": [str],
    "exercise": {"id": str, "event": str},
    "lesson_end": bool,
    "open_step": {"key": str, "words": str, "index": int},
    "step": {
        "key": str,
        "words": str,
        "index": int,
        "moves": str,
        "shown": bool,
        "free_game": str,
        "free": bool,
    },
    "review": {
        "verdict": str,
        "winnable": (bool, _NONE),
        "turning_point": (int, _NONE),
        "better_line": [str],
        "tip": (str, _NONE),
    },
}
_last_time = 0


def now() -> int:
    """Microseconds since 1970, and never the same twice: a browser's clock is coarse."""
    global _last_time
    _last_time = max(_last_time + 1, time.time_ns() // 1000)
    return _last_time


def new_id() -> str:
    return os.urandom(8).hex()


def fault(message: str, **blanks: object) -> PyramidError:
    """An error about a profile. Its `words()` say it again, in the language of whoever shows it."""
    error = PyramidError(_(message, **blanks))
    vars(error)["words"] = partial(_, message, **blanks)
    return error


class Row(NamedTuple):
    """`value` is JSON, and `game` a saved game or nothing. Of two rows with one key, the greater stands."""

    kind: str
    name: str
    part: str
    at: int
    value: str
    game: str = ""

    @classmethod
    def of(cls, kind: str, name: str, value: object, *, part: str = "", game: str = "") -> "Row":
        """A row as of now."""
        return cls(kind, name, part, now(), json.dumps(value, separators=(",", ":")), game)

    @property
    def key(self) -> tuple[str, str, str]:
        return self[:3]

    @property
    def checksum(self) -> int:
        kind, name, part, at, value, game = self
        return crc32("".join((kind, name, part, str(at), value, game)).encode())

    def after(self, old: "Row | None" = None) -> "Row":
        """This change, dated so that it stands even over a row from a clock that was ahead."""
        if old is None:
            return self
        return old if old[4:] == self[4:] else self._replace(at=max(self.at, old.at + 1))


class Rows:
    """All that a board with no profile remembers. A profile's `Store` adds the file."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        #: Why the last change could not be saved.
        self.trouble: PyramidError | None = None
        self._kinds = defaultdict[str, dict[tuple[str, str, str], Row]](dict)

    def rows(self, kind: str, name: str | None = None) -> list[Row]:
        """The rows of a kind, or of one name in it, oldest first."""
        rows = list(self._kinds[kind].values())
        return sorted(rows if name is None else [row for row in rows if row[1] == name], key=itemgetter(3))

    def ids_at(self, deal: str) -> set[str]:
        """Those of the games at a deal, by its ranks."""
        deal = f'"{deal}"'
        return {row[1] for row in list(self._kinds["game"].values()) if deal in row[4]}

    def ids_of(self, saved: str) -> set[str]:
        """Those of the games that are this saved game."""
        return {row.name for row in list(self._kinds["game"].values()) if row.game == saved}

    def values(self, kind: str, name: str | None = None) -> dict[str, Any]:
        return {row.name: self.value(row) for row in self.rows(kind, name)}

    def get(self, kind: str, name: str = "", default: Any = None) -> Any:
        """Return the value of the latest row of this kind and name, or `default`."""
        return self.values(kind, name).get(name, default)

    def put(self, kind: str, name: str, value: object) -> None:
        """Save one value under a kind and a name."""
        self.save(Row.of(kind, name, value))

    def value(self, row: Row) -> Any:
        """What a row holds. One that is not what its kind holds is refused."""
        # Counted first, because deep nesting can overflow the parser's stack.
        shallow = row.value.startswith('"') or row.value.count("[") + row.value.count("{") <= _MAX_BRACKETS
        try:
            if shallow and _fits(value := json.loads(row.value), _SHAPES[row.kind]) and _fits(row.at, int):
                return value
        except (ValueError, KeyError):
            pass
        raise fault(DAMAGED, file=self.name)

    def held(self, key: tuple[str, str, str]) -> Row | None:
        return self._kinds[key[0]].get(key)

    def hold(self, rows: Iterable[Row]) -> None:
        """The one rule of merging: of two rows with one key, the later stands."""
        for row in rows:
            kind, key = self._kinds[row[0]], row[:3]
            if key not in kind or row > kind[key]:
                kind[key] = row

    def change(self, *rows: Row) -> None:
        """The player's own changes. They are read from now on, and written by `save`."""
        self.hold(row.after(self.held(row.key)) for row in rows)

    def save(self, *rows: Row) -> None:
        self.change(*rows)


def _fits(value: Any, shape: Any) -> bool:
    kind = type(value)
    if type(shape) is dict:
        fit = kind is dict and value.keys() <= shape.keys()
        return fit and all(map(_fits, map(value.get, shape), shape.values()))
    if type(shape) is list:
        return kind is list and all(_fits(item, shape[0]) for item in value)
    fit = kind is shape or (type(shape) is tuple and kind in shape)
    return fit and (kind is not int or 0 <= value < _MAX_NUMBER)
