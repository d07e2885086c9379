"""A run: the games of some strategies on the same deals, and how many of those deals can be won."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from ..engine.errors import PyramidError
from ..engine.rules import Rules
from ..solver import solve
from .deal_keys import DealKey, Start, game_from, key_of, start_of
from .scoresheet import Scoresheet
from .workers import map_deals, with_progress


class Ceiling(NamedTuple):
    """How many of a run's deals can be won, and on how many the solver ran out of budget."""

    winnable: int
    undecided: int


@dataclass
class Run:
    """The games of one or more strategies on the same deals."""

    rules: Rules
    #: The size of the deals that are given by number.
    rows: int
    deals: Sequence[DealKey]
    sheets: list[Scoresheet]
    #: How many deals were asked for: more than were played if the run was interrupted.
    planned: int
    workers: int
    progress: bool
    #: What was asked of each deal: a level, and "deal", "winnable deal" or "position".
    level: int | None
    noun: str
    _ceiling: Ceiling | None = None

    def ceiling(self) -> Ceiling:
        """Return how many deals can be won. The first call solves those that no strategy won."""
        if self._ceiling is None:
            lost = []
            for index, deal in enumerate(self.deals):
                if not any(sheet.won[index] for sheet in self.sheets):
                    lost.append(deal)
            answers = self._solve(lost)
            won = len(self.deals) - len(lost)
            self._ceiling = Ceiling(winnable=won + answers.count(True), undecided=answers.count(None))
        return self._ceiling

    def index(self, deal: Start) -> int:
        """Return where a deal comes in the run."""
        key = key_of(deal, self.rules, self.rows)
        try:
            return self.deals.index(key)
        except ValueError:
            name = game_from(key, self.rules, self.rows).title
            raise PyramidError(f"{name} was not played in this run. Choose one of its .deals.") from None

    def _solve(self, deals: list[DealKey]) -> list[bool | None]:
        """Return whether each deal can be won, or None where the solver cannot tell."""
        solved = _solved_deals(self.rules, self.rows)
        unsolved = [deal for deal in dict.fromkeys(deals) if deal not in solved]
        if unsolved:
            answers = map_deals(partial(_can_be_won, self.rules, self.rows), unsolved, self.workers)
            answers = with_progress(answers, "Solving", len(unsolved), self.progress)
            with closing(answers):
                solved.update(zip(unsolved, answers, strict=True))
        return [solved[deal] for deal in deals]


@lru_cache(maxsize=4)
def _solved_deals(rules: Rules, rows: int) -> dict[DealKey, bool | None]:
    """Return the dict of the solver's answers so far, which all runs with these rules and rows share."""
    return {}


def _can_be_won(rules: Rules, rows: int, deal: DealKey) -> bool | None:
    return solve(start_of(deal, rules, rows)).winnable
