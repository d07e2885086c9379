"""The sheets for "Your record" and "Your games"."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Protocol

from ...analysis.tips import SKILLS
from ...drawing.markup import Html, html_table
from ...engine.challenge import Challenge
from ...language import _, long_date, ngettext
from ...profile.history import History
from ...profile.played import RESULTS, PlayedGame, PlayedGames
from ...profile.record import Record, figure_names
from ..snapshot import Button, Panel, Timer

if TYPE_CHECKING:
    from ...profile.profile import Profile
    from ...reports.practice import Mistakes

_PAGE = 10


class Practice(Protocol):
    """What the record asks about the games that the player did not win."""

    mistakes: "Mistakes"

    def study(self, tip: str) -> None:
        """Open a tip's lesson."""

    def practise(self, tip: str | None = None) -> None:
        """Open the exercises made from the mistakes: all, or one tip's."""


class RecordSheet:
    """A table for each rule set and size, that of the present game first, under the typical mistake."""

    def __init__(self, history: History, profile: "Profile | None", practice: Callable[[], Practice]) -> None:
        self._history = history
        self._profile = profile
        self._make_practice = practice
        self._games = PlayedGames()
        self._kinds: list[str] = []
        self._lost: list[PlayedGame] = []
        self._practice: Practice | None = None

    def __call__(self) -> Panel:
        if (games := self._history.listed()) is not self._games:
            self._read(games)
        sheet = Panel(_("Your record"), html=Html("".join(map(self._table, self._kinds))))
        notes = [_("Hints, undo and the solver are help, and so is playing a deal again.")]
        notes += [] if self._profile else [_("It lasts as long as this board.")]
        if self._kinds:
            sheet.note = " ".join(notes)
        else:
            sheet.note = _("Nothing yet. A game counts once it is won or lost, or you leave it for another.")
        if self._lost:
            self._add_mistake(sheet)
        return sheet

    def _read(self, games: PlayedGames) -> None:
        history, self._games = self._history, games
        self._record = Record(games)
        self._kinds = sorted(self._record, key=lambda kind: kind != history.present.kind)
        if (lost := history.not_won(games)) != self._lost:
            self._lost, self._practice = lost, None

    def _table(self, kind: str) -> str:
        alone, helped = self._record[kind]
        rows = zip(figure_names(), alone.figures(), helped.figures(), strict=True)
        levels = [
            (
                _("Won at level {number}", number=level),
                *(f"{tally.won} / {tally.played}" for tally in standing),
            )
            for level, standing in self._record.by_level(kind).items()
        ]
        return html_table((self._record.title_of(kind), _("Alone"), _("With help")), [*rows, *levels])

    def _add_mistake(self, sheet: Panel) -> None:
        practice = self._practice
        if not practice or practice.mistakes.done < practice.mistakes.total:
            sheet.text, sheet.timer = _("Looking for your typical mistake…"), Timer(0, self._work)
        elif practice.mistakes.typical:
            name, count = practice.mistakes.typical
            cost = ngettext(
                "The tip “{tip}” would have saved {count} game.",
                "The tip “{tip}” would have saved {count} games.",
                count,
                tip=SKILLS[name].title,
            )
            sheet.headline, sheet.text = _("Your typical mistake"), " ".join([cost, SKILLS[name].statement])
            sheet.footer = [
                Button("lesson", _("Take the lesson"), partial(practice.study, name), once=True),
                Button("practise", _("Practise it"), partial(practice.practise, name), True, once=True),
            ]

    def _work(self) -> None:
        self._practice = self._practice or self._make_practice()
        self._practice.mistakes.work()


def games_sheet(
    games: PlayedGames, page: int, open_game: Callable[[PlayedGame], None], open_page: Callable[[int], None]
) -> Panel:
    """One page of the games, newest first."""
    title, first = _("Your games"), page * _PAGE
    if not games:
        return Panel(title, _("None yet. A game is listed from its first move."))
    shown = games[::-1][first : first + _PAGE]
    lines = [
        Button(
            f"game {played.id} {played.part}",
            f"{played.game.title}: {_(RESULTS[played.result])}",
            partial(open_game, played),
            group=_day(played.started.date()),
            detail=_details(played),
        )
        for played in shown
    ]
    sheet = Panel(title, _("Open one to review it, or to play on."), menu=lines)
    if len(games) > _PAGE:
        newer, older = (partial(open_page, page + by) for by in (-1, 1))
        sheet.note = _(
            "{first} to {last} of {total}", first=first + 1, last=first + len(shown), total=len(games)
        )
        sheet.footer = [
            Button("newer", _("Newer"), newer, enabled=page > 0),
            Button("older", _("Older"), older, enabled=first + _PAGE < len(games)),
        ]
    return sheet


def _details(played: PlayedGame) -> str:
    moves = ngettext("{count} move", "{count} moves", played.moves)
    points = ngettext("{count} point", "{count} points", played.score)
    aim = [_("Level {number}", number=played.level)] if played.level else []
    aim += [Challenge.of(played.challenge).title] if played.challenge else []
    return ", ".join([played.game.rules.title, *aim, moves, points] + [_("with help")] * bool(played.helped))


def _day(day: date) -> str:
    return {0: _("Today"), 1: _("Yesterday")}.get((date.today() - day).days) or long_date(day)
