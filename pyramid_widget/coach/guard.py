"""What the coach says unasked: that a move would lose the game, or that it is lost."""

from ..analysis.facts import CannotBeWon
from ..drawing.explanation import Explanation, explain
from ..engine.game import Game, HasGame
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.refusals import read_move
from .judge import judge_of
from .reasons import why_it_loses, why_lost


class Caution(str, Explanation):
    """The guard's warning. It is the text of its reason."""

    __repr__ = str.__repr__


def warning(game: Game | HasGame | Position, move: Move | str) -> Caution | None:
    """Why a move throws the game away, if what a player can know proves that; otherwise None.

    It is silent about a game that is proved lost already.

    >>> warning(Position.setup("9D / 4S 9C", waste="4H"), "4H+9C")
    'Taking 4♥ + 9♣ loses the game. Here is what follows. 4♠ can never be removed. ...'
    """
    judge = judge_of(game)
    move = read_move(move, judge.position)
    if len(judge.moves) == 1 or judge.sure(move) != 0 or judge.lost:
        return None
    told = explain(*why_it_loses(judge, move))
    caution = Caution(told.reason)
    caution.facts = told.facts
    return caution


def proved_lost(game: Game | HasGame | Position) -> Explanation | None:
    """Why a game that still has moves is lost, if what a player can know proves that; otherwise None."""
    judge = judge_of(game)
    return explain(CannotBeWon(), why_lost(judge)) if judge.moves and judge.lost else None
