"""What a run keeps of its games, in a few dozen bytes each."""

from array import array
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

from ..engine.deals import MAX_NUMBER, Deal
from ..engine.errors import PyramidError, quote, whole_number
from ..engine.layout import ROWS
from ..engine.position import Position
from ..engine.rules import Rules
from .workers import spread

#: A deal's number, or the Deal itself when a number does not name it in its run.
DealKey = int | Deal
Deals = int | Iterable[Deal | int | str]

_MAX_LISTED = 5_000_000


class Played(NamedTuple):
    """One finished game."""

    won: bool
    cleared: int
    choices: bytes


@dataclass
class Log:
    """One strategy's games. It keeps the moves, so a game reopens as played even if the strategy changes."""

    name: str = field(compare=False)
    won: bytearray = field(default_factory=bytearray)
    cleared: bytearray = field(default_factory=bytearray)
    _choices: bytearray = field(default_factory=bytearray)
    _ends: "array[int]" = field(default_factory=lambda: array("Q", [0]))

    def add(self, game: Played) -> None:
        self._choices += game.choices
        self._ends.append(len(self._choices))
        self.cleared.append(game.cleared)
        self.won.append(game.won)

    def keep(self, games: int) -> None:
        """Drop all but the first games, and any half-added one."""
        del self.won[games:], self.cleared[games:], self._ends[games + 1 :], self._choices[self._ends[-1] :]

    def choices(self, index: int) -> bytearray:
        return self._choices[self._ends[index] : self._ends[index + 1]]


class Ceiling(NamedTuple):
    """How many of a run's deals can be won, and on how many the solver ran out of budget."""

    winnable: int
    undecided: int


@dataclass
class Run:
    """The games of one or more strategies on the same deals."""

    rules: Rules
    deals: Sequence[DealKey]
    logs: list[Log]
    #: How many deals were asked for: more than were played if the run was interrupted.
    planned: int
    workers: int
    progress: bool
    _ceiling: Ceiling | None = None
    #: The size of the deals that are given by number.
    rows: int = ROWS

    def ceiling(self) -> Ceiling:
        """Solves, once, the deals that no strategy won."""
        if self._ceiling is None:
            verdicts = _verdicts(self.rules, self.rows)
            outcomes = zip(self.deals, *(log.won for log in self.logs), strict=True)
            lost = [deal for deal, *won in outcomes if not any(won)]
            if new := list(dict.fromkeys(deal for deal in lost if deal not in verdicts)):
                job = partial(_can_be_won, self.rules, self.rows)
                with closing(spread(job, new, self.workers, "Solving", self.progress)) as answers:
                    verdicts.update(zip(new, answers, strict=True))
            found = [verdicts[deal] for deal in lost]
            self._ceiling = Ceiling(len(self.deals) - len(lost) + found.count(True), found.count(None))
        return self._ceiling

    def index(self, deal: Deal | int | str) -> int:
        """Where a deal comes in the run."""
        key = _key_of(deal, self.rows)
        try:
            return self.deals.index(key)
        except ValueError:
            name = f"Deal {key}" if isinstance(key, int) else key.title
            raise PyramidError(f"{name} was not played in this run. Choose one of its .deals.") from None


def deal_of(key: DealKey, rows: int) -> Deal:
    return key if isinstance(key, Deal) else Deal.numbered(key, rows)


def read_deals(deals: Deals, rows: int) -> Sequence[DealKey]:
    """The deals of a run, all checked before the first is played."""
    if isinstance(deals, Deal):
        deals = [deals]
    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        what = "deals, unless it is a list of deals,"
        return range(1, 1 + whole_number(deals, what, 1, MAX_NUMBER))
    if isinstance(deals, range) and deals:
        _key_of(deals[0], rows), _key_of(deals[-1], rows)
        return deals
    keys = [_key_of(deal, rows) for deal in islice(deals, _MAX_LISTED + 1)]
    if not keys:
        raise PyramidError(
            f"There are no deals in {quote(deals)}. Give at least one, or a count: deals=1000."
        )
    if len(keys) > _MAX_LISTED:
        raise PyramidError(f"That is more than {_MAX_LISTED:,} deals. Give fewer, or a count or a range.")
    numbers = [key for key in keys if isinstance(key, int)]
    return array("q", numbers) if len(numbers) == len(keys) else keys


def _key_of(deal: Deal | int | str, rows: int) -> DealKey:
    if type(deal) is int and 1 <= deal <= MAX_NUMBER:
        return deal
    deal = Deal.of(deal, None if rows == ROWS else rows)
    return deal.number if deal.number and deal.rows == rows else deal


@lru_cache(maxsize=4)
def _verdicts(rules: Rules, rows: int) -> dict[DealKey, bool | None]:
    """The deals solved so far. A learner runs the same deals again and again."""
    return {}


def _can_be_won(rules: Rules, rows: int, deal: DealKey) -> bool | None:
    from ..solver import solve

    return solve(Position.start(deal_of(deal, rows), rules)).winnable
