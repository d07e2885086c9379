"""One board's games: the one on the table, and the way back to earlier ones."""

from collections.abc import Iterator

from ..engine.errors import PyramidError
from ..engine.game import Game
from .places import MAX_GAMES, ids_at_place, last_game_at, place_row
from .played import PlayedGames, played_games
from .record import Record
from .recorder import Recorder, recorder_of, resume
from .rows import Rows
from .stored import Attempt, StoredGame, has_played_game, latest_at_day, latest_line, stored_games


class History:
    """Records the game on a board's table, and finds the games to go back to.

    With a profile's `store`, `save` writes the game there, as the one to come back to at `place`. With none,
    the games last as long as this object. `level` is the one that the game was dealt at.
    """

    def __init__(
        self, game: Game, store: Rows | None = None, place: str = "", level: int | None = None
    ) -> None:
        self.game = game
        self.rows = store or Rows()
        self._has_file = store is not None
        self._place = place
        self._merges_seen = self.rows.changes.merges
        #: The played games that this board has left, by id, the latest last.
        self._left: dict[str, Game] = {}
        #: The ids that `go_back` has left in a row, so that it goes further back each time.
        self._passed: list[str] = []
        self.recorder.note_level(level)
        #: While this is the present attempt, `save` does not make it the place's latest game.
        #: It is the attempt as it was last saved, or one that is only being looked at.
        self._already_at_place: Attempt | None = self.present
        if _becomes_latest_unplayed(game, self.rows, place):
            self._already_at_place = None
        self.follow()

    @property
    def present(self) -> Attempt:
        """What is known of the game on the table."""
        return self.recorder.attempt

    @property
    def can_go_back(self) -> bool:
        present = self.present.id
        return any(id != present for id in self._left) or has_played_game(self.rows, other_than=present)

    @property
    def games(self) -> PlayedGames:
        """The board's games or, with a profile, all of the player's, oldest first."""
        self._write_if_played_or_helped()
        return played_games(self.rows)

    @property
    def record(self) -> Record:
        return Record(self.games)

    # The game on the table.

    def follow(self) -> None:
        """Bring `present` up to date with the game's moves and challenge."""
        before = self.present
        self.recorder.follow(self.game, self.rows)
        if self.present.id != before.id and before.has_own_move:  # it was restarted, or changed after its end
            self._add_to_games_left(before.id)

    def claim(self) -> None:
        """Count the moves that came with the game as the player's own, if they have made none.

        The game then counts as helped, since the board did not see them played.
        """
        if self.game.moves and not self.present.has_own_move:
            self.recorder.note_own_move(self.rows, helped=True)

    def note_help(self) -> None:
        """Note that the player has had help with the game."""
        self.recorder.note_help(self.rows)

    def declare_lost(self) -> None:
        """Note that the board has told the player that the game cannot be won."""
        self.recorder.declare_lost(self.rows)

    def rewind(self, count: int) -> None:
        """Begin another attempt from after `count` moves. The one that it leaves is the previous game."""
        moves = self.game.moves
        if count < len(moves):
            self._leave()
            self.recorder.begin_again(self.rows, moves[:count])
            self.game.replay(moves[:count])
            self.follow()

    def save(self) -> None:
        """Write what has changed to the profile. It never raises for a bad disk: see `Profile.trouble`."""
        if not self._has_file:
            return
        if self.present is self._already_at_place:
            self._write_if_played_or_helped()
        elif self.game.positions[0].cards and self.recorder.write(self.rows):  # an empty table is no game
            # As last read: to ask the file would slow every move.
            held = self.rows.held(("shelf", self._place, ""))
            earlier = self.rows.value(held) if held else []
            self.rows.change(place_row(self._place, earlier, self.present.id))
            self._already_at_place = self.present
        self.rows.save()

    # Another game for the table. Each of these sets `game`.

    def switch_to(self, game: Game, level: int | None = None, *, tentative: bool = False) -> None:
        """Put a game on the table, as the one to come back to.

        A `tentative` game is stored only when a new board's would be, which is mostly once it is played.
        """
        if game is not self.game:
            self._leave()
            self._enter(game)
        self.recorder.note_level(level)
        if tentative and not _becomes_latest_unplayed(game, self.rows, self._place):
            self._already_at_place = self.present

    def reopen(self, stored: StoredGame) -> None:
        """Put a listed game on the table as the same attempt, with any moves made since it was listed."""
        self._leave()
        self._enter(self._game_of(latest_line(self.rows, stored.id, stored.part) or stored))

    def go_on_with_day(self, fresh: Game) -> None:
        """Put the player's latest game at a day's deal on the table or, if there is none, this fresh one."""
        self._write_if_played_or_helped()
        latest = latest_at_day(self.rows, fresh)
        if latest is None:
            self.switch_to(fresh)
        elif latest.stamp != self.present.stamp:
            self.reopen(latest)

    def restore(self, id: str, part: str) -> bool:
        """Show a stored attempt as it now stands, as after a reload. Return false if it is not stored."""
        stored = latest_line(self.rows, id, part)
        if stored and stored.stamp != self.present.stamp:
            self._show(stored)
        return stored is not None

    def go_back(self) -> None:
        """Put the previous game on the table. After the earliest comes the latest again."""
        self._write_if_played_or_helped()
        passed = self._passed
        previous = next((game for game in self._earlier_games() if game.id not in passed), None)
        if not previous and passed:
            previous = latest_line(self.rows, passed.pop(0))
        if not previous:
            raise PyramidError("There is no previous game: no other has been played.")
        if _is_worth_going_back_to(self.present, self.game):
            passed.append(self.present.id)
        self.reopen(previous)
        self._passed = passed

    def catch_up(self) -> None:
        """After a merge, put on the table the game in progress that it brought to this place.

        If it brought none, but the present game was played on elsewhere, show that game as it now stands.
        """
        changes = self.rows.changes
        if self._merges_seen == changes.merges:
            return
        self._merges_seen = changes.merges
        self.rows.read_new_rows()
        self._write_if_played_or_helped()
        id = changes.arrivals.get(self._place, self.present.id)
        lines = stored_games(self.rows, id=id)
        is_on_the_table = id == self.present.id and any(line.holds(self.game) for line in lines)
        if lines and not is_on_the_table:
            self._show(lines[-1])

    @property
    def recorder(self) -> Recorder:
        """The recorder of the game on the table."""
        return recorder_of(self.game, self.rows)

    def _write_if_played_or_helped(self) -> None:
        if self.present.reveals_deal:
            self.recorder.write(self.rows)

    def _leave(self) -> None:
        """Store the present game, and remember it as the last that was left."""
        self._write_if_played_or_helped()
        self._passed = []
        if _is_worth_going_back_to(self.present, self.game):
            self.recorder.write(self.rows)
            self._add_to_games_left(self.present.id)

    def _add_to_games_left(self, id: str) -> None:
        """Make the attempt with this id, which was played in `game`, the first that `go_back` goes to."""
        self._passed = []
        self._left.pop(id, None)
        self._left[id] = self.game
        if len(self._left) > MAX_GAMES:
            del self._left[next(iter(self._left))]

    def _show(self, stored: StoredGame) -> None:
        """Put a stored game on the table. It becomes the one to come back to only once it is played."""
        self._leave()
        self.game = resume(stored, self.rows)
        self._already_at_place = self.present

    def _enter(self, game: Game) -> None:
        """Put a game on the table, as the one to come back to."""
        self.game = game
        self.recorder.came_back = self.present.has_own_move
        self._already_at_place = None
        self.follow()

    def _earlier_games(self) -> Iterator[StoredGame]:
        """Yield the games to go back to, latest first: this board's, then its place's, then all."""
        present = self.present.id
        for id in [*reversed(self._left), *reversed(ids_at_place(self.rows, self._place))]:
            stored = latest_line(self.rows, id)
            if stored and id != present and (stored.has_own_move or id in self._left):
                yield stored
        for stored in reversed(stored_games(self.rows)):
            if stored.id != present and stored.has_own_move:
                yield stored

    def _game_of(self, stored: StoredGame) -> Game:
        """Return a Game for a stored attempt, reusing the object that this board had for it if it can."""
        game = self._left.get(stored.id)
        if game and recorder_of(game, self.rows).attempt.stamp == stored.stamp:
            return game
        was_restarted = game is self.game and not game.followed and self.present.challenge == stored.challenge
        return resume(stored, self.rows, game if was_restarted else None)


def _becomes_latest_unplayed(game: Game, rows: Rows, place: str) -> bool:
    """Return whether a new board's game becomes the one to come back to before it is played.

    At a named place it does. Elsewhere it does not if it came with moves, or the last game is unfinished.
    """
    if place:
        return True
    last = last_game_at(rows, place)
    return not game.moves and (last is None or last.is_over)


def _is_worth_going_back_to(attempt: Attempt, game: Game) -> bool:
    """Return whether a game was played, by anyone, or is a followed one whose cards were typed in."""
    return attempt.has_own_move or bool(game.moves) or game.followed
