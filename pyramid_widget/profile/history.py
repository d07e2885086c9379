"""One board's games: the one on the table, and those that it has left. New and Restart destroy nothing."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING, Any

from ..engine.challenge import Challenge
from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.layout import ROWS
from ..engine.moves import Move
from ..engine.rules import Rules
from .old_played import PlayedGame, record_key, saved_text, stored_games
from .played import PlayedGames, played_games
from .record import Record
from .rows import Row, Rows, new_id, now
from .shared import Bookmark, Shared, shared_by
from .stored import games_at_deal

if TYPE_CHECKING:
    from .profile import Profile

#: How many games back a board can go.
SIZE = 100
#: Seconds for which a list of the games is used again.
_FRESH = 3


class History:
    """The game on the table, and those left. Going back moves the present one to the far end.

    With a profile, `save` writes each change there, and the history is the one that was left at `place`.
    """

    def __init__(self, game: Game, profile: "Profile | None" = None, place: str = "") -> None:
        self._rows = profile.store if profile else Rows()
        self._shared = shared_by(self._rows.changes)
        self._place, self._merges, self._game = place, self._rows.changes.merges, game
        self._noted, self._unsaved = self._bookmark(game).played, False
        self._listed = -1, 0.0, PlayedGames()
        #: Each game left, by its id; with its Game, unless it is from an earlier day.
        self._left = deque[tuple[str, Game | None]](maxlen=SIZE)
        self._left += ((id, None) for id in _shelf(self._rows, place) if id != self._noted.id)
        self._shared.histories.add(self)
        if not profile:
            self.settle()

    @property
    def present(self) -> PlayedGame:
        """The game on the table."""
        return self._bookmark(self._game).played

    @property
    def games(self) -> PlayedGames:
        """The board's games or, with a profile, all of the player's. Oldest first."""
        return played_games(self._rows)

    @property
    def record(self) -> Record:
        return Record(self.games)

    @property
    def can_go_back(self) -> bool:
        return bool(self._left)

    def listed(self) -> PlayedGames:
        """`games` for a sheet, which asks at every snapshot. Another process's show within seconds."""
        revision, time, games = self._listed
        if revision != self._shared.revision + self._rows.changes.writes or monotonic() > time + _FRESH:
            games = games if (latest := self.games) == games else latest
            self._listed = self._shared.revision + self._rows.changes.writes, monotonic(), games
        return games

    def not_won(self, games: PlayedGames) -> list[Any]:
        """Those to learn from. To review the one that is being played would be help with it."""
        return [
            p for p in games if p.result != "won" and not p.challenge and (p.over or p.id != self.present.id)
        ]

    @property
    def is_latest(self) -> bool:
        """Whether a new board at this place would open on the present game."""
        return _shelf(self._rows, self._place)[-1:] == [self.present.id]

    def settle(self) -> None:
        """Note a new board's game. Until played, it displaces no unfinished one from the usual place."""
        last = self._latest(self._left[-1][0]) if self._left and not self._place else None
        if not last or last.over:
            self._claim()
        elif self.present.began:
            self._note()

    def follow(self) -> None:
        """The game on the table has changed."""
        game, mark = self._game, self._bookmark(self._game)
        before, moves, played = mark.seen, game.moves, mark.played
        if game.followed:  # its cards change as they are named, but it is one game
            if saved_text(game) != played.saved:
                self._update(begin=bool(moves), moved=bool(moves))
        elif moves != before:
            taken_back, restarted = moves[: len(before)] != before, not moves and len(before) > 1
            if restarted or played.ended or (taken_back and played.declared_lost):
                self._begin_again(before if moves else ())
            if mark.played.began or moves != mark.known[: len(moves)]:
                helped = mark.played.had_help or taken_back or game.advised != mark.advised
                self._update(begin=True, moved=True, had_help=helped)
            else:
                self._update()
        mark.seen, mark.advised = moves, game.advised
        if self.present is not self._noted:
            self._claim()

    def aim_at(self, level: int | None, challenge: Challenge | None) -> None:
        """The game on the table is of this level, and for this challenge. A try that has begun stands."""
        game, before = self._game, self.present
        if before.moved or before.over:
            self._note()
            self._begin_again(game.moves)
        kind = record_key(game.rules, game.deal.rows if game.deal else ROWS, challenge=bool(challenge))
        self._update(level=level, challenge=challenge and challenge.text, kind=kind)

    def help(self) -> None:
        """The player has had help with the game on the table."""
        if not self.present.over and not (self.present.had_help and self.present.began):
            self._update(begin=True, had_help=True)
            self._claim()

    def declare_lost(self) -> None:
        """The board has told the player that the game is lost."""
        if self.present.moved and not self.present.over:
            self._update(declared_lost=True)
            self._note()

    def swap(self, game: Game) -> None:
        """Another game is on the table."""
        if game is self._game:
            return
        leaving = (self.present.id, self._game)
        self._note()
        self._give_up()
        self._game = game
        back = bool(self._left) and self._left[-1] == (self.present.id, game)
        self._shelve(leaving, far_end=back)
        self.follow()
        self._take_up()

    def rewind(self, count: int) -> None:
        """Take the present game back to after `count` moves, and keep the line that it had."""
        game, moves = self._game, self._game.moves
        if count < len(moves):
            leaving = (self.present.id, game)
            self._note()
            self._begin_again(moves[:count])
            self._shelve(leaving)
            game.replay(moves[:count])
            self.follow()

    def go_back(self) -> Game:
        """The game last left, to be swapped in; or the one last restarted, with its line played again."""
        while self._left:
            id, game = self._left.pop()
            if game and self._is_current(game, id):
                self._left.append((id, game))
                return game
            if not (played := self._latest(id)):
                continue
            if game is not self._game:
                self._left.append((id, game := _resumed(self._shared, played)))
                return game
            leaving, moves = (self.present.id, self._game), played.load().moves
            self._give_up()
            self._shared.bookmarks[self._game] = Bookmark(played, moves, moves, self._game.advised)
            self._shelve(leaving, far_end=True)
            self._take_up()
            self._game.replay(moves)
            return self._game
        raise PyramidError("There is no previous game: this is the board's first.")

    def take_down(self, played: Any) -> Game:
        """A listed game, to go on the table as the try that it is, not as another."""
        lines = stored_games(self._rows, id=played.id)
        # It may have been played on since it was listed.
        played = next((line for line in lines if line.part == played.part), lines[-1] if lines else played)
        for game in filter(None, [self._game, *(game for _, game in self._left)]):
            if self._bookmark(game).played.stamp == played.stamp:
                break
        else:
            game = _resumed(self._shared, played)
        # Off the shelf, so that the game which it replaces is the previous one.
        self._left = deque((left for left in self._left if left[0] != played.id), maxlen=SIZE)
        return game

    def catch_up(self) -> Game | None:
        """After a merge, the game that should be swapped in, if another.

        That is one in progress which the merge brought, or this one as it was played on elsewhere.
        """
        seen, self._merges = self._merges, self._rows.changes.merges
        if seen == self._merges:
            return None
        id = self._rows.changes.arrivals.get(self._place, self.present.id)
        if self._is_current(self._game, id) or not (played := self._latest(id)):
            return None
        return self.turn_to(_resumed(self._shared, played))

    def turn_to(self, game: Game) -> Game:
        """A game to be swapped in, though the player did not give up the present one.

        That stays in progress, and stays the one to come back to until this one is played.
        """
        leaving, self._game = (self.present.id, self._game), game
        self._shelve(leaving)
        self._noted = self.present
        return game

    def save(self) -> None:
        """Write what has changed. It never raises for a bad disk: see `Profile.trouble`."""
        self._shared.revision += self._unsaved  # only now can another Profile object read it
        self._unsaved = False
        self._rows.save()

    def close(self) -> None:
        """The board has gone, so its game is no longer being played there."""
        self._shared.histories.discard(self)

    def _bookmark(self, game: Game) -> Bookmark:
        """One for each Game, however many boards show it; and a game that is stored is not stored again."""
        if game not in self._shared.bookmarks:
            played, moves = PlayedGame.of(game), game.moves
            lines = self._lines(self._rows.names_with_game(played.saved) if moves or game.undone else ())
            stored = [line for line in lines if line.saved == played.saved]
            if stored:
                played = max(stored, key=lambda line: line.changed)
            elif moves:  # nobody saw who played them
                played = played.at(game, began=now(), changed=now(), had_help=True)
            self._shared.bookmarks[game] = Bookmark(played, moves, moves, game.advised, own=not stored)
        return self._shared.bookmarks[game]

    def _update(self, *, begin: bool = False, **fields: Any) -> None:
        mark = self._bookmark(self._game)
        was, time = mark.played, now()
        if not mark.own:
            fields |= {"follows": was.stamp, "part": new_id()}
        try:
            played = was.at(self._game, began=was.began or time * begin, changed=time, **fields)
        except PyramidError as error:  # too long a game
            self._rows.trouble = str(error)
            return
        if played.deal and played.began and not played.again and (not was.began or played.over > was.over):
            played = self._beside_others(played, first_move=not was.began)
        mark.played, mark.own = played, True

    def _beside_others(self, played: PlayedGame, *, first_move: bool) -> PlayedGame:
        """What other games at the same deal make of this one, when it begins and when it is over."""
        others = (
            other
            for other in self._lines({g.id for g in games_at_deal(self._rows, played.deal)})
            if other.began
        )
        if first_move:
            return replace(played, again=any(other.id != played.id for other in others))
        here = {id for id, _ in self._left}
        others = (other for other in others if other.part != played.part and other.stamp != played.follows)
        learnt = any(other.had_help or other.over or other.id in here for other in others)
        return replace(played, had_help=played.had_help or learnt)

    def _begin_again(self, known: tuple[Move, ...]) -> None:
        """Leave the try as it stands. The next one begins with a move that is not in `known`."""
        self._give_up()
        mark = self._bookmark(self._game)
        was = mark.played
        fresh = PlayedGame(was.saved, was.kind, was.deal, was.level, was.challenge)
        mark.played, mark.known, mark.own = replace(fresh, again=bool(was.began) or was.again), known, True

    def _give_up(self) -> None:
        """From now the game on the table counts as not won, unless another board still has it."""
        played = self.present
        elsewhere = any(
            other is not self and other.present.id == played.id for other in self._shared.histories
        )
        if played.moved and not played.over and not elsewhere:
            self._change(Row.of("left", played.stamp, True))

    def _take_up(self) -> None:
        stamp = self.present.stamp
        if self._rows.values("left", stamp).get(stamp):
            self._change(Row.of("left", stamp, False))
        self._claim()

    def _shelve(self, leaving: tuple[str, Game], *, far_end: bool = False) -> None:
        others = [left for left in self._left if left[0] != leaving[0]]
        kept = [leaving] if leaving[1].positions[0].cards else []
        games = [*kept, *others] if far_end else [*others, *kept]
        self._left = deque((left for left in games if left[0] != self.present.id), maxlen=SIZE)

    def _change(self, row: Row) -> None:
        self._rows.change(row)
        self._shared.revision += 1
        self._unsaved = True

    def _note(self) -> None:
        mark = self._bookmark(self._game)
        self._noted = mark.played
        if mark.own and self._game.positions[0].cards:  # a table still to be filled in is no game
            self._change(mark.played.row())

    def _claim(self) -> None:
        """Note the game on the table, and that it is the one to come back to."""
        self._note()
        if self._game.positions[0].cards:
            self._change(Row.of("shelf", self._place, [*(id for id, _ in self._left), self.present.id]))

    def _lines(self, ids: Iterable[str]) -> Iterator[PlayedGame]:
        return (line for id in ids for line in stored_games(self._rows, id=id))

    def _latest(self, id: str) -> PlayedGame | None:
        return next(reversed(stored_games(self._rows, id=id)), None)

    def _is_current(self, game: Game, id: str) -> bool:
        """Whether a Game is that try, and has not been played on elsewhere."""
        played, lines = self._bookmark(game).played, stored_games(self._rows, id=id)
        return played.id == id and (not lines or any(line.saved == played.saved for line in lines))


