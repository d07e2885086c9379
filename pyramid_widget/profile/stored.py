"""Games as a profile's rows hold them, and how to find them there."""

import json
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from ..engine.errors import PyramidError, whole_number
from ..engine.game import Game
from ..engine.layout import ROWS
from ..engine.position import Status
from ..engine.rules import Rules
from ..engine.saved_games import day_of_saved
from .rows import Row, Rows, damaged, new_id

#: For each key in a game's row, the field of `Attempt` that it holds.
_FIELDS = {
    "rules": "kind",
    "deal": "deal",
    "level": "level",
    "challenge": "challenge",
    "follows": "follows",
    "started": "started_at",
    "last_move": "moved_at",
    "updated": "changed_at",
    "moved": "has_own_move",
    "helped": "had_help",
    "again": "is_replay",
    "ended": "ended",
    "declared_lost": "declared_lost",
    "won_in": "won_in",
    "length": "move_count",
    "score": "score",
}
#: How a row says `has_own_move`.
_OWN_MOVE = '"moved":true'


@dataclass(kw_only=True)
class Attempt:
    """What is known of one attempt at a game, apart from its cards and moves. Times are in microseconds."""

    id: str = field(default_factory=new_id)
    #: Tells apart the rows of one attempt. Each board that plays on in it writes a row with a new part,
    #: so that none overwrites another's.
    part: str = field(default_factory=new_id)
    #: The `stamp` of the part that this one played on from.
    follows: str = ""
    #: What the record counts it under: see `record_key`.
    kind: str = ""
    #: The deal's ranks, since suits never matter. It is empty for a set position or a followed game.
    deal: str = ""
    level: int | None = None
    challenge: str | None = None
    #: The times of the player's first move and last move, or 0; and of the last change of any kind.
    started_at: int = 0
    moved_at: int = 0
    changed_at: int = 0
    #: Whether the player has moved in it. Moves that came with the game are not theirs.
    has_own_move: bool = False
    #: None if it was not played on a board.
    had_help: bool | None = False
    #: Whether the player knew its deal from another attempt.
    is_replay: bool = False
    #: Whether it is won, or has no move left.
    ended: bool = False
    #: Whether the board has told the player that it cannot be won.
    declared_lost: bool = False
    won_in: int | None = None
    move_count: int = 0
    score: int = 0

    @property
    def is_over(self) -> bool:
        return self.ended or self.declared_lost

    @property
    def helped(self) -> bool | None:
        """Whether the record counts it as helped; None if it was not played on a board."""
        return self.is_replay or self.had_help

    @property
    def reveals_deal(self) -> bool:
        """Whether the player has learnt something of the deal from it, by a move or by help."""
        return bool(self.started_at or self.had_help)

    @property
    def stamp(self) -> str:
        """Text that identifies this `part` as it is now, and differs after any change."""
        return f"{self.part} {self.changed_at}"

    def to_row(self, game: Game) -> Row:
        """Return the row that stores this attempt with its game."""
        value = {key: getattr(self, name) for key, name in _FIELDS.items()}
        return Row.of("game", self.id, value, part=self.part, game=saved_text(game))


@dataclass(kw_only=True)
class StoredGame(Attempt):
    """An attempt with its game, which is kept as JSON because a Game is large."""

    saved: str
    #: The name of the file that it came from.
    file: str = ""

    def load(self) -> Game:
        """Return a new Game, with every move checked."""
        try:
            game = Game.from_json(self.saved)
            game.challenge = self.challenge
        except PyramidError:
            raise damaged(self.file) from None
        return game

    @property
    def day(self) -> date | None:
        """The day whose deal it is. It is None for any other game, and for one with a challenge."""
        try:
            return None if self.challenge else day_of_saved(self.saved)
        except PyramidError:
            raise damaged(self.file) from None

    def holds(self, game: Game) -> bool:
        """Return whether it is of these very cards, moves and challenge."""
        return self.saved == saved_text(game) and self.challenge == challenge_text(game)


def record_key(rules: Rules | str, rows: int = ROWS, *, challenge: bool = False) -> str:
    """Return the name under which the record counts games of these rules and this size.

    >>> record_key("three passes"), record_key(Rules(passes=2), 4, challenge=True)
    ('medium', 'Rules(passes=2), 4 rows, challenges')
    """
    rules = Rules.of(rules)
    parts = [repr(rules) if rules.name == "custom" else rules.name]
    if whole_number(rows, "The number of rows", 1, ROWS) != ROWS:
        parts.append(f"{rows} rows")
    if challenge:
        parts.append("challenges")
    return ", ".join(parts)


