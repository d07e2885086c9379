"""The board."""

from collections.abc import Callable
from numbers import Real
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import traitlets

from ..drawing.marks import Arrows, Marks
from ..engine.deals import Deal
from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.layout import ROWS
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rules import Rules
from ..profile.history import left_game
from ..solver import Solution, winnable_deal
from .actions import control
from .choosing import chooser_state, rows_of, typed_deal
from .coaching import Coaching, unwinnable_note
from .panel import Button
from .playback import DELAY, Playback, playback_of
from .pointing import Pointing
from .shelving import Shelving
from .traits import Switch

if TYPE_CHECKING:
    from ..analysis.view import View
    from ..lessons import Puzzle
    from ..profile.profile import Profile

_Start = Deal | Position | int | str | None


class Pyramid(Coaching, Shelving, Pointing):
    """A game of Pyramid to play in a notebook: a fresh winnable deal, a deal, a puzzle, or that very Game.

    3 to 6 `rows` deal a short game. Every other option is also a trait, which can be set later.

    >>> board = Pyramid(deal=7, rules="hard")
    >>> board.game.play("draw")
    >>> board.moves, board.status
    ((Move('draw'),), 'playing')
    """

    winnable = Switch(True, help="Deal only games that can be won").tag(sync=True, option=True)

    _chooser = traitlets.Dict().tag(sync=True)
    _FIXED = ("deal", "rules", "rows")

    def __init__(
        self,
        deal: "Game | Puzzle | _Start" = None,
        rules: Rules | str | None = None,
        *,
        game: Game | None = None,
        rows: int | None = None,
        profile: "Profile | None" = None,
        place: str = "",
        marks: Marks = (),
        arrows: Arrows = (),
        caption: str = "",
        controls: bool = True,
        read_only: bool = False,
        hints: bool = True,
        winnable: bool | None = None,
        guard: bool | None = None,
        tell_lost: bool | None = None,
        show_values: bool | None = None,
        show_partners: bool | None = None,
        four_colour: bool | None = None,
        **traits: Any,
    ) -> None:
        options = {
            "winnable": winnable,
            "guard": guard,
            "tell_lost": tell_lost,
            "show_values": show_values,
            "show_partners": show_partners,
            "four_colour": four_colour,
        }
        traits |= {name: value for name, value in options.items() if value is not None}
        self._puzzles = WeakKeyDictionary[Game, str]()
        if game is not None and deal is not None:
            raise PyramidError("Give a board a deal or a game, not both.")
        if game is not None and not isinstance(game, Game):
            raise PyramidError(f"A board shows a Game, not {quote(game)}. For a deal, use Pyramid(deal=7).")
        source = deal if game is None else game
        if left := left_game(profile, place, source, rules, rows):
            source = left
        elif not isinstance(source, Game):
            winnable = self._with_options(profile, traits).get("winnable") is not False
            source = self._dealt(source, rules, rows, winnable=winnable)
        elif rules is not None and Rules.of(rules) != source.rules:
            raise PyramidError("A Game has its own rules. For others, use Pyramid(game.deal, rules).")
        elif rows not in (None, rows_of(source)):
            raise PyramidError("A Game has its own rows. For a short game, use Pyramid(rows=4).")
        traits |= {"controls": controls, "read_only": read_only, "hints": hints}
        traits |= {"marks": marks, "arrows": arrows, "caption": caption}
        super().__init__(source, profile=profile, place=place, **traits)

    def new_game(
        self, deal: "Puzzle | _Start" = None, rules: Rules | str | None = None, *, rows: int | None = None
    ) -> None:
        """Deal again, with the same rules and size unless others are given. `previous_game` goes back."""
        if rules is None and not isinstance(getattr(deal, "position", deal), Position):
            rules = self.game.rules
        if rows is None and deal is None:
            rows = rows_of(self.game)
        self.game = self._dealt(deal, rules, rows, winnable=self.winnable)

    def autoplay(
        self,
        strategy: Callable[["View"], Move | str] | Solution,
        *,
        delay: float = DELAY,
        paused: bool = False,
        seed: int = 0,
    ) -> None:
        """Let a strategy or a solution play, a move every `delay` seconds, once the cell has ended."""
        if not isinstance(delay, Real) or not 0 <= float(delay) <= 3600:
            raise PyramidError(f"delay is the seconds between moves, from 0 to 3600, not {quote(delay)}.")
        game = self.game
        if not game.legal_moves:
            raise PyramidError("The game is over. Call board.game.restart() or board.new_game() first.")
        playback = playback_of(strategy, game, float(delay), seed)
        playback.running = not paused
        self._help(playback)

    def step(self) -> None:
        """Pause the strategy or the solution on the board, and play its next move."""
        self.pause()
        self._playback().step()

    def pause(self) -> None:
        """Pause the strategy or the solution on the board."""
        self._playback().running = False
        self._refresh()

    def _playback(self) -> Playback:
        if not isinstance(self._activity, Playback):
            raise PyramidError("Nothing is being played. Call board.autoplay(strategy) first.")
        return self._activity

    def _dealt(self, deal: Any, rules: Rules | str | None, rows: int | None, *, winnable: bool) -> Game:
        if isinstance(getattr(deal, "position", None), Position) and hasattr(deal, "answer"):
            game = Game(deal.position, rules, rows=rows)
            self._puzzles[game] = deal.title
            return game
        if deal is None and winnable:
            deal = winnable_deal("medium" if rules is None else rules, rows=ROWS if rows is None else rows)
        return Game(deal, rules, rows=rows)

    def _game_replaced(self) -> None:
        self._chooser = chooser_state(self.game)
        super()._game_replaced()

    def _tools(self) -> dict[str, bool]:
        tools = super()._tools()
        return tools if self._game_on_show is self.game else tools | {"restart": False}

    def _lays_out_piles(self) -> bool:
        return self.game in self._puzzles

    def _extras(self) -> dict[str, Any]:
        title = self._puzzles.get(self._game_on_show)
        return super()._extras() | ({"title": title, "subtitle": ""} if title else {})

    @control("new", "New", "bar", order=40, icon="new")
    def _deal_again(self) -> None:
        self.new_game()

    @control("deal", "Choose game", "game", order=10, icon="cards")
    def _choose(self, number: str, rows: int, settings: dict) -> None:  # type: ignore[type-arg]
        """The button opens a form, which sends this."""
        deal = typed_deal(number, rows)
        self.new_game(deal, Rules.of(settings), rows=None if deal else rows)
        other = Button("new", "Another deal", self.new_game, primary=True, once=True)
        if deal and (note := unwinnable_note(self.game, other)):
            self._begin(note)

    def __repr__(self) -> str:
        return repr(self.game).replace("Game", "Pyramid", 1)
