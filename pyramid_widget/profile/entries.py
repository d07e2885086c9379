"""The games in a profile."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from functools import cached_property

from ..drawing.markup import html_table, paragraph
from ..engine.errors import PyramidError, counted
from ..engine.game import Game
from .attempts import Attempt
from .checks import damaged
from .schema import Row
from .store import Store, draft

_SHOWN = 20


class Entry:
    """A stored game, when it was played, and whether with help."""

    def __init__(self, attempt: Attempt, saved: str, store: Store) -> None:
        self._attempt, self._saved, self._store = attempt, saved, store

    @cached_property
    def game(self) -> Game:
        """A Game of its own: to play in it changes nothing in the profile, unless it is on a board."""
        try:
            return Game.from_json(self._saved)
        except PyramidError:
            raise damaged(self._store.path) from None

    @property
    def started(self) -> datetime:
        return _local_time(self._attempt.started)

    @property
    def updated(self) -> datetime:
        """The time of its last move."""
        return _local_time(self._attempt.updated)

    @property
    def helped(self) -> bool:
        return self._attempt.helped

    def _result(self) -> str:
        attempt = self._attempt
        return "unfinished" if not attempt.ended else "lost" if attempt.won_in is None else "won"

    def _cells(self) -> tuple[object, ...]:
        attempt, when = self._attempt, f"{self.started:%Y-%m-%d %H:%M}"
        how = "with help" if self.helped else "alone"
        return when, self.game.title, attempt.rules, self._result(), attempt.length, attempt.score, how

    def __repr__(self) -> str:
        return f"<Entry: {self.started:%Y-%m-%d}, {self.game.title.lower()}, {self._result()}>"

    def _repr_html_(self) -> str:
        return Entries([self])._repr_html_() + str(self.game.svg())


class Entries(list[Entry]):
    """Games, oldest first."""

    def __repr__(self) -> str:
        return f"<Entries: {counted(len(self), 'game')}>"

    def _repr_html_(self) -> str:
        if not self:
            return paragraph("No game is stored yet.")
        header = ("Started", "Game", "Rules", "Result", "Moves", "Score", "Played")
        lead = paragraph(f"The last {_SHOWN} of {len(self):,} games.") if len(self) > _SHOWN else ""
        return lead + html_table(header, [entry._cells() for entry in self[-_SHOWN:]])


def saved_text(game: Game) -> str:
    """The saved game's format, without its spaces."""
    return json.dumps(json.loads(game.to_json()), separators=(",", ":"))


def game_row(attempt: Attempt, game: Game) -> Row:
    fields = asdict(attempt)
    name, part = fields.pop("id"), fields.pop("part")
    return draft("game", name, fields, part=part, game=saved_text(game))


def latest_parts(store: Store, rows: Sequence[Row]) -> dict[Attempt, str]:
    """Each attempt with its saved game, but for the parts that another played on from.

    A part that was itself played on afterwards stays: two tabs went two ways, and both are kept.
    """
    attempts = {Attempt(**store.value(row), id=row.name, part=row.part): row.game for row in rows}
    followed = {attempt.follows for attempt in attempts}
    return {attempt: saved for attempt, saved in attempts.items() if attempt.stamp not in followed}


def _local_time(microseconds: int) -> datetime:
    return datetime.fromtimestamp(microseconds / 1e6, UTC).astimezone()
