"""The day's deal: the same for everyone, winnable under its rules, and harder as the week goes on.

People share these deals, so no result may ever change. It depends only on the levels, which never do, and on
whether a deal can be won. No search here has a budget, within which a better solver would settle other deals.
"""

import sys
from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple
from zlib import crc32

from ..engine.deals import Deal, DealOfDay, named_for_day, unnamed_deal
from ..engine.layout import ROWS
from ..engine.position import Position
from ..engine.rules import Rules, without_idle_setting
from .bitwise.packed import Packed
from .budgets import Budget
from .levels import LEVELS, level_of
from .line import any_line
from .planned_deals import Style, planned_cards
from .players import BEST, CAREFUL, CARELESS, moves_to_win, player_wins

#: The level of each day, from Monday to Sunday.
_WEEK = (1, 2, 3, 3, 4, 4, 5)
_GENTLE = Style(draws=0.2, within_pyramid=0.4, ranks_compared=12)
_ROUGH = Style(draws=0.3, within_pyramid=0.8, ranks_compared=1)
#: How many candidates are tried for a level, before the day makes do with another level. There are fewer
#: where half cover makes the games slow to play.
_CANDIDATES = 700
_SLOW_CANDIDATES = 120


class _Trial(NamedTuple):
    """So many games of a player, and how many of them it has to win."""

    player: float
    games: int
    fewest_wins: int
    most_wins: int


#: For each level, trials that are quicker than grading, and that few deals of other levels pass.
_TRIALS = {
    1: [_Trial(CARELESS, 5, 5, 5)],
    2: [_Trial(CARELESS, 5, 2, 4)],
    3: [
        _Trial(CARELESS, 1, 0, 0),
        _Trial(CAREFUL, 1, 1, 1),
        _Trial(CARELESS, 6, 0, 2),
        _Trial(CAREFUL, 5, 4, 5),
    ],
    4: [_Trial(CARELESS, 3, 0, 0), _Trial(BEST, 1, 1, 1), _Trial(CAREFUL, 4, 0, 2)],
    5: [_Trial(CARELESS, 3, 0, 0), _Trial(BEST, 2, 0, 0)],
}
_BEST_NEVER_WINS = _Trial(BEST, 20, 0, 0)


class _Candidate(NamedTuple):
    deal: Deal
    start: Position
    #: A planned deal is known to be winnable.
    is_planned: bool


def deal_of_day(day: date, rules: Rules, rows: int) -> Deal:
    """Return the deal of a day, for these rules and this size."""
    rules = without_idle_setting(rules)
    deal, level = _deal_and_level(day, rules, rows)
    return named_for_day(deal, DealOfDay(day, rules, level))


@lru_cache(maxsize=32)  # a page reads its address several times
def _deal_and_level(day: date, rules: Rules, rows: int) -> tuple[Deal, int]:
    """Return a deal of the weekday's level or, if none is found, of the level that comes next."""
    for level, count in _searches(day, rules, rows):
        candidates = islice(_candidates(day, rules, rows, _style_for(level, rules, rows)), count)
        fitting = (each for each in candidates if _has_level(each, level))
        if level == 1 and day.weekday() > 0:  # where all deals are gentle, later days get longer ones
            chosen = max(islice(fitting, 3 * day.weekday()), key=_length, default=None)
        else:
            chosen = next(fitting, None)
        if chosen:
            return chosen.deal, level
    of_any_level = next(_candidates(day, rules, rows, _ROUGH))
    return of_any_level.deal, level_of(of_any_level.start)


def _searches(day: date, rules: Rules, rows: int) -> Iterator[tuple[int, int]]:
    """Yield each level to look for, with how many candidates to try for it."""
    is_slow = rules.cover == "half" and (rules.draw != "one" or rules.goal == "deck")
    count = _SLOW_CANDIDATES if is_slow else _CANDIDATES
    first, *others = _levels_to_try(_WEEK[day.weekday()], rules, rows)
    yield first, count
    if day.weekday() > 0:  # try hard not to be easier than the day before
        _deal, level_before = _deal_and_level(day - timedelta(days=1), rules, rows)
        yield level_before, 10 * count
    for level in others:
        yield level, count


def _levels_to_try(wanted: int, rules: Rules, rows: int) -> list[int]:
    """Return the wanted level, then the easier ones, then the harder ones; but none that the rules lack."""
    levels = [*range(wanted, 0, -1), *LEVELS[wanted:]]
    if rules.cover == "half" and rules.draw == "one" and rules.goal == "pyramid":
        hardest = 2 if rules.passes == 1 else 1
        return [level for level in levels if level <= hardest]
    if rules.cover != "half" and rules.draw == "all" and rows >= ROWS - 1:
        return [level for level in levels if level >= 3]
    return levels


def _style_for(level: int, rules: Rules, rows: int) -> Style | None:
    """Return the style in which to plan the candidates for a level, or None to take numbered deals.

    Where most numbered deals can be won, they are harder than planned ones, and the solver is quick on them.
    """
    if level == 1:
        return _GENTLE
    if rows < ROWS or rules.cover == "half":
        return _ROUGH
    if _is_lenient(rules) or (level == LEVELS[-1] and rules.name in ("apophis", "giza")):
        return None
    return _ROUGH


def _is_lenient(rules: Rules) -> bool:
    """Return whether each card of the stock comes up more than once, and need not be removed."""
    return rules.draw == "one" and rules.passes != 1 and rules.goal == "pyramid"


def _candidates(day: date, rules: Rules, rows: int, style: Style | None) -> Iterator[_Candidate]:
    """Yield deals without end, always the same ones for the same arguments."""
    settings = (rules.passes, rules.idle_pass_ends, rules.cover, rules.open_stock, rules.goal, rules.draw)
    chance = Random(crc32(f"{day} {rows} {settings}".encode())).random
    while True:
        if style:
            deal = unnamed_deal(planned_cards(rules, rows, style, chance), rows)
        else:
            deal = Deal.numbered(1 + int(chance() * 2**48))
        yield _Candidate(deal, Position.start(deal, rules), is_planned=style is not None)


def _has_level(candidate: _Candidate, level: int) -> bool:
    """Return whether a candidate has this level, and can be won. The quick tests go first."""
    start = candidate.start
    # A deal of any other level has been won by one of the players.
    needs_proof = level == LEVELS[-1] and not candidate.is_planned
    search = Packed(start, Budget(sys.maxsize)) if needs_proof else None
    if search and not search.could_meet_goal():
        return False
    if not all(_passes(start, trial) for trial in _TRIALS[level]):
        return False
    if search and any_line(search) is None:
        return False
    if level == LEVELS[-1] and not _passes(start, _BEST_NEVER_WINS):
        return False
    return level_of(start) == level


def _passes(start: Position, trial: _Trial) -> bool:
    """Return whether a deal passes a trial. Its games stop as soon as it cannot."""
    wins = 0
    for seed in range(trial.games):
        wins += player_wins(start, trial.player, seed)
        games_left = trial.games - seed - 1
        if wins > trial.most_wins or wins + games_left < trial.fewest_wins:
            return False
    return True


def _length(candidate: _Candidate) -> int:
    """Return how many moves the careless player takes to win a gentle deal."""
    return moves_to_win(candidate.start, CARELESS, 0) or 0
