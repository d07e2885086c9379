"""A profile's rows: what each kind holds, the rule by which they merge, and a set of them in memory."""

import json
import os
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from types import NoneType
from typing import Any, NamedTuple, Self
from zlib import crc32

from ..engine.errors import PyramidError
from ..language import N_, LazyText, _
from .changes import Changes

#: Play fills a file up to this size.
MAX_BYTES = 50_000_000
#: A copy of a full profile also holds what could not be saved, so a copy or a merge may reach this size.
MAX_COPY_BYTES = 2 * MAX_BYTES
DAMAGED = N_("{file} is damaged, and was left as it is. Use another copy, or a new profile.")

_MAX_NUMBER = 2**53
_MAX_BRACKETS = 10
#: What each kind's value is: a type, a tuple of types, a list of one shape, or a dict of shapes.
#: A key that may be None may be missing, as those that a later format added are from an earlier one.
_SHAPES: dict[str, object] = {
    "player": str,
    "option": bool,
    # A game's row is named by its id. `stored.py` says what the keys mean.
    "game": {
        "rules": str,
        "deal": str,
        "level": (int, NoneType),
        "challenge": (str, NoneType),
        "follows": str,
        "started": int,
        "last_move": (int, NoneType),
        "updated": int,
        "moved": bool,
        "helped": bool,
        "again": (bool, NoneType),
        "ended": bool,
        "declared_lost": (bool, NoneType),
        "won_in": (int, NoneType),
        "length": int,
        "score": int,
    },
    # These two only save work, and are named by a key of the game. `reports/reviewer.py` reads them.
    "decisions": [str],
    "review": {
        "verdict": str,
        "winnable": (bool, NoneType),
        "turning_point": (int, NoneType),
        "better_line": [str],
        "tip": (str, NoneType),
    },
    # These are named by a place: the ids of its games, and which lesson its page had open.
    "shelf": [str],
    "bookmark": str,
    # Lesson work and practice.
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
    "tried": bool,
    # Only formats 1 and 2 wrote these. The first three are read as lesson work, and "left" is not read.
    "lesson": str,
    "finished": bool,
    "answered": bool,
    "left": bool,
}
_last_time = 0

Key = tuple[str, str, str]


