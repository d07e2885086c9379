"""The player's games on a board: going back to one, the record, and practice."""

from typing import TYPE_CHECKING, Any

from ..engine.game import Game
from ..engine.moves import Move
from ..profile.history import History
from ..profile.played import PlayedGame, PlayedGames
from ..profile.record import Record
from .actions import control
from .player_sheets import games_sheet, record_sheet
from .remembering import Remembering

if TYPE_CHECKING:
    from ..profile.profile import Profile


class Shelving(Remembering):
    """In a profile, each `place` has its own game in progress and its own previous games."""

    def __init__(
        self, game: Game, /, *, profile: "Profile | None" = None, place: str = "", **traits: Any
    ) -> None:
        self._shelf = History(game, profile, place)
        super().__init__(game, profile=profile, **traits)
        if profile:  # only now, so that a board whose arguments are refused writes nothing
            self._shelf.settle()
            self._refresh()

    @property
    def record(self) -> Record:
        """The games played on this board or, with a profile, all of the player's; by rule set."""
        return self._shelf.record

    @control(
        "previous",
        "Previous game",
        "game",
        order=30,
        icon="previous",
        enabled=lambda board: board._shelf.can_go_back,
    )
    def previous_game(self) -> None:
        """Go back to the game that was last left or restarted. The present one is kept too."""
        self.game = self._shelf.go_back()
        self._begin(None)

    @control(
        "restart",
        "Restart",
        "game",
        order=20,
        icon="restart",
        enabled=lambda board: board.game.moves,
        on_cards=True,
    )
    def _restart(self) -> None:
        self._rewind()

    def _rewind(self, count: int = 0) -> None:
        with self._then_refresh():
            self._activity = self._past = self._sheet = None
            self._shelf.rewind(count)

    def _game_replaced(self) -> None:
        super()._game_replaced()
        self._shelf.swap(self.game)

    def _game_moved(self, before: tuple[Move, ...]) -> None:
        super()._game_moved(before)
        self._shelf.follow()

    def _helped(self) -> None:
        super()._helped()
        self._shelf.help()

    # Each sheet is made once: with thousands of games that is too slow to do at every move.

    @control("record", "Your record", "player", order=10, icon="chart")
    def _show_record(self) -> None:
        sheet = record_sheet(self.record, self.game, kept=bool(self.profile))
        self._open(lambda: sheet)

    @control("games", "Your games", "player", order=20, icon="list")
    def _show_games(self) -> None:
        self._show_page(self._shelf.games, 0)

    def _show_page(self, games: PlayedGames, page: int) -> None:
        sheet = games_sheet(games, page, lambda page: self._show_page(games, page), self._open_entry)
        self._open(lambda: sheet)

    def _open_entry(self, entry: PlayedGame) -> None:
        self.game = self._shelf.take_down(entry)
        self._begin(None)

    @control("practise", "Practise my mistakes", "player", order=30, icon="target")
    def _practise(self) -> None:
        from .practising import Practising  # the board starts faster without the coach and the lessons

        self._begin(
            Practising(self._shelf.games, self.profile, self._table_changed, lambda: self._begin(None))
        )

    def _extras(self) -> dict[str, Any]:
        practising = self._game_on_show is not self.game
        return super()._extras() | ({"title": "Practice", "score": None} if practising else {})

    def _snapshot(self) -> dict[str, Any]:
        self._shelf.save()
        return super()._snapshot()

    def _table_changed(self) -> None:
        self._serial += 1
