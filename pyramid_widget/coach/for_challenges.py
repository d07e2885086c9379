"""The move to make for a challenge, from what a player can know."""

from collections import Counter
from random import Random

from ..engine.challenge import Challenge
from ..engine.game import Game
from ..engine.moves import Move
from ..solver import short_solution, solve

#: How many orders of the unseen cards are tried, and how many positions each search may look at.
_ORDERS, _BUDGET = 8, 1_500


def best_move_for(challenge: Challenge, game: Game) -> Move:
    """The move that keeps the challenge within reach in the most orders of the unseen cards."""
    position, to_go = game.position.as_seen(), challenge.to_go(game)
    moves, unseen, chance = position.legal_moves, position.unseen, Random(0)
    if len(moves) == 1 or not to_go:
        return moves[0]
    rest = Challenge(rank=challenge.rank, count=to_go) if challenge.rank else Challenge(score=to_go)
    if not unseen:  # a short line, since the first moves of any lines could go round in circles
        return next(iter(short_solution(position, rest).moves), moves[0])
    kept, left = Counter[Move](), {}
    for _ in range(_ORDERS):
        order = position.with_unseen(chance.sample(unseen, len(unseen)))
        for move in moves:
            trial = Game(order)
            trial.play(move)
            kept[move] += solve(trial, challenge=rest, budget=_BUDGET).winnable is True
            left[move] = rest.to_go(trial)
    return max(moves, key=lambda move: (kept[move], -left[move]))
