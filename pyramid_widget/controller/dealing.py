"""What a board deals: a game's size, its level and its challenge."""

from contextlib import suppress
from typing import Any, NamedTuple

from ..engine.challenge import Challenge
from ..engine.deals import Deal
from ..engine.errors import PyramidError
from ..engine.game import Game
from ..engine.layout import ROWS
from ..engine.position import Position
from ..engine.rules import Rules
from ..language import N_, _
from ..profile.history import History
from ..solver import grade, winnable_deal
from ..solver.levels import LEVELS, checked_level, levels_of

LEVEL_NAMES = {
    1: N_("Gentle: almost any play wins."),
    2: N_("Kind: a little care wins."),
    3: N_("Fair: it takes the tips to win."),
    4: N_("Tough: careful players often lose."),
    5: N_("Fiendish: the tips are not enough."),
}
#: After so many wins alone at a level, the ending offers the next.
_WINS_A_LEVEL = 3


class Aim(NamedTuple):
    """What a game is dealt for, beside its rules. New keeps it."""

    level: int | None = None
    challenge: Challenge | None = None

    @classmethod
    def of(cls, level: object, challenge: Challenge | str | None) -> "Aim":
        return cls(
            None if level is None else checked_level(level),
            None if challenge is None else Challenge.of(challenge),
        )


def rows_of(game: Game) -> int:
    """The size that New keeps. A set position has none of its own."""
    return game.deal.rows if game.deal else ROWS


def is_puzzle(deal: object) -> bool:
    return isinstance(getattr(deal, "position", None), Position) and hasattr(deal, "answer")


def game_for(deal: Any, rules: Rules | str | None, rows: int | None, aim: Aim, *, winnable: bool) -> Game:
    """A Game passes through. A deal that is given is never swapped, so it must be of the level."""
    if deal is None and (winnable or any(aim)):
        asked = "medium" if rules is None else rules, ROWS if rows is None else rows
        return Game(winnable_deal(asked[0], rows=asked[1], **aim._asdict()), rules, rows=rows)
    if not isinstance(game := deal, Game):
        game = Game(deal.position if is_puzzle(deal) else deal, rules, rows=rows)
    elif rules is not None and Rules.of(rules) != game.rules:
        raise PyramidError("A Game has its own rules. For others, use Pyramid(game.deal, rules).")
    elif rows not in (None, rows_of(game)):
        raise PyramidError("A Game has its own rows. For a short game, use Pyramid(rows=4).")
    if aim.level and grade(game) != aim.level:
        raise PyramidError(
            _("That deal is not of level {level}. Leave out the deal or the level.", level=aim.level)
        )
    return game


def gentle_deal(rules: Rules | str | None, rows: int | None) -> tuple[Deal | None, int | None]:
    """A first game's deal and its level; or neither, under rules that have no gentle deals."""
    rules, rows = Rules.of("medium" if rules is None else rules), ROWS if rows is None else rows
    level = levels_of(rules, rows)[0]
    with suppress(PyramidError):
        return winnable_deal(rules, rows=rows, level=level), level
    return None, None


def next_level(history: History, game: Game) -> int | None:
    """The level to offer after a win, if it is earned."""
    played = history.present
    if not played.level or played.helped or played.level == LEVELS[-1]:
        return None
    standing = history.record.by_level(played.kind).get(played.level)
    harder = [level for level in levels_of(game.rules, rows_of(game)) if level > played.level]
    return harder[0] if harder and standing and standing.alone.won >= _WINS_A_LEVEL else None
