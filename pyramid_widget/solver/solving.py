"""Solving a game: whether it can be won, and how or why not."""

from contextlib import suppress
from dataclasses import replace

from ..analysis.facts import Fact
from ..analysis.facts.causes import Even, NoLine
from ..analysis.facts.games import Ended, MustSeeMore, OutOfReach, RanOut
from ..analysis.obstacles import late_partner
from ..analysis.partners import Partners
from ..engine.challenge import Challenge
from ..engine.deals import Deal
from ..engine.errors import PyramidError, quote, true_or_false
from ..engine.game import Game, HasGame, as_game
from ..engine.outcome import outcome_of
from ..engine.position import Position, Status
from .any_order import (
    FEW_CARDS,
    every_order,
    fails_with_any_card_at_hand,
    known_part,
    rest_of_challenge,
    with_passes_to_spare,
)
from .bitwise.packed import Packed
from .budgets import DEFAULT_BUDGET, Budget, OutOfBudget, checked_budget
from .causes import visible_cause
from .goal import Goal, goal_of
from .line import any_line, shortest_line
from .scores import best_score
from .solution import Solution

#: The budget of a search that only improves an answer. It lasts about a tenth of a second.
_QUICK_BUDGET = 30_000
#: How many positions of each size the searches for a short line follow, in turn. 0 is no limit.
_WIDTHS = 8, 40, 0


def solve(
    game: Game | HasGame | Position | Deal,
    *,
    shortest: bool = False,
    short: bool = False,
    budget: int = DEFAULT_BUDGET,
    challenge: Challenge | None = None,
) -> Solution:
    """Return whether the game can be won from where it stands, and how. It looks at the face-down cards.

    `shortest` asks for a line with the fewest moves, draws and redeals counted. `short` asks only for the
    shortest that can be found in a fraction of a second. `budget` is how many positions the search may look
    at; if that is too few, `winnable` is None.

    With a `challenge`, or for a game that has its own, `winnable` is whether that can be met, and the line
    ends where it is met. To ask for the win of such a game, give `game.position`.

    Until a followed game's stock has been seen, the answer is only what holds in every order, or else None.

    >>> solve(Game(deal=3), shortest=True)
    <Solution: can be won in 51 moves, the fewest possible>
    >>> solve(Game(deal=3, rules="hard")).winnable
    False
    >>> solve(Game(deal=3, rules="microsoft", challenge="4-3"), shortest=True)
    <Solution: can be met in 25 moves, the fewest possible>
    """
    true_or_false(shortest, "shortest")
    true_or_false(short, "short")
    budget = checked_budget(budget)
    # A copy, since a board may be played on meanwhile. The coach solves positions by the thousand.
    game = Game(game) if isinstance(game, Position) else as_game(game).copy()
    if challenge is None:
        challenge = game.challenge
    elif not isinstance(challenge, Challenge):
        raise PyramidError(f'{quote(challenge)} is not a challenge. Give one such as Challenge(rank="A").')

    if game.position.unknown and game.status is not Status.WON:
        return _solve_in_every_order(game, challenge, budget)
    solution = _solve(game, challenge, shortest, budget)
    if short and solution.winnable and not shortest:
        return _shortened(solution, goal_of(challenge, game))
    return solution


def _solve(game: Game, challenge: Challenge | None, shortest: bool, budget: int) -> Solution:
    """Solve a game in which the order of the stock is known."""
    position = game.position
    allowed = Budget(budget)
    line = None
    reason: Fact | None
    try:
        packed = Packed(position, allowed, goal_of(challenge, game))
        line = any_line(packed)
        if line is not None and shortest:
            line = shortest_line(packed)
    except OutOfBudget:
        has_win = line is not None
        reason = None if challenge or has_win else visible_cause(position)
        if reason is None:
            return Solution(None, position, facts=(RanOut(budget, has_win),), challenge=challenge)
    else:
        if line is not None:
            return Solution(True, position, line, shortest, challenge=challenge)
        if challenge:
            nearest = _nearest_to_challenge(challenge, game, min(allowed.left + 1, _QUICK_BUDGET))
            reason = OutOfReach(challenge, nearest)
        else:
            reason = _why_unwinnable(position, packed)
    return Solution(False, position, facts=(reason,), challenge=challenge, _is_set_position=game.deal is None)


