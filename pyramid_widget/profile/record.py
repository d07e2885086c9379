"""The player's record, which is worked out from their stored games and from nothing else."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..drawing.markup import html_table, paragraph
from ..engine import days
from ..engine.rules import Rules
from ..language import _, number, percent, pgettext
from .daily import days_in_a_row
from .played import PlayedGame, kind_title
from .stored import StoredGame, record_key

#: A rule set; a rule set and a number of rows; or one of a record's keys.
Kind = Rules | str | tuple[Rules | str, int]


class Tally(NamedTuple):
    """Games played and won, the wins in a row up to now, the fewest moves of a win, and the highest score."""

    played: int
    won: int
    streak: int
    best_moves: int | None
    best_score: int | None

    @property
    def win_rate(self) -> float | None:
        """The share of the games that were won, from 0 to 1; None if none was played."""
        return self.won / self.played if self.played else None

    def _repr_html_(self) -> str:
        return html_table(figure_names(), [figures_of(self)])


class Standing(NamedTuple):
    """One rule set's games: those played alone, and those helped by hints, the solver, undo or a replay."""

    alone: Tally
    helped: Tally

    def _repr_html_(self) -> str:
        return html_table((_("Games"), *figure_names()), _table_rows(self))


class Record(Mapping[str, Standing]):
    """The player's results: `record["medium"].alone.won`, or `record["medium", 4]` for games of four rows.

    A game counts once it is won, lost or given up. It is lost once no move is left, or the board has said
    that none can win. An unfinished game is given up once you have finished a game that you began after its
    last move. To play on in it takes that back.

    A game was played alone if it is your first at its deal and you had no help with that deal. Any other is
    helped, and ends a streak of wins alone. Restart, and a new move after the end, each begin another game at
    the deal. To finish that one, or to go back from it, is help with the first.
    """

    def __init__(self, games: Iterable[PlayedGame]) -> None:
        self._played = list(games)
        self._games: dict[str, list[StoredGame]] = {}
        for game in _counted_games([played.stored for played in self._played]):
            self._games.setdefault(game.kind, []).append(game)

    def __getitem__(self, rules: Kind) -> Standing:
        """Return the standing under a rule set, which is all zeros if it has not been played."""
        return _standing(self._games_under(rules))

    def by_level(self, rules: Kind = "medium") -> dict[int, Standing]:
        """Return the standing at each level that was dealt under a rule set: `by_level()[2].alone.won`."""
        games = self._games_under(rules)
        levels = sorted({game.level for game in games if game.level})
        return {level: _standing([game for game in games if game.level == level]) for level in levels}

    @property
    def days_in_a_row(self) -> int:
        """For how many days in a row the day's deal was begun in time, and played until won or lost."""
        return days_in_a_row(self._played, days.today())

    def title_of(self, name: str) -> str:
        """Return one of the record's keys in the reader's words."""
        return kind_title(self._games[name][0].load())

    def _games_under(self, rules: Kind) -> list[StoredGame]:
        if isinstance(rules, tuple):
            key = record_key(*rules)
        elif isinstance(rules, str) and (rules in self or rules.endswith((" rows", ", challenges"))):
            key = rules
        else:
            key = record_key(rules)
        return self._games.get(key, [])

    def __contains__(self, name: object) -> bool:
        return name in self._games

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)

    def __repr__(self) -> str:
        games = [game for of_a_kind in self._games.values() for game in of_a_kind]
        wins = [game for game in games if game.won_in is not None]
        return f"<Record: {len(games):,} played, {len(wins):,} won>"

    def _repr_html_(self) -> str:
        if not self:
            return paragraph(_("No game is finished yet."))
        rows: list[tuple[object, ...]] = []
        for name, standing in self.items():
            title = self.title_of(name)
            rows += [(title, *row) for row in _table_rows(standing)]
            for level, at_level in self.by_level(name).items():
                subtitle = _("{rules}, level {number}", rules=title, number=level)
                rows += [(subtitle, *row) for row in _table_rows(at_level)]
        return html_table((_("Rules"), _("Games"), *figure_names()), rows)


def figure_names() -> tuple[str, ...]:
    """Return the heading of each of a tally's figures."""
    won = pgettext("how many games", "Won")
    return _("Played"), won, _("Share won"), _("Streak"), _("Fewest moves"), _("Best score")


def figures_of(tally: Tally) -> tuple[object, ...]:
    """Return what to show under each of `figure_names`."""
    best_score = "–" if tally.best_score is None else number(tally.best_score)
    share = "–" if tally.win_rate is None else percent(tally.win_rate)
    return tally.played, tally.won, share, tally.streak, tally.best_moves or "–", best_score


def games_in_progress(games: Sequence[StoredGame]) -> list[StoredGame]:
    """Return those of a player's games that are neither over nor given up, the one last moved in last."""
    cutoff = _start_of_latest_finished(games)
    in_progress = [game for game in games if not game.is_over and game.moved_at >= cutoff]
    return sorted(in_progress, key=lambda game: game.moved_at)


def _start_of_latest_finished(games: Sequence[StoredGame]) -> int:
    """Return the latest start time of any finished game. Games not moved in since then are given up."""
    return max((game.started_at for game in games if _can_count(game) and game.is_over), default=0)


def _can_count(game: StoredGame) -> bool:
    """Return whether the player has moved in a dealt game. Set positions and followed games never count."""
    return bool(game.deal) and game.has_own_move


def _counted_games(games: Sequence[StoredGame]) -> list[StoredGame]:
    """Return the games that are won, lost or given up, in the order of their last moves.

    A game that went two ways on two boards counts once: as it first ended, or once both ways are given up.
    """
    lines_by_id: dict[str, list[StoredGame]] = {}
    for game in sorted(games, key=lambda game: game.moved_at):
        if _can_count(game):
            lines_by_id.setdefault(game.id, []).append(game)

    cutoff = _start_of_latest_finished(games)
    counted = []
    for lines in lines_by_id.values():
        finished = [line for line in lines if line.is_over]
        if finished:
            counted.append(finished[0])
        elif lines[-1].moved_at < cutoff:
            counted.append(lines[-1])
    return sorted(counted, key=lambda game: game.moved_at)


def _standing(games: list[StoredGame]) -> Standing:
    alone = [game for game in games if not game.helped]
    helped = [game for game in games if game.helped]
    # A helped game ends a streak of wins alone, or undo would erase any loss.
    streak_alone = _streak([game.won_in is not None and not game.helped for game in games])
    streak_helped = _streak([game.won_in is not None for game in helped])
    return Standing(_tally(alone, streak_alone), _tally(helped, streak_helped))


def _streak(wins: list[bool]) -> int:
    """Return how many wins in a row end the list."""
    streak = 0
    for is_win in wins:
        streak = streak + 1 if is_win else 0
    return streak


def _tally(games: list[StoredGame], streak: int) -> Tally:
    win_lengths = [game.won_in for game in games if game.won_in is not None]
    return Tally(
        played=len(games),
        won=len(win_lengths),
        streak=streak,
        best_moves=min(win_lengths, default=None),
        best_score=max((game.score for game in games), default=None),
    )


def _table_rows(standing: Standing) -> list[tuple[object, ...]]:
    return [(_("Alone"), *figures_of(standing.alone)), (_("With help"), *figures_of(standing.helped))]
