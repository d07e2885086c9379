"""The tools of a board that look back at the player's games: the record, the list, and practice."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ..engine.game import Game
from ..profile.history import History
from ..profile.played import PlayedGame
from .modes.mode import Mode
from .panels.record import RecordSheet, games_sheet
from .tools import Tools

if TYPE_CHECKING:
    from ..profile.profile import Profile
    from .modes.practice import PracticeMenu


def record_tools(
    playing: Mode, history: History, profile: "Profile | None", resume: Callable[[Callable[[], Game]], None]
) -> Tools:
    """Return the tools, for the board whose own game `playing` has."""

    def practice() -> "PracticeMenu":
        from .modes.practice import (
            PracticeMenu,  # late: the site's board starts 6% sooner without the lessons
        )

        return PracticeMenu(playing, profile, history.not_won(history.games))

    def open_record() -> None:
        playing.host.open_sheet(RecordSheet(history, profile, practice))

    def open_game(played: PlayedGame) -> None:
        resume(partial(history.take_down, played))

    def open_games(page: int = 0) -> None:
        playing.host.open_sheet(lambda: games_sheet(history.listed(), page, open_game, open_games))

    return {
        "record": open_record,
        "games": open_games,
        "practise": lambda: practice().practise(),
        "turning": lambda: practice().practise_turning_points(),
    }