def left_game(
    profile: "Profile | None",
    place: str,
    deal: object,
    rules: Rules | str | None,
    rows: int | None,
    level: int | None = None,
    challenge: Challenge | None = None,
) -> Game | None:
    """The game that a new board goes on with, if any.

    A named place always has its game back. Otherwise it must be unfinished, and fit what is asked for.
    """
    if not isinstance(place, str) or not place.isprintable():
        raise PyramidError(f'place is a name for this board, such as "week 1", not {quote(place)}.')
    if not (profile := checked_profile(profile)) or (deal is not None and not place):
        return None
    lines = [line for id in _shelf(profile.store, place)[-1:] for line in stored_games(profile.store, id=id)]
    if not lines:
        return None
    game = _resumed(shared_by(profile.store.changes), lines[-1])
    fits = (rules is None or Rules.of(rules) == game.rules) and rows in (None, game.deal and game.deal.rows)
    played = lines[-1]
    fits = fits and level in (None, played.level) and (not challenge or challenge.text == played.challenge)
    return game if place or (fits and game.legal_moves and not played.ended) else None


def is_new(profile: "Profile | None") -> bool:
    """Whether there is a profile, and no game has been played in it."""
    return profile is not None and not any('"moved":true' in row.value for row in profile.store.rows("game"))


def has_had(profile: "Profile | None", game: Game) -> bool:
    """Whether the profile has a game at this one's deal."""
    return profile is not None and bool(games_at_deal(profile.store, PlayedGame.of(game).deal))


def checked_profile(profile: object) -> "Profile | None":
    if profile is None:
        return None
    from .profile import Profile  # only a board with a profile pays for SQLite

    if not isinstance(profile, Profile):
        raise PyramidError(
            f'profile must be a Profile, such as Profile("ada.pyramid"), not {quote(profile)}.'
        )
    return profile


def _shelf(rows: Rows, place: str) -> list[str]:
    """The ids of the games at a place. The last is on the table."""
    return list(rows.values("shelf", place).get(place, ()))


def _resumed(shared: Shared, played: PlayedGame) -> Game:
    game = played.load()
    shared.bookmarks[game] = Bookmark(played, game.moves, game.moves, game.advised)
    return game
