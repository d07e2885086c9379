"""Where the player was: the games that each place's board has had. The last is the one to go on with."""

from collections.abc import Iterable

from ..engine.errors import PyramidError, quote
from .rows import Row, Rows
from .stored import StoredGame, latest_line

#: How many games a place remembers besides its latest.
MAX_GAMES = 100


def check_place(place: object) -> None:
    """Raise unless this is text that can name a place."""
    if not isinstance(place, str) or not place.isprintable():
        raise PyramidError(f'place is a name for this board, such as "week 1", not {quote(place)}.')


def ids_at_place(rows: Rows, place: str) -> list[str]:
    """Return the ids of the games that were at a place, the latest last."""
    return list(rows.get("shelf", place, []))


def last_game_at(rows: Rows, place: str) -> StoredGame | None:
    """Return the game that was last on the board at a place, or None."""
    ids = ids_at_place(rows, place)
    return latest_line(rows, ids[-1]) if ids else None


def place_row(place: str, earlier: Iterable[str], last: str) -> Row:
    """Return the row that makes the game with the id `last` the latest at a place."""
    others = [id for id in dict.fromkeys(earlier) if id != last]
    return Row.of("shelf", place, [*others[-MAX_GAMES:], last])
