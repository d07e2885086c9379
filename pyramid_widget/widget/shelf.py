"""The games that a board has left, so that New and Restart destroy nothing."""

from collections import deque
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ..engine.deals import Deal
from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rules import Rules
from ..profile.attempts import Attempt, Sitting
from ..profile.entries import Entries, Entry, Loader
from ..profile.record import Record

if TYPE_CHECKING:
    from ..profile.profile import Profile

SIZE = 100


class _Left(NamedTuple):
    #: The attempt's id. That is all there is of a game from an earlier day, until it is asked for.
    id: str
    sitting: Sitting | None = None
    #: An attempt that was restarted, with its moves; None for the game as it stands.
    line: tuple[Attempt, tuple[Move, ...]] | None = None


class Shelf:
    """The game on the table, and those left. Going back moves the present one to the far end.

    With a profile, each change is written there, and the shelf is the one that was left at `place`.
    """

    def __init__(self, game: Game, profile: "Profile | None" = None, place: str = "") -> None:
        self._profile, self._place = profile, place
        #: What a board with no profile has played.
        self._attempts: dict[str, tuple[Attempt, Loader]] = {}
        self._present = self._sitting(game)
        stored = profile._shelf(place) if profile else ()
        self._left = deque((_Left(id) for id in stored if id != self._present.attempt.id), maxlen=SIZE)

    def __bool__(self) -> bool:
        return bool(self._left)

    @property
    def record(self) -> Record:
        if self._profile:
            return self._profile.record
        return Record(dict(self._attempts.values()), [self._present.attempt.id])

    @property
    def games(self) -> Entries:
        return self._profile.games if self._profile else Entries.of(dict(self._attempts.values()))

    def follow(self) -> None:
        """The game on the table has moved."""
        self._present.follow()
        self.keep()

    def help(self) -> None:
        self._present.help()
        self.keep()

    def keep(self, *, claim: bool = True) -> None:
        """Store the game on the table and, with `claim`, that it is the one to come back to."""
        if self._profile:
            ids = [*(left.id for left in self._left), self._present.attempt.id]
            self._profile._keep(self._present, {self._place: ids} if claim else {})
        elif (attempt := self._present.attempt).started:
            game = self._present.game
            start = game.deal or game.positions[0]
            self._attempts[attempt.id] = attempt, partial(_replayed, start, game.rules, game.moves)

    def settle(self) -> None:
        """Store a new board's game. Until played, it displaces no unfinished one from the usual place."""
        last = [left.id for left in self._left][-1:]
        if self._place or not (self._profile and any(map(self._profile._unfinished, last))):
            self.keep()
        elif self._present.attempt.started:
            self.keep(claim=False)

    def swap(self, game: Game) -> None:
        """Another game is on the table."""
        if game is self._present.game:
            return
        self.keep(claim=False)
        left = _Left(self._present.attempt.id, self._present)
        kept = next((e for e in self._left if e.sitting and e.sitting.game is game and not e.line), None)
        self._present = kept.sitting if kept and kept.sitting else self._sitting(game)
        others = [e for e in self._left if e is not kept]
        entries = [left, *others] if kept and kept is self._left[-1] else [*others, left]
        self._left = deque((e for e in entries if e.id != self._present.attempt.id), maxlen=SIZE)
        self.follow()

    def rewind(self, count: int) -> None:
        """Take the present game back to after `count` moves, and keep the line that it had."""
        sitting, moves = self._present, self._present.game.moves
        if count < len(moves):
            self._left.append(_Left(sitting.attempt.id, sitting, (sitting.attempt, moves)))
            sitting.begin_again(moves[:count])
            sitting.game.replay(moves[:count])

    def go_back(self) -> Game:
        """The game last left, or the game last restarted with its line played again."""
        while self._left:
            id, sitting, line = self._left.pop()
            if sitting and line:
                self._left.appendleft(
                    _Left(sitting.attempt.id, sitting, (sitting.attempt, sitting.game.moves))
                )
                sitting.return_to(*line)
                self.keep()  # the moves may be the same, and then the game tells nobody
                return sitting.game
            if not sitting and self._profile and (game := self._profile._resume(id)):
                sitting = self._sitting(game)
            if sitting:
                self._left.append(_Left(id, sitting))
                return sitting.game
        raise PyramidError("There is no previous game: this is the board's first.")

    def take_down(self, entry: Entry) -> Game:
        """A listed game, to go on the table as the attempt that it is, not as another."""
        attempt = entry._attempt
        sittings = (self._present, *(left.sitting for left in self._left))
        sitting = next((s for s in sittings if s and s.attempt.goes_on_from(attempt)), None)
        sitting = sitting or Sitting(entry.game, attempt)
        if sitting is not self._present:
            others = (left for left in self._left if left.id != attempt.id)
            self._left = deque([_Left(attempt.id, sitting), *others][:SIZE], maxlen=SIZE)
        return sitting.game

    def _sitting(self, game: Game) -> Sitting:
        if self._profile:
            with suppress(PyramidError):  # the file has gone bad: the next write says so, and play goes on
                return self._profile._sitting(game)
        return Sitting(game)


def _replayed(start: Deal | Position, rules: Rules, moves: tuple[Move, ...]) -> Game:
    game = Game(start, rules)
    game.replay(moves)
    return game
