"""Finding a deal that can be won, and grading one."""

from datetime import date
from itertools import count
from random import Random

from ..engine.challenge import Challenge
from ..engine.days import checked_day
from ..engine.deals import Deal
from ..engine.errors import PyramidError, whole_number
from ..engine.game import Game, HasGame, as_game
from ..engine.layout import FEWEST_ROWS, ROWS
from ..engine.position import Position
from ..engine.rules import Rules
from ..engine.shuffles import pick
from ..language import _
from .bitwise.packed import Packed
from .budgets import DEFAULT_BUDGET, Budget, OutOfBudget
from .daily import deal_of_day
from .goal import goal_of
from .levels import FIRST_UNPROVED_LEVEL, LEVELS, checked_level, level_of, may_have_level, rare_deals
from .line import any_line
from .solving import solve

_DEAL_NUMBERS = range(1, 1_000_000)
#: The budget for each deal. Trying another deal is quicker than settling a hard one.
_BUDGET_PER_DEAL = 5_000
#: How many deals are looked at for a level or a challenge, which is a few seconds' worth.
_MOST_TRIES = 5_000


def winnable_deal(
    rules: Rules | str = "medium",
    *,
    seed: int | None = None,
    rows: int = ROWS,
    level: int | None = None,
    challenge: Challenge | str | None = None,
    day: date | str | None = None,
) -> Deal:
    """Return a deal that can be won under these rules: any, or always the same one for a `seed`.

    With 3 to 6 `rows` it is a short deal. `level` is its `grade`. With a `challenge` and no level, it is
    a deal on which that can be met, and which may not be winnable.

    With a `day` it is that day's deal, which is the same for everyone and gets harder from Monday to Sunday.
    Any other is a numbered deal.

    >>> solve(Game(winnable_deal("hard"), "hard")).winnable
    True
    >>> grade(winnable_deal(level=5, seed=1))
    5
    >>> winnable_deal("giza", day=date(2027, 1, 31)).title
    'Daily deal 2027-01-31'
    """
    rules = Rules.of(rules)
    if day is not None:
        if any(given is not None for given in (seed, level, challenge)):
            raise PyramidError(
                "The day's deal is the same for everyone. Leave out seed, level and challenge, or else day."
            )
        return deal_of_day(checked_day(day), rules, whole_number(rows, "rows", FEWEST_ROWS, ROWS))
    level = None if level is None else checked_level(level)
    challenge = None if challenge is None else Challenge.of(challenge)
    random = Random(None if seed is None else whole_number(seed, "The seed", 0))
    stored = rare_deals(rules, rows, level) if level else None
    if stored is not None and not stored:
        raise _no_deal_of_level(level)
    numbers = stored or _DEAL_NUMBERS

    total = Budget(DEFAULT_BUDGET)
    for tries in count():
        # Any rules have winnable deals, but some have none of a level, or none for a challenge.
        if (level or challenge) and (tries == _MOST_TRIES or total.left <= 0):
            break
        deal = Deal.numbered(pick(random.random, numbers), rows)
        start = Position.start(deal, rules)
        if level and not stored:
            fits = _fits_level(start, level, challenge, total)
        elif challenge or not level:
            fits = _has_line(start, challenge, total)
        else:
            fits = True  # it was stored for its level
        if fits:
            return deal
    if challenge:
        raise PyramidError(_("No deal was found for this challenge. Try an easier one, or other rules."))
    raise _no_deal_of_level(level)


def grade(game: Game | HasGame | Position | Deal) -> int | None:
    """Return how hard a game's deal is under its rules, from 1 (gentle) to 5 (fiendish).

    It is the same everywhere. It is None if the deal cannot be won or, rarely, if the solver cannot tell.

    >>> grade(Game(deal=1)), grade(Game(deal=3, rules="hard"))
    (4, None)
    """
    start = as_game(game).positions[0]
    if start.unknown:
        raise PyramidError("A deal's level depends on the order of its stock, which this game does not know.")
    level = level_of(start)
    if level < FIRST_UNPROVED_LEVEL or solve(start):
        return level
    return None


def _fits_level(start: Position, level: int, challenge: Challenge | None, total: Budget) -> bool:
    """Return whether a deal has this level, and can meet any challenge given. The quick tests go first."""
    if not may_have_level(start, level):
        return False
    # Only a deal of the hardest level may have been won by no player, so the solver must check it.
    if level == LEVELS[-1] and not _has_line(start, None, total):
        return False
    if challenge and not _has_line(start, challenge, total):
        return False
    return level_of(start) == level


def _has_line(start: Position, challenge: Challenge | None, total: Budget) -> bool:
    """Return whether a short search finds a line that meets the challenge, or wins if there is none.

    The positions that it looks at are taken off the budget `total`.
    """
    budget = Budget(_BUDGET_PER_DEAL)
    try:
        return any_line(Packed(start, budget, goal_of(challenge, Game(start)))) is not None
    except OutOfBudget:
        return False
    finally:
        total.left -= _BUDGET_PER_DEAL - budget.left


def _no_deal_of_level(level: int | None) -> PyramidError:
    return PyramidError(_("No deal of level {level} was found under these rules. Try another.", level=level))
