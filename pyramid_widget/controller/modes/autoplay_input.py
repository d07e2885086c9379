"""What a cell gives to `board.autoplay`. It is apart so that the site starts without the strategies."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from itertools import islice
from numbers import Real

from ...analysis.view import View
from ...engine.errors import PyramidError, UnreadableMoveError, quote
from ...engine.game import Game
from ...engine.moves import Move, MoveText
from ...engine.notation.cards import split_moves
from ...engine.position import Position
from ...language import _
from ...solver import Solution
from ...strategies import Strategy
from ...strategies.built_in import BUILT_IN
from ...strategies.functions import name_of
from ...strategies.referee import (
    MAX_WATCHED_IDLE_PASSES,
    Misplay,
    checked_seed,
    checked_strategy,
    circling,
    strategy_error,
)
from ...strategies.turns import Printed, Turn, take_turn
from ..panels.prints import PrintedMove, failure_panel, printed_output_html
from ..snapshot import Panel
from .autoplay import Autoplay, ListedMoves, WinningLine

#: A strategy or a built-in's name, a solution, or moves: a list, or a line such as "K draw".
Playable = Strategy | Solution | str | Iterable[MoveText]

_MOST_MOVES = 5_000


def autoplay_for(player: Playable, game: Game, delay: float, seed: int) -> Autoplay:
    """Return a strategy, a solution or moves, paused and ready to play."""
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
    if callable(player) or (isinstance(player, str) and name_of(player) in BUILT_IN):
        return WatchedStrategy(game, checked_strategy(player), checked_seed(seed), float(delay))
    return ListedMoves(game, _read_moves(player, game.position), float(delay))


def _read_moves(given: object, position: Position) -> tuple[Move, ...]:
    """Return the moves that a cell gave, if each is legal in turn from `position`."""
    if given is None:
        raise PyramidError("There is nothing to play: that is None. Did a search find no win, or not return?")
    typed = split_moves(given) if isinstance(given, str) else given
    if not isinstance(typed, Iterable) or isinstance(typed, Mapping | Set | bytes):
        raise PyramidError(
            'autoplay takes a strategy, a solution or moves in order, such as ["KS", "draw"], '
            f"not {quote(given)}."
        )
    moves = list(islice(typed, _MOST_MOVES + 1))
    if not 0 < len(moves) <= _MOST_MOVES:
        raise PyramidError(f"Give 1 to {_MOST_MOVES:,} moves to play, not {'more' if moves else 'none'}.")
    trial = Game(position)
    try:
        trial.replay(moves)
    except UnreadableMoveError:
        if len(moves) == 1 and isinstance(given, str):
            checked_strategy(given)  # one word is more likely a misspelt name, and this lists the names
        raise
    return trial.moves


class WatchedStrategy(Autoplay):
    """Plays a strategy, and shows what it prints and where it fails.

    It is asked once for each move. A move that is taken back is played again from memory.
    """

    def __init__(self, game: Game, strategy: Strategy, seed: int, delay: float) -> None:
        super().__init__(game, delay)
        self._strategy = strategy
        self._name = name_of(strategy)
        self._seed = seed
        self._turns: dict[Position, Turn] = {}

    def prepare(self) -> None:
        self.next_move()

    def next_move(self) -> Move:
        """Return the strategy's move, or raise its fault. After a fault it is asked again."""
        position = self._game.position
        turn = self._turns.get(position)
        if turn is None or isinstance(turn.answer, Misplay):
            turn = self._turns[position] = self._ask(is_retry=turn is not None)
        if isinstance(turn.answer, Misplay):
            fault = turn.answer
            self.playback.pause()
            # A cell that raises may never show its board, so the error carries the prints too.
            shown = "\n".join(filter(None, (str(turn.printed), fault.lines)))
            raise strategy_error(self._name, fault.problem, self._game, (), shown) from fault.__cause__
        return turn.answer

    def is_on_course(self) -> bool:
        return bool(self._game.legal_moves or self._printed_moves())

    def panel(self) -> Panel:
        panel = super().panel()
        turn = self._turns.get(self._game.position)
        if turn and isinstance(turn.answer, Misplay):
            number = len(self._game.moves) + 1
            return failure_panel(panel, self._name, number, turn.answer, turn.printed, self._printed_moves())
        return replace(panel, html=printed_output_html(self._printed_moves()))

    def panel_after_the_end(self) -> Panel:
        return Panel(self._title(), html=printed_output_html(self._printed_moves()))

    def _title(self) -> str:
        return _("Your strategy") if self._name == "lambda" else _("Strategy: {name}", name=self._name)

    def _ask(self, *, is_retry: bool) -> Turn:
        """Return the strategy's turn in the present position. Stop it now and then if it only goes round."""
        position = self._game.position
        idle_passes = View(self._game).idle_passes
        is_circling = position.rules.passes is None and idle_passes >= MAX_WATCHED_IDLE_PASSES
        if is_circling and self._game.moves[-1].kind == "redeal" and not is_retry:
            return Turn(circling(idle_passes), Printed())
        return take_turn(self._strategy, position, self._seed, idle_passes, on_interrupt=self._keep_turn)

    def _keep_turn(self, turn: Turn) -> None:
        self._turns[self._game.position] = turn

    def _printed_moves(self) -> list[PrintedMove]:
        """Return the game's moves that the strategy chose and printed something for."""
        printed = []
        for index, (position, move) in enumerate(zip(self._game.positions, self._game.moves, strict=False)):
            turn = self._turns.get(position)
            if turn and turn.answer is move and turn.printed.text:
                printed.append(PrintedMove(index + 1, move, turn.printed))
        return printed
