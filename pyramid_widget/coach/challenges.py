"""The move to make for a challenge, and whether it can still be met, from what a player can know."""

from collections import Counter
from random import Random
from typing import NamedTuple

from ..engine.challenge import Challenge
from ..engine.game import Game
from ..engine.moves import Move
from ..solver import solve
from ..solver.any_order import FEW_CARDS, every_order, fails_with_any_card_at_hand, rest_of_challenge

#: For a hint: how many orders of the unseen cards are tried, and the positions to look at in each.
_GUESSES, _GUESS_BUDGET = 8, 1_500
#: The positions to look at for a proof that a challenge cannot be met.
_PROOF_BUDGET = 30_000


class Choice(NamedTuple):
    """The move to make for a challenge."""

    move: Move
    #: Whether a line that meets the challenge was found, in some order of the unseen cards.
    found_a_way: bool


def best_move_for(challenge: Challenge, game: Game) -> Choice:
    """Choose the move after which the challenge can be met in the most guesses at the unseen cards' order."""
    position = game.position.as_seen()
    moves, unseen = position.legal_moves, position.unseen
    if len(moves) == 1:
        return Choice(moves[0], found_a_way=False)
    rest = rest_of_challenge(challenge, game)
    if not unseen:
        # A short line, since the first moves of just any lines could go round in circles.
        line = solve(position, short=True, challenge=rest).moves
        return Choice(line[0], found_a_way=True) if line else Choice(moves[0], found_a_way=False)

    times_met: Counter[Move] = Counter()
    still_to_go: dict[Move, int] = {}
    random = Random(0)
    for _ in range(_GUESSES):
        guess = position.with_unseen(random.sample(unseen, len(unseen)))
        for move in moves:
            trial = Game(guess, challenge=rest)
            trial.play(move)
            if solve(trial, budget=_GUESS_BUDGET).winnable:
                times_met[move] += 1
            still_to_go[move] = rest.to_go(trial)
    best = max(moves, key=lambda move: (times_met[move], -still_to_go[move]))
    return Choice(best, found_a_way=times_met[best] > 0)


def is_out_of_reach(challenge: Challenge, game: Game) -> bool:
    """Return whether it is proved that no order of the unseen cards lets a game meet its unmet challenge."""
    position, rest = game.position.as_seen(), rest_of_challenge(challenge, game)
    if fails_with_any_card_at_hand(position, rest, _PROOF_BUDGET):
        return True
    if len(position.unseen) > FEW_CARDS:
        return False
    orders = every_order(position, position.unseen)
    budget = _PROOF_BUDGET // len(orders)
    return all(solve(order, challenge=rest, budget=budget).winnable is False for order in orders)


def moves_to_meet(challenge: Challenge, game: Game) -> int:
    """Return how many moves a game took to meet a challenge that it has met."""
    earlier = Game(game.positions[0])
    while challenge.to_go(earlier):
        earlier.play(game.moves[len(earlier.moves)])
    return len(earlier.moves)
