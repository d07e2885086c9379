"""A page that shows a board."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from ...engine.game import Game
from ...widget import Pyramid
from .address import Address
from .visit import UNUSABLE, Arrival, Visit


class BoardVisit(Visit):
    widget: Pyramid

    def __init__(self, address: Address, arrival: Arrival) -> None:
        super().__init__(address)
        asked, rules, rows = address.game(), address.rules(), address.rows()
        left, switches = None, address.switches()
        if arrival.memory and not arrival.by_link:
            with suppress(*UNUSABLE):
                left, switches = _recall(arrival.memory)
        place = arrival.place(asked.to_json() if asked else [rules.text, rows])
        self.widget = board = Pyramid(
            asked, rules, profile=arrival.profile, place=place, rows=rows, **switches
        )
        # Another tab may have played on from this one's game. One that is replaced stays on the shelf.
        further = left and board.game is not asked and _goes_on(board.game, left)
        if left and not further and left.to_json() != board.game.to_json():
            board.game = left
        elif asked and arrival.by_link and not _serves(board.game, asked):
            board.game = asked

    def _position(self) -> tuple[dict[str, object], Sequence[str]] | None:
        game = self.widget.game
        return ({"deal": game.deal.text, "rules": game.rules.text}, game.moves) if game.deal else None

    def _unlinked(self) -> Mapping[str, Any]:
        return {"more": self.widget.game.undone}


def _recall(memory: str) -> tuple[Game | None, dict[str, Any]]:
    kept = json.loads(memory)
    address = Address(kept["link"])
    if game := address.game():
        played = game.moves
        game.play_all(kept["more"])
        game.replay(played)
    return game, address.switches()


def _goes_on(game: Game, earlier: Game) -> bool:
    return earlier.positions == game.positions[:-1][: len(earlier.positions)]


def _serves(game: Game, linked: Game) -> bool:
    """A link with moves wants that very position. A link to a deal is served by a game of it under way."""
    under_way = _goes_on(game, linked) and not linked.moves and not game.outcome
    return under_way or game.positions == linked.positions
