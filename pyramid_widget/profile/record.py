"""The player's record, by rule set."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..drawing.markup import html_table, paragraph
from ..engine.rules import Rules

_HEADER = ("Played", "Won", "Streak", "Fewest moves")


@dataclass(eq=False)
class Attempt:
    """One game as the record sees it, through any undo or restart. Once won it stays as it is."""

    rules: str
    counts: bool = False
    helped: bool = False
    won_in: int | None = None

    def help(self) -> None:
        self.helped = self.helped or self.won_in is None


class Tally(NamedTuple):
    """Games played and won, the wins in a row up to now, and the fewest moves of a win."""

    played: int
    won: int
    streak: int
    best_moves: int | None

    def cells(self) -> tuple[object, ...]:
        return (*self[:3], self.best_moves or "–")

    def _repr_html_(self) -> str:
        return html_table(_HEADER, [self.cells()])


class Standing(NamedTuple):
    """One rule set's games: those played alone, and those helped by hints, the solver or undo."""

    alone: Tally
    helped: Tally

    def rows(self) -> list[tuple[object, ...]]:
        return [("Alone", *self.alone.cells()), ("With help", *self.helped.cells())]

    def _repr_html_(self) -> str:
        return html_table(("Games", *_HEADER), self.rows())


class Record(Mapping[str, Standing]):
    """`record["medium"].alone.won`. A game counts once it ends, or is left after a move."""

    def __init__(self, attempts: Iterable[Attempt]) -> None:
        self._attempts: dict[str, list[Attempt]] = {}
        for attempt in attempts:
            self._attempts.setdefault(attempt.rules, []).append(attempt)

    def __getitem__(self, rules: Rules | str) -> Standing:
        """The standing under a rule set; all zeros if it has not been played."""
        attempts = self._attempts.get(
            rules if isinstance(rules, str) and rules in self else record_key(rules), []
        )
        helped = [attempt for attempt in attempts if attempt.helped]
        # A helped game ends a streak of wins alone, or undo would erase any loss.
        return Standing(_tally(attempts, helped=False), _tally(helped, helped=True))

    def __contains__(self, name: object) -> bool:
        return name in self._attempts

    def __iter__(self) -> Iterator[str]:
        return iter(self._attempts)

    def __len__(self) -> int:
        return len(self._attempts)

    def __repr__(self) -> str:
        games = [attempt for attempts in self._attempts.values() for attempt in attempts]
        return f"<Record: {len(games)} played, {sum(a.won_in is not None for a in games)} won>"

    def _repr_html_(self) -> str:
        rows = [(name, *row) for name, standing in self.items() for row in standing.rows()]
        return (
            html_table(("Rules", "Games", *_HEADER), rows) if rows else paragraph("No game is finished yet.")
        )


def record_key(rules: Rules | str) -> str:
    """A preset's name, or the settings of any other rule set."""
    rules = Rules.of(rules)
    return repr(rules) if rules.name == "custom" else rules.name


def _tally(attempts: list[Attempt], *, helped: bool) -> Tally:
    streak, wins = 0, []
    for attempt in attempts:
        streak += 1
        if attempt.helped == helped and attempt.won_in is not None:
            wins.append(attempt.won_in)
        else:
            streak = 0
    return Tally(sum(a.helped == helped for a in attempts), len(wins), streak, min(wins, default=None))
