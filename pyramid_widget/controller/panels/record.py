"""The sheets for "Your record" and "Your games"."""

from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from time import monotonic
from typing import Protocol

from ...drawing.markup import Html, html_table, paragraph
from ...engine import days
from ...language import _, long_date, ngettext, percent
from ...profile.daily import best_by_day
from ...profile.history import History
from ...profile.played import RESULTS, PlayedGame, PlayedGames
from ...profile.record import Record, figure_names, figures_of
from ...profile.stored import Attempt, StoredGame
from ...reports.subheading import subheading
from ..snapshot import Button, Calendar, Panel, Timer
from .calendar import month_calendar

_GAMES_A_PAGE = 10
#: Seconds after which the games are read again, for what other processes have written.
_LIST_LIFETIME = 3


class Findings(Protocol):
    """What grading the player's games shows."""

    def add_findings(self, sheet: Panel) -> None:
        """Put the accuracy and the typical mistake on the sheet, or a timer that works them out."""


class GameList:
    """Caches the player's games for an open sheet, which needs them at every snapshot."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._games = PlayedGames()
        self._version: tuple[int, str] | None = None
        self._read_at = 0.0

    def current(self) -> PlayedGames:
        """Return the games, and read them again only if they may have changed."""
        version = (self._history.rows.changes.writes, self._history.present.stamp)
        if version != self._version or monotonic() > self._read_at + _LIST_LIFETIME:
            self._games = self._history.games
            self._version = version
            self._read_at = monotonic()
        return self._games


class RecordSheet:
    """Makes the sheet "Your record": the typical mistake, the calendar, the accuracy, and each kind's table.

    `is_kept` says whether a profile keeps the games. The calendar opens a day by `open_day`, or by `reopen`
    if it was played.
    """

    def __init__(
        self,
        history: History,
        make_findings: Callable[[], Findings],
        reopen: Callable[[StoredGame], None],
        open_day: Callable[[date], None],
        *,
        is_kept: bool,
    ) -> None:
        self._reopen = reopen
        self._open_day = open_day
        self._month = days.today().replace(day=1)
        self._history = history
        self._make_findings = make_findings
        self._is_kept = is_kept
        self._list = GameList(history)
        self._games = PlayedGames()
        self._record = Record([])
        self._to_grade: list[PlayedGame] = []
        self._findings: Findings | None = None

    def __call__(self) -> Panel:
        self._read_games()
        present_kind = self._history.present.kind
        present_first = sorted(self._record, key=lambda kind: kind != present_kind)
        tables = [_record_table(self._record, kind) for kind in present_first]
        sheet = Panel(_("Your record"), html=Html(_wins_html(self._record) + "".join(tables)))
        sheet.calendar = self._calendar()
        sheet.note = self._note_text()
        if self._findings:
            self._findings.add_findings(sheet)
        elif self._to_grade:  # the sheet shows first, since the site has yet to load the grading
            sheet.text = _("Looking through your games…")
            sheet.timer = Timer(0, self._start_grading)
        return sheet

    def _calendar(self) -> Calendar:
        best_games = best_by_day(self._games)

        def open_day(day: date) -> None:
            if day in best_games:
                self._reopen(best_games[day].stored)
            else:
                self._open_day(day)

        run = self._record.days_in_a_row
        return month_calendar(self._month, days.today(), best_games, run, open_day, self._show_month)

    def _show_month(self, month: date) -> None:
        self._month = month

    def _read_games(self) -> None:
        """Work out the record again if the games have changed, and the findings if those to grade have."""
        games = self._list.current()
        if games is self._games:
            return
        self._games = games
        self._record = Record(games)
        to_grade = games_to_learn_from(games, self._history.present)
        if to_grade != self._to_grade:
            self._to_grade = to_grade
            self._findings = None

    def _note_text(self) -> str:
        """Return the sheet's note: what counts as help or, while the record is empty, when a game counts."""
        if not self._record:
            return _("Nothing yet. A game counts once it is won or lost, or you finish a later one.")
        sentences = [_("Hints, undo and the solver are help, and so is playing a deal again.")]
        if not self._is_kept:
            sentences.append(_("It lasts as long as this board."))
        return " ".join(sentences)

    def _start_grading(self) -> None:
        self._findings = self._make_findings()


