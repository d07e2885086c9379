"""The sheets for "Your record" and "Your games"."""

from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from ..drawing.markup import Html, html_table
from ..engine.game import Game
from ..engine.layout import ROWS
from ..language import _, long_date, ngettext
from ..profile.played import RESULTS, PlayedGame
from ..profile.record import FIGURES
from .chooser import rows_of
from .snapshot import Button, Panel

if TYPE_CHECKING:
    from .board import Board

_PAGE = 10


def record_sheet(board: "Board") -> Panel:
    """A table for each rule set and size, that of the present game first."""
    history, title = board.history, _("Your record")
    if not (record := history.record):
        return Panel(
            title, _("Nothing yet. A game counts once it is won or lost, or you leave it for another.")
        )
    examples, tables = {played.kind: played for played in history.games}, []
    for kind in sorted(record, key=lambda kind: kind != history.present.kind):
        alone, helped = record[kind]
        rows = zip(map(_, FIGURES), alone.figures(), helped.figures(), strict=True)
        tables.append(html_table((_kind_of(examples[kind].game), _("Alone"), _("With help")), rows))
    notes = [_("Hints, undo and the solver are help, and so is playing a deal again.")]
    notes += [] if board.profile else [_("It lasts as long as this board.")]
    return Panel(title, html=Html("".join(tables)), note=" ".join(notes))


def games_sheet(board: "Board", page: int = 0) -> Panel:
    """One page of the games, newest first."""
    title, first = _("Your games"), page * _PAGE
    if not (games := board.history.games):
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


def _kind_of(game: Game) -> str:
    rules, rows = game.rules, rows_of(game)
    name = rules.text if rules.name == "custom" else rules.title
    return name if rows == ROWS else ", ".join((name, ngettext("{count} row", "{count} rows", rows)))


def _details(played: PlayedGame) -> str:
    moves = ngettext("{count} move", "{count} moves", played.moves)
    points = ngettext("{count} point", "{count} points", played.score)
    return ", ".join([played.game.rules.title, moves, points] + [_("with help")] * bool(played.helped))


def _day(day: date) -> str:
    return {0: _("Today"), 1: _("Yesterday")}.get((date.today() - day).days) or long_date(day)
