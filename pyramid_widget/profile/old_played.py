# TEMP
"""A game that was played: as a board follows it, a profile keeps it and a report lists it."""

import json
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..drawing.markup import html_table, paragraph
from ..engine.challenge import Challenge
from ..engine.errors import PyramidError, counted, whole_number
from ..engine.game import Game
from ..engine.layout import ROWS
from ..engine.moves import Move
from ..engine.position import Status
from ..engine.rules import Rules
from ..language import N_, _, long_date, ngettext
from .rows import Row, Rows, damaged, new_id

if TYPE_CHECKING:
    from ..coach.reviews import Verdict

RESULTS = {"won": N_("Won"), "lost": N_("Lost"), "unfinished": N_("Unfinished")}
_SHOWN = 20
#: The field that each key of a stored game fills.
_STORED = {"rules": "kind", "started": "began", "updated": "changed", "length": "moves", "helped": "had_help"}
_STORED |= {name: name for name in ("deal", "follows", "moved", "ended", "won_in", "score")}
_STORED |= {name: name for name in ("again", "declared_lost", "level", "challenge")}


def record_key(rules: Rules | str, rows: int = ROWS, *, challenge: bool = False) -> str:
    """A preset's name, or the settings of any other rule set; then the size of a short game."""
    rules, rows = Rules.of(rules), whole_number(rows, "The number of rows", 1, ROWS)
    name = repr(rules) if rules.name == "custom" else rules.name
    return (name if rows == ROWS else f"{name}, {rows} rows") + ", challenges" * challenge


@dataclass(frozen=True, repr=False)
class PlayedGame:
    """One try at a game: its `game`, its `result`, when it was `started`, and whether it was `helped`.

    From `review_all` it has the `verdict` too, and `review(it)` gives the reasons and the picture.
    """

    #: The game as JSON. A Game is large, so long lists hold this instead.
    saved: str
    #: What the record counts it under.
    kind: str = ""
    #: The deal's ranks, since suits never matter; empty for a set position or a followed game.
    deal: str = ""
    level: int | None = None
    challenge: str | None = None
    id: str = field(default_factory=new_id)
    #: Each board that plays on in a stored game writes a part of its own, so none overwrites another.
    part: str = field(default_factory=new_id)
    #: The stamp of the part that this one played on from.
    follows: str = ""
    #: When the player first moved or had help (0 until then), and when it last changed.
    began: int = 0
    changed: int = 0
    #: Whether the player has moved in it, which is not so of a game that came with its moves.
    moved: bool = False
    #: None where nobody saw it played.
    had_help: bool | None = False
    #: Whether its deal had been played before.
    again: bool = False
    #: Whether no move is left; and whether the board has said that none of those left can win.
    ended: bool = False
    declared_lost: bool = False
    #: Whether it was given up for another game.
    left: bool = False
    won_in: int | None = None
    moves: int = 0
    score: int = 0
    #: The file that it came from, and whose that is.
    file: str = ""
    player: str = ""
    verdict: "Verdict | None" = None
    #: Whether it could be won at the start; None if the search could not tell.
    winnable: bool | None = None
    turning_point: int | None = None
    better_line: tuple[Move, ...] = ()
    tip: str | None = None
    #: Its title and rules, where they were noted so that a long report need not load each game again.
    names: tuple[str, str] | None = None

    @classmethod
    def of(cls, game: Game, **fields: Any) -> "PlayedGame":
        """A game as it stands."""
        deal = game.deal
        kind = record_key(game.rules, deal.rows if deal else ROWS)
        return cls("", kind, "".join(card[0] for card in deal.cards) if deal else "", **fields).at(game)

    def at(self, game: Game, **fields: Any) -> "PlayedGame":
        """This try, with its game as that now stands."""
        count, status = len(game.moves), game.status
        if challenge := fields.get("challenge", self.challenge):
            status = Challenge.of(challenge).status(game)
        status = status if fields.get("began", self.began) else Status.PLAYING
        fields |= {"ended": status is not Status.PLAYING, "won_in": count if status is Status.WON else None}
        return replace(self, saved=saved_text(game), moves=count, score=game.score, **fields)

    @cached_property
    def game(self) -> Game:
        """A Game of its own: to play in it changes nothing in the profile, unless it is on a board."""
        return self.load()

    def load(self) -> Game:
        """A new Game, with every move checked."""
        try:
            return Game.from_json(self.saved)
        except PyramidError:
            raise damaged(self.file) from None

    @property
    def result(self) -> str:
        """One of "won", "lost" and "unfinished"."""
        return "won" if self.won_in is not None else "lost" if self.over else "unfinished"

    @property
    def over(self) -> bool:
        return self.ended or self.declared_lost

    @property
    def helped(self) -> bool | None:
        """None for a game that was not played on a board."""
        return self.again or self.had_help

    @property
    def started(self) -> datetime:
        return _local_time(self.began)

    @property
    def updated(self) -> datetime:
        """The time of its last move."""
        return _local_time(self.changed)

    @property
    def when(self) -> datetime | None:
        """`updated`, or None if nobody noted it."""
        return self.updated if self.changed else None

    @property
    def title(self) -> str:
        return self.names[0] if self.names else self.game.title

    @property
    def rules(self) -> str:
        return self.names[1] if self.names else self.game.rules.text

    @property
    def kind_title(self) -> str:
        """`kind`, as a player reads it."""
        rules, deal = self.game.rules, self.game.deal
        title = rules.text if rules.name == "custom" else rules.title
        if deal and deal.rows != ROWS:
            title = ", ".join((title, ngettext("{count} row", "{count} rows", deal.rows)))
        return _("{rules}: challenges", rules=title) if self.challenge else title

    @property
    def better_move(self) -> Move | None:
        return self.better_line[-1] if self.better_line else None

    @property
    def stamp(self) -> str:
        """It names this state of this part."""
        return f"{self.part} {self.changed}"

    def row(self) -> Row:
        value = {key: getattr(self, name) for key, name in _STORED.items()}
        return Row.of("game", self.id, value, part=self.part, game=self.saved)

    def __repr__(self) -> str:
        return f"<PlayedGame: {self.title.lower()}, {self.verdict or self.result}>"

    def _repr_html_(self) -> str:
        if self.verdict is None:
            return PlayedGames([self])._repr_html_() + str(self.game.svg())
        from ..coach import review  # a board starts faster without the coach

        return review(self.game)._repr_html_()


