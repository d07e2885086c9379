"""What the board and the tutorial share: the cards, a panel beside them, and the player's moves."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any

import traitlets

from ..drawing.marks import Arrow
from ..drawing.picture import table_picture
from ..engine.cards import Card
from ..engine.errors import PyramidError, quote
from ..engine.game import Game
from ..engine.moves import DRAW, REDEAL, Move
from ..engine.position import Position
from ..engine.refusals import read_move
from .actions import action, control
from .dispatch import Dispatch
from .panel import Activity, Panel
from .sheets import options_sheet, piles_sheet, rules_sheet
from .state import ART, line_state, partners_state, table_state
from .telling import tell_change, tell_choice
from .traits import Switch

_TABS = ("coach", "moves", "partners")


class Table(Dispatch):
    """The panel shows an activity, or else the ending. A sheet, such as the rules, lies over it."""

    selected = traitlets.Any(None, read_only=True, help="The card that the player has picked up, or None.")

    show_values = Switch(False, help="Show values and sums").tag(sync=True, option=True)
    show_partners = Switch(False, help="Light up partners").tag(sync=True, option=True)
    four_colour = Switch(False, help="Four-colour deck").tag(sync=True, option=True)

    _art = traitlets.Dict(ART).tag(sync=True)

    def __init__(self, game: Game, /, **traits: Any) -> None:
        self._activity: Activity | None = None
        self._sheet: Callable[[], Panel] | None = None
        self._panels: dict[str, Panel | None] = {}
        #: While an earlier position is on show, how many moves led to it.
        self._past: int | None = None
        self._selected_in = 0
        #: The subject of the panel whose "Why?" is open.
        self._unfolded: object = None
        self._tab, self._told = _TABS[0], ""
        super().__init__(game, **traits)
        self.observe(self._changed, self.trait_names(option=True))

    # What a subclass adds.

    def _extras(self) -> dict[str, Any]:
        """More for the browser, or other values: title, subtitle, score, caption, notice, tabs, delay."""
        return {}

    def _own_shapes(self, position: Position) -> tuple[Mapping[str, str], Sequence[Arrow]]:
        """The user's marks and arrows, which no panel disturbs."""
        return {}, ()

    def _lays_out_piles(self) -> bool:
        """Whether the buried and the coming cards are always on show."""
        return False

    def _resting(self) -> Activity | None:
        """What holds the panel when nothing else does."""
        return None

    def _ending(self) -> Panel | None:
        return None

    def _close_ending(self) -> None:
        """The player has closed an ending that can be closed."""

    def _idle(self) -> None:
        """The delay that `_extras` asked for has passed."""

    def _options(self) -> list[str]:
        """The switches to offer."""
        return list(self.trait_names(option=True))

    def _helped(self) -> None:
        """The player is given help."""

    def _play(self, move: Move) -> None:
        """The player's move on the board."""
        self.game.play(move)

    # What is on show.

    def _begin(self, activity: Activity | None, past: int | None = None) -> None:
        with self.game.lock:
            self._activity, self._past, self._sheet, self._tab = activity, past, None, _TABS[0]
            self._refresh()

    def _open(self, sheet: Callable[[], Panel] | None) -> None:
        """Lay a panel over the activity's, which goes on. It is made anew at each change."""
        self._sheet = sheet
        self._refresh()

    @property
    def _game_on_show(self) -> Game:
        return (self._activity and self._activity.game) or self.game

    @property
    def _position_on_show(self) -> Position:
        game = self._game_on_show
        return game.position if self._past is None else game.positions[self._past]

    def _subject(self) -> object:
        front = self._panels.get("panel") or self._panels.get("ending")
        return front and (front.title, front.headline)

    def _guesser(self) -> Callable[[Move], None] | None:
        return self._activity.guesser() if self._activity else None

    def _clear_table(self) -> None:
        game = self.game
        self._serial += 1
        self._activity = self._sheet = self._past = None
        self._told = f"{game.title}, {game.rules.name} rules. Remove pairs that total 13."

    def _follow_move(self, before: tuple[Move, ...]) -> None:
        self._past, self._told = None, tell_change(self.game, before)
        if self._activity and not self._activity.survives_move():
            self._activity = None
        if self.game.outcome:
            self._sheet, self._tab = None, _TABS[0]

    def _public(self) -> dict[str, Any]:
        held = self.selected in self._table["playable"] and self._table["game"] == self._selected_in
        return super()._public() | {"selected": self.selected if held else None}

    def _snapshot(self) -> dict[str, Any]:
        self._activity = self._activity or self._resting()
        activity, game, position = self._activity, self._game_on_show, self._position_on_show
        at = len(game.moves) if self._past is None else self._past
        own = game is self.game
        panel = activity.panel() if activity else None
        ending = None if panel or self._past is not None else self._ending()
        self._panels = {"sheet": self._sheet and self._sheet(), "panel": panel, "ending": ending}
        marks, arrows = self._own_shapes(position) if own else ({}, ())
        if self._unfolded != self._subject():
            self._unfolded = None
        if front := panel or ending:
            theirs = front.shapes(self._unfolded is not None)
            marks, arrows = {**marks, **theirs[0]}, [*arrows, *theirs[1]]
        locked = self.read_only or (self._past is not None and not self._guesser())
        usable = self.controls and not self.read_only
        if not (usable and own):
            self._tab = _TABS[0]
        state = table_state(position, game.positions[0], marks, arrows, self._lays_out_piles() or not own)
        if self._tab == "moves" or (panel and panel.chart):
            state["line"] = line_state(game.moves, at, activity.notes() if activity else {})
        if self._tab == "partners":
            state["partners"] = partners_state(position)
        return {
            **state,
            **({"playable": (), "removals": ()} if locked else {}),
            **{name: shown.synced() if shown else None for name, shown in self._panels.items()},
            "game": self._serial,
            "title": game.title,
            "subtitle": game.rules.name.capitalize(),
            "score": game.score if self._past is None else None,
            "moves": at,
            "past": self._past is not None,
            "told": self._told if own and self._past is None else "",
            "tools": self._tools() if usable else {},
            "tabs": usable and own,
            "tab": self._tab,
            "why": self._unfolded is not None,
            "delay": panel.delay if panel else None,
            **self._extras(),
        }

    def _still(self) -> dict[str, str]:
        # An image, since sanitizers strip inline SVG.
        game, caption = self.game, self._table.get("caption", "")
        svg = str(table_picture(game.position, *self._own_shapes(game.position), game.title))
        source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
        image = f'<img src="{source}" alt="{escape(str(game))}" style="max-width:100%">'
        return {
            "image/svg+xml": svg,
            "text/html": f"{image}{caption}<p>Run this cell in Jupyter to play.</p>",
        }

    def close(self) -> None:
        """Remove the widget from the page, and stop following its game."""
        self._activity, self._sheet, self._panels = None, None, {}
        super().close()

    # The player's moves.

    @contextmanager
    def _then_refresh(self) -> Iterator[None]:
        """For work that may change the panel without moving the game."""
        revision = self._revision
        try:
            yield
        finally:
            if revision == self._revision:
                self._refresh()

    def _need_the_present(self) -> None:
        if self._past is not None and not self._guesser():
            raise PyramidError("This is an earlier position. Go back to the game to play.")

    def _move(self, move: Move) -> None:
        self._need_the_present()
        game = self._game_on_show
        play = self._guesser() or (self._play if game is self.game else game.play)
        move = read_move(move, self._position_on_show)
        self.set_trait("selected", None)
        with self._then_refresh():
            play(move)

    @action("remove", on_cards=True)
    def _remove(self, cards: list) -> None:  # type: ignore[type-arg]
        # Exact cards only, so that a late click can never be taken for another card of the rank.
        move = Move("+".join(card if isinstance(card, str) else "?" for card in cards[:3]))
        if not move.cards:
            raise PyramidError(f"{quote(cards)} are not cards.")
        self._move(move)

    @action("stock", on_cards=True)
    def _turn_stock(self) -> None:
        self._move(DRAW if self._position_on_show.stock else REDEAL)

    @action("select")
    def _select(self, card: str) -> str:
        """The player picks up a card that makes no move yet or, with "", puts it back."""
        self._need_the_present()
        held, picked = self.selected, Card(card) if card else None
        if not picked or picked in self._table["playable"]:
            self._selected_in = self._serial
            self.set_trait("selected", picked)
        return tell_choice(self._position_on_show, held, picked)

    @control(
        "undo",
        "Undo",
        "bar",
        order=10,
        icon="undo",
        enabled=lambda table: table._game_on_show.moves,
        on_cards=True,
    )
    def _undo(self) -> None:
        with self._then_refresh():
            self._game_on_show.undo()

    @control(
        "redo",
        "Redo",
        "bar",
        order=20,
        icon="redo",
        enabled=lambda table: table._game_on_show.undone,
        on_cards=True,
    )
    def _redo(self) -> None:
        with self._then_refresh():
            self._game_on_show.redo()

    # The panel.

    @action("hello", harmless=True)
    def _greet(self) -> None:
        """A new view asks whether Python is there. It holds no card."""
        self.set_trait("selected", None)

    @action("press")
    def _press(self, key: str) -> None:
        """A button that has gone, as at the second half of a double click, does nothing."""
        for panel in filter(None, self._panels.values()):
            if (button := panel.find(key)) and button.enabled:
                with self._then_refresh():
                    button.action()
                return

    @action("tick", harmless=True)
    def _tick(self, revision: int) -> None:
        # Each view of the board sends a tick; only the first counts.
        if revision == self._revision:
            with self._then_refresh():
                (self._activity.tick if self._activity else self._idle)()

    @action("close", harmless=True)
    def _close_panel(self) -> None:
        panel, ending = self._panels["panel"], self._panels["ending"]
        if self._sheet or self.read_only:
            self._sheet = None
        elif panel.closable if panel else self._past is not None:
            self._activity = self._past = None
        elif ending and ending.closable:
            self._close_ending()
        self._refresh()

    @action("why", harmless=True)
    def _unfold(self, unfolded: bool) -> None:
        self._unfolded = self._subject() if unfolded else None
        self._refresh()

    @action("tab")
    def _choose_tab(self, name: str) -> None:
        if name not in _TABS:
            raise PyramidError(f"There is no tab {quote(name)}.")
        self._tab = name
        self._refresh()

    @action("seek")
    def _seek(self, index: int) -> None:
        """Show the position after so many moves."""
        if "line" not in self._table:
            raise PyramidError("No list of moves is open.")
        if self._activity and not self._activity.looks_back:
            self._activity = None  # its words and shapes are about the present position
        self._look_back(index)
        self._refresh()

    def _look_back(self, count: int) -> None:
        self._past = max(count, 0) if max(count, 0) < len(self.game.moves) else None

    @action("piles", harmless=True)
    def _show_piles(self) -> None:
        self._open(lambda: piles_sheet(self._position_on_show))

    @control("rules", "Rules and keys", "setup", order=10, icon="book")
    def _show_rules(self) -> None:
        self._open(lambda: rules_sheet(self._game_on_show.rules, hints="hint" in self._tools()))

    @control("options", "Options", "setup", order=20, icon="options")
    def _show_options(self) -> None:
        self._open(lambda: options_sheet(self, self._options()))
