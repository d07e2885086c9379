"""The player's record, by rule set and size of game. The first attempt at a deal stands."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from ..drawing.markup import html_table, paragraph
from ..engine.layout import ROWS
from ..engine.rules import Rules
from .attempts import Attempt, record_key

FIGURES = ("Played", "Won", "Streak", "Fewest moves", "Best score")


class _Counts(NamedTuple):
    played: int
    won: int
    streak: int
    best_moves: int | None


class Tally(_Counts):
    """Games played and won, the wins in a row up to now, and the fewest moves of a win."""

    #: The highest score, won or lost. It is outside the tuple, which programs unpack into four.
    best_score: int | None = None

    def cells(self) -> tuple[object, ...]:
        return (*self[:3], self.best_moves or "–")

    def _scored(self) -> tuple[object, ...]:
        return (*self.cells(), "–" if self.best_score is None else f"{self.best_score:,}")

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, best_score={self.best_score})"

    def _repr_html_(self) -> str:
        return html_table(FIGURES, [self._scored()])


class Standing(NamedTuple):
    """One rule set's games: those played alone, and those helped by hints, the solver, undo or a replay."""

    alone: Tally
    helped: Tally

    def rows(self) -> list[tuple[object, ...]]:
        return [("Alone", *self.alone.cells()), ("With help", *self.helped.cells())]

    def _scored(self) -> list[tuple[object, ...]]:
        return [("Alone", *self.alone._scored()), ("With help", *self.helped._scored())]

    def _repr_html_(self) -> str:
        return html_table(("Games", *FIGURES), self._scored())


class Record(Mapping[str, Standing]):
    """`record["medium"].alone.won`, and `record["medium", 4]` for short games of four rows.

    A game counts once it ends, or is left after a move. `on_table` has the ids of those not left.
    """

    def __init__(self, attempts: Iterable[Attempt], on_table: Collection[str] = ()) -> None:
        self._attempts: dict[str, list[Attempt]] = {}
        for attempt in sorted(honest(attempts), key=lambda attempt: attempt.updated):
            # A small set position would hold "fewest moves" for ever.
            if attempt.deal and attempt.moved and (attempt.ended or attempt.id not in on_table):
                self._attempts.setdefault(attempt.rules, []).append(attempt)

    def __getitem__(self, rules: Rules | str | tuple[Rules | str, int]) -> Standing:
        """The standing under a rule set; all zeros if it has not been played."""
        if not (isinstance(rules, str) and rules in self):
            rules = record_key(*rules) if isinstance(rules, tuple) else record_key(rules, ROWS)
        attempts = self._attempts.get(rules, [])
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
        return f"<Record: {len(games):,} played, {sum(a.won_in is not None for a in games):,} won>"

    def _repr_html_(self) -> str:
        rows = [(name, *row) for name, standing in self.items() for row in standing._scored()]
        return (
            html_table(("Rules", "Games", *FIGURES), rows) if rows else paragraph("No game is finished yet.")
        )


def honest(attempts: Iterable[Attempt]) -> list[Attempt]:
    """The attempts that were begun, oldest first. One that came after another at its deal is helped.

    This is worked out afresh and never stored, so that it holds for merged profiles too.
    """
    begun = sorted((a for a in attempts if a.started), key=lambda a: (a.started, a.updated))
    firsts: dict[str, int] = {}
    for at, attempt in enumerate(begun):
        if attempt.deal and (first := firsts.setdefault(attempt.deal, at)) != at:
            begun[at] = replace(attempt, helped=True)
            # To go back to the first attempt, having seen more of the deal in another, is help too.
            if begun[first].started < attempt.started < begun[first].updated:
                begun[first] = replace(begun[first], helped=True)
    return begun


def _tally(attempts: list[Attempt], *, helped: bool) -> Tally:
    streak, wins = 0, []
    for attempt in attempts:
        streak += 1
        if attempt.helped == helped and attempt.won_in is not None:
            wins.append(attempt.won_in)
        else:
            streak = 0
    scores = [attempt.score for attempt in attempts if attempt.helped == helped]
    tally = Tally(len(scores), len(wins), streak, min(wins, default=None))
    tally.best_score = max(scores, default=None)
    return tally
