"""The referee: it asks a strategy for its moves, and catches what the strategy does wrong."""

from collections.abc import Callable, Iterable
from typing import Any

from ..analysis.view import View, idle_passes_after
from ..engine.deals import MAX_NUMBER
from ..engine.errors import PyramidError, listed, quote, whole_number
from ..engine.game import Game, HasGame, game_of
from ..engine.moves import REDEAL, Move
from ..engine.position import Position
from ..engine.refusals import read_move
from .built_in import BUILT_IN
from .combination import Combination
from .functions import Strategy, name_of, takes_arguments
from .tracebacks import error_text, own_lines_of

#: So many that a strategy which takes a removal only now and then is not mistaken for one that never will.
_MAX_IDLE_PASSES = 100
#: Fewer, where each move is watched or judged.
MAX_WATCHED_IDLE_PASSES = 3


class StrategyError(PyramidError):
    """A strategy raised, chose an illegal move, or kept drawing and never removed a card.

    `game` stands where it went wrong.
    """

    def __init__(self, message: str, game: Game, lines: str = "") -> None:
        super().__init__(message)
        self.game = game
        self._lines = lines

    def _render_traceback_(self) -> list[str]:
        """Return what a notebook shows in place of the traceback: the user's own lines, and none of ours."""
        return [*self._lines.splitlines(), f"StrategyError: {self}"]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.game), self.__dict__


class Misplay(Exception):
    """What a strategy did wrong, in words that follow its name, and the moves that led there.

    `lines` are those of the user's code that it was running, if it raised or was stopped.
    """

    def __init__(self, problem: str, moves: Iterable[Move] = (), lines: str = "") -> None:
        self.problem = problem
        self.moves = tuple(moves)
        self.lines = lines


def circling(idle_passes: int, moves: Iterable[Move] = ()) -> Misplay:
    """Return the fault of a strategy that has made so many passes with no removal."""
    return Misplay(
        f"goes round in circles: {idle_passes} passes with no removal. "
        "Have it take one of view.removals when view.idle_passes is above 0.",
        moves,
    )


def strategy_error(name: str, problem: str, start: Game, moves: Iterable[Move], lines: str) -> StrategyError:
    """Return the error for a strategy that played `moves` from `start`, and then went wrong."""
    game = start.copy()
    for move in moves:
        game.play(move)
    place = f"{game.title} on {game.rules.name}, move {len(game.moves) + 1}"
    return StrategyError(f"{place}: {name} {problem}", game, lines)


def next_move(strategy: Strategy | str, game: Game | HasGame, seed: int = 0) -> Move:
    """Return the move that a strategy chooses in a game, as it would in `simulate`. The game is not changed.

    >>> next_move(lambda view: "K", Game(deal=1))
    Move('KS')
    """
    strategy = checked_strategy(strategy)
    seed = checked_seed(seed)
    game = game_of(game).copy()
    if not game.legal_moves:
        raise PyramidError(f"The game is over: it is {game.status}. Undo, restart or deal again.")
    idle_passes = View(game).idle_passes
    try:
        if idle_passes >= _MAX_IDLE_PASSES:
            raise circling(idle_passes)
        return ask_for_move(strategy, game.position, seed, idle_passes)
    except Misplay as misplay:
        error = strategy_error(name_of(strategy), misplay.problem, game, (), misplay.lines)
        raise error from misplay.__cause__


def checked_strategy(strategy: object) -> Strategy:
    """Return a function of one view as it is, or the built-in that text names. Raise for anything else."""
    if isinstance(strategy, Combination):  # to inspect a signature takes longer than most moves
        return strategy
    if isinstance(strategy, str):
        if name_of(strategy) in BUILT_IN:
            return BUILT_IN[name_of(strategy)]
        raise PyramidError(f"{quote(strategy)} is not a built-in strategy. Choose {listed(BUILT_IN, 'or')}.")
    if not callable(strategy):
        raise PyramidError(
            f"{quote(strategy)} is not a strategy. Give a built-in, such as strategies.scarce, or a "
            "function from a view to a move, without calling it."
        )
    if not takes_arguments(strategy, 1):
        raise PyramidError(
            f"{name_of(strategy)} must take one argument, the view. "
            "If it is a tip that scores (view, move), pass it through strategies.combine first."
        )
    return strategy


def checked_seed(seed: int) -> int:
    """Return a seed for `view.random`, or raise if it cannot be one."""
    return whole_number(seed, "The seed", 0, MAX_NUMBER)


def play_out(
    strategy: Strategy, start: Position, seed: int, *, on_move: Callable[[Move], None] | None = None
) -> tuple[Position, bytearray, int]:
    """Let a strategy play to the end, or raise Misplay. Return the last position, choices and move count.

    A choice is the move's index in `legal_moves`. A forced move is no choice, and is left out.
    """
    position = start
    choices = bytearray()
    moves_played = 0
    moves_to_last_removal = 0
    idle_passes = 0
    while position.legal_moves:
        legal = position.legal_moves
        try:
            move = ask_for_move(strategy, position, seed, idle_passes)
        except Misplay as misplay:
            misplay.moves = moves_from_choices(start, choices, moves_played)
            raise
        moves_played += 1
        if len(legal) > 1:
            choices.append(legal.index(move))
        if move.cards:
            idle_passes = 0
            moves_to_last_removal = moves_played
        elif move is REDEAL:
            idle_passes = idle_passes_after(position, move, idle_passes)
            if idle_passes >= _MAX_IDLE_PASSES:
                raise circling(idle_passes, moves_from_choices(start, choices, moves_to_last_removal))
        position = position.after(move)
        if on_move:
            on_move(move)
    return position, choices, moves_played


def moves_from_choices(start: Position, choices: Iterable[int], count: int | None = None) -> tuple[Move, ...]:
    """Return the moves that the choices of `play_out` stand for, or the first `count` of them."""
    position = start
    moves: list[Move] = []
    remaining = iter(choices)
    while position.legal_moves and len(moves) != count:
        legal = position.legal_moves
        move = legal[next(remaining)] if len(legal) > 1 else legal[0]
        moves.append(move)
        position = position.after(move)
    return tuple(moves)


def ask_for_move(strategy: Strategy, position: Position, seed: int, idle_passes: int) -> Move:
    """Return the strategy's move. Raise Misplay unless it gives a legal one."""
    try:
        answer = strategy(View(position, seed, idle_passes=idle_passes))
    except (Exception, SystemExit) as error:
        raise Misplay(f"raised {error_text(error).rstrip('.')}.", lines=own_lines_of(error)) from error
    if type(answer) is Move and answer in position.legal_moves:
        return answer
    way_out = f"Return one of view.legal_moves: {', '.join(position.legal_moves)}."
    if answer is None:
        raise Misplay(f"returned None, which is not a move. Is a `return` missing? {way_out}")
    if _is_a_list_of(Move, answer):
        raise Misplay(f"returned a list of moves, but is asked for one move at a time. {way_out}")
    if not isinstance(answer, str) and not _is_a_list_of(str, answer):
        raise Misplay(f"returned {quote(answer)}, which is not a move. {way_out}")
    try:
        return read_move(answer, position)
    except PyramidError as error:
        given = str(answer) if isinstance(answer, str) else answer
        raise Misplay(f"returned {quote(given)}, which cannot be played. {error} {way_out}") from None


def _is_a_list_of(kind: type, answer: object) -> bool:
    """Return whether an answer is a list or a tuple, not empty, of just that kind of thing."""
    return (
        isinstance(answer, list | tuple) and bool(answer) and all(isinstance(each, kind) for each in answer)
    )
