"""The player's record, by rule set and size of game. The first game at a deal stands."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..drawing.markup import html_table, paragraph
from ..engine.layout import ROWS
from ..engine.rules import Rules
from ..language import _, number, pgettext
from .played import PlayedGame, record_key


def figure_names() -> tuple[str, ...]:
    return _("Played"), pgettext("how many games", "Won"), _("Streak"), _("Fewest moves"), _("Best score")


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

    def figures(self) -> tuple[object, ...]:
        """What to show under each of `figure_names`."""
        return (*self.cells(), "–" if self.best_score is None else number(self.best_score))

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, best_score={self.best_score})"

    def _repr_html_(self) -> str:
        return html_table(figure_names(), [self.figures()])


class Standing(NamedTuple):
    """One rule set's games: those played alone, and those helped by hints, the solver, undo or a replay."""

    alone: Tally
    helped: Tally

    def rows(self) -> list[tuple[object, ...]]:
        return [(_("Alone"), *self.alone.cells()), (_("With help"), *self.helped.cells())]

    def _scored(self) -> list[tuple[object, ...]]:
        return [(_("Alone"), *self.alone.figures()), (_("With help"), *self.helped.figures())]

    def _repr_html_(self) -> str:
        return html_table((_("Games"), *figure_names()), self._scored())


class Record(Mapping[str, Standing]):
    """`record["medium"].alone.won`, and `record["medium", 4]` for short games of four rows.

    A game counts once it is won or lost, or given up for another. It was played alone if it is your first at
    its deal and you had no help with that deal. Any other is helped, and ends a streak of wins alone.

    A game is lost once no move is left, or the board has said that none can win. It is given up when another
    takes its place on the last board that had it, and is in progress again if you go back to it. Restart, and
    a new move after the end, each begin another game at the deal. To finish that one, or to go back from it,
    is help with the first.
    """

    def __init__(self, games: Iterable[PlayedGame]) -> None:
        lines: dict[str, list[PlayedGame]] = {}
        for played in games:
            if played.deal and played.moved:  # a small set position would hold "fewest moves" for ever
                lines.setdefault(played.id, []).append(played)
        self._games: dict[str, list[PlayedGame]] = {}
        for played in sorted(filter(None, map(_counted, lines.values())), key=lambda played: played.changed):
            self._games.setdefault(played.kind, []).append(played)

    def __getitem__(self, rules: Rules | str | tuple[Rules | str, int]) -> Standing:
        """The standing under a rule set; all zeros if it has not been played."""
        return _standing(self._under(rules))

    def by_level(self, rules: Rules | str | tuple[Rules | str, int] = "medium") -> dict[int, Standing]:
        """The standing at each level that was dealt under a rule set: `record.by_level()[2].alone.won`."""
        games = self._under(rules)
        levels = sorted({played.level for played in games if played.level})
        return {level: _standing([played for played in games if played.level == level]) for level in levels}

    def title_of(self, name: str) -> str:
        """One of the record's keys, as a player reads it."""
        return self._games[name][0].kind_title

    def _under(self, rules: Rules | str | tuple[Rules | str, int]) -> list[PlayedGame]:
        if not (isinstance(rules, str) and (rules in self or rules.endswith((" rows", ", challenges")))):
            rules = record_key(*rules) if isinstance(rules, tuple) else record_key(rules, ROWS)
        return self._games.get(rules, [])

    def __contains__(self, name: object) -> bool:
        return name in self._games

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)

    def __repr__(self) -> str:
        games = [played for games in self._games.values() for played in games]
        return f"<Record: {len(games):,} played, {sum(a.won_in is not None for a in games):,} won>"

    def _repr_html_(self) -> str:
        rows = []
        for name, whole in self.items():
            levels, rules = self.by_level(name).items(), self.title_of(name)
            parts = {rules: whole} | {
                _("{rules}, level {number}", rules=rules, number=n): at for n, at in levels
            }
            rows += [(title, *row) for title, standing in parts.items() for row in standing._scored()]
        return (
            html_table((_("Rules"), _("Games"), *figure_names()), rows)
            if rows
            else paragraph(_("No game is finished yet."))
        )


def _counted(lines: list[PlayedGame]) -> PlayedGame | None:
    """A game that went two ways on two boards counts once: as it first ended, or once both gave it up."""
    over = [played for played in lines if played.over]
    if over or all(played.left for played in lines):
        return min(over or lines, key=lambda played: played.changed)
    return None


def _standing(games: list[PlayedGame]) -> Standing:
    # A helped game ends a streak of wins alone, or undo would erase any loss.
    helped = [played for played in games if played.helped]
    return Standing(_tally(games, helped=False), _tally(helped, helped=True))


def _tally(games: list[PlayedGame], *, helped: bool) -> Tally:
    streak, wins = 0, []
    for played in games:
        streak += 1
        if bool(played.helped) == helped and played.won_in is not None:
            wins.append(played.won_in)
        else:
            streak = 0
    scores = [played.score for played in games if bool(played.helped) == helped]
    tally = Tally(len(scores), len(wins), streak, min(wins, default=None))
    tally.best_score = max(scores, default=None)
    return tally
