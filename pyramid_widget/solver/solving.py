"""Solving a position, and finding a deal that can be won."""

import random

from ..analysis.facts import Ended, Even, Fact, NoLine, RanOut
from ..analysis.obstacles import late_partner
from ..analysis.partners import Partners
from ..engine.cards import KING
from ..engine.deals import Deal
from ..engine.errors import true_or_false, whole_number
from ..engine.game import Game, HasGame, position_of
from ..engine.layout import ROWS, SLOTS
from ..engine.outcome import outcome_of
from ..engine.position import Position
from ..engine.rules import Rules
from .budget import DEFAULT_BUDGET, Budget, OutOfBudget
from .causes import visible_cause
from .line import line_of
from .packed import Packed
from .shortest import find_shortest
from .solution import Solution
from .verdict import find_win

#: Trying another deal is quicker than settling a hard one.
_DEALING_BUDGET = 5_000
_QUICK_BUDGET = 40_000


def solve(
    game: Game | HasGame | Position | Deal, *, shortest: bool = False, budget: int = DEFAULT_BUDGET
) -> Solution:
    """Whether the game can be won from where it stands, and how. It looks at the face-down cards.

    `shortest` asks for a line with the fewest moves, draws and redeals counted. `budget` is how many
    positions the search may look at; if that is too few, `winnable` is None.

    >>> solve(Game(deal=3), shortest=True)
    <Solution: can be won in 51 moves, the fewest possible>
    >>> solve(Game(deal=3, rules="hard")).winnable
    False
    """
    position = position_of(game)
    true_or_false(shortest, "shortest")
    budget = whole_number(budget, "The budget, a number of positions,", 1)
    packed = Packed(position, Budget(budget))
    try:
        steps = find_win(packed)
    except OutOfBudget:
        cause = visible_cause(position)
        return Solution(False if cause else None, position, facts=(cause or RanOut(budget),))
    if steps is None:
        return Solution(False, position, facts=(_why_unwinnable(position, packed),))
    kings = packed.places[KING]
    if shortest:
        try:
            steps = find_shortest(packed)
        except OutOfBudget:
            return Solution(None, position, facts=(RanOut(budget, has_win=True),))
        kings &= sum(steps) >> SLOTS
    return Solution(True, position, line_of(packed, steps, kings), shortest=shortest)


def short_solution(game: Game | HasGame | Position | Deal) -> Solution:
    """Like `solve`, with a short line in a fraction of a second: the shortest, where that is quick."""
    return solve(game, shortest=True, budget=_QUICK_BUDGET) or solve(game)


def winnable_deal(rules: Rules | str = "medium", *, seed: int | None = None, rows: int = ROWS) -> Deal:
    """A numbered deal that can be won under these rules: any, or always the same one for a `seed`.

    With 3 to 6 `rows` it is a short deal.

    >>> solve(Game(winnable_deal("hard"), "hard")).winnable
    True
    """
    rules = Rules.of(rules)
    chance = random.Random(None if seed is None else whole_number(seed, "The seed", 0))
    while True:
        deal = Deal.numbered(1 + int(chance.random() * 999_999), rows)
        try:
            if find_win(Packed(Position.start(deal, rules), Budget(_DEALING_BUDGET))) is not None:
                return deal
        except OutOfBudget:
            continue


def _why_unwinnable(position: Position, packed: Packed) -> Fact:
    if cause := visible_cause(position) or late_partner(position, Partners(position)):
        return cause
    if outcome := outcome_of(position):
        return Ended(outcome)
    if not packed.pairs_off():
        return NoLine(Even.WITH_ANY_PASSES)
    return NoLine(Even.AS_IT_LIES, position.rules.passes and packed.redeals + 1)
