"""A visit to a page that shows a board."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from ...controller.board import Board
from ...controller.links.address import Address
from ...controller.links.board_links import annotate_and_review, board_at, board_query, start_query
from ...controller.links.query import write_query
from ...engine.game import Game
from ...profile.places import last_game_at
from ...profile.record import games_in_progress
from .visit import UNUSABLE_MEMORY, Arrival, CacheRule, Visit, place_name


class _Memory(NamedTuple):
    """What a tab keeps of a board."""

    #: For a page with no profile, or one that the browser would not store.
    game: Game
    #: Those that the address sets, since the visitor may have changed them.
    options: dict[str, Any]
    #: Which of the profile's games it is. Older memories do not say.
    id: str = ""
    part: str = ""
    #: Cards that were being entered, as `UnfinishedEntry.text` gives them.
    entry: str = ""


class BoardVisit(Visit):
    """Each address, in each frame, is a place in the profile, and the board goes on with the game there."""

    controller: Board

    def __init__(self, address: Address, arrival: Arrival) -> None:
        super().__init__(address, arrival)
        self._linked_game = address.game()
        subject = _subject_of(address, self._linked_game)
        self._place = place_name(arrival.frame, *subject)
        self._place_in_any_frame = place_name("", *subject)

        memory = self._read_memory(arrival.reload_memory)
        arguments = dict(memory.options) if memory else {}
        if arrival.shown_deal:
            arguments["deal"] = arrival.shown_deal
        self.controller = board_at(
            address, self._profile, place=self._place, site_query=start_query, **arguments
        )
        self._asked_day_game = _fresh_day_game(address, self._linked_game)

        if memory:
            self._restore(memory)
            with self.controller.changing():
                self.controller.unfinished.resume(self.controller.playing, memory.entry)
        elif self._asked_day_game:
            self.controller.go_on_with_day(self._asked_day_game)
        elif arrival.by_link and self._linked_game and not self._suits_link():
            game = self._linked_game.copy()
            game.challenge = address.text("challenge") or game.challenge
            self.controller.game = game
        annotate_and_review(self.controller, address)

    @property
    def subject(self) -> str:
        if self._asked_day_game:
            return "board"  # any board's page can play the day's deal
        return f"board {self._place_in_any_frame}"

    def memory(self) -> str:
        board = self.controller
        fields = {
            "place": self._place,
            "attempt": [board.history.present.id, board.history.present.part],
            "game": board.game.to_json(),
            "entry": board.unfinished.text(board.mode),
            "switches": {name: board.options[name] for name in self._address.options()},
        }
        return json.dumps(fields)

    def cache_rule(self) -> CacheRule | None:
        board = self.controller
        if board.mode is not board.playing:
            return None
        is_stored = self._profile is not None
        if self._asked_day_game:
            is_asked = board.game.positions[0] == self._asked_day_game.positions[0]
            comes_back = is_stored and is_asked and board.history.present.has_own_move
            return CacheRule(self.subject, is_stored, for_new_tab=comes_back, for_link=comes_back)
        for_new_tab = is_stored and self._is_latest_here()
        return CacheRule(self.subject, is_stored, for_new_tab, for_link=for_new_tab and self._suits_link())

    def show_uploaded(self, game_ids: set[str]) -> None:
        """Put on the table the latest of these games that is in progress, unless a game is in play."""
        board = self.controller
        all_games = [played.stored for played in board.history.games]
        uploaded = [stored for stored in games_in_progress(all_games) if stored.id in game_ids]
        if uploaded and not (board.game.moves and board.game.legal_moves):
            board.reopen(uploaded[-1])

    def _query(self) -> str:
        return board_query(self.controller, self._address)

    def _is_latest_here(self) -> bool:
        """Return whether a new tab at this address would open on the game that is on the table."""
        history = self.controller.history
        last = last_game_at(history.rows, self._place)
        return last is not None and last.stamp == history.present.stamp

    def _read_memory(self, text: str | None) -> _Memory | None:
        """Return a tab's memory, unless it is damaged or of another place, such as yesterday's deal."""
        with suppress(*UNUSABLE_MEMORY):
            fields = json.loads(text or "")
            if "link" in fields:
                return _read_link_memory(fields, self._address)
            if fields["place"] == self._place:
                options = Address(write_query(fields["switches"])).options()
                id, part = fields.get("attempt", ("", ""))
                entry = str(fields.get("entry", ""))
                return _Memory(Game.from_json(fields["game"]), options, str(id), str(part), entry)
        return None

    def _restore(self, memory: _Memory) -> None:
        """Put the tab's own game back on the table: as the profile now has it, or else as the tab kept it."""
        board = self.controller
        if memory.id and board.restore(memory.id, memory.part):
            return
        game = memory.game
        if not memory.id and game.positions[0] == board.game.positions[0]:
            game.challenge = board.game.challenge  # earlier releases kept none in a tab
        if game.to_json() == board.game.to_json() or _goes_on_from(board.game, game):
            return
        with board.changing():
            board.game = game
            if _has_moves_beyond(game, self._linked_game):
                board.history.claim()

    def _suits_link(self) -> bool:
        """Return whether the game on the table is one that a link to this address asks for.

        A link with moves asks for that very position. One to a deal is also served by a game of it under way.
        """
        game = self.controller.game
        linked = self._linked_game
        if not linked:
            return True
        if "review" in self._address.values and self.controller.history.present.has_own_move:
            return game.moves == linked.moves + linked.undone
        if game.positions == linked.positions:
            return True
        return not linked.moves and _goes_on_from(game, linked) and not game.outcome


def _fresh_day_game(address: Address, linked_game: Game | None) -> Game | None:
    """Return a fresh game at the day's deal that an address asks for, unless it asks for more than that."""
    if not linked_game or not linked_game.day or linked_game.moves or linked_game.undone:
        return None
    return None if linked_game.challenge or address.text("challenge") else linked_game.copy()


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


def _read_link_memory(fields: Mapping[str, Any], opened: Address) -> _Memory | None:
    """Return a memory of release 0.1 or 0.2, which is a link and the undone moves."""
    address = Address(fields["link"])
    game = address.game()
    if not game or (opened.text("deal") or "").lower() == "today":  # it may be another day's deal
        return None
    played = game.moves
    game.play_all(fields["more"])
    game.replay(played)
    return _Memory(game, address.options())


def _has_moves_beyond(game: Game, linked: Game | None) -> bool:
    """Return whether a game has a move that did not come with the link, and so is the visitor's own."""
    if not linked or linked.positions[0] != game.positions[0]:
        return bool(game.moves)
    linked_moves = linked.moves + linked.undone
    return game.moves != linked_moves[: len(game.moves)]


def _goes_on_from(game: Game, earlier: Game) -> bool:
    """Return whether a game has all the positions of an earlier one, and more."""
    count = len(earlier.positions)
    return len(game.positions) > count and game.positions[:count] == earlier.positions
