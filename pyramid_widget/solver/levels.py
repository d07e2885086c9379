"""How hard a deal is, by how often three fair players win it. A deal's level must never change."""

from collections.abc import Iterator, Sequence
from functools import cache

from ..engine.errors import whole_number
from ..engine.files import read_data_file
from ..engine.layout import ROWS
from ..engine.position import Position
from ..engine.rules import Rules
from .players import BEST, CAREFUL, CARELESS, player_wins

LEVELS = range(1, 6)
#: A deal of a lower level than this has been won by one of the players, so it is known to be winnable.
FIRST_UNPROVED_LEVEL = 4
#: A level is offered only if at least so many deals of it are known.
_ENOUGH_DEALS = 20
#: For each level, a few games as they mostly go there: the player, and whether it wins. Most deals are
#: passed over after the first game, which is cheap.
_TYPICAL_GAMES = {
    1: [(CARELESS, True)] * 6,
    2: [(CARELESS, True), (CARELESS, False), (CARELESS, True)],
    3: [(CARELESS, False), (CAREFUL, True)] * 3 + [(CARELESS, False)],
    4: [(CARELESS, False), (CAREFUL, False), (BEST, True), (CAREFUL, False)],
    5: [(CARELESS, False), (BEST, False)],
}


def checked_level(level: object) -> int:
    """Return a user's level, or raise unless it is one of `LEVELS`."""
    return whole_number(level, "The level", LEVELS[0], LEVELS[-1])


def level_of(start: Position) -> int:
    """Return the level of a game's first position, supposing that it can be won."""
    careless_wins = sum(_results(start, CARELESS, games=30))
    if careless_wins >= 29:
        return 1
    if careless_wins >= 12:
        return 2
    careful_wins = sum(_results(start, CAREFUL, games=12))
    if careful_wins >= 8:
        return 3
    if careless_wins + careful_wins >= 7 or any(_results(start, BEST, games=20)):
        return 4
    return 5


def may_have_level(start: Position, level: int) -> bool:
    """Return a quick guess, from a few games, at whether a deal has this level.

    False is often wrong, and True seldom is.
    """
    games = enumerate(_TYPICAL_GAMES[level])
    return all(player_wins(start, player, seed) == wins for seed, (player, wins) in games)


def levels_of(rules: Rules, rows: int = ROWS) -> list[int]:
    """Return the levels to offer under these rules: all but those known to have too few deals."""
    offered = []
    for level in LEVELS:
        numbers = rare_deals(rules, rows, level)
        if numbers is None or len(numbers) >= _ENOUGH_DEALS:
            offered.append(level)
    return offered


def rare_deals(rules: Rules, rows: int, level: int) -> Sequence[int] | None:
    """Return the stored deal numbers for a level that is too rare to find quickly, and otherwise None."""
    if rows != ROWS:
        return None
    return _stored_deals().get((rules.name, level))


@cache
def _stored_deals() -> dict[tuple[str, int], Sequence[int]]:
    """Return deal numbers by preset and level, from the file that `benchmarks.levels --write` made."""
    stored: dict[tuple[str, int], Sequence[int]] = {}
    for line in read_data_file(__package__, "rare_deals.txt").splitlines():
        preset, level, *numbers = line.split()
        stored[preset, int(level)] = tuple(int(number) for number in numbers)
    return stored


def _results(start: Position, care: float, games: int) -> Iterator[bool]:
    """Yield for each of so many games whether the player with this `care` wins it."""
    for seed in range(games):
        yield player_wins(start, care, seed)
