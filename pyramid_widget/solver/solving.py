"""Solving a position, and finding a deal that can be won."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ..analysis.facts import Ended, Even, Fact, MustSeeMore, NoLine, OutOfReach, RanOut
from ..analysis.obstacles import late_partner
from ..analysis.partners import Partners
from ..engine.challenge import Challenge
from ..engine.deals import Deal
from ..engine.errors import PyramidError, quote, true_or_false, whole_number
from ..engine.game import Game, HasGame, position_of
from ..engine.layout import ROWS
from ..engine.outcome import outcome_of
from ..engine.position import Position, Status
from ..engine.rules import Rules
from ..language import _
from .any_order import every_order, is_set_position, known_part, with_passes_to_spare
from .budgets import DEFAULT_BUDGET, Budget, OutOfBudget, checked_budget
from .causes import visible_cause
from .goal import Goal, game_so_far, goal_of
from .levels import LEVELS, checked_level, level_of, may_be, rare_deals
from .line import any_line, shortest_line
from .packed import Packed
from .scores import best_score
from .solution import Solution

#: Trying another deal is quicker than settling a hard one.
_DEALING_BUDGET = 5_000
#: How many deals are looked at for a level or a challenge, which is a few seconds' worth.
_MOST_TRIES = 5_000
#: For each search that only improves an answer. It lasts about a tenth of a second.
_QUICK_BUDGET = 30_000
#: How many positions of each size the searches for a short line follow, in turn. The last has no limit.
_WIDTHS = 8, 40, 0


def solve(
    game: Game | HasGame | Position | Deal,
    *,
    shortest: bool = False,
    short: bool = False,
    budget: int = DEFAULT_BUDGET,
    challenge: Challenge | None = None,
) -> Solution:
    """Whether the game can be won from where it stands, and how. It looks at the face-down cards.

    `shortest` asks for a line with the fewest moves, draws and redeals counted. `budget` is how many
    positions the search may look at; if that is too few, `winnable` is None. With a `challenge`, `winnable`
    is whether that can be met, and the line ends where it is. Until a followed game's stock has been seen,
    it says only what holds in every order, and else None. A board's own challenge needs no naming.

    >>> solve(Game(deal=3), shortest=True)
    <Solution: can be won in 51 moves, the fewest possible>
    >>> solve(Game(deal=3, rules="hard")).winnable
    False
    >>> solve(Game(deal=3, rules="microsoft"), challenge=Challenge(rank="3"), shortest=True)
    <Solution: can be met in 25 moves, the fewest possible>
    """
    true_or_false(shortest, "shortest")
    true_or_false(short, "short")
    challenge = getattr(game, "challenge", None) if challenge is None else challenge
    allowed = Budget(budget := checked_budget(budget))
    if challenge is None:
        position, goal = position_of(game), None
    elif isinstance(challenge, Challenge):
        so_far = game_so_far(game)
        position, goal = so_far.position, goal_of(challenge, so_far)
    else:
        raise PyramidError(f'{quote(challenge)} is not a challenge. Give one such as Challenge(rank="A").')
    if position.unknown and position.status is not Status.WON:
        return _in_every_order(game_so_far(game), challenge, budget)
    line = None
    try:
        packed = Packed(position, allowed, goal)
        if (line := any_line(packed)) is not None and shortest:
            line = shortest_line(packed)
    except OutOfBudget:
        if not challenge and line is None and (cause := visible_cause(position)):
            return Solution(False, position, facts=(cause,), _set=is_set_position(game))
        return Solution(None, position, facts=(RanOut(budget, line is not None),), challenge=challenge)
    if line is not None:
        solution = Solution(True, position, line, shortest, challenge=challenge)
        return _shortened(solution, goal) if short and not shortest else solution
    if challenge:
        most = _most(challenge, so_far, min(allowed.left + 1, _QUICK_BUDGET))
        return Solution(
            False,
            position,
            facts=(OutOfReach(challenge, most),),
            challenge=challenge,
            _set=is_set_position(game),
        )
    return Solution(False, position, facts=(_why_unwinnable(position, packed),), _set=is_set_position(game))


def _shortened(solution: Solution, goal: Goal | None) -> Solution:
    """Return the solution with the shortest line that can be found in a fraction of a second."""
    packed = Packed(solution.position, Budget(2 * _QUICK_BUDGET), goal)
    with suppress(OutOfBudget):
        for width in _WIDTHS:
            line = shortest_line(packed, width)
            if line is not None:
                moves = min(solution.moves, line, key=len)
                solution = replace(solution, moves=moves, shortest=not width)
    return solution


def short_solution(game: Game | HasGame | Position | Deal, challenge: Challenge | None = None) -> Solution:
    return solve(game, short=True, challenge=challenge)  # TEMP


def winnable_deal(
    rules: Rules | str = "medium",
    *,
    seed: int | None = None,
    rows: int = ROWS,
    level: int | None = None,
    challenge: Challenge | str | None = None,
) -> Deal:
    """A numbered deal that can be won under these rules: any, or always the same one for a `seed`.

    With 3 to 6 `rows` it is a short deal. `level` is its `grade`. With a `challenge` and no level, it is
    a deal on which that can be met, and which may not be winnable.

    >>> solve(Game(winnable_deal("hard"), "hard")).winnable
    True
    >>> grade(winnable_deal(level=5, seed=1))
    5
    """
    rules, level = Rules.of(rules), None if level is None else checked_level(level)
    challenge = None if challenge is None else Challenge.of(challenge)
    chance = random.Random(None if seed is None else whole_number(seed, "The seed", 0))
    stored = rare_deals(rules, rows, level) if level else None
    numbers, tries, searches = range(1, 1_000_000) if stored is None else stored, 0, Budget(DEFAULT_BUDGET)

    def has_line(start: Position, aim: Challenge | None) -> bool:
        allowed = Budget(_DEALING_BUDGET)
        try:
            return any_line(Packed(start, allowed, goal_of(aim, Game(start)) if aim else None)) is not None
        except OutOfBudget:
            return False
        finally:
            searches.left -= _DEALING_BUDGET - allowed.left

    # Any rules have winnable deals, but some have none of a level, or none for a challenge.
    while numbers and (not (level or challenge) or (tries < _MOST_TRIES and searches.left > 0)):
        deal = Deal.numbered(numbers[int(chance.random() * len(numbers))], rows)
        start, tries = Position.start(deal, rules), tries + 1
        graded = level if stored is None else None
        if graded and not may_be(graded, start):
            continue
        if (graded == LEVELS[-1] or not (level or challenge)) and not has_line(start, None):
            continue
        if (not challenge or has_line(start, challenge)) and (not graded or level_of(start) == graded):
            return deal
    if challenge and numbers:
        raise PyramidError(_("No deal was found for this challenge. Try an easier one, or other rules."))
    raise PyramidError(_("No deal of level {level} was found under these rules. Try another.", level=level))


def grade(game: Game | HasGame | Position | Deal) -> int | None:
    """How hard a game's deal is under its rules, from 1 (gentle) to 5 (fiendish). It is the same everywhere.

    It is None if the deal cannot be won or, rarely, if the solver cannot tell.

    >>> grade(Game(deal=1)), grade(Game(deal=3, rules="hard"))
    (4, None)
    """
    start = game_so_far(game).positions[0]
    if start.unknown:
        raise PyramidError("A deal's level depends on the order of its stock, which this game does not know.")
    level = level_of(start)
    return level if level < 4 or solve(start) else None


def _in_every_order(game: Game, challenge: Challenge | None, budget: int) -> Solution:
    """A line that needs no unknown card, or a proof that no order has one, or else that more must be seen."""
    position, rest = game.position, challenge
    answer = partial(Solution, position=position, challenge=challenge)
    if challenge:  # what is left of it, counted from here
        if not (to_go := challenge.to_go(game)):
            return answer(True)
        rest = Challenge(rank=challenge.rank, count=to_go) if challenge.rank else Challenge(score=to_go)
    attempt = partial(solve, budget=budget, challenge=rest)
    if set(position.unknown) <= set(position.unseen):  # `after` can turn up a card without naming it
        if not challenge and (cause := visible_cause(position)):
            return answer(False, facts=(cause,))
        if (challenge or position.rules.goal == "pyramid") and (found := attempt(known_part(position))):
            return answer(True, moves=found.moves)
        if not challenge and attempt(with_passes_to_spare(position)).winnable is False:
            return answer(False, facts=(NoLine(Even.WITH_ANY_PASSES),))
        if (orders := every_order(position)) and all(attempt(order).winnable is False for order in orders):
            passes = position.rules.passes
            none = NoLine(Even.IN_ANY_ORDER, passes and passes - position.pass_number + 1)
            return answer(False, facts=(OutOfReach(challenge, None) if challenge else none,))
    return answer(None, facts=(MustSeeMore(len(position.unknown)),))


def _why_unwinnable(position: Position, packed: Packed) -> Fact:
    if cause := visible_cause(position) or late_partner(position, Partners(position)):
        return cause
    if outcome := outcome_of(position):
        return Ended(outcome)
    if not packed.in_reach[packed.shortage][packed.shape]:
        return NoLine(Even.WITH_ANY_PASSES)
    # Only with one card a draw do more passes bring up every card.
    more_passes_win = position.rules.draw == "one" and packed.pairs_off()
    return NoLine(Even.AS_IT_LIES, position.rules.passes and packed.redeals + 1, more_passes_win)


def _most(challenge: Challenge, game: Game, budget: int) -> int | None:
    """How near the game can come to a challenge that it cannot meet, if this budget settles it."""
    if not challenge.count:
        best = best_score(game, budget=budget)
        return best.score if best.proved else None
    allowed = Budget(budget)
    with suppress(OutOfBudget):
        for count in range(challenge.count - 1, 0, -1):
            goal = goal_of(Challenge(rank=challenge.rank, count=count), game)
            if any_line(Packed(game.position, allowed, goal)) is not None:
                return count
        return 0
    return None