class PlayedGames(list[PlayedGame]):
    """Games, oldest first."""

    @classmethod
    def of(cls, *sources: Rows) -> "PlayedGames":
        """Those in which a move was played."""
        return cls(played for played in begun(*sources) if played.moved or played.moves)

    def __repr__(self) -> str:
        return f"<PlayedGames: {counted(len(self), 'game')}>"

    def _repr_html_(self) -> str:
        if not self:
            return paragraph(_("No game is stored yet."))
        header = (_("Started"), _("Game"), _("Rules"), _("Result"), _("Moves"), _("Score"), _("Help"))
        rows = [
            (
                *(f"{long_date(played.started)}, {played.started:%H:%M}", played.title, played.kind_title),
                _(RESULTS[played.result]),
                *(played.moves, played.score, _("With help") if played.helped else _("Alone")),
            )
            for played in self[-_SHOWN:]
        ]
        lead = paragraph(_("The last {shown} of {count} games.", shown=_SHOWN, count=len(self)))
        return lead * (len(self) > _SHOWN) + html_table(header, rows)


Entry = ReviewedGame = PlayedGame  # as release 0.2 named them
Entries = PlayedGames


def stored_games(*sources: Rows, id: str | None = None) -> list[PlayedGame]:
    """The games of some profiles as if merged, each as it was last played, the latest last.

    If two boards went two ways from one game, both lines are here, with one id.
    """
    merged, found = Rows(), {}
    for source in sources:
        if id is None:  # only the record asks which were left, and it reads them all
            merged.hold(source.rows("left"))
        for row in source.rows("game", id):
            found[row] = source
    left = {stamp for stamp, is_left in merged.values("left").items() if is_left}
    latest = {row.key: row for row in sorted(found, key=lambda row: row[3:])}
    games = [read_game(row, found[row], left) for row in latest.values()]
    followed, lines = {played.follows for played in games}, dict[tuple[str, str], PlayedGame]()
    for played in games:
        if played.stamp not in followed:
            lines.setdefault((played.id, played.saved), played)  # two that went the same way are one
    return list(lines.values())


def begun(*sources: Rows) -> list[PlayedGame]:
    """The games that were begun, oldest first. All but the first at each deal were played again.

    A board notes that too, which holds whatever the clock says. This holds for merged profiles.
    """
    games = sorted((p for p in stored_games(*sources) if p.began), key=lambda p: (p.began, p.changed))
    firsts = {played.deal: played.id for played in reversed(games) if not played.again}
    for played in games:
        if played.deal and firsts.get(played.deal) != played.id:
            vars(played)["again"] = True  # nobody else has it yet, and `replace` is slow
    return games


def left_in_format_1(rows: Sequence[Row], source: Rows) -> Iterable[Row]:
    """Format 1 did not note that a game was left. It took all to be, but for the last at each place."""
    on_tables = {id for row in rows if row.kind == "shelf" for id in source.value(row)[-1:]}
    for row in rows:
        if row.kind == "game" and '"ended":true' not in row.value and row.name not in on_tables:
            yield Row("left", read_game(row, source).stamp, "", row.at, "true")


def saved_text(game: Game) -> str:
    """The saved game's format, without its spaces."""
    return json.dumps(json.loads(game.to_json()), separators=(",", ":"))


def read_game(row: Row, source: Rows, left: Container[str] = ()) -> PlayedGame:
    fields = {
        _STORED[key]: value
        for key, value in source.value(row).items()
        if value is not None and key in _STORED
    }
    is_left = f"{row.part} {fields['changed']}" in left
    return PlayedGame(row.game, id=row.name, part=row.part, left=is_left, file=source.name, **fields)


def _local_time(microseconds: int) -> datetime:
    return datetime.fromtimestamp(microseconds / 1e6, UTC).astimezone()
