"""Which game a board opens on, and which it deals next."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol, Self, runtime_checkable
from weakref import WeakKeyDictionary

from ..engine.challenge import Challenge
from ..engine.deals import Deal
from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.layout import ROWS
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..engine.rules import Rules
from ..language import LazyText, _
from ..profile.history import History
from ..profile.places import last_game_at
from ..profile.recorder import resume
from ..profile.rows import Rows
from ..profile.stored import deal_ranks, games_at_deal, has_played_game, latest_at_day
from ..solver import grade, winnable_deal
from ..solver.levels import LEVELS, checked_level, levels_of

#: After so many wins alone at a level, the ending offers the next.
_WINS_A_LEVEL = 3
#: A rare level has only some stored deals, and to play one again would count as help.
_DEALS_TRIED = 50


@runtime_checkable
class BoardPuzzle(Protocol):
    """A `Puzzle`, as a protocol so that a board starts without importing the lessons.

    A board never reads `answer`, the move that solves it. It is here so that a Game does not match.
    """

    @property
    def position(self) -> Position: ...

    @property
    def answer(self) -> Move: ...

    @property
    def title(self) -> str: ...


class ShownDeal(NamedTuple):
    """A fresh deal that the site's build has found and graded, and that a page shows while Python loads."""

    number: int | None
    level: int | None


#: What a board can be asked to deal. None is a fresh deal.
Start = Deal | Position | BoardPuzzle | int | str | None
#: The title of each game that was started from a puzzle's position.
puzzle_titles = WeakKeyDictionary[Game, LazyText]()


@dataclass(frozen=True)
class Wanted:
    """The rules, size, level and challenge that are asked of a game. None means that any will do."""

    rules: Rules | None = None
    rows: int | None = None
    level: int | None = None
    challenge: Challenge | None = None

    @classmethod
    def read(
        cls, rules: Rules | str | None, rows: int | None, level: int | None, challenge: Challenge | str | None
    ) -> Self:
        """Return what a board's arguments ask for. Raise if one makes no sense."""
        return cls(
            None if rules is None else Rules.of(rules),
            rows,
            None if level is None else checked_level(level),
            None if challenge is None else Challenge.of(challenge),
        )

    def fits(self, game: Game, level: int | None) -> bool:
        """Return whether a game that was dealt at a level has all that is asked."""
        rows = game.deal.rows if game.deal else None
        return (
            self.rules in (None, game.rules)
            and self.rows in (None, rows)
            and self.level in (None, level)
            and self.challenge in (None, game.challenge)
        )


def opening_game(
    start: Game | ShownDeal | Start, wanted: Wanted, store: Rows | None, place: str, *, winnable: bool
) -> tuple[Game, int | None]:
    """Return the game that a new board opens on, and the level that it was dealt at.

    A named place has its last game back. Any other board with no `start` goes on with the last game if that
    fits what is wanted: with that very game if it is unfinished, and else with another like it.
    At a day's deal it goes on with the player's latest game there.
    """
    last = last_game_at(store, place) if store and (place or start is None) else None
    if store and last:
        game = resume(last, store)
        if place or (wanted.fits(game, last.level) and game.result is Status.PLAYING):
            return game, last.level
        if game.deal and wanted.fits(game, last.level):
            like_it = Wanted(game.rules, game.deal.rows, last.level, game.challenge)
            with suppress(PyramidError):  # its deal may have been given, and no fresh one be like it
                return fresh_game(like_it, store, winnable=winnable), last.level

    if isinstance(start, ShownDeal):
        return Game(start.number, wanted.rules), start.level
    if start is not None:
        game = given_game(start, wanted)
        latest = latest_at_day(store, game) if store and game is not start else None
        return resume(latest, store) if store and latest else game, wanted.level
    if winnable and not wanted.level and not wanted.challenge and store and not has_played_game(store):
        with suppress(PyramidError):  # some rules have no gentle deals
            gentle = replace(wanted, level=levels_of(*_rules_and_rows(wanted))[0])
            return fresh_game(gentle, store, winnable=True), gentle.level
    return fresh_game(wanted, store, winnable=winnable), wanted.level


def game_to_follow(wanted: Wanted, store: Rows | None, place: str) -> Game:
    """Return the last game at a place, if it is a followed one that can go on, or else an empty table."""
    last = last_game_at(store, place) if store else None
    if store and last:
        game = resume(last, store)
        if game.followed and game.result is Status.PLAYING and (place or wanted.fits(game, last.level)):
            return game
    return Game(Position((), rules=wanted.rules or "medium"), challenge=wanted.challenge)


def fresh_game(wanted: Wanted, store: Rows | None, *, winnable: bool) -> Game:
    """Deal a new game, which can be won if `winnable` is set or a level is wanted.

    If a challenge is wanted, it is one in which that can be met.
    """
    rules, rows = _rules_and_rows(wanted)
    if not (winnable or wanted.level or wanted.challenge):
        return Game(None, rules, rows=rows)
    for _attempt in range(_DEALS_TRIED):
        deal = winnable_deal(rules, rows=rows, level=wanted.level, challenge=wanted.challenge)
        game = Game(deal, rules, challenge=wanted.challenge)
        if not (wanted.level and store and games_at_deal(store, deal_ranks(game))):
            break
    return game


def given_game(start: Game | Start, wanted: Wanted) -> Game:
    """Return the game of a deal, a position or a puzzle, or that very Game. Raise unless it is as wanted."""
    if isinstance(start, Game):
        if wanted.rules not in (None, start.rules):
            raise PyramidError("A Game has its own rules. For others, use Pyramid(game.deal, rules).")
        if wanted.rows not in (None, rows_of(start)):
            raise PyramidError("A Game has its own rows. For a short game, use Pyramid(rows=4).")
        game = start
    elif isinstance(start, BoardPuzzle):
        game = Game(start.position, wanted.rules, rows=wanted.rows)
        puzzle_titles[game] = LazyText(getattr, start, "title")
    else:
        game = Game(start, wanted.rules, rows=wanted.rows)
    if wanted.level and grade(game) != wanted.level:
        raise PyramidError(
            _("That deal is not of level {level}. Leave out the deal or the level.", level=wanted.level)
        )
    if wanted.challenge:
        game.challenge = wanted.challenge
    return game


def rows_of(game: Game) -> int:
    """Return the number of rows that New keeps after this game. After a set position it deals a full game."""
    return game.deal.rows if game.deal else ROWS


def next_level(history: History) -> int | None:
    """Return the level to offer after the present game's win, or None if the player has not earned one."""
    won, game = history.present, history.game
    if not won.level or won.helped or won.level == LEVELS[-1]:
        return None
    standing = history.record.by_level(won.kind).get(won.level)
    if standing is None or standing.alone.won < _WINS_A_LEVEL:
        return None
    harder = [level for level in levels_of(game.rules, rows_of(game)) if level > won.level]
    return min(harder, default=None)


def _rules_and_rows(wanted: Wanted) -> tuple[Rules, int]:
    """Return the rules and the size of a fresh deal: those that are wanted, or the usual ones."""
    return wanted.rules or Rules.of("medium"), ROWS if wanted.rows is None else wanted.rows
