"""What a game may be asked to play: moves as typed, or the move of a hint and the line of a solution."""

from collections.abc import Iterable
from typing import Any, Protocol, runtime_checkable

from ..errors import IllegalMoveError, PyramidError, quote
from ..moves import Move
from .cards import split_moves


@runtime_checkable
class HasMove(Protocol):
    """A hint, or anything else that proposes a move."""

    @property
    def move(self) -> Move | None: ...


@runtime_checkable
class HasMoves(Protocol):
    """A solution, or anything else that proposes a line of moves."""

    @property
    def moves(self) -> tuple[Move, ...]: ...


@runtime_checkable
class _HasVerdict(Protocol):
    """A solution, which says whether there is a line at all."""

    @property
    def winnable(self) -> bool | None: ...


def proposed_move(given: object) -> object:
    """Return a hint's move. Anything else is taken for a move, and passes through."""
    if isinstance(given, str):
        return given
    if isinstance(given, HasMoves):
        raise PyramidError(f"{given!r} is a line of moves. Play it with game.play_all.")
    if not isinstance(given, HasMove):
        return given
    if given.move is None:
        raise IllegalMoveError("That hint has no move, since its game was over.")
    return given.move


def proposed_line(given: object) -> Iterable[Any]:
    """Return the moves of a typed line, a list or a solution."""
    if isinstance(given, str):
        return split_moves(given)
    if isinstance(given, list | tuple):  # the usual case, and quicker to tell than the next
        return given
    if isinstance(given, _HasVerdict) and not given.winnable:
        raise PyramidError(f"{given!r} has no moves to play.")
    moves = given.moves if isinstance(given, HasMoves) else given
    if not isinstance(moves, Iterable):
        raise PyramidError(f"{quote(moves)} is not a list of moves. Give one like ['draw', '6H+7S'].")
    return moves
