"""The sheets for "Your record" and "Your games"."""

from collections.abc import Callable
from datetime import date
from functools import partial

from ..drawing.markup import html_table
from ..engine.errors import counted
from ..engine.game import Game
from ..profile.played import PlayedGame, PlayedGames
from ..profile.record import FIGURES, Record
from .panel import Button, Panel

_PAGE = 10


def record_sheet(record: Record, game: Game, *, kept: bool) -> Panel:
    """A table for each rule set and size, that of `game` first."""
    if not record:
        return Panel("Your record", "Nothing yet. A game counts once it ends, or when you leave it.")
    present, tables = PlayedGame.of(game).kind, []
    for name in sorted(record, key=lambda name: name != present):
        alone, helped = record[name]
        rows = zip(FIGURES, alone.figures(), helped.figures(), strict=True)
        tables.append(html_table((name[:1].upper() + name[1:], "Alone", "With help"), rows))
    note = "Hints, undo and the solver are help, and so is playing a deal again."
    return Panel(
        "Your record", html="".join(tables), note=note + " It lasts as long as this board." * (not kept)
    )


def games_sheet(
    games: PlayedGames, page: int, turn_to: Callable[[int], None], choose: Callable[[PlayedGame], None]
) -> Panel:
    """One page of the games, newest first."""
    if not games:
        return Panel("Your games", "None yet. A game is listed from its first move.")
    first = page * _PAGE
    shown = games[::-1][first : first + _PAGE]
    lines = [
        Button(
            f"game {first + at}",
            f"{entry.game.title}: {entry.result}",
            partial(choose, entry),
            group=_day(entry.started.date()),
            detail=_details(entry),
        )
        for at, entry in enumerate(shown)
    ]
    turns = [
        Button("newer", "Newer", partial(turn_to, page - 1), enabled=page > 0),
        Button("older", "Older", partial(turn_to, page + 1), enabled=first + _PAGE < len(games)),
    ]
    paged = len(games) > _PAGE
    return Panel(
        "Your games",
        "Open one to review it, or to play on.",
        menu=lines,
        note=f"{first + 1:,} to {first + len(shown):,} of {len(games):,}" * paged,
        footer=turns * paged,
    )


def _details(entry: PlayedGame) -> str:
    game = entry.game
    parts = [game.rules.name.capitalize(), counted(len(game.moves), "move"), f"{game.score:,} points"]
    return ", ".join(parts + ["with help"] * bool(entry.helped))


def _day(day: date) -> str:
    return {0: "Today", 1: "Yesterday"}.get((date.today() - day).days, f"{day.day} {day:%B %Y}")
