"""Letting a strategy play, and catching what it does wrong."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

from ..analysis.view import View, idle_passes_after
from ..engine.deals import MAX_NUMBER
from ..engine.errors import PyramidError, listed, quote, whole_number
from ..engine.game import Game, HasGame, game_of
from ..engine.moves import REDEAL, Move
from ..engine.position import Position
from ..engine.refusals import read_move
from .built_in import BUILT_IN
from .combining import Strategy, name_of, takes

#: So many that a strategy which takes a removal only now and then is not mistaken for one that never will.
_MAX_IDLE_PASSES = 100


class StrategyError(PyramidError):
    """A strategy raised, chose an illegal move or went round in circles. `game` stands where it did."""

    def __init__(self, message: str, game: Game) -> None:
        super().__init__(message)
        self.game = game

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.game), self.__dict__


class Fault(Exception):
    """What a strategy did wrong, and the moves that led there."""

    def __init__(self, deed: str, moves: Iterable[Move] = ()) -> None:
        self.deed, self.moves = deed, tuple(moves)

    def error(self, strategy: str, game: Game, advice: str = "") -> StrategyError:
        """The error to show. `game` stands where the strategy began, and is moved on to the fault."""
        for move in self.moves:
            game.play(move)
        place = f"{game.title} on {game.rules.name}, move {len(game.moves) + 1}"
        return StrategyError(f"{place}: {strategy} {self.deed}{advice}", game)


def next_move(strategy: Strategy | str, game: Game | HasGame, seed: int = 0) -> Move:
    """The legal move that a strategy chooses in a game, as it would in `simulate`. The game is not changed.

    >>> next_move(lambda view: "K", Game(deal=1))
    Move('KS')
    """
    strategy, seed = checked(strategy), checked_seed(seed)
    game = game_of(game).copy()
    if not game.legal_moves:
        raise PyramidError(f"The game is over: it is {game.status}. Undo, restart or deal again.")
    idle = View(game).idle_passes
    try:
        move = _choose(strategy, game.position, seed, idle)
        if move is REDEAL and idle and game.rules.passes is None:
            # Look ahead for a circle, so that nobody has to watch it go round.
            play_out(strategy, game.position, seed, idle, to_first_removal=True)
    except Fault as fault:
        raise fault.error(name_of(strategy), game) from fault.__cause__
    return move


def checked(strategy: object) -> Strategy:
    """A function of one view, or the built-in of that name."""
    if isinstance(strategy, str):
        if found := BUILT_IN.get(name_of(strategy)):
            return found
        raise PyramidError(f"{quote(strategy)} is not a built-in strategy. Choose {listed(BUILT_IN, 'or')}.")
    if not callable(strategy):
        raise PyramidError(
            f"{quote(strategy)} is not a strategy. Give a built-in, such as strategies.scarce, or a "
            "function from a view to a move, without calling it."
        )
    if not takes(strategy, 1):
        raise PyramidError(
            f"{name_of(strategy)} must take one argument, the view. "
            "If it is a tip that scores (view, move), pass it through strategies.combine first."
        )
    return strategy


def checked_seed(seed: int) -> int:
    return whole_number(seed, "The seed", 0, MAX_NUMBER)


def play_out(
    strategy: Strategy,
    position: Position,
    seed: int,
    idle: int = 0,
    *,
    to_first_removal: bool = False,
    tell: Callable[[Move], None] | None = None,
) -> tuple[Position, bytearray]:
    """The last position, and the place in `legal_moves` of each move that was not forced.

    `tell` hears each move as it is played.
    """
    start, choices, last_removal, limit = position, bytearray(), 0, idle + _MAX_IDLE_PASSES
    for played in count():
        legal = position.legal_moves
        if not legal:
            break
        try:
            move = _choose(strategy, position, seed, idle)
        except Fault as fault:
            fault.moves = moves_of(start, choices, played)
            raise
        if len(legal) > 1:
            choices.append(legal.index(move))
        if move.cards:
            if to_first_removal:
                break
            idle, last_removal = 0, played + 1
        elif move is REDEAL and (idle := idle_passes_after(position, move, idle)) >= limit:
            raise Fault(
                f"goes round in circles from here: {_MAX_IDLE_PASSES} passes with no removal. "
                "Have it take one of view.removals when view.idle_passes is above 0.",
                moves_of(start, choices, last_removal),
            )
        position = position.after(move)
        if tell:
            tell(move)
    return position, choices


def moves_of(position: Position, choices: Iterable[int], length: int | None = None) -> tuple[Move, ...]:
    """The moves that `play_out` recorded, or the first `length` of them."""
    moves: list[Move] = []
    places = iter(choices)
    while (legal := position.legal_moves) and len(moves) != length:
        moves.append(legal[next(places) if len(legal) > 1 else 0])
        position = position.after(moves[-1])
    return tuple(moves)


def _choose(strategy: Strategy, position: Position, seed: int, idle: int) -> Move:
    try:
        answer = strategy(View(position, seed, idle_passes=idle))
    except (Exception, SystemExit) as error:
        raise Fault(f"raised {type(error).__name__}: {error}".rstrip(".: ") + ".") from error
    if type(answer) is Move and answer in position.legal_moves:
        return answer
    legal = f"Return one of view.legal_moves: {', '.join(position.legal_moves)}."
    if not isinstance(answer, str):
        missing = " Is a `return` missing?" if answer is None else ""
        raise Fault(f"returned {quote(answer)}, which is not a move.{missing} {legal}")
    try:
        return read_move(answer, position)
    except PyramidError as error:
        raise Fault(f"returned {quote(str(answer))}, which cannot be played. {error} {legal}") from None