def fields_at_start(game: Game) -> dict[str, Any]:
    """Return the fields of an `Attempt` that say which game it is at."""
    rows = game.deal.rows if game.deal else ROWS
    return {
        "kind": record_key(game.rules, rows, challenge=bool(game.challenge)),
        "deal": deal_ranks(game),
        "challenge": challenge_text(game),
    }


def fields_of_result(game: Game) -> dict[str, Any]:
    """Return the fields of an `Attempt` that say whether it has ended, and how."""
    result = game.result
    return {
        "ended": result is not Status.PLAYING,
        "won_in": len(game.moves) if result is Status.WON else None,
    }


def deal_ranks(game: Game) -> str:
    """Return the ranks of a game's deal in order, or "" if it has no deal."""
    return "".join(card[0] for card in game.deal.cards) if game.deal else ""


def challenge_text(game: Game) -> str | None:
    return game.challenge.text if game.challenge else None


def saved_text(game: Game) -> str:
    """Return a game's JSON as a row holds it: with no spaces, and no challenge, which `Attempt` has."""
    fields = json.loads(game.with_challenge(None).to_json())
    return json.dumps(fields, separators=(",", ":"))


def read_stored_game(row: Row, source: Rows) -> StoredGame:
    """Return the game in one of a source's rows."""
    value = source.value(row)
    fields = {_FIELDS[key]: item for key, item in value.items() if item is not None}
    fields.setdefault("moved_at", value["updated"])  # before format 3, there was one time for both
    return StoredGame(id=row.name, part=row.part, saved=row.game, file=source.name, **fields)


def stored_games(*sources: Rows, id: str | None = None) -> list[StoredGame]:
    """Return the games of some profiles as if merged, each as it was last changed, the latest last.

    If two boards played one game on differently, both lines are there, with one id.
    """
    source_of = {row: source for source in sources for row in source.rows("game", id)}
    oldest_first = sorted(source_of, key=lambda row: (row.at, row.value, row.game))
    latest = {row.key: row for row in oldest_first}
    parts = [read_stored_game(row, source_of[row]) for row in latest.values()]

    played_on_from = {part.follows for part in parts}
    lines: dict[tuple[str, str], StoredGame] = {}
    for part in parts:
        if part.stamp not in played_on_from:
            lines.setdefault((part.id, part.saved), part)  # two that went the same way are one
    return list(lines.values())


def latest_line(rows: Rows, id: str, part: str = "") -> StoredGame | None:
    """Return the game with this id as it now stands, or None.

    If two boards played it on differently, return the one with this `part`, or else the later.
    """
    lines = stored_games(rows, id=id)
    for line in lines:
        if line.part == part:
            return line
    return lines[-1] if lines else None


def games_at_deal(rows: Rows, ranks: str) -> list[StoredGame]:
    """Return the stored games at a deal, played or not."""
    rows.read_new_rows()  # a row's deal never changes, so a move need not wait for the other rows
    ids = set(rows.names_with_text("game", f'"{ranks}"'))
    return [line for id in ids for line in stored_games(rows, id=id)]


def latest_at_day(rows: Rows, game: Game) -> StoredGame | None:
    """Return the player's latest game at the same day's deal, under the same rules; None if there is none."""
    if not game.day:
        return None
    kind = fields_at_start(game)["kind"]
    at_deal = games_at_deal(rows, deal_ranks(game))
    played = [other for other in at_deal if other.has_own_move and other.kind == kind and other.day]
    return max(played, key=lambda other: other.moved_at, default=None)


def find_stored(rows: Rows, game: Game) -> StoredGame | None:
    """Return the stored game that is this very game, or None."""
    ids = rows.names_with_game(saved_text(game))
    lines = [line for id in ids for line in stored_games(rows, id=id) if line.holds(game)]
    return max(lines, key=lambda line: line.changed_at, default=None)


def has_played_game(rows: Rows, other_than: str = "") -> bool:
    """Return whether the player has moved in any game besides `other_than`. The file is not read."""
    return any(id != other_than for id in rows.names_with_text("game", _OWN_MOVE))


def players_games(*sources: Rows) -> list[StoredGame]:
    """Return the games that the player has moved in, in the order that they were begun.

    Each but the first at its deal is marked as a replay. The board that a game is played on marks that too,
    but cannot know of games that are merged in later.
    """
    revealing = [game for game in stored_games(*sources) if game.reveals_deal]
    revealing.sort(key=lambda game: (game.started_at or game.changed_at, game.changed_at))
    first_at: dict[str, str] = {}
    for game in revealing:
        if game.deal and not game.is_replay:
            first_id = first_at.setdefault(game.deal, game.id)
            game.is_replay = game.id != first_id
    # Before format 3, moves that came with a game started it. Such a game stays in the list.
    return [game for game in revealing if game.started_at and (game.has_own_move or game.move_count)]
