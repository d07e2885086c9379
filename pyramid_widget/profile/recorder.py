"""The recorder of one Game, which notes whose moves it has, whether they were helped, and how it ended."""

from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.moves import Move, starts_with
from .changes import Changes
from .rows import Rows, new_id, now
from .stored import Attempt, StoredGame, fields_at_start, fields_of_result, find_stored, games_at_deal


class Recorder:
    """Keeps `attempt` up to date with a Game. A restart, or a move after the end, begins another attempt.

    It makes no JSON until `write` is called. Its methods take the rows of whichever board is calling.
    """

    def __init__(self, game: Game, stored: StoredGame | None = None) -> None:
        #: Whether the player has left the attempt and come back to it.
        self.came_back = False
        #: A copy of the game as it was last followed, and how often it had been given advice by then.
        self._game = game.copy()
        self._advised = game.advised
        #: A line that came with the game. To step along it is no move of the player's.
        self._given_line = game.moves + game.undone
        #: Whether the attempt's part was made here. Another's part is never written to.
        self._owns_part = stored is None
        self._last_written: Attempt | None = stored
        self.attempt: Attempt = stored or Attempt(had_help=bool(self._given_line), **fields_at_start(game))
        if not stored:
            self._update()

    def follow(self, game: Game, rows: Rows) -> None:
        """Note what has changed in the game since the last call, if anything."""
        before = self._game
        is_advised = game.advised != self._advised
        self._advised = game.advised
        is_unchanged = game.moves == before.moves and game.positions[0] == before.positions[0]
        if game.challenge != before.challenge:
            self._note_changed_challenge(game, rows)
        elif is_unchanged or self._plays_on_after_challenge(game):
            return
        elif game.followed:  # its cards change as they are named or mended, but it is one attempt
            self._game = game.copy()
            if len(game.moves) > len(before.moves) or self.attempt.has_own_move:
                self.note_own_move(rows, helped=False)
            else:
                self._update()
        else:
            self._note_changed_moves(game, rows, is_advised=is_advised)

    def note_own_move(self, rows: Rows, *, helped: bool) -> None:
        """Note that the player has just moved, with or without help, and whether that ended the game.

        The game is taken as `follow` last saw it.
        """
        attempt = self.attempt
        time = now()
        result = fields_of_result(self._game)
        had_help = attempt.had_help or helped
        if self.came_back:  # another attempt has shown more of the deal meanwhile
            had_help = had_help or any(
                other.has_own_move and other.id != attempt.id for other in self._others_at_deal(rows)
            )
            self.came_back = False
        if result["ended"] and not attempt.is_over:
            had_help = had_help or self._had_help_by_the_end(rows)
        self._update(
            has_own_move=True,
            started_at=attempt.started_at if attempt.has_own_move else time,
            moved_at=time,
            had_help=had_help,
            is_replay=self._is_replay(rows),
            **result,
        )

    def expect_own_move(self) -> None:
        """Take the next move as the player's own, even if it is the next of those that came with the game."""
        self._given_line = self._game.moves

    def expect_given_moves(self, line: tuple[Move, ...], rows: Rows) -> None:
        """Take the moves of a line that a program is about to set as given, and any new ones as help."""
        if not starts_with(self._given_line, line) and not starts_with(self._game.moves, line):
            self._given_line = line
            self.note_help(rows)

    def note_level(self, level: int | None) -> None:
        """Note the level that the game was dealt at, if one is given."""
        if level and level != self.attempt.level:
            self._update(level=level)

    def note_help(self, rows: Rows) -> None:
        """Note that the player has had help, unless the attempt is over."""
        if not self.attempt.is_over and not self.attempt.had_help:
            self._update(had_help=True, is_replay=self._is_replay(rows))

    def declare_lost(self, rows: Rows) -> None:
        """Note that the board has told the player that the game cannot be won."""
        if self.attempt.has_own_move and not self.attempt.is_over:
            self._update(declared_lost=True, had_help=self._had_help_by_the_end(rows))

    def begin_again(self, rows: Rows, given_line: tuple[Move, ...]) -> None:
        """Store the attempt, and begin another at the same deal.

        Moves along `given_line` do not count as the player's own in the new one. If the player has not moved
        yet, `given_line` is ignored, and the moves that came with the game keep that role.
        """
        left = self.attempt
        if left.reveals_deal:
            self.write(rows)
        is_replay = left.reveals_deal or left.is_replay
        self.attempt = Attempt(level=left.level, is_replay=is_replay, **fields_at_start(self._game))
        if left.has_own_move:
            self._given_line = given_line
        self._owns_part = True
        self.came_back = False
        self._update()

    def write(self, rows: Rows) -> bool:
        """Put the attempt among the rows, if it has changed. Return false if it is too long to store."""
        attempt = self.attempt
        if attempt is not self._last_written:
            try:
                rows.change(attempt.to_row(self._game))
            except PyramidError as error:
                rows.trouble = str(error)
                return False
            self._last_written = attempt
        return True

    def _plays_on_after_challenge(self, game: Game) -> bool:
        """Return whether moves were only added after the challenge was met, which code can do."""
        return self.attempt.ended and bool(game.challenge) and starts_with(game.moves, self._game.moves)

    def _note_changed_challenge(self, game: Game, rows: Rows) -> None:
        """Take the game's new challenge, in a new attempt if this one was played or is over."""
        if self.attempt.has_own_move or self.attempt.is_over:
            self.begin_again(rows, game.moves)
        self._game = game.copy()
        self._update(**fields_at_start(game))

    def _note_changed_moves(self, game: Game, rows: Rows, *, is_advised: bool) -> None:
        """Take the game's new moves, in a new attempt after a restart or after this one's end.

        To take a move back counts as help, and so does a move with `is_advised`.
        """
        before, moves = self._game.moves, game.moves
        is_taken_back = not starts_with(moves, before)
        is_restart = not moves and len(before) > 1
        if is_restart:
            self.begin_again(rows, ())
        elif self.attempt.ended or (is_taken_back and self.attempt.declared_lost):
            self.begin_again(rows, before if moves else ())

        self._game = game.copy()
        if self.attempt.has_own_move or not starts_with(self._given_line, moves):
            self.note_own_move(rows, helped=is_taken_back or is_advised)
        else:
            self._update()

    def _is_replay(self, rows: Rows) -> bool:
        """Return whether the player knew the deal from another attempt before this one began."""
        if self.attempt.reveals_deal or self.attempt.is_replay:
            return self.attempt.is_replay
        return any(other.id != self.attempt.id for other in self._others_at_deal(rows))

    def _had_help_by_the_end(self, rows: Rows) -> bool:
        """Return whether it had help, counting any attempt at the deal that had help or was finished."""
        if self.attempt.had_help:
            return True
        return any(other.had_help or other.is_over for other in self._others_at_deal(rows))

    def _others_at_deal(self, rows: Rows) -> list[StoredGame]:
        """Return the other attempts at this deal that had a move or help.

        They include this attempt as another board played it on. For a replay the list is empty, since that
        counts as helped anyway.
        """
        attempt = self.attempt
        if not attempt.deal or attempt.is_replay:
            return []
        return [
            other
            for other in games_at_deal(rows, attempt.deal)
            if other.reveals_deal and other.part != attempt.part and other.stamp != attempt.follows
        ]

    def _update(self, **fields: Any) -> None:
        """Set these fields of the attempt, and bring its time, move count and score up to date.

        An attempt that was loaded gets a new `part` first, so that another board's row is not overwritten.
        """
        if not self._owns_part:
            fields |= {"part": new_id(), "follows": self.attempt.stamp}
            self._owns_part = True
        game = self._game
        self.attempt = replace(
            self.attempt, changed_at=now(), move_count=len(game.moves), score=game.score, **fields
        )


#: For each file, one recorder for each Game, however many boards show it.
_recorders = WeakKeyDictionary[Changes, WeakKeyDictionary[Game, Recorder]]()


def recorder_of(game: Game, rows: Rows) -> Recorder:
    """Return a game's recorder. A game that is stored already goes on as that attempt, not as another."""
    recorders = _recorders_for(rows)
    if game not in recorders:
        stored = find_stored(rows, game) if game.moves or game.undone else None
        recorders[game] = Recorder(game, stored)
    return recorders[game]


def resume(stored: StoredGame, rows: Rows, game: Game | None = None) -> Game:
    """Return a Game that goes on as a stored attempt: a new one, or `game` with its moves replaced."""
    loaded = stored.load()
    game = game or loaded
    loaded.advised = game.advised
    _recorders_for(rows)[game] = Recorder(loaded, stored)
    if game is not loaded:
        game.replay(loaded.moves)
    return game


def _recorders_for(rows: Rows) -> WeakKeyDictionary[Game, Recorder]:
    if rows.changes not in _recorders:
        _recorders[rows.changes] = WeakKeyDictionary()
    return _recorders[rows.changes]
