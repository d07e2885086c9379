"""The players whose wins and losses give a deal its level.

People keep levels, so these players never change. They score moves by rules of their own, and call neither
the tips nor the coach, which may improve.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from ..analysis.view import View, idle_passes_after
from ..engine.moves import Move
from ..engine.position import Position, Status

#: The three players, each given as the `care` that `player_wins` takes.
CARELESS, CAREFUL, BEST = 0.0, 0.7, 1.0


def player_wins(position: Position, care: float, seed: int) -> bool:
    """Return whether a player wins one game from a position."""
    return moves_to_win(position, care, seed) is not None


@lru_cache(maxsize=64)  # `may_have_level` and `level_of` play some of the same games
def moves_to_win(position: Position, care: float, seed: int) -> int | None:
    """Play one game from a position, and return how many moves the win took; None if it was lost.

    `care` is the chance, from 0 to 1, that a move is chosen from `_careful_moves`. Otherwise it is a random
    removal.
    """
    roll = Random(seed).random  # the one method whose sequence Python promises to keep
    idle_passes = 0
    move_count = 0
    while position.legal_moves:
        moves: Sequence[Move] = position.legal_moves
        move = moves[0]
        if len(moves) > 1:
            if roll() < care:
                moves = _careful_moves(position, idle_passes)
            choices = sorted(_removals(moves)) or moves
            move = choices[int(roll() * len(choices))]
        idle_passes = idle_passes_after(position, move, idle_passes)
        position = position.after(move)
        move_count += 1
    return move_count if position.status is Status.WON else None


def _careful_moves(position: Position, idle_passes: int) -> Sequence[Move]:
    """Return the moves that a careful player likes best.

    In order of importance, they leave every card a partner, remove a King, uncover the most cards, and block
    the most. After an idle pass with no limit on passes, only removals are considered.
    """
    moves: Sequence[Move] = position.legal_moves
    if idle_passes and position.rules.passes is None:  # or it could refuse a pair for ever
        moves = _removals(moves)
    view = View(position)
    for score in (_strands_nothing, _is_king, _cards_uncovered, _sum_of_cards_blocked):
        if len(moves) < 2:
            break
        scores = [score(view, move) for move in moves]
        highest = max(scores)
        moves = [move for move, points in zip(moves, scores, strict=True) if points == highest]
    return moves


def _removals(moves: Sequence[Move]) -> list[Move]:
    return [move for move in moves if move.cards]


def _strands_nothing(view: View, move: Move) -> int:
    return not view.strands(move)


def _is_king(view: View, move: Move) -> int:
    return move.kind == "king"


def _cards_uncovered(view: View, move: Move) -> int:
    return len(view.uncovers(move))


def _sum_of_cards_blocked(view: View, move: Move) -> int:
    """Return the sum of what each of the move's cards blocks. Unlike in the tip, a card may count twice."""
    return sum(view.blocks(card) for card in move.cards)
