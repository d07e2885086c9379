"""What a cell gives to `board.autoplay`. It is apart so that the site starts without the strategies."""

from collections.abc import Callable
from functools import partial
from numbers import Real

from ...analysis.view import View
from ...engine.errors import PyramidError, quote
from ...engine.game import Game
from ...engine.moves import Move
from ...solver import Solution
from ...strategies import next_move
from ...strategies.functions import name_of
from .autoplay import Autoplay, WinningLine


def autoplay_for(
    player: Callable[[View], Move | str] | Solution, game: Game, delay: float, seed: int
) -> Autoplay:
    """Return a solution or a strategy, paused and ready to play. A faulty one raises here, in its cell."""
    if not isinstance(delay, Real) or not 0 <= float(delay) <= 3600:
        raise PyramidError(f"delay is the seconds between moves, from 0 to 3600, not {quote(delay)}.")
    if not game.legal_moves:
        raise PyramidError("The game is over. Call board.game.restart() or board.new_game() first.")
    if isinstance(player, Solution):
        if player.position != game.position:
            raise PyramidError("That is about another position. Ask again: board.autoplay(solve(board)).")
        if not player.moves:
            raise PyramidError(f"That solution has no moves to play. Its verdict: {player.verdict}.")
        return WinningLine(game, player, float(delay))
    choose = partial(next_move, player, game, seed=seed)
    choose()
    return Autoplay(game, name_of(player), choose, float(delay))
