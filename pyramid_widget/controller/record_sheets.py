"""The sheets for "Your record" and "Your games"."""

from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from ..analysis.tips import TIPS
from ..drawing.markup import Html, html_table
from ..engine.challenge import Challenge
from ..language import _, long_date, ngettext
from ..profile.played import RESULTS, PlayedGame, PlayedGames
from ..profile.record import Record, figure_names
from .snapshot import Button, Panel, Timer

if TYPE_CHECKING:
    from ..reports.practice import Mistakes
    from .board import Board

_PAGE = 10


class RecordSheet:
    """A table for each rule set and size, that of the present game first, under the typical mistake."""

    def __init__(self, board: "Board") -> None:
        self._board, self._games = board, PlayedGames()
        self._kinds: list[str] = []
        self._lost: list[PlayedGame] = []
        self._mistakes: Mistakes | None = None

    def __call__(self) -> Panel:
        board = self._board
        if (games := board.history.listed()) is not self._games:
            self._read(games)
        sheet = Panel(_("Your record"), html=Html("".join(map(self._table, self._kinds))))
        notes = [_("Hints, undo and the solver are help, and so is playing a deal again.")]
        notes += [] if board.profile else [_("It lasts as long as this board.")]
        if self._kinds:
            sheet.note = " ".join(notes)
        else:
            sheet.note = _("Nothing yet. A game counts once it is won or lost, or you leave it for another.")
        if self._lost:
            self._add_mistake(sheet)
        return sheet

    def _read(self, games: PlayedGames) -> None:
        history, self._games = self._board.history, games
        self._record = Record(games)
        self._kinds = sorted(self._record, key=lambda kind: kind != history.present.kind)
        if (lost := history.not_won(games)) != self._lost:
            self._lost, self._mistakes = lost, None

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
        mistakes = self._mistakes
        if not mistakes or mistakes.done < mistakes.total:
            sheet.text, sheet.timer = _("Looking for your typical mistake…"), Timer(0, self._work)
        elif mistakes.typical:
            from .practice import practise, study

            name, count = mistakes.typical
            cost = ngettext(
                "The tip “{tip}” would have saved {count} game.",
                "The tip “{tip}” would have saved {count} games.",
                count,
                tip=TIPS[name].title,
            )
            sheet.headline, sheet.text = _("Your typical mistake"), " ".join([cost, TIPS[name].statement])
            sheet.footer = [
                Button("lesson", _("Take the lesson"), partial(study, self._board, name), once=True),
                Button("practise", _("Practise it"), partial(practise, self._board, name), True, once=True),
            ]

    def _work(self) -> None:
        from ..reports.practice import Mistakes  # the tables show before the coach has loaded

        self._mistakes = self._mistakes or Mistakes(self._lost, self._board.profile)
        self._mistakes.work()


def games_sheet(board: "Board", page: int = 0) -> Panel:
    """One page of the games, newest first."""
    title, first = _("Your games"), page * _PAGE
    if not (games := board.history.listed()):
        return Panel(title, _("None yet. A game is listed from its first move."))
    shown = games[::-1][first : first + _PAGE]
    lines = [
        Button(
            f"game {played.id} {played.part}",
            f"{played.game.title}: {_(RESULTS[played.result])}",
            partial(board.resume, partial(board.history.take_down, played)),
            group=_day(played.started.date()),
            detail=_details(played),
        )
        for played in shown
    ]
    sheet = Panel(title, _("Open one to review it, or to play on."), menu=lines)
    if len(games) > _PAGE:
        newer, older = (partial(board.open, partial(games_sheet, board, page + by)) for by in (-1, 1))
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
