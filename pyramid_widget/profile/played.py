"""A game that was played, as a profile lists it."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cached_property
from typing import Self

from ..drawing.markup import html_table, paragraph
from ..engine.errors import counted
from ..engine.game import Game
from ..engine.layout import ROWS
from ..language import N_, _, long_date, ngettext
from .rows import Rows
from .stored import StoredGame, fields_at_start, fields_of_result, players_games, saved_text

RESULTS = {"won": N_("Won"), "lost": N_("Lost"), "unfinished": N_("Unfinished")}
#: How many games the table of a long list shows.
_SHOWN = 20


@dataclass(frozen=True, repr=False)
class PlayedGame:
    """One attempt at a game: its `game`, its `result`, when it was `started`, and whether it was `helped`."""

    stored: StoredGame

    @classmethod
    def from_game(cls, game: Game, time: int | None = None) -> Self:
        """Return a game that was not played on a board. `time` is in microseconds since 1970."""
        stored = StoredGame(
            saved=saved_text(game),
            started_at=time or 0,
            moved_at=time or 0,
            had_help=None,
            move_count=len(game.moves),
            score=game.score,
            **fields_at_start(game),
            **fields_of_result(game),
        )
        return cls(stored)

    @cached_property
    def game(self) -> Game:
        """The game as it was left. To play in it changes the profile only if it is put on a board."""
        return self.stored.load()

    @property
    def title(self) -> str:
        """What a board calls the game, such as "Deal 7"."""
        return self.game.title

    @property
    def rules(self) -> str:
        """The rules' name, or their settings if they have none."""
        return self.game.rules.text

    @property
    def level(self) -> int | None:
        """The level that it was dealt at, if any."""
        return self.stored.level

    @cached_property
    def day(self) -> date | None:
        """The day whose deal it is, if it was played for the win under that deal's rules."""
        return self.stored.day

    @property
    def challenge(self) -> str | None:
        """The challenge that it was played for, such as "4-A", if any."""
        return self.stored.challenge

    @property
    def result(self) -> str:
        """One of "won", "lost" and "unfinished"."""
        if self.stored.won_in is not None:
            return "won"
        return "lost" if self.stored.is_over else "unfinished"

    @property
    def helped(self) -> bool | None:
        """Whether the player had help, or knew the deal. None if it was not played on a board."""
        return self.stored.helped

    @property
    def move_count(self) -> int:
        """How many moves it has. The moves themselves are `game.moves`."""
        return self.stored.move_count

    @property
    def score(self) -> int:
        """Its points."""
        return self.stored.score

    @property
    def started(self) -> datetime | None:
        """The local time of the player's first move; None if that is not known."""
        return _local_time(self.stored.started_at)

    @property
    def updated(self) -> datetime | None:
        """The local time of the player's last move; None if that is not known."""
        return _local_time(self.stored.moved_at)

    def __hash__(self) -> int:
        return hash(self.stored.id)

    def __repr__(self) -> str:
        return f"<PlayedGame: {self.title.lower()}, {self.result}>"

    def _repr_html_(self) -> str:
        return _table([self]) + str(self.game.svg())


class PlayedGames(list[PlayedGame]):
    """A list of games, oldest first, that a notebook shows as a table."""

    def __repr__(self) -> str:
        return f"<PlayedGames: {counted(len(self), 'game')}>"

    def _repr_html_(self) -> str:
        if not self:
            return paragraph(_("No game is stored yet."))
        if len(self) <= _SHOWN:
            return _table(self)
        lead = paragraph(_("The last {shown} of {count} games.", shown=_SHOWN, count=len(self)))
        return lead + _table(self[-_SHOWN:])


def played_games(*sources: Rows) -> PlayedGames:
    """Return the games that the player has moved in, from some profiles as if they were merged."""
    return PlayedGames(PlayedGame(stored) for stored in players_games(*sources))


def kind_title(game: Game) -> str:
    """Return what the record counts a game under, in the reader's words: "Hard rules, 4 rows"."""
    title = game.rules.text if game.rules.name == "custom" else game.rules.label
    if game.deal and game.deal.rows != ROWS:
        size = ngettext("{count} row", "{count} rows", game.deal.rows)
        title = f"{title}, {size}"
    return _("{rules}: challenges", rules=title) if game.challenge else title


def _table(games: list[PlayedGame]) -> str:
    header = (_("Started"), _("Game"), _("Rules"), _("Result"), _("Moves"), _("Score"), _("Help"))
    return html_table(header, [_cells(played) for played in games])


def _cells(played: PlayedGame) -> tuple[object, ...]:
    started = played.started
    return (
        f"{long_date(started)}, {started:%H:%M}" if started else "",
        played.title,
        kind_title(played.game),
        _(RESULTS[played.result]),
        played.move_count,
        played.score,
        _("With help") if played.helped else _("Alone"),
    )


def _local_time(microseconds: int) -> datetime | None:
    if not microseconds:
        return None
    return datetime.fromtimestamp(microseconds / 1e6, UTC).astimezone()
