"""The tools of a board that look back at the player's games: the record, the list, and practice."""

from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING

from ..profile.history import History
from ..profile.stored import StoredGame
from .modes.mode import Mode
from .panels.record import GameList, RecordSheet, games_sheet, games_to_learn_from
from .tools import Tools

if TYPE_CHECKING:
    from ..profile.profile import Profile
    from .modes.practice import PracticeMenu


def record_tools(
    playing: Mode,
    history: History,
    profile: "Profile | None",
    reopen: Callable[[StoredGame], None],
    open_day: Callable[[date], None],
) -> Tools:
    """Return the tools for a board. `playing` is the mode of its own game, and the functions show another."""

    def practice() -> "PracticeMenu":
        # Late: the site's board starts 6% sooner without the lessons.
        from .modes.practice import PracticeMenu

        return PracticeMenu(playing, profile, games_to_learn_from(history.games, history.present))

    def open_record() -> None:
        playing.host.open_sheet(RecordSheet(history, practice, reopen, open_day, is_kept=profile is not None))

    def open_games(page: int = 0) -> None:
        games = GameList(history)
        playing.host.open_sheet(lambda: games_sheet(games.current(), page, reopen, open_games))

    return {
        "record": open_record,
        "games": open_games,
        "practise": lambda: practice().practise(),
        "turning": lambda: practice().practise_turning_points(),
    }
