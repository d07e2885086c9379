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

#: So many that a strategy which takes a removal only now and then is not mistaken for one that never will.
_MAX_IDLE_PASSES = 100


class StrategyError(PyramidError):
    """A strategy raised, chose an illegal move, or kept drawing and never removed a card.

    `game` stands where it went wrong.
    """

    def __init__(self, message: str, game: Game) -> None:
        super().__init__(message)
        self.game = game

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.game), self.__dict__


class Misplay(Exception):
    """What a strategy did wrong, in words that follow its name, and the moves that led there."""

    def __init__(self, problem: str, moves: Iterable[Move] = ()) -> None:
        self.problem = problem
        self.moves = tuple(moves)


def strategy_error(name: str, problem: str, start: Game, moves: Iterable[Move]) -> StrategyError:
    """Return the error for a strategy that played `moves` from `start`, and then went wrong."""
    game = start.copy()
    for move in moves:
        game.play(move)
    place = f"{game.title} on {game.rules.name}, move {len(game.moves) + 1}"
    return StrategyError(f"{place}: {name} {problem}", game)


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
        move = _ask_for_move(strategy, game.position, seed, idle_passes)
        if move is REDEAL and idle_passes and game.rules.passes is None:
            # Look ahead for a circle, so that nobody has to watch it go round.
            play_out(strategy, game.position, seed, idle_passes, stop_at_removal=True)
    except Misplay as misplay:
        raise strategy_error(name_of(strategy), misplay.problem, game, misplay.moves) from misplay.__cause__
    return move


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
    strategy: Strategy,
    start: Position,
    seed: int,
    idle_passes: int = 0,
    *,
    stop_at_removal: bool = False,
    on_move: Callable[[Move], None] | None = None,
) -> tuple[Position, bytearray]:
    """Let a strategy play to the end, and return the last position and its choices. It may raise Misplay.

    A choice is the move's index in `legal_moves`. A forced move is no choice, and is left out.
    """
    position = start
    choices = bytearray()
    moves_played = 0
    moves_to_last_removal = 0
    idle_limit = idle_passes + _MAX_IDLE_PASSES
    while position.legal_moves:
        legal = position.legal_moves
        try:
            move = _ask_for_move(strategy, position, seed, idle_passes)
        except Misplay as misplay:
            misplay.moves = moves_from_choices(start, choices, moves_played)
            raise
        moves_played += 1
        if len(legal) > 1:
            choices.append(legal.index(move))
        if move.cards:
            if stop_at_removal:
                break
            idle_passes = 0
            moves_to_last_removal = moves_played
        elif move is REDEAL:
            idle_passes = idle_passes_after(position, move, idle_passes)
            if idle_passes >= idle_limit:
                raise Misplay(
                    f"goes round in circles from here: {_MAX_IDLE_PASSES} passes with no removal. "
                    "Have it take one of view.removals when view.idle_passes is above 0.",
                    moves_from_choices(start, choices, moves_to_last_removal),
                )
        position = position.after(move)
        if on_move:
            on_move(move)
    return position, choices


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


def _ask_for_move(strategy: Strategy, position: Position, seed: int, idle_passes: int) -> Move:
    """Return the strategy's move. Raise Misplay unless it gives a legal one."""
    try:
        answer = strategy(View(position, seed, idle_passes=idle_passes))
    except (Exception, SystemExit) as error:
        problem = f"raised {type(error).__name__}: {error}".rstrip(".: ")
        raise Misplay(f"{problem}.") from error
    if type(answer) is Move and answer in position.legal_moves:
        return answer
    way_out = f"Return one of view.legal_moves: {', '.join(position.legal_moves)}."
    if answer is None:
        raise Misplay(f"returned None, which is not a move. Is a `return` missing? {way_out}")
    if not isinstance(answer, str):
        raise Misplay(f"returned {quote(answer)}, which is not a move. {way_out}")
    try:
        return read_move(answer, position)
    except PyramidError as error:
        raise Misplay(f"returned {quote(str(answer))}, which cannot be played. {error} {way_out}") from None
