"""The player's games on a board: going back to one, the record, and practice."""

from typing import TYPE_CHECKING, Any

from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.rules import Rules
from ..profile.entries import Entries, Entry
from ..profile.record import Record
from .actions import control
from .player_sheets import games_sheet, record_sheet
from .remembering import Remembering, checked_profile
from .shelf import Shelf

if TYPE_CHECKING:
    from ..profile.profile import Profile


class Shelving(Remembering):
    """In a profile, each `place` has its own game in progress and its own previous games."""

    def __init__(
        self, game: Game, /, *, profile: "Profile | None" = None, place: str = "", **traits: Any
    ) -> None:
        self._shelf = Shelf(game, profile, place)
        super().__init__(game, profile=profile, **traits)
        if profile:  # only now, so that a board whose arguments are refused writes nothing
            self._shelf.settle()
            self._refresh()

    @property
    def record(self) -> Record:
        """The games played on this board or, with a profile, all of the player's; by rule set."""
        return self._shelf.record

    @control(
        "previous", "Previous game", "game", order=30, icon="previous", enabled=lambda board: board._shelf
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

    def _show_page(self, games: Entries, page: int) -> None:
        sheet = games_sheet(games, page, lambda page: self._show_page(games, page), self._open_entry)
        self._open(lambda: sheet)

    def _open_entry(self, entry: Entry) -> None:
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

    def _table_changed(self) -> None:
        self._serial += 1


def left_game(
    profile: "Profile | None", place: str, deal: object, rules: Rules | str | None, rows: int | None
) -> Game | None:
    """The game that a new board goes on with, if any.

    A named place always has its game back. Otherwise it must be unfinished, and fit what is asked for.
    """
    if not isinstance(place, str) or not place.isprintable():
        raise PyramidError(f'place is a name for this board, such as "week 1", not {quote(place)}.')
    if not (profile := checked_profile(profile)) or (deal is not None and not place):
        return None
    game = next(filter(None, map(profile._resume, profile._shelf(place)[-1:])), None)
    if game is None or place:
        return game
    fits = (rules is None or Rules.of(rules) == game.rules) and rows in (None, game.deal and game.deal.rows)
    return game if fits and game.legal_moves else None
