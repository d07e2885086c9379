"""A visit to a page that shows a board."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from ...controller.board import Board
from ...controller.links.address import Address
from ...controller.links.board_links import annotate_and_review, board_at
from ...controller.links.query import write_query
from ...engine.game import Game
from .visit import UNUSABLE_MEMORY, Arrival, CacheRule, Visit, place_name


class BoardVisit(Visit):
    """Each address, in each frame, is a place in the profile, and the board goes on with the game there."""

    controller: Board

    def __init__(self, address: Address, arrival: Arrival, site_lessons: Mapping[str, str]) -> None:
        super().__init__(address, arrival, site_lessons)
        self._linked_game = address.game()
        subject = _subject_of(address, self._linked_game)
        self._place = place_name(arrival.frame, *subject)
        self._place_in_any_frame = place_name("", *subject)

        remembered = None
        arguments: dict[str, Any] = {}
        if arrival.reload_memory:
            with suppress(*UNUSABLE_MEMORY):
                remembered, arguments = self._read_memory(arrival.reload_memory)
        if arrival.shown_deal:
            arguments |= {"deal": arrival.shown_deal.number, "level": arrival.shown_deal.level}
        self.controller = board_at(address, self._profile, place=self._place, **arguments)

        if remembered:
            self._restore(remembered)
        elif arrival.by_link and self._linked_game and not self._suits_link():
            game = self._linked_game.copy()
            game.challenge = address.text("challenge") or game.challenge
            self.controller.game = game
        annotate_and_review(self.controller, address)

    @property
    def subject(self) -> str:
        return f"board {self._place_in_any_frame}"

    def memory(self) -> str:
        """Return the game, and how the options that the address sets now stand."""
        board = self.controller
        switches = {name: board.options[name] for name in self._address.options()}
        return json.dumps({"place": self._place, "game": board.game.to_json(), "switches": switches})

    def cache_rule(self) -> CacheRule | None:
        board = self.controller
        if board.mode is not board.playing:
            return None
        is_stored = self._profile is not None
        for_new_tab = is_stored and board.history.is_latest
        return CacheRule(self.subject, is_stored, for_new_tab, for_link=for_new_tab and self._suits_link())

    def show_uploaded(self, game_ids: set[str]) -> None:
        """Put on the table the latest of these games that is in progress, unless a game is in play."""
        board = self.controller
        games = [played for played in self._profile.games if played.id in game_ids]
        under_way = [played for played in games if played.moves and not played.over and not played.left]
        if under_way and not (board.game.moves and board.game.legal_moves):
            board.resume(partial(board.history.take_down, max(under_way, key=lambda played: played.changed)))

    def _read_memory(self, memory: str) -> tuple[Game | None, dict[str, Any]]:
        """Return the game and the options that a tab's memory has for this place."""
        fields = json.loads(memory)
        if "game" not in fields:
            return _read_old_memory(fields, self._address)
        if fields["place"] != self._place:  # deal=today becomes another place at midnight
            return None, {}
        return Game.from_json(fields["game"]), Address(write_query(fields["switches"])).options()

    def _restore(self, remembered: Game) -> None:
        """Put the tab's own game back on the table, unless the one there is that game or goes on from it."""
        board = self.controller
        played = board.history.present.moved
        if played and _goes_on_from(board.game, remembered):
            return
        if remembered.to_json() != board.game.to_json():
            board.game = board.history.turn_to(remembered) if played else remembered

    def _suits_link(self) -> bool:
        """Return whether the game on the table is one that a link to this address asks for.

        A link with moves asks for that very position. One to a deal is also served by a game of it under way.
        """
        game = self.controller.game
        linked = self._linked_game
        if not linked or game.positions == linked.positions:
            return True
        return not linked.moves and _goes_on_from(game, linked) and not game.outcome


def _subject_of(address: Address, linked_game: Game | None) -> list[object]:
    """Return what tells a board's address from others, in the form that `place_name` has always had it."""
    subject: list[object] = []
    if linked_game:
        subject.append(linked_game.with_challenge(None).to_json())
    else:
        subject.append([address.rules().text, address.rows()])
    challenge = address.text("challenge")
    if not challenge and linked_game and linked_game.challenge:  # it is in the text of game=
        challenge = linked_game.challenge.text
    if challenge:
        subject.append(["challenge", challenge])
    if address.level():
        subject.append(["level", address.level()])
    if "follow" in address.values:
        subject.append("follow")
    return subject


def _read_old_memory(fields: Mapping[str, Any], opened: Address) -> tuple[Game | None, dict[str, Any]]:
    """Return the game and the options in a memory of release 0.1 or 0.2: a link, and the undone moves."""
    if (opened.text("deal") or "").lower() == "today":  # it does not say which day's deal it has
        return None, {}
    address = Address(fields["link"])
    game = address.game()
    if game:
        played = game.moves
        game.play_all(fields["more"])
        game.replay(played)
    return game, address.options()


def _goes_on_from(game: Game, earlier: Game) -> bool:
    """Return whether a game has all the positions of an earlier one, and more."""
    count = len(earlier.positions)
    return len(game.positions) > count and game.positions[:count] == earlier.positions