def games_to_learn_from(games: PlayedGames, present: Attempt) -> list[PlayedGame]:
    """Return the games that were played for the win.

    The one that is being played is left out, since to review it would be help with it.
    """
    for_the_win = [played for played in games if not played.challenge]
    return [played for played in for_the_win if played.stored.is_over or played.stored.id != present.id]


def games_sheet(
    games: PlayedGames, page: int, open_game: Callable[[StoredGame], None], open_page: Callable[[int], None]
) -> Panel:
    """Return one page of the sheet "Your games", which lists them newest first."""
    title = _("Your games")
    if not games:
        return Panel(title, _("None yet. A game is listed from its first move."))
    start = page * _GAMES_A_PAGE
    end = min(start + _GAMES_A_PAGE, len(games))
    newest_first = games[::-1]
    lines = [_game_button(played, open_game) for played in newest_first[start:end]]
    sheet = Panel(title, _("Open one to review it, or to play on."), menu=lines)
    if len(games) > _GAMES_A_PAGE:
        sheet.note = _("{first} to {last} of {total}", first=start + 1, last=end, total=len(games))
        sheet.footer = [
            Button("newer", _("Newer"), partial(open_page, page - 1), enabled=page > 0),
            Button("older", _("Older"), partial(open_page, page + 1), enabled=end < len(games)),
        ]
    return sheet


def _wins_html(record: Record) -> str:
    """Return a sentence on the share of all games that were won; "" while the record is empty."""
    tallies = [tally for standing in record.values() for tally in standing]
    played = sum(tally.played for tally in tallies)
    won = sum(tally.won for tally in tallies)
    if not played:
        return ""
    sentence = ngettext(
        "You have won {won} of {count} game, which is {share}.",
        "You have won {won} of {count} games, which is {share}.",
        played,
        won=won,
        share=percent(won / played),
    )
    return subheading(_("Games")) + paragraph(sentence)


def _record_table(record: Record, kind: str) -> str:
    """Return one rule set's table: its figures alone and with help, and then its wins at each level."""
    alone, helped = record[kind]
    rows = list(zip(figure_names(), figures_of(alone), figures_of(helped), strict=True))
    for level, standing in record.by_level(kind).items():
        won_alone = f"{standing.alone.won} / {standing.alone.played}"
        won_helped = f"{standing.helped.won} / {standing.helped.played}"
        rows.append((_("Won at level {number}", number=level), won_alone, won_helped))
    return html_table((record.title_of(kind), _("Alone"), _("With help")), rows)


def _game_button(played: PlayedGame, open_game: Callable[[StoredGame], None]) -> Button:
    result = _(RESULTS[played.result])
    return Button(
        f"game {played.stored.id} {played.stored.part}",
        f"{played.title}: {result}",
        partial(open_game, played.stored),
        group=_day_heading(played.started) if played.started else "",
        detail=_details(played),
    )


def _details(played: PlayedGame) -> str:
    """Return the line under a listed game, such as "Medium rules, Level 2, 51 moves, 1,255 points"."""
    game = played.game
    details = [game.rules.label]
    if played.level:
        details.append(_("Level {number}", number=played.level))
    if game.challenge:
        details.append(game.challenge.title)
    details.append(ngettext("{count} move", "{count} moves", played.move_count))
    details.append(ngettext("{count} point", "{count} points", played.score))
    if played.helped:
        details.append(_("with help"))
    return ", ".join(details)


def _day_heading(time: datetime) -> str:
    days_ago = (days.today() - time.date()).days
    if days_ago == 0:
        return _("Today")
    if days_ago == 1:
        return _("Yesterday")
    return long_date(time.date())
