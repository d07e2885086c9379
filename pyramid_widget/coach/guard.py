"""The guard's warning."""

from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.text.move_text import read_move
from .judge import judge_of
from .reasons import loses


def warning(game: Game | Position, move: Move | str) -> str | None:
    """Why a move throws the game away, if what a player can know proves that; otherwise None.

    It is silent about a game that is proved lost already.

    >>> warning(Position.setup("9D / 4S 9C", waste="4H"), "4H+9C")
    'Taking 4♥ + 9♣ loses the game. After it, 4♠ can never be removed: it needs a 9, and ...'
    """
    judge = judge_of(game)
    move = read_move(move, judge.position)
    if len(judge.moves) == 1 or judge.sure(move) != 0 or judge.lost:
        return None
    return loses(judge, move).reason
