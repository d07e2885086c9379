"""The move to make for a challenge, and whether it can still be met, from what a player can know."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from random import Random

from ..analysis.facts import OutOfReach
from ..drawing.explanation import Explanation, explain
from ..engine.challenge import Challenge
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..solver import short_solution, solve
from ..solver.goal import goal_of
from ..solver.packed import Packed
from ..solver.search import Budget, OutOfBudget

#: For a hint: how many orders of the unseen cards are tried, and the positions to look at in each.
_GUESSES, _GUESS_BUDGET = 8, 1_500
#: The positions to look at for a proof that a challenge cannot be met.
_PROOF_BUDGET = 30_000
#: So few unseen cards have at most 24 orders, and a proof tries them all.
_FEW_UNSEEN = 4


def best_move_for(challenge: Challenge, game: Game) -> Move:
    """Return the move after which the challenge can be met in the most guesses at the unseen cards' order."""
    position = game.position.as_seen()
    moves, unseen = position.legal_moves, position.unseen
    if len(moves) == 1:
        return moves[0]
    rest = _rest_of(challenge, game)
    if not unseen:
        # A short line, since the first moves of just any lines could go round in circles.
        line = short_solution(position, rest).moves
        return line[0] if line else moves[0]

    times_met: Counter[Move] = Counter()
    still_to_go: dict[Move, int] = {}
    random = Random(0)
    for _ in range(_GUESSES):
        guess = position.with_unseen(random.sample(unseen, len(unseen)))
        for move in moves:
            trial = Game(guess)
            trial.play(move)
            if solve(trial, challenge=rest, budget=_GUESS_BUDGET).winnable:
                times_met[move] += 1
            still_to_go[move] = rest.to_go(trial)
    return max(moves, key=lambda move: (times_met[move], -still_to_go[move]))


def why_out_of_reach(challenge: Challenge, game: Game) -> Explanation | None:
    """Explain that a game under way cannot meet its challenge in any order of the unseen cards.

    Return None unless that is proved. Their true order plays no part.
    """
    if challenge.status(game) is not Status.PLAYING:
        return None
    if _fails_in_every_order(_rest_of(challenge, game), game.position.as_seen()):
        return explain(OutOfReach(challenge, None))
    return None


def _rest_of(challenge: Challenge, game: Game) -> Challenge:
    """Return what is left of a challenge that is not yet met, as one that counts from the game's position."""
    to_go = challenge.to_go(game)
    return Challenge(rank=challenge.rank, count=to_go) if challenge.rank else Challenge(score=to_go)


def _fails_in_every_order(challenge: Challenge, position: Position) -> bool:
    """Return whether it is proved that no order of the unseen cards lets a challenge be met."""
    if _fails_with_any_card_at_hand(challenge, position):
        return True
    if len(position.unseen) > _FEW_UNSEEN:
        return False
    orders = list(_every_order(position))
    budget = _PROOF_BUDGET // len(orders)
    return all(solve(order, challenge=challenge, budget=budget).winnable is False for order in orders)


def _fails_with_any_card_at_hand(challenge: Challenge, position: Position) -> bool:
    """Return whether a challenge fails even if any card outside the pyramid could be had at any time."""
    try:
        packed = Packed(position, Budget(_PROOF_BUDGET), goal_of(challenge, Game(position)))
        return not packed.in_reach[packed.shortage][packed.shape]
    except OutOfBudget:
        return False


def _every_order(position: Position) -> Iterator[Position]:
    """Yield the position once for each order of its unseen cards' ranks."""
    by_ranks = {tuple(card.rank for card in order): order for order in permutations(position.unseen)}
    for order in by_ranks.values():
        yield position.with_unseen(order)
