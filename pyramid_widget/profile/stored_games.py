"""Attempts as rows, and back."""

import json
from dataclasses import asdict, dataclass

from ..engine.errors import PyramidError
from ..engine.game import Game
from .attempts import Attempt
from .schema import Row
from .soundness import damaged
from .store import Store, draft


@dataclass(slots=True)
class StoredGame:
    """Call it for the Game, with every move checked."""

    row: Row
    store: Store

    def __call__(self) -> Game:
        try:
            return Game.from_json(self.row.game)
        except PyramidError:
            raise damaged(self.store.path) from None


def saved_text(game: Game) -> str:
    """The saved game's format, without its spaces."""
    return json.dumps(json.loads(game.to_json()), separators=(",", ":"))


def game_row(attempt: Attempt, game: Game) -> Row:
    fields = asdict(attempt)
    name, part = fields.pop("id"), fields.pop("part")
    return draft("game", name, fields, part=part, game=saved_text(game))


def stored_games(*stores: Store, id: str | None = None) -> dict[Attempt, StoredGame]:
    """The attempts of some stores as if merged, or those with one id, but for parts that were played on from.

    A part that was itself played on afterwards stays: two tabs went two ways, and both are kept.
    """
    found = [StoredGame(row, store) for store in stores for row in store.rows("game", id)]
    latest = {stored.row.key: stored for stored in sorted(found, key=lambda stored: stored.row[3:])}
    attempts = {
        Attempt(**stored.store.value(stored.row), id=name, part=part): stored
        for (_, name, part), stored in latest.items()
    }
    followed = {attempt.follows for attempt in attempts}
    return {attempt: stored for attempt, stored in attempts.items() if attempt.stamp not in followed}