def now() -> int:
    """Return the microseconds since 1970, and never the same twice: a browser's clock is coarse."""
    global _last_time
    _last_time = max(_last_time + 1, time.time_ns() // 1000)
    return _last_time


def new_id() -> str:
    return os.urandom(8).hex()


def damaged(file: str) -> PyramidError:
    """Return the error for a file that holds something which no profile should."""
    return PyramidError(LazyText(_, DAMAGED, file=file))


class Row(NamedTuple):
    """One stored fact. `value` is JSON, and `game` a saved game or "". Rows of one key compare by date."""

    kind: str
    name: str
    part: str
    at: int
    value: str
    game: str = ""

    @classmethod
    def of(cls, kind: str, name: str, value: object, *, part: str = "", game: str = "") -> Self:
        """Return a row that is dated now."""
        return cls(kind, name, part, now(), json.dumps(value, separators=(",", ":")), game)

    @property
    def key(self) -> Key:
        """Its kind, name and part."""
        return self[:3]

    @property
    def checksum(self) -> int:
        kind, name, part, at, value, game = self
        return crc32(f"{kind}{name}{part}{at}{value}{game}".encode())

    def after(self, old: "Row | None") -> "Row":
        """Return this row, dated later than `old` even if that came from a clock that was ahead.

        If the two hold the same, return `old`.
        """
        if old is None:
            return self
        if (old.value, old.game) == (self.value, self.game):
            return old
        return self._replace(at=max(self.at, old.at + 1))


class Rows:
    """Rows in memory, which are all that a board with no profile has. A profile's `Store` adds the file."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.changes = Changes()
        #: Why the last change could not be saved.
        self.trouble: str | LazyText | None = None
        self._by_kind = defaultdict[str, dict[Key, Row]](dict)

    def rows(self, kind: str, name: str | None = None) -> list[Row]:
        """Return the rows of a kind, or those of one name in it, oldest first."""
        return self.rows_of_kinds([kind], name)

    def rows_of_kinds(self, kinds: Sequence[str], name: str | None = None) -> list[Row]:
        """Return the rows of some kinds, or those of one name in them, oldest first."""
        rows = [row for kind in kinds for row in self._held_of_kind(kind)]
        if name is not None:
            rows = [row for row in rows if row.name == name]
        return sorted(rows, key=attrgetter("at"))

    def all_rows(self) -> list[Row]:
        """Return the rows of every kind, in no order."""
        return self._all_held()

    def values(self, kind: str, name: str | None = None) -> dict[str, Any]:
        """Return the latest value under each name of a kind."""
        return {row.name: self.value(row) for row in self.rows(kind, name)}

    def get(self, kind: str, name: str = "", default: Any = None) -> Any:
        """Return the latest value under a kind and a name, or `default`."""
        return self.values(kind, name).get(name, default)

    def value(self, row: Row) -> Any:
        """Return what a row holds. Raise unless that is what its kind holds."""
        if row.kind not in _SHAPES or not _fits(row.at, int) or _is_too_deep(row.value):
            raise damaged(self.name)
        try:
            value = json.loads(row.value)
        except ValueError:
            raise damaged(self.name) from None
        if not _fits(value, _SHAPES[row.kind]):
            raise damaged(self.name)
        return value

    def held(self, key: Key) -> Row | None:
        """Return the row in memory that has this key, or None."""
        return self._by_kind[key[0]].get(key)

    def names_with_text(self, kind: str, text: str) -> Iterator[str]:
        """Yield the name of each row in memory whose JSON has this text. That is faster than parsing."""
        return (row.name for row in self._held_of_kind(kind) if text in row.value)

    def names_with_game(self, saved: str) -> set[str]:
        """Return the names of the rows that hold this saved game."""
        return {row.name for row in self._held_of_kind("game") if row.game == saved}

    def read_new_rows(self) -> None:
        """Read the rows that others have added to the file, if there is one."""

    def hold(self, rows: Iterable[Row]) -> None:
        """Keep these rows in memory, except where a later row with the same key is there already."""
        for row in rows:
            held, key = self._by_kind[row.kind], row.key
            if key not in held or row > held[key]:
                held[key] = row

    def change(self, *rows: Row) -> None:
        """Keep these rows in memory, each in place of any with its key, even a later one.

        They are the player's own changes. The next `save` writes them to the file, if there is one.
        """
        self.hold(row.after(self.held(row.key)) for row in rows)

    def save(self, *rows: Row) -> None:
        """Make these changes, and write all that are not yet written."""
        self.change(*rows)

    def put(self, kind: str, name: str, value: object) -> None:
        """Save one value under a kind and a name."""
        self.save(Row.of(kind, name, value))

    def _held_of_kind(self, kind: str) -> list[Row]:
        return list(self._by_kind[kind].values())  # a copy, since another thread may add a row

    def _all_held(self) -> list[Row]:
        return [row for kind in list(self._by_kind) for row in self._held_of_kind(kind)]

    def _count_held(self) -> int:
        return sum(len(rows) for rows in self._by_kind.values())


def _is_too_deep(text: str) -> bool:
    """Return whether some JSON may be nested deeply enough to overflow the parser's stack."""
    is_string = text.startswith('"')
    return not is_string and text.count("[") + text.count("{") > _MAX_BRACKETS


def _fits(value: Any, shape: Any) -> bool:
    """Return whether a value has one of the shapes of `_SHAPES`."""
    kind = type(value)
    if kind is int and not 0 <= value < _MAX_NUMBER:
        return False
    if kind is shape:
        return True
    if isinstance(shape, tuple):
        return kind in shape
    if isinstance(shape, list):
        return kind is list and all(_fits(item, shape[0]) for item in value)
    if isinstance(shape, dict):
        has_no_other_key = kind is dict and value.keys() <= shape.keys()
        return has_no_other_key and all(_fits(value.get(key), shape[key]) for key in shape)
    return False