def _shortened(solution: Solution, goal: Goal) -> Solution:
    """Return the solution with the shortest line that can be found in a fraction of a second."""
    packed = Packed(solution.position, Budget(2 * _QUICK_BUDGET), goal)
    with suppress(OutOfBudget):
        for width in _WIDTHS:
            line = shortest_line(packed, width)
            if line is not None:
                moves = min(solution.moves, line, key=len)
                solution = replace(solution, moves=moves, shortest=width == 0)
    return solution


def _why_unwinnable(position: Position, packed: Packed) -> Fact:
    """Return the plainest reason for a loss that the search has proved."""
    reason: Fact | None = visible_cause(position) or late_partner(position, Partners(position))
    if reason:
        return reason
    outcome = outcome_of(position)
    if outcome:
        return Ended(outcome)
    if not packed.in_reach[packed.shortage][packed.shape]:
        return NoLine(Even.WITH_ANY_PASSES)
    # Only with one card a draw do more passes bring up every card.
    more_passes_win = position.rules.draw == "one" and packed.could_meet_goal()
    return NoLine(Even.AS_IT_LIES, _passes_to_come(position), more_passes_win)


def _nearest_to_challenge(challenge: Challenge, game: Game, budget: int) -> int | None:
    """Return the highest score or count that the game can reach, or None if the budget is too small."""
    if not challenge.count:
        best = best_score(game, budget=budget)
        return best.score if best.proved else None
    allowed = Budget(budget)
    try:
        for count in reversed(range(1, challenge.count)):
            goal = goal_of(Challenge(rank=challenge.rank, count=count), game)
            if any_line(Packed(game.position, allowed, goal)) is not None:
                return count
    except OutOfBudget:
        return None
    return 0


def _solve_in_every_order(game: Game, challenge: Challenge | None, budget: int) -> Solution:
    """Solve a followed game: find a line that needs no unknown card, or prove that no order has one."""
    position = game.position
    if challenge and not challenge.to_go(game):
        return Solution(True, position, challenge=challenge)
    undecided = Solution(None, position, facts=(MustSeeMore(len(position.unknown)),), challenge=challenge)
    # They may lie in the waste or have come round from it, and `after` turns up a card without naming it.
    if position.unseen[-len(position.unknown) :] != position.unknown:
        return undecided

    rest = rest_of_challenge(challenge, game) if challenge else None
    cause = None if challenge else visible_cause(position)
    if cause:
        return Solution(False, position, facts=(cause,))
    if challenge or position.rules.goal == "pyramid":
        with_known_cards = solve(known_part(position), budget=budget, challenge=rest)
        if with_known_cards.winnable:
            return Solution(True, position, with_known_cards.moves, challenge=challenge)

    if challenge and rest:
        if fails_with_any_card_at_hand(position, rest, budget) or _each_order_fails(position, rest, budget):
            return Solution(False, position, facts=(OutOfReach(challenge, None),), challenge=challenge)
    elif solve(with_passes_to_spare(position), budget=budget).winnable is False:
        return Solution(False, position, facts=(NoLine(Even.WITH_ANY_PASSES),))
    elif _each_order_fails(position, None, budget):
        return Solution(False, position, facts=(NoLine(Even.IN_ANY_ORDER, _passes_to_come(position)),))
    return undecided


def _each_order_fails(position: Position, challenge: Challenge | None, budget: int) -> bool:
    """Return whether the unknown cards are few enough to try in every order, and no order has a line."""
    if len(position.unknown) > FEW_CARDS:
        return False
    orders = every_order(position, position.unknown)
    return all(solve(order, budget=budget, challenge=challenge).winnable is False for order in orders)


def _passes_to_come(position: Position) -> int | None:
    """Return how many passes are left, counting this one, or None if there is no limit."""
    passes = position.rules.passes
    return None if passes is None else passes - position.pass_number + 1
