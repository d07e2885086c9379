"""How hard a deal is: how often fair players of three strengths win it.

A deal's level must never change, so the players are fixed here and owe nothing to the coach.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files

from ..engine.errors import whole_number
from ..engine.layout import ROWS
from ..engine.position import Position
from ..engine.rules import Rules
from .players import BEST, CAREFUL, CARELESS, player_wins

LEVELS = range(1, 6)
_ENOUGH = 20
#: For each level, how a few games mostly go. Most deals are passed over after the first, which is cheap.
_SIGNS = {
    1: [(CARELESS, True)] * 6,
    2: [(CARELESS, True), (CARELESS, False), (CARELESS, True)],
    3: [(CARELESS, False), (CAREFUL, True)] * 3 + [(CARELESS, False)],
    4: [(CARELESS, False), (CAREFUL, False), (BEST, True), (CAREFUL, False)],
    5: [(CARELESS, False), (BEST, False)],
}


def checked_level(level: object) -> int:
    return whole_number(level, "The level", LEVELS[0], LEVELS[-1])


def level_of(start: Position) -> int:
    """The level of a position that can be won. Some player has won any that is below 4."""
    if (careless := sum(_games(start, CARELESS, 30))) >= 12:
        return 1 if careless >= 29 else 2
    if (careful := sum(_games(start, CAREFUL, 12))) >= 8:
        return 3
    return 4 if careless + careful > 6 or any(_games(start, BEST, 20)) else 5


def may_be(level: int, start: Position) -> bool:
    """A quick look, for dealing. It misses many deals of the level, and passes few of the others."""
    return all(
        player_wins(start, strength, seed) == won for seed, (strength, won) in enumerate(_SIGNS[level])
    )


def levels_of(rules: Rules, rows: int = ROWS) -> list[int]:
    """The levels that these rules have enough deals of to play one after another, as far as is known."""
    stored = {level: rare_deals(rules, rows, level) for level in LEVELS}
    return [level for level, numbers in stored.items() if numbers is None or len(numbers) >= _ENOUGH]


def rare_deals(rules: Rules, rows: int, level: int) -> Sequence[int] | None:
    """The stored numbers, where a preset has too few deals of a level to find one quickly. Else None."""
    return _stored().get((rules.name, level)) if rows == ROWS else None


@cache
def _stored() -> dict[tuple[str, int], Sequence[int]]:
    """`python -m benchmarks.levels --write` made the file."""
    lines = map(str.split, files(__package__).joinpath("rare_deals.txt").read_text("ascii").splitlines())
    return {(name, int(level)): tuple(map(int, numbers)) for name, level, *numbers in lines}


def _games(start: Position, strength: float, count: int) -> Iterator[bool]:
    return (player_wins(start, strength, seed) for seed in range(count))
