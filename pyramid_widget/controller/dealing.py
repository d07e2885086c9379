"""Which game a board deals: its size, its level and its challenge."""

from typing import Protocol, runtime_checkable

from ..engine.challenge import Challenge
from ..engine.deals import Deal
from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.layout import ROWS
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rules import Rules
from ..language import _
from ..profile.history import History
from ..solver import grade, winnable_deal
from ..solver.levels import LEVELS, levels_of

#: After so many wins alone at a level, the ending offers the next.
_WINS_A_LEVEL = 3


@runtime_checkable
class BoardPuzzle(Protocol):
    """What a board uses of a `Puzzle`. It is a protocol so that a board starts without the lessons."""

    @property
    def position(self) -> Position: ...

    @property
    def answer(self) -> Move: ...

    @property
    def title(self) -> str: ...


#: What a board can be asked to deal. None is a fresh deal.
Start = Deal | Position | BoardPuzzle | int | str | None


def rows_of(game: Game) -> int:
    """Return the number of rows that New keeps after this game. After a set position it deals a full game."""
    return game.deal.rows if game.deal else ROWS


def fresh_game(
    rules: Rules | str | None,
    rows: int | None,
    level: int | None,
    challenge: Challenge | None,
    *,
    winnable: bool,
) -> Game:
    """Deal a new game. With a level or a challenge it can always be won, whatever `winnable` says."""
    rules = "medium" if rules is None else rules
    rows = ROWS if rows is None else rows
    if winnable or level or challenge:
        return Game(
            winnable_deal(rules, rows=rows, level=level, challenge=challenge), rules, challenge=challenge
        )
    return Game(None, rules, rows=rows)


def given_game(start: Game | Start, rules: Rules | str | None, rows: int | None, level: int | None) -> Game:
    """Return the game of a deal, a position or a puzzle, or that very Game. Raise if the rest differs."""
    if isinstance(start, Game):
        if rules is not None and Rules.of(rules) != start.rules:
            raise PyramidError("A Game has its own rules. For others, use Pyramid(game.deal, rules).")
        if rows not in (None, rows_of(start)):
            raise PyramidError("A Game has its own rows. For a short game, use Pyramid(rows=4).")
        game = start
    elif isinstance(start, BoardPuzzle):
        game = Game(start.position, rules, rows=rows)
    else:
        game = Game(start, rules, rows=rows)
    if level and grade(game) != level:
        raise PyramidError(
            _("That deal is not of level {level}. Leave out the deal or the level.", level=level)
        )
    return game


def gentle_deal(rules: Rules | str | None, rows: int | None) -> tuple[Deal | None, int | None]:
    """Return a deal of the lowest level for a first game, and that level; or neither, if none is found."""
    rules = Rules.of("medium" if rules is None else rules)
    rows = ROWS if rows is None else rows
    level = levels_of(rules, rows)[0]
    try:
        return winnable_deal(rules, rows=rows, level=level), level
    except PyramidError:
        return None, None


def next_level(history: History, game: Game) -> int | None:
    """Return the level to offer after this win, or None if the player has not yet earned one."""
    played = history.present
    if not played.level or played.helped or played.level == LEVELS[-1]:
        return None
    standing = history.record.by_level(played.kind).get(played.level)
    if standing is None or standing.alone.won < _WINS_A_LEVEL:
        return None
    return min(
        (level for level in levels_of(game.rules, rows_of(game)) if level > played.level), default=None
    )
